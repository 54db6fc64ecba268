package mechanic_test

import (
	"cmp"
	"fmt"
	"log"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// magnet is a mechanic that catches a nail which comes near, and keeps it until a hand takes it.
type magnet struct{ body, nail physics.BodyID }

func (g *magnet) Drive(m *mechanic.Tools) {
	end := m.StepTime()
	own, errOwn := m.PoseAt(g.body, end)
	nail, errNail := m.PoseAt(g.nail, end)
	_, held := m.Holder(g.nail)
	if cmp.Or(errOwn, errNail) != nil || held || nail.Position.Dist(own.Position) > 0.2 {
		return
	}
	// The first fails once the nail is reserved, and the second if that is by another driver.
	_ = m.Reserve(g.nail, claim.Reservation{Driver: "magnet", Link: g.body, Yields: true})
	_ = m.Drive(g.nail, "magnet", own.Mul(geom.At(geom.V(0, -0.06, 0))), manipulation.Sweep)
}

// A game adds a mechanic of its own.
func ExampleDriver() {
	g, settings := &magnet{}, heft.DefaultSettings()
	settings.Drivers = []mechanic.Driver{g}
	sim, err := heft.New(settings)
	if err != nil {
		log.Fatal(err)
	}
	crane, nail := heft.NewBodyDef(physics.Sphere{Radius: 0.05}), heft.NewBodyDef(physics.Sphere{Radius: 0.01})
	crane.Motion, crane.Velocity, nail.Position = physics.Kinematic, geom.V(0, 1, 0), geom.V(0, -0.1, 0)
	var errNail error
	g.body, err = sim.AddBody(crane)
	g.nail, errNail = sim.AddBody(nail)

	for range 90 {
		sim.Step()
	}
	state, _ := sim.World().Body(g.nail)
	fmt.Printf("the nail is %.2f m up, error %v\n", state.Pose.Position.Y, cmp.Or(err, errNail))
	// Output: the nail is 0.94 m up, error <nil>
}

// doorbell reports an event of the game's own whenever something enters a sensor.
type doorbell struct{}

func (doorbell) BeforePhysics(*mechanic.Tools) {}

func (doorbell) AfterPhysics(m *mechanic.Tools) {
	for _, e := range m.Events() {
		if e.Type == event.SensorEnter {
			m.Report(event.Event{Time: e.Time, Type: "doorbell.rang", Body: e.Body})
		}
	}
}

// A ball falls through a sensor.
func ExampleWatcher() {
	settings := heft.DefaultSettings()
	settings.Watchers = []mechanic.Watcher{doorbell{}}
	sim, err := heft.New(settings)
	if err != nil {
		log.Fatal(err)
	}
	porch, ball := heft.NewBodyDef(physics.Sphere{Radius: 0.5}), heft.NewBodyDef(physics.Sphere{Radius: 0.1})
	porch.Motion, porch.Sensor, ball.Position, ball.Name = physics.Static, true, geom.V(0, 1, 0), "ball"
	_, errPorch := sim.AddBody(porch)
	_, errBall := sim.AddBody(ball)

	for range 90 {
		sim.Step()
		for _, e := range sim.Events() {
			if e.Type == "doorbell.rang" {
				fmt.Printf("the %s rang at %.1f s, error %v\n", sim.BodyLabel(e.Body).Name, e.Time, cmp.Or(errPorch, errBall))
			}
		}
	}
	// Output: the ball rang at 0.3 s, error <nil>
}

// fuses is a mechanic with state: it removes a body when the seconds in its label's Data have passed.
type fuses struct {
	sim     *heft.Sim
	burning []fuse
}

type fuse struct {
	body physics.BodyID
	left float64 // s
}

func (f *fuses) mechanic() mechanic.Mechanic {
	return mechanic.Mechanic{Name: "fuses", Add: f.light, AfterPhysics: f.burn, Code: f.code}
}

func (f *fuses) light(_ *mechanic.Tools, body *mechanic.Body) error {
	if seconds, found := body.Data.(float64); found {
		f.burning = append(f.burning, fuse{body.ID, seconds})
	}
	return nil
}

func (f *fuses) burn(m *mechanic.Tools) {
	for i := range f.burning {
		lit := &f.burning[i]
		lit.left -= m.StepTime()
		if lit.left <= 0 && f.sim.RemoveBody(lit.body) == nil {
			m.Report(event.Event{Time: m.Time(0), Type: "fuse.burnt", Body: lit.body})
		}
	}
	f.burning = slices.DeleteFunc(f.burning, func(lit fuse) bool { return lit.left <= 0 })
}

// code both saves and restores.
func (f *fuses) code(c *mechanic.Coder) {
	mechanic.CodeSlice(c, &f.burning, func(lit *fuse) {
		mechanic.CodeID(c, &lit.body)
		c.Float(&lit.left)
	})
}

func newSimWithFuses() *heft.Sim {
	f := &fuses{}
	settings := heft.DefaultSettings()
	settings.Mechanics = append(settings.Mechanics, f.mechanic())
	sim, err := heft.New(settings)
	if err != nil {
		log.Fatal(err)
	}
	f.sim = sim
	return sim
}

// A fuse that is lit in one Sim burns on in another, which is restored from a snapshot.
func ExampleMechanic() {
	sim := newSimWithFuses()
	bomb := heft.NewBodyDef(physics.Sphere{Radius: 0.1})
	bomb.Data = 1.5
	_, errAdd := sim.AddBody(bomb)
	for sim.Time() < 1 {
		sim.Step()
	}
	snapshot, errSave := sim.MarshalBinary()

	sim = newSimWithFuses()
	errRestore := sim.UnmarshalBinary(snapshot)
	for sim.Time() < 2 {
		sim.Step()
		for _, e := range sim.Events() {
			fmt.Printf("%s at %.1f s, error %v\n", e.Type, e.Time, cmp.Or(errAdd, errSave, errRestore))
		}
	}
	// Output: fuse.burnt at 1.5 s, error <nil>
}
