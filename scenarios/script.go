package scenarios

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

// action is an entry of a scenario's script. One that takes no time happens
// between the two steps that are nearest to it.
type action struct {
	place      yamltree.Place
	start, end float64
	// do is given the part of the step ahead that the action covers.
	do func(r *Run, part float64) error
}

func (r *reader) readScript(list *node) {
	for _, n := range list.List() {
		const owner = "an entry of a script"
		if !n.IsMapping() {
			n.Want("a mapping such as {t: 1, do: remove, body: ball}")
		}
		a := action{place: n.Place, start: r.timeInRun(n.Need("t", owner))}
		a.end = a.start
		switch word(n.Need("do", owner), "force", "impulse", "remove", "set") {
		case "force":
			n.Keys("t", "do", "body", "seconds", "force", "torque", "at")
			seconds := n.Need("seconds", "a force")
			seconds.Positive(0)
			a.end += r.time(seconds, 0)
			a.do = r.readPush(n, "force", "torque", forces)
		case "impulse":
			n.Keys("t", "do", "body", "impulse", "angular_impulse", "at")
			a.do = r.readPush(n, "impulse", "angular_impulse", impulses)
		case "remove":
			a.do = r.readRemove(n)
		case "set":
			a.do = r.readSet(n)
		}
		r.script = append(r.script, a)
	}
	slices.SortStableFunc(r.script, func(a, b action) int { return cmp.Compare(a.start, b.start) })
}

// pushes are the world's calls for either forces or impulses.
type pushes struct {
	at   func(w *physics.World, id physics.BodyID, amount, point geom.Vec3) error
	turn func(w *physics.World, id physics.BodyID, amount geom.Vec3) error
}

var (
	forces   = pushes{(*physics.World).ApplyForceAt, (*physics.World).ApplyTorque}
	impulses = pushes{(*physics.World).ApplyImpulseAt, (*physics.World).ApplyAngularImpulse}
)

func (r *reader) readPush(n *node, linearKey, angularKey string, apply pushes) func(*Run, float64) error {
	name := r.bodyNames.refer(n.Need("body", "a push"))
	if n.Get(linearKey) == nil && n.Get(angularKey) == nil {
		n.Failf("this entry needs the key %q or %q", linearKey, angularKey)
	}
	if n.OK() && r.bodies[r.bodyNames.index[name]].def.Motion != physics.Dynamic {
		n.Get("body").Failf("%q is not dynamic, so no push can move it", name)
	}
	const most = 1e15
	linear, angular := vectorWithin(n.Get(linearKey), geom.Vec3{}, most), vectorWithin(n.Get(angularKey), geom.Vec3{}, most)
	at, offCentre := vector(n.Get("at"), geom.Vec3{}), n.Get("at") != nil

	return func(run *Run, part float64) error {
		id, present := run.bodies[name]
		if !present {
			return nil
		}
		world := run.sim.World()
		state, err := world.Body(id)
		if err != nil || state.Motion != physics.Dynamic { // a hand holds it
			return err
		}
		point := state.Centre
		if offCentre {
			point = state.Pose.Apply(at.Scale(state.Scale))
		}
		return cmp.Or(apply.at(world, id, linear.Scale(part), point), apply.turn(world, id, angular.Scale(part)))
	}
}

func (r *reader) readRemove(n *node) func(*Run, float64) error {
	n.Keys("t", "do", "body", "joint")
	body, joint := r.bodyNames.refer(n.Get("body")), r.jointNames.refer(n.Get("joint"))
	if (body == "") == (joint == "") {
		n.Failf("remove needs either the key \"body\" or \"joint\"")
	}
	return func(run *Run, _ float64) error {
		if _, present := run.bodies[body]; body != "" && !present && run.scenario.isBreakable(body) {
			return nil // it may have been destroyed
		}
		if body != "" {
			return named("body", body, run.removeBody(body))
		}
		return named("joint", joint, run.sim.World().RemoveJoint(run.joints[joint]))
	}
}

// readSet reads a change to a joint. Each setting that it gives replaces the joint's.
func (r *reader) readSet(n *node) func(*Run, float64) error {
	n.Keys("t", "do", "joint", "limit", "cone", "spring", "motor", "max_force", "max_torque", "target")
	name := r.jointNames.refer(n.Need("joint", "set"))
	if !n.OK() {
		return nil
	}
	kind := r.joints[r.jointNames.index[name]].def.Kind
	if kind != physics.Drive {
		n.Refuse("is only for a drive", "target")
	}
	change, target := readJointSettings(n, kind), readTarget(n.Get("target"))

	return func(run *Run, _ float64) error {
		world, id := run.sim.World(), run.joints[name]
		state, err := world.Joint(id)
		if err == nil {
			err = world.SetJointSettings(id, change.apply(state.JointSettings))
		}
		if err == nil && target != nil {
			err = world.SetDriveTarget(id, physics.DriveTarget{Pose: *target})
		}
		return named("joint", name, err)
	}
}

func (s *Scenario) isBreakable(name string) bool {
	return slices.ContainsFunc(s.bodies, func(b body) bool { return b.def.Name == name && b.def.Health != nil })
}

func named(what, name string, err error) error {
	if err != nil {
		return fmt.Errorf("%s %q: %w", what, name, err)
	}
	return nil
}

// perform does what the script has for the step ahead.
func (r *Run) perform() error {
	s, step := r.scenario, r.sim.Steps()
	from, to := r.sim.Time(), r.endOfStep()
	for len(r.script) > 0 && r.script[0].start < to {
		r.active, r.script = append(r.active, r.script[0]), r.script[1:]
	}
	var fault error
	r.active = slices.DeleteFunc(r.active, func(a action) bool {
		part, done := (min(a.end, to)-max(a.start, from))/(to-from), a.end <= to
		if a.start == a.end {
			if s.stepAt(a.start) > step {
				return false
			}
			part, done = 1, true
		}
		if err := a.do(r, part); err != nil && fault == nil {
			fault = a.place.Errorf("%w", err)
		}
		return done
	})
	return fault
}
