package mechanic_test

import (
	"errors"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func TestReservedBodyObeysItsDriverUntilItIsGivenBack(t *testing.T) {
	for _, end := range []string{"given back", "shot", "link removed", "link removed from the world"} {
		var ball, link, spare physics.BodyID
		socket := geom.At(simtest.Chest.AddScaled(simtest.Up, 0.2))
		r := simtest.NewWith(t, func(s *heft.Settings) {
			s.Drivers = []mechanic.Driver{simtest.DriverFunc(func(m *mechanic.Tools) {
				switch step := m.World().Steps(); {
				case step == 10:
					simtest.Must(t, m.Reserve(ball, claim.Reservation{Driver: "bow", Link: link}))
					simtest.Must(t, m.Drive(ball, "bow", socket, manipulation.Sweep))
					if !errors.Is(m.Reserve(ball, claim.Reservation{Driver: "dock"}), claim.ErrOccupied) ||
						!errors.Is(m.Drive(ball, "dock", socket, manipulation.Sweep), mechanic.ErrNotReserved) {
						t.Error("a second driver got the body")
					}
					if m.Reserve(spare, claim.Reservation{Driver: "bow", Carrier: claim.Holder{Player: claim.PlayerID{Generation: 9}}}) == nil {
						t.Error("a driver made a player carry a body")
					}
				case step == 45 && (end == "given back" || end == "shot"):
					simtest.Must(t, m.Unreserve(ball, "bow", grip.Motion{Velocity: geom.V(0, 0, -40)}, 0))
				}
			})}
		})
		ball, link = r.Hovering(simtest.Chest), r.Wall(simtest.Cube(0.1), geom.Vec3{})
		spare = r.Hovering(geom.V(9, 1, 9))
		r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			if right.Grip = 1; end != "given back" {
				right.Grip = simtest.Closed(t, 0, 0.3)
			}
		})
		r.RunTo(0.5)
		saved, err := r.MarshalBinary()
		simtest.Must(t, err)
		simtest.Must(t, r.UnmarshalBinary(saved))
		simtest.Near(t, end+": the driven ball", r.State(ball).Centre, socket.Position, 0)
		switch end {
		case "link removed":
			simtest.Must(t, r.RemoveBody(link))
		case "link removed from the world":
			simtest.Must(t, r.World().RemoveBody(link))
		}
		r.RunTo(1)
		want := socket.Position.AddScaled(simtest.Up, -simtest.Gravity/8)
		switch end {
		case "given back":
			want = simtest.Chest
		case "shot":
			want.Z -= 20
		default:
			r.One(event.ReservationEnded)
		}
		simtest.Near(t, end+": the ball", r.State(ball).Centre, want, 1e-6)
		r.Want(0, event.ObjectDropped)
	}
}

func TestHandTakesAReservedBodyOnlyIfThatYields(t *testing.T) {
	for yields, want := range map[bool]event.Type{true: event.ReservationEnded, false: event.InteractionRefused} {
		var ball physics.BodyID
		r := simtest.NewWith(t, func(s *heft.Settings) {
			s.Drivers = []mechanic.Driver{simtest.DriverFunc(func(m *mechanic.Tools) {
				if m.World().Steps() == 0 {
					simtest.Must(t, m.Reserve(ball, claim.Reservation{Driver: "dock", Yields: yields}))
				}
			})}
		})
		ball = r.Thing(simtest.Cube(0.1), simtest.Chest)
		r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Grip = simtest.Closed(t, 0.5, 9) })
		r.RunTo(1)
		r.One(want)
		if _, reserved := r.Reservation(ball); reserved == yields {
			t.Errorf("yields: %v; reserved: %v", yields, reserved)
		}
	}
}

func TestToolsAttachBetweenStepsAndAfterARestore(t *testing.T) {
	r := simtest.New(t)
	badge, post := r.Thing(simtest.Cube(0.1), simtest.Chest), r.Wall(simtest.Cube(0.1), geom.Vec3{})
	pin := claim.Reservation{Driver: "pin", Link: post}
	simtest.Must(t, r.Tools().Attach(badge, pin, geom.At(simtest.Up), 0))
	saved, err := r.MarshalBinary()
	simtest.Must(t, err)
	simtest.Must(t, r.UnmarshalBinary(saved))
	r.RunTo(0.5)
	simtest.Near(t, "the pinned badge", r.State(badge).Centre, simtest.Up, 1e-9)

	simtest.Must(t, r.Tools().Unreserve(badge, pin.Driver, grip.Motion{}, 0))
	if _, reserved := r.Reservation(badge); reserved {
		t.Error("the tools are still those from before the restore")
	}
}
