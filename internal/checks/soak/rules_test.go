package soak

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// checkRules goes through "What always holds" in docs/architecture.md.
func (y *yard) checkRules() {
	y.bodies, y.present = y.sim.World().Bodies(y.bodies[:0]), y.sim.Players(y.present[:0])
	for _, id := range y.bodies {
		y.checkBody(id)
	}
	y.checkHands()
	y.checkLooseThings()
	y.checkEvents()
	y.checkRemoved()
	y.checkTwin()
}

func (y *yard) checkBody(id physics.BodyID) {
	state, err := y.sim.World().Body(id)
	y.must(err)
	name, q := y.sim.BodyLabel(id).Name, state.Pose.Rotation
	if size := q.Dot(q); !(size > 0.999999 && size < 1.000001 && state.Centre.Len()+state.Velocity.Len()+state.Spin.Len() < 1e7) {
		y.failf("%q has run wild: %+v", name, state)
	}
	y.holders = y.sim.Holders(y.holders[:0], id)
	for _, holder := range y.holders {
		if held, _ := y.sim.Held(holder); held != id || !slices.Contains(y.present, holder.Player) {
			y.failf("%q is held by %v, who holds %v or has left", name, holder, held)
		}
		if holder.Player != y.holders[0].Player && !y.sim.Grab(id).Shared {
			y.failf("%q is not to be shared, and is held by %v", name, y.holders)
		}
	}
	reservation, reserved := y.sim.Reservation(id)
	if !reserved {
		return
	}
	strung, _ := y.sim.Bow(reservation.Link)
	socket, _ := y.sim.Dock(reservation.Link)
	_, stuck := y.sim.StuckIn(id)
	carried := reservation.IsCarried() && slices.Contains(y.present, reservation.Carrier.Player)
	want := physics.Kinematic
	if link, _ := y.sim.World().Body(reservation.Link); link.Motion == physics.Dynamic && !carried && strung.Arrow != id {
		want = physics.Dynamic // It rides a dynamic body.
	}
	if state.Motion != want || !carried && !stuck && strung.Arrow != id && socket.Part != id {
		y.failf("%q is %v and reserved as %+v, which no mechanic bears out", name, state.Motion, reservation)
	}
}

func (y *yard) checkHands() {
	for _, id := range y.present {
		for _, hand := range [...]xrinput.Hand{xrinput.Left, xrinput.Right} {
			holder := claim.Holder{Player: id, Hand: hand}
			if body, holds := y.sim.Held(holder); holds && !slices.Contains(y.sim.Holders(y.holders[:0], body), holder) {
				y.failf("%v holds %v, which does not know it", holder, body)
			}
		}
	}
}

// checkLooseThings finds what a writer has let go of without giving it back to the physics.
func (y *yard) checkLooseThings() {
	for i := range y.things {
		name := y.things[i].Name
		id := y.ids[name]
		state, gone := y.sim.World().Body(id)
		if _, reserved := y.sim.Reservation(id); gone == nil && state.Motion != physics.Dynamic && !reserved && len(y.sim.Holders(y.holders[:0], id)) == 0 {
			y.failf("%q is %v, though nothing has it", name, state.Motion)
		}
	}
}

func (y *yard) checkEvents() {
	const fastest = 100 // m/s, which no swing here comes near, even at the end of a spear
	events := y.sim.Events()
	for i := range events {
		e := &events[i]
		if i > 0 && e.Time < events[i-1].Time {
			y.failf("%s comes after the later %s", e.Type, events[i-1].Type)
		}
		if e.Type != event.ObjectThrown {
			continue
		}
		meant := slices.ContainsFunc(events, func(end event.Event) bool {
			return end.Type == event.GripEnded && end.Body == e.Body && end.Reason == event.Released
		})
		if status, _ := y.sim.Interaction().Status(e.Player); e.Forced || !meant && !status.Desktop || !(e.Velocity.Len() < fastest) {
			y.failf("this is no intended throw: %+v", *e)
		}
	}
}

func (y *yard) checkRemoved() {
	for _, id := range y.removed {
		_, reserved := y.sim.Reservation(id)
		if reserved || slices.Contains(y.bodies, id) || len(y.sim.Holders(y.holders[:0], id)) > 0 {
			y.failf("%v was removed, and is back", id)
		}
	}
}

func (y *yard) checkTwin() {
	if y.twin == nil || y.sim.Steps() < y.twinUntil {
		return
	}
	if y.twin.Hash() != y.sim.Hash() {
		y.failf("a restored Sim has gone another way")
	}
	y.twin = nil
	y.tally["twins compared"]++
}
