package server

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/server/internal/link"
	"github.com/heftsim/heft/server/internal/plain"
)

// occupant is a member, with the state that only its room's goroutine touches.
type occupant struct {
	*member
	name string // unique among the room's players, or among its watchers
	peer *replica.Peer

	heardAt, pongedAt time.Duration // on the room's clock

	loggedImplausible     bool // Its implausible input has been logged.
	hasState, toldOfDrain bool // in JSON mode
}

// input is a message from a member: a packet or, in JSON mode, what its text meant.
type input struct {
	packet  []byte
	message plain.Message
}

// decoder returns the function that parses a member's messages. It runs on the member's goroutine, to spare the
// room's.
func (m *member) decoder() func([]byte) (input, error) {
	if m.transport != overJSON {
		return func(packet []byte) (input, error) { return input{packet: m.spare.copyOf(packet)}, nil }
	}
	var decoder plain.Decoder
	var pace plain.Pace
	return func(text []byte) (input, error) {
		message, err := decoder.Decode(text)
		if warning := pace.Observe(message, time.Now()); warning != "" {
			m.room.log.Warn("a client's clock runs at the wrong rate", "player", m.Player, "told", warning)
			m.offer(output{text: plain.Warning(warning)})
		}
		return input{message: message}, err
	}
}

// seat adds a member to the room as a player or a watcher, or else drops it.
func (r *room) seat(m *member) link.Welcome {
	now := time.Duration(r.played.Load())
	o := &occupant{member: m, name: m.Player, heardAt: now, pongedAt: now}
	if old := r.withSameName(o); old != nil && m.authenticated {
		old.drop(link.Closing(link.Replaced, "you have joined again from elsewhere"))
	}
	r.removeDeparted()
	for n := 2; r.withSameName(o) != nil; n++ {
		o.name = m.Player + "-" + strconv.Itoa(n)
	}
	if why := r.attach(o); why != nil {
		m.drop(why)
		return link.Welcome{}
	}
	r.occupants = append(r.occupants, o)
	if m.transport == overJSON {
		o.peer.Plain()
		if r.view == nil {
			r.view = plain.NewView(r.Game.Sim(), r.Classify)
		}
	}
	return link.Welcome{Type: link.WelcomeType, Room: r.name, Player: o.name, Scene: r.Scene, Rate: r.rate()}
}

// withSameName returns the occupant that has the same name and role as another, or nil.
func (r *room) withSameName(o *occupant) *occupant {
	for _, other := range r.occupants {
		if other.name == o.name && other.Watch == o.Watch {
			return other
		}
	}
	return nil
}

// attach gives an occupant its peer, if there is room.
func (r *room) attach(o *occupant) *link.ClosedError {
	sameRole := 0
	for _, other := range r.occupants {
		if other.Watch == o.Watch {
			sameRole++
		}
	}
	var err error
	switch limits := r.server.config.Limits; {
	case o.Watch && sameRole >= limits.Watchers:
		return link.Closing(link.Full, "the room has %d watchers", sameRole)
	case o.Watch:
		o.peer = r.authority.Watch()
	case sameRole >= limits.Players:
		return link.Closing(link.Full, "the room has %d players", sameRole)
	default:
		if o.peer, err = r.authority.Join(o.name, o.desktop); err != nil {
			return link.Closing(link.Forbidden, "%v", err)
		}
	}
	return nil
}

// removeDeparted removes the occupants whose connections have ended, and frees what they held.
func (r *room) removeDeparted() {
	r.occupants = slices.DeleteFunc(r.occupants, func(o *occupant) bool {
		gone := o.connected.Err() != nil
		if gone {
			o.peer.Close()
		}
		return gone
	})
}

func (r *room) takeInputs() {
	for _, o := range r.occupants {
		var err error
		n := len(o.inbox)
		r.checkTimeouts(o, n > 0)
		for ; n > 0 && err == nil; n-- {
			if in := <-o.inbox; o.transport == overJSON {
				err = r.view.Deliver(in.message, o.peer)
			} else {
				err = o.peer.Receive(in.packet)
				o.spare.recycle(in.packet)
			}
		}
		if err = cmp.Or(err, o.peer.Err()); err != nil {
			o.drop(reasonForPeer(err))
		}
		r.logImplausible(o)
	}
	r.removeDeparted()
}

// checkTimeouts drops an occupant who has stopped sending or reading.
func (r *room) checkTimeouts(o *occupant, hasSent bool) {
	now := time.Duration(r.played.Load())
	timeout := r.server.config.Limits.Silence
	if o.transport == overJSON {
		o.peer.Heard() // The authority never sees a keep-alive, so the server judges silence itself.
	}
	if hasSent || o.Watch && o.transport == overJSON { // A JSON watcher need send nothing.
		o.heardAt = now
	}
	if o.ping == nil || o.ponged.Swap(false) {
		o.pongedAt = now
	}
	switch {
	case now-o.heardAt > timeout:
		o.drop(link.Closing(link.Silent, "no message for %v", timeout))
	case now-o.pongedAt > timeout+timeout/pingsPerSilence:
		o.drop(link.Closing(link.Slow, "no answer to a ping in %v", timeout))
	}
}

// logImplausible logs, once, that much of a player's input is implausible. Otherwise their hands would do nothing, and
// nobody would know why.
func (r *room) logImplausible(o *occupant) {
	const many = 90 // more than a glitch of tracking
	if stats := o.peer.Stats(); !o.loggedImplausible && stats.Implausible+stats.Vetoed >= many {
		o.loggedImplausible = true
		r.log.Warn("poses are too far from the head or the origin, or move too fast", "player", o.name, "implausible", stats.Implausible, "vetoed", stats.Vetoed)
	}
}

// reasonForPeer turns the error of a peer into the reason that its client is given.
func reasonForPeer(err error) *link.ClosedError {
	reason := link.Malformed
	switch {
	case errors.Is(err, replica.ErrSilent):
		reason = link.Silent
	case errors.Is(err, replica.ErrBehind):
		reason = link.Slow
	case errors.Is(err, replica.ErrFlooding):
		reason = link.TooFast
	}
	return link.Closing(reason, "%v", err)
}

func (r *room) sendPackets() {
	for _, o := range r.occupants {
		for packet := range o.peer.Packets() {
			o.offer(output{packet: o.spare.copyOf(packet)})
		}
	}
}

func (r *room) sendJSON() {
	if !slices.ContainsFunc(r.occupants, func(o *occupant) bool { return o.transport == overJSON }) {
		r.view = nil
		return
	}
	r.view.LearnNames()
	for _, o := range r.occupants {
		if o.transport != overJSON {
			continue
		}
		if events := o.peer.Events(); len(events) > 0 {
			o.offer(output{text: r.view.Events(events)})
		}
		if r.server.isDraining() && !o.toldOfDrain {
			o.toldOfDrain = true
			o.offer(output{text: plain.Draining()})
		}
	}
	now, halfTick := r.Game.Sim().Time(), 0.5/r.rate()
	if now+halfTick >= r.nextState {
		r.nextState = max(r.nextState, now-halfTick) + 1/cmp.Or(r.Replica.SnapshotRate, 30)
		r.sendStates()
	}
}

func (r *room) sendStates() {
	players := r.authority.Players(nil)
	changes := r.view.Changes(players)
	var full plain.Text
	for _, o := range r.occupants {
		switch {
		case o.transport != overJSON:
		case o.hasState:
			o.offer(output{text: changes})
		default:
			if full == nil {
				full = r.view.Full(players)
			}
			o.hasState = true
			o.offer(output{text: full})
		}
	}
}
