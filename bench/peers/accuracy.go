package main

import (
	"fmt"
	"io"

	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// A check is a row of the accuracy table.
type check struct {
	name, exact string
	trials      []trial
	// cell formats the result, from an outcome for each trial.
	cell func([]outcome) string
}

// attempts is how often a shot or a drop is repeated, since the result depends on where in a step it lands.
const attempts = 20

var weightless, origin geom.Vec3

func newBody(shape physics.Shape, motion physics.Motion, at geom.Vec3) physics.BodyDef {
	def := physics.NewBodyDef(shape)
	def.Motion = motion
	def.Position = at
	def.RollingResistance = 0
	return def
}

func millimetres(metres float64) string { return fmt.Sprintf("%.1f", 1000*metres) }

func allChecks() []check {
	between := func(low, high float64) physics.Limit { return physics.Limit{Enabled: true, Low: low, High: high} }
	thirty := geom.Radians(30)
	return []check{
		flightCheck(),
		tunnelCheck(physics.Static), tunnelCheck(physics.Dynamic),
		tumbleCheck(),
		reboundCheck(1, 1.05), reboundCheck(0.2, 5),
		driftCheck("drift of the pyramid's top, mm", origin),
		driftCheck("the same, 10 km from the origin", geom.V(1e4, 0, 0)),
		limitCheck("a hinge's limit", physics.Hinge, geom.V(0, 0, 1), physics.JointSettings{Limit: between(-thirty, 1)}),
		limitCheck("a ball joint's cone", physics.Ball, geom.V(1, 0, 0), physics.JointSettings{Limit: between(-1, 1), Cone: thirty}),
		limitCheck("a slider's limit", physics.Slider, geom.V(0, 1, 0), physics.JointSettings{Limit: between(-0.25, 1)}),
	}
}

func flightCheck() check {
	ball := newBody(physics.Sphere{Radius: 0.1}, physics.Dynamic, origin)
	ball.Velocity = geom.V(3, 4, 0)
	exact := ball.Velocity.AddScaled(defaults.Gravity, 0.5)
	return check{"error after 1 s of free flight, mm", "0", []trial{trackedTrial(1, defaults.Gravity, ball)},
		func(o []outcome) string { return millimetres(o[0].end()[0].Position.Dist(exact)) }}
}

func tunnelCheck(motion physics.Motion) check {
	const speed = 100
	c := check{name: fmt.Sprintf("shots through a %v wall, of %d", motion, attempts), exact: "0"}
	wall := newBody(physics.Box{Size: geom.V(0.01, 2, 2)}, motion, origin)
	stride := speed / defaults.Rate
	for i := range attempts {
		shot := newBody(physics.Sphere{Radius: 0.02}, physics.Dynamic, geom.V(-2-stride*float64(i)/attempts, 0, 0))
		shot.Velocity = geom.V(speed, 0, 0)
		c.trials = append(c.trials, trackedTrial(0.2, weightless, wall, shot))
	}
	c.cell = func(outcomes []outcome) string {
		through := 0
		for _, o := range outcomes {
			if wall, shot := o.end()[0], o.end()[1]; wall.Unapply(shot.Position).X > 0 {
				through++
			}
		}
		return fmt.Sprint(through)
	}
	return c
}

func tumbleCheck() check {
	size := geom.V(0.3, 0.2, 0.05)
	box := newBody(physics.Box{Size: size}, physics.Dynamic, origin)
	box.Spin = geom.V(0.1, 10, 0.1)
	return check{"tumbling box: flips; change of energy, of angular momentum", "5; 0%, 0%", []trial{trackedTrial(10, weightless, box)},
		func(o []outcome) string {
			energy, momentum := tumbleErrors(size, state{geom.At(origin), box.Spin}, o[0].end()[0])
			return fmt.Sprintf("%d; %+.2f%%, %.2f%%", flips(o[0].track(0)), 100*energy, 100*momentum)
		}}
}

func reboundCheck(lowest, highest float64) check {
	const radius, restitution = 0.1, 0.8
	c := check{name: fmt.Sprintf("rebound ÷ drop, from %v to %v m", lowest, highest), exact: "0.64"}
	floor := newBody(physics.Box{Size: geom.V(10, 1, 10)}, physics.Static, geom.V(0, -0.5-radius, 0))
	floor.Restitution = restitution
	for i := range attempts {
		// The floor lies a radius down, so the ball's height is its clearance.
		height := geom.Lerp(lowest, highest, float64(i)/(attempts-1))
		ball := newBody(physics.Sphere{Radius: radius}, physics.Dynamic, geom.V(0, height, 0))
		ball.Restitution = restitution
		// The floor goes first: the other way round, Jolt 5.5 rebounds a tenth higher.
		c.trials = append(c.trials, trackedTrial(2.5, defaults.Gravity, floor, ball))
	}
	c.cell = func(outcomes []outcome) string {
		var ratios samples
		for i, o := range outcomes {
			ratios = append(ratios, firstApex(o.track(1))/c.trials[i].Bodies[1].Position.Y)
		}
		return ratios.span()
	}
	return c
}

func driftCheck(name string, at geom.Vec3) check {
	pyramid := scenes.Pyramid().Moved(at)
	top := len(pyramid.Bodies) - 1
	return check{name, "0", []trial{fullTrial(pyramid)}, func(o []outcome) string {
		return millimetres(o[0].end()[top].Position.Dist(pyramid.Bodies[top].Position))
	}}
}

// limitCheck lets a level rod fall from a joint at its end, until the joint's limit stops it.
// This also shows whether a driver has the sign and the axis of a limit right.
func limitCheck(name string, kind physics.JointKind, axis geom.Vec3, settings physics.JointSettings) check {
	mount := newBody(physics.Sphere{Radius: 0.01}, physics.Static, origin)
	rod := newBody(physics.Box{Size: geom.V(1, 0.1, 0.1)}, physics.Dynamic, geom.V(0.5, 0, 0))
	t := trackedTrial(2, defaults.Gravity, mount, rod)
	t.Joints = []scenes.Joint{{BodyB: 1, JointDef: physics.JointDef{Kind: kind, Axis: axis, JointSettings: settings}}}
	return check{"fall of a rod to " + name + ", mm", "250", []trial{t}, func(o []outcome) string {
		return millimetres(-o[0].end()[1].Position.Y)
	}}
}

func (c check) on(e engine) (string, error) {
	outcomes := make([]outcome, len(c.trials))
	for i, t := range c.trials {
		var err error
		if outcomes[i], err = e.run(t); err != nil {
			return "", err
		}
	}
	return c.cell(outcomes), nil
}

func accuracyTable(engines []engine, checks []check, progress io.Writer) (table, error) {
	t := table{{"accuracy at default settings", "exact"}}
	for _, c := range checks {
		t = append(t, []string{c.name, c.exact})
	}
	for _, e := range engines {
		fmt.Fprintln(progress, "checking the accuracy of", e.title)
		t[0] = append(t[0], e.title)
		for i, c := range checks {
			cell, err := c.on(e)
			if err != nil {
				return nil, fmt.Errorf("%s: %s: %w", e.title, c.name, err)
			}
			t[i+1] = append(t[i+1], cell)
		}
	}
	return t, nil
}
