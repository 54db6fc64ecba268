package heft_test

import (
	"errors"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

type driverFunc func(*mechanic.Tools)

func (f driverFunc) Drive(m *mechanic.Tools) { f(m) }

func newRigWith(t *testing.T, change func(*heft.Settings)) *rig {
	t.Helper()
	settings := heft.DefaultSettings()
	change(&settings)
	sim, err := heft.New(settings)
	must(t, err)
	return &rig{Sim: sim, t: t}
}

func TestReservedBodyObeysItsDriverUntilItIsGivenBack(t *testing.T) {
	for _, end := range []string{"given back", "shot", "link removed", "link removed from the world"} {
		var ball, link, spare physics.BodyID
		socket := geom.At(chest.AddScaled(up, 0.2))
		r := newRigWith(t, func(s *heft.Settings) {
			s.Drivers = []mechanic.Driver{driverFunc(func(m *mechanic.Tools) {
				switch step := m.World().Steps(); {
				case step == 10:
					must(t, m.Reserve(ball, claim.Reservation{Driver: "bow", Link: link}))
					must(t, m.Drive(ball, "bow", socket, manipulation.Sweep))
					if !errors.Is(m.Reserve(ball, claim.Reservation{Driver: "dock"}), claim.ErrOccupied) ||
						!errors.Is(m.Drive(ball, "dock", socket, manipulation.Sweep), mechanic.ErrNotReserved) {
						t.Error("a second driver got the body")
					}
					if m.Reserve(spare, claim.Reservation{Driver: "bow", Carrier: claim.Holder{Player: claim.PlayerID{Generation: 9}}}) == nil {
						t.Error("a driver made a player carry a body")
					}
				case step == 45 && (end == "given back" || end == "shot"):
					must(t, m.Unreserve(ball, "bow", grip.Motion{Velocity: geom.V(0, 0, -40)}, 0))
				}
			})}
		})
		ball, link = r.hovering(chest), r.wall(cube(0.1), geom.Vec3{})
		spare = r.hovering(geom.V(9, 1, 9))
		r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			if right.Grip = 1; end != "given back" {
				right.Grip = closed(t, 0, 0.3)
			}
		})
		r.runTo(0.5)
		saved, err := r.MarshalBinary()
		must(t, err)
		must(t, r.UnmarshalBinary(saved))
		near(t, end+": the driven ball", r.state(ball).Centre, socket.Position, 0)
		switch end {
		case "link removed":
			must(t, r.RemoveBody(link))
		case "link removed from the world":
			must(t, r.World().RemoveBody(link))
		}
		r.runTo(1)
		want := socket.Position.AddScaled(up, -gravity/8)
		switch end {
		case "given back":
			want = chest
		case "shot":
			want.Z -= 20
		default:
			r.one(event.ReservationEnded)
		}
		near(t, end+": the ball", r.state(ball).Centre, want, 1e-6)
		r.want(0, event.ObjectDropped)
	}
}

func TestHandTakesAReservedBodyOnlyIfThatYields(t *testing.T) {
	for yields, want := range map[bool]event.Type{true: event.ReservationEnded, false: event.InteractionRefused} {
		var ball physics.BodyID
		r := newRigWith(t, func(s *heft.Settings) {
			s.Drivers = []mechanic.Driver{driverFunc(func(m *mechanic.Tools) {
				if m.World().Steps() == 0 {
					must(t, m.Reserve(ball, claim.Reservation{Driver: "dock", Yields: yields}))
				}
			})}
		})
		ball = r.thing(cube(0.1), chest)
		r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Grip = closed(t, 0.5, 9) })
		r.runTo(1)
		r.one(want)
		if _, reserved := r.Reservation(ball); reserved == yields {
			t.Errorf("yields: %v; reserved: %v", yields, reserved)
		}
	}
}

func TestHostCanVetoAndAnOldRequestCannotUndoANewOne(t *testing.T) {
	var forbidden physics.BodyID
	r := newRigWith(t, func(s *heft.Settings) {
		s.Veto = func(_ claim.Holder, body physics.BodyID) bool { return body == forbidden }
	})
	forbidden = r.hovering(chest)
	ball := r.hovering(chest.AddScaled(up, 0.1))
	a := r.joinAs(heft.PlayerDef{Settings: hands.Settings{Grips: hands.NoGrips}}, squeeze)
	right := claim.Holder{Player: a.id, Hand: xrinput.Right}
	for _, q := range []hands.Request{{ID: 1, Body: forbidden}, {ID: 3, Body: ball}, {ID: 2, Verb: hands.LetGo}} {
		q.Holder = right
		must(t, r.Request(q))
	}
	r.step()
	for i, e := range r.want(3, event.RequestAnswered) {
		if want := []event.Reason{event.Unavailable, "", event.Superseded}[i]; e.Reason != want {
			t.Errorf("request %d was answered %q, want %q", e.Request, e.Reason, want)
		}
	}
	if held, _ := r.Held(right); held != ball {
		t.Errorf("the hand holds %v", held)
	}
}

func TestFocusChangesAtItsRate(t *testing.T) {
	r := newRig(t)
	r.hovering(chest)
	r.joinAs(heft.PlayerDef{Settings: hands.Settings{FocusRate: 2}}, func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position.X += 1 - closed(t, 0.3, 0.7)
	})
	r.runTo(1.2)
	about(t, "its start", r.one(event.FocusStarted).Time, 0.5, 1e-9)
	about(t, "its end", r.one(event.FocusEnded).Time, 1, 1e-9)
}

func TestToolsAttachBetweenStepsAndAfterARestore(t *testing.T) {
	r := newRig(t)
	badge, post := r.thing(cube(0.1), chest), r.wall(cube(0.1), geom.Vec3{})
	pin := claim.Reservation{Driver: "pin", Link: post}
	must(t, r.Tools().Attach(badge, pin, geom.At(up), 0))
	saved, err := r.MarshalBinary()
	must(t, err)
	must(t, r.UnmarshalBinary(saved))
	r.runTo(0.5)
	near(t, "the pinned badge", r.state(badge).Centre, up, 1e-9)

	must(t, r.Tools().Unreserve(badge, pin.Driver, grip.Motion{}, 0))
	if _, reserved := r.Reservation(badge); reserved {
		t.Error("the tools are still those from before the restore")
	}
}
