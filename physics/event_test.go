package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

var allKinds = []physics.EventKind{physics.ContactBegin, physics.ContactEnd, physics.Impact, physics.SensorEnter, physics.SensorExit}

func expectKinds(t *testing.T, events []physics.Event, want ...physics.EventKind) {
	t.Helper()
	var got []physics.EventKind
	for _, e := range events {
		got = append(got, e.Kind)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the events are %v, want %v", got, want)
	}
}

func TestALandingHasTheTimeAndPlaceOfTheTouch(t *testing.T) {
	for seed := range 60 {
		d, r := newDice(seed), newRig(t, atRate([]float64{30, 90, 500}[seed%3]))
		floor := r.add([]physics.Shape{physics.Plane{}, terrain(t, 200, 100, level)}[seed%2], none, static)
		velocity := d.vec(15)
		id := r.add(ball(0.04), v(0, 1.54, 0), moving(velocity), mass(2))
		events := r.record(3.5, physics.ContactBegin, physics.Impact)
		expectKinds(t, events[:2], physics.ContactBegin, physics.Impact)
		speed := math.Sqrt(velocity.Y*velocity.Y + 2*g*1.5)
		when, e := (velocity.Y+speed)/g, events[1]
		if e.A != floor || e.B != id {
			t.Fatalf("the event is between %v and %v", e.A, e.B)
		}
		near(t, "the time", e.Time, when, 1e-5)
		nearVec(t, "the ball's place", e.PoseB.Position, v(velocity.X*when, 0.04, velocity.Z*when), 1e-4)
		nearVec(t, "the point", e.Point, v(velocity.X*when, 0, velocity.Z*when), 1e-4)
		near(t, "the speed", e.Speed, speed, 1e-3)
		near(t, "the impulse", e.Impulse, 2*speed, 2*g/r.Settings().Rate+0.01)
	}
}

func TestAPairBeginsAndEndsOnceHoweverManyPartsTouch(t *testing.T) {
	r := newRig(t)
	r.add(terrain(t, 10, 40, level), none, static)
	sledge := physics.Compound{Parts: []physics.Part{{Shape: cube(0.2), Position: v(0, 0, 0.2)}, {Shape: cube(0.2), Position: v(0, 0, -0.2)}}}
	id := r.add(sledge, v(0, 0.2, 0), moving(v(3, 0, 0)), friction(0.2))
	expectKinds(t, r.record(3, physics.ContactBegin, physics.ContactEnd), physics.ContactBegin)
	if !r.state(id).Asleep {
		t.Error("it is awake")
	}
	r.ok(r.SetMaterial(id, physics.Material{Friction: 1}))
	expectKinds(t, r.record(1, allKinds...))
	r.ok(r.RemoveBody(id))
	expectKinds(t, r.record(1, allKinds...), physics.ContactEnd)
}

func TestBeginsAndEndsAlternateInAJumble(t *testing.T) {
	for seed := range scaled(20) {
		d, r := newDice(seed), newRig(t)
		jumble(r, d, true)
		r.add(cube(1), v(0, 0.5, 0), static, sensor)
		touching := map[[2]physics.BodyID]bool{}
		check := func() {
			for _, e := range r.Events() {
				pair, begins := [2]physics.BodyID{e.A, e.B}, e.Kind == physics.ContactBegin || e.Kind == physics.SensorEnter
				if e.A.Index > e.B.Index {
					pair = [2]physics.BodyID{e.B, e.A}
				}
				if e.Kind.IsFault() {
					continue // meddling can tear joined bodies apart with any force
				}
				if e.Kind != physics.Impact && touching[pair] == begins {
					t.Fatalf("seed %d: a second %v for %v", seed, e.Kind, pair)
				}
				touching[pair] = begins || e.Kind == physics.Impact
			}
		}
		r.run(2, func() { meddle(r, d) }, check)
		for _, id := range r.Bodies(nil) {
			r.ok(r.RemoveBody(id))
		}
		r.run(0.1, check)
		for pair, still := range touching {
			if still {
				t.Errorf("seed %d: %v never ended", seed, pair)
			}
		}
	}
}

// meddle now and then does something to a world, as a game might. Errors are part of that.
func meddle(r rig, d dice) {
	ids := r.Bodies(nil)
	id, other := ids[d.IntN(len(ids))], ids[d.IntN(len(ids))]
	switch d.IntN(60) {
	case 0:
		_ = r.SetMotion(id, physics.Motion(d.IntN(3)))
	case 1:
		_ = r.SetScale(id, d.between(0.7, 1.3))
	case 2:
		_ = r.SetCollision(id, other, d.IntN(2) == 0)
	case 3:
		_ = r.SetLayer(id, uint8(d.IntN(2)), physics.Layers(d.IntN(2)*2))
	case 4:
		_ = r.MoveTo(id, geom.At(d.vec(1).Abs()))
	case 5:
		_ = r.ApplyForceAt(id, d.vec(100), d.vec(1))
	case 6:
		_, _ = r.AddJoint(physics.JointDef{Kind: physics.Ball, A: other, B: id, Anchor: r.state(id).Centre})
	case 7:
		if id != ids[0] {
			r.ok(r.RemoveBody(id))
		}
	case 8:
		r.add(d.shape(0.2), v(0, 2, 0).Add(d.vec(0.5)), mass(geom.Exp(d.between(-3, 4))))
	case 9:
		if id != ids[0] {
			r.ok(r.SetPose(id, geom.At(d.vec(1).Abs())))
		}
	}
}

func TestASensorSeesWhatPassesAndStopsNothing(t *testing.T) {
	for _, speed := range []float64{1, 10, 300} {
		r := newRig(t, weightless)
		gate := r.add(box(0.01, 1, 1), none, static, sensor)
		r.add(cube(0.5), v(0, 0.6, 0), static)
		id := r.add(ball(0.02), v(-1.025, 0, 0), moving(v(speed, 0, 0)))
		events := r.record(2, allKinds...)
		expectKinds(t, events, physics.SensorEnter, physics.SensorExit)
		if events[0].A != gate || events[0].B != id {
			t.Errorf("the sensor is not A: %+v", events[0])
		}
		near(t, "the time of entering", events[0].Time, 1/speed, 1e-4)
		near(t, "the time of leaving", events[1].Time, 1.05/speed, 2.0/90)
		nearVec(t, "the velocity", r.state(id).Velocity, v(speed, 0, 0), 0)
	}
}

func TestASensorFindsASleepingBody(t *testing.T) {
	r := newRig(t)
	r.floor()
	id := r.add(cube(0.2), v(0, 0.1, 0))
	r.run(1)
	zone := r.add(ball(1), none, kinematic, sensor)
	expectKinds(t, r.record(1, allKinds...), physics.SensorEnter)
	r.ok(r.MoveTo(zone, geom.At(v(5, 0, 0))))
	expectKinds(t, r.record(1, allKinds...), physics.SensorExit)
	if !r.state(id).Asleep {
		t.Error("the sensor woke it")
	}
}

func TestFiltersLetBodiesPass(t *testing.T) {
	for name, filter := range map[string]func(r rig, shelf, id physics.BodyID, on bool) error{
		"pair": func(r rig, shelf, id physics.BodyID, on bool) error { return r.SetCollision(id, shelf, !on) },
		"layer": func(r rig, _, id physics.BodyID, on bool) error {
			return r.SetLayer(id, 3, map[bool]physics.Layers{true: 1 << 7}[on])
		},
	} {
		r := newRig(t)
		r.floor()
		shelf := r.add(box(1, 0.1, 1), v(0, 0.95, 0), static, func(d *physics.BodyDef) { d.Layer = 7 })
		id := r.add(cube(0.2), v(0, 1.1, 0))
		for _, on := range []bool{true, false, true} {
			r.ok(r.SetPose(id, geom.At(v(0, 1.1, 0))))
			r.ok(filter(r, shelf, id, on))
			r.run(2)
			near(t, "the height with the "+name+" filter", r.state(id).Centre.Y, map[bool]float64{true: 0.1, false: 1.1}[on], 1e-3)
			if r.Collides(shelf, id) == on {
				t.Errorf("Collides is %v with the %s filter", on, name)
			}
		}
	}
}
