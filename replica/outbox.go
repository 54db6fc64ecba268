package replica

import (
	"slices"

	"github.com/heftsim/heft/event"
)

// outbox has the events and answers that are on their way to one peer.
type outbox struct {
	events   []event.Event // of the last step
	refusals []event.Event // answers to requests that never reached the Sim
	asked    []uint32      // the ids of the requests that the Sim has yet to answer
	answers  []Answer
}

// isPrivate reports whether an event is for its own player alone.
func isPrivate(e *event.Event) bool {
	switch e.Type {
	case event.RequestAnswered, event.InteractionRefused, event.Haptic, event.FocusStarted, event.FocusEnded,
		event.PropReady, event.PropUnready, event.PropSelected, event.PropDeselected:
		return true
	}
	return e.Local
}

// isCausedByPress reports whether an event is the first that everyone hears of when a grip or a trigger is pressed.
func isCausedByPress(e *event.Event) bool {
	return e.Type == event.GripStarted || e.Type == event.Used || e.Type == event.ActionStarted || e.Type == event.PropInteracted
}

// collectEvents passes on those of a step's events that are meant for the peer.
func (p *Peer) collectEvents(step []event.Event) {
	m := &p.outbox
	m.events = m.events[:0]
	for i := range m.refusals {
		p.deliver(&m.refusals[i])
	}
	m.refusals = m.refusals[:0]
	for i := range step {
		e := &step[i]
		if e.Player == p.player && isCausedByPress(e) {
			p.poseFilter.presses.spent++ // It counts even past the limit, since it has happened.
		}
		if e.Type.IsFault() {
			continue
		}
		// A client that predicts runs local actions itself.
		if (e.Player == p.player || !isPrivate(e)) && (!e.Local || p.downlink == nil) {
			p.deliver(e)
		}
	}
}

func (p *Peer) deliver(original *event.Event) {
	m, e := &p.outbox, *original
	if e.Type == event.RequestAnswered || e.Type == event.InteractionRefused {
		at := slices.Index(m.asked, e.Request)
		if at < 0 { // The Sim made the request itself, for a key or for an action that needs none.
			e.Request = 0
		} else if e.Type == event.RequestAnswered {
			m.asked = slices.Delete(m.asked, at, at+1)
		}
	}
	e.Request &^= RemoteBit
	switch {
	case e.Type == event.InteractionRefused:
		p.stats.Refused++
		m.remember(&e)
	case e.Type == event.RequestAnswered && e.Reason == "":
		m.remember(&e)
	}
	m.events = append(m.events, e)
	if p.downlink != nil {
		p.queueEvent(&e)
	}
}

func (m *outbox) remember(e *event.Event) {
	const kept = 32
	if len(m.answers) == kept {
		m.answers = slices.Delete(m.answers, 0, 1)
	}
	m.answers = append(m.answers, Answer{e.Time, e.Request, e.Body, e.Reason})
}

// refuse answers a request that never reaches the Sim, with the two events that the Sim would give.
func (m *outbox) refuse(e event.Event) {
	e.Type = event.InteractionRefused
	m.refusals = append(m.refusals, e)
	e.Type = event.RequestAnswered
	m.refusals = append(m.refusals, e)
}

// Answers appends the last 32 answers that the player has had to dst, oldest first.
func (p *Peer) Answers(dst []Answer) []Answer { return append(dst, p.outbox.answers...) }
