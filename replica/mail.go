package replica

import (
	"slices"

	"github.com/heftsim/heft/event"
)

// mail is the events on their way to one peer.
type mail struct {
	events  []event.Event // of the last step
	owed    []event.Event // answers to requests that never reached the Sim
	asked   []uint32      // the Sim's ids of those that it has yet to answer
	answers []Answer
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

// comesOfASqueeze reports whether an event is the first that everyone hears of when a grip or a trigger closes.
func comesOfASqueeze(e *event.Event) bool {
	return e.Type == event.GripStarted || e.Type == event.Used || e.Type == event.ActionStarted || e.Type == event.PropInteracted
}

// report picks out the peer's part of a step's events.
func (p *Peer) report(step []event.Event) {
	m := &p.mail
	m.events = m.events[:0]
	for i := range m.owed {
		p.deliver(&m.owed[i])
	}
	m.owed = m.owed[:0]
	for i := range step {
		e := &step[i]
		if e.Player == p.player && comesOfASqueeze(e) {
			p.guard.squeezes.spent++ // even past the limit, since it has happened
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
	m, e := &p.mail, *original
	if e.Type == event.RequestAnswered || e.Type == event.InteractionRefused {
		at := slices.Index(m.asked, e.Request)
		if at < 0 { // the Sim made it, for a key or an action that needs none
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
	if m.events = append(m.events, e); p.downlink != nil {
		p.post(&e)
	}
}

func (m *mail) remember(e *event.Event) {
	const kept = 32
	if len(m.answers) == kept {
		m.answers = slices.Delete(m.answers, 0, 1)
	}
	m.answers = append(m.answers, Answer{e.Time, e.Request, e.Body, e.Reason})
}

// refuse answers a request in the Sim's stead, as that would.
func (m *mail) refuse(e event.Event) {
	e.Type = event.InteractionRefused
	m.owed = append(m.owed, e)
	e.Type = event.RequestAnswered
	m.owed = append(m.owed, e)
}

// Answers appends the player's last 32 to dst, oldest first.
func (p *Peer) Answers(dst []Answer) []Answer { return append(dst, p.mail.answers...) }
