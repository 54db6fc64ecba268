package scenarios

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

// scriptEntry is an entry of the scene's script. One that takes no time happens
// between the two steps that are nearest to it.
type scriptEntry struct {
	place      yamltree.Place
	start, end float64
	// do is given the fraction of the coming step that the entry covers.
	do func(r *Run, fraction float64) error
}

var pushKeys = []key{
	{"body", aText, required, "The dynamic body to push."},
	{"at", aVector, nil, "A point in the body's own frame, in metres. By default its centre of mass."},
}

var (
	sceneScript = newVocabulary("script", []verb[scriptEntry]{
		{"force", slices.Concat(pushKeys, []key{
			{"seconds", positive, required, "How long it acts."},
			{"force", aVector, nil, "In N, in world axes."},
			{"torque", aVector, nil, "In N·m, in world axes."},
		}), (*reader).readForce},
		{"impulse", slices.Concat(pushKeys, []key{
			{"impulse", aVector, nil, "In N·s, in world axes."},
			{"angular_impulse", aVector, nil, "In N·m·s, in world axes."},
		}), (*reader).readImpulse},
		{"remove", []key{
			{"body", aText, nil, "The body to remove."},
			{"joint", aText, nil, "The joint to remove."},
		}, (*reader).readRemove},
		{"set", slices.Concat([]key{{"joint", aText, required, "The joint to change."}}, jointSettingKeys), (*reader).readSet},
	})
	aSceneEntry = sceneScript.rule("script")
)

func (r *reader) readScript(list *node) {
	for _, n := range list.List() {
		t := r.timeInRun(n.Get("t"))
		e := scriptEntry{place: n.Place, start: t, end: t}
		sceneScript.read(r, n, &e)
		r.script = append(r.script, e)
	}
	slices.SortStableFunc(r.script, func(a, b scriptEntry) int { return cmp.Compare(a.start, b.start) })
}

// push names the keys and the world's methods for either a force or an impulse.
type push struct {
	linearKey, angularKey string
	linear                func(w *physics.World, id physics.BodyID, amount, point geom.Vec3) error
	angular               func(w *physics.World, id physics.BodyID, amount geom.Vec3) error
}

func (r *reader) readForce(f fields, e *scriptEntry) {
	f.number("seconds")
	e.end += r.time(f.Get("seconds"), 0)
	r.readPush(f, e, push{"force", "torque", (*physics.World).ApplyForceAt, (*physics.World).ApplyTorque})
}

func (r *reader) readImpulse(f fields, e *scriptEntry) {
	r.readPush(f, e, push{"impulse", "angular_impulse", (*physics.World).ApplyImpulseAt, (*physics.World).ApplyAngularImpulse})
}

func (r *reader) readPush(f fields, e *scriptEntry, p push) {
	name := r.bodyNames.refer(f.Get("body"))
	if !f.has(p.linearKey) && !f.has(p.angularKey) {
		f.Failf("this entry needs the key %q or %q", p.linearKey, p.angularKey)
	}
	if f.OK() && r.body(name).def.Motion != physics.Dynamic {
		f.Get("body").Failf("%q is not dynamic, so no push can move it", name)
	}
	const strongest = 1e15
	linear := f.vectorWithin(p.linearKey, strongest)
	angular := f.vectorWithin(p.angularKey, strongest)
	at := f.vector("at")
	isOffCentre := f.has("at")

	e.do = func(run *Run, fraction float64) error {
		id, present := run.bodies[name]
		if !present {
			return nil
		}
		world := run.sim.World()
		state, err := world.Body(id)
		if err != nil || state.Motion != physics.Dynamic { // A body in a direct hold is kinematic.
			return err
		}
		point := state.Centre
		if isOffCentre {
			point = state.Pose.Apply(at.Scale(state.Scale))
		}
		return cmp.Or(p.linear(world, id, linear.Scale(fraction), point), p.angular(world, id, angular.Scale(fraction)))
	}
}

func (r *reader) readRemove(f fields, e *scriptEntry) {
	body := r.bodyNames.refer(f.Get("body"))
	joint := r.jointNames.refer(f.Get("joint"))
	if (body == "") == (joint == "") {
		f.Failf(`remove needs either the key "body" or "joint"`)
	}
	mayBeDestroyed := f.OK() && body != "" && r.body(body).def.Health != nil
	e.do = func(run *Run, _ float64) error {
		switch {
		case body == "":
			return named("joint", joint, run.sim.World().RemoveJoint(run.joints[joint]))
		case mayBeDestroyed && !run.has(body):
			return nil
		}
		return named("body", body, run.removeBody(body))
	}
}

// readSet reads a change to a joint. Each setting that it gives replaces the joint's.
func (r *reader) readSet(f fields, e *scriptEntry) {
	name := r.jointNames.refer(f.Get("joint"))
	if !f.OK() {
		return
	}
	change := readJointChange(f, r.joints[r.jointNames.index[name]].def.Kind)
	e.do = func(run *Run, _ float64) error {
		world, id := run.sim.World(), run.joints[name]
		state, err := world.Joint(id)
		if err == nil {
			change.apply(&state.JointSettings)
			err = world.SetJointSettings(id, state.JointSettings)
		}
		if err == nil && change.target != nil {
			err = world.SetDriveTarget(id, physics.DriveTarget{Pose: *change.target})
		}
		return named("joint", name, err)
	}
}

// runScript does what the scene's script has for the coming step, and returns the first error.
func (r *Run) runScript() error {
	from, to := r.sim.Time(), r.endOfStep()
	for len(r.script) > 0 && r.script[0].start < to {
		r.active = append(r.active, r.script[0])
		r.script = r.script[1:]
	}
	var first error
	r.active = slices.DeleteFunc(r.active, func(e scriptEntry) (done bool) {
		fraction := 1.0
		if e.start < e.end {
			fraction = (min(e.end, to) - max(e.start, from)) / (to - from)
		} else if r.scenario.stepAt(e.start) > r.sim.Steps() {
			return false // It is nearer to the step's end.
		}
		if err := e.do(r, fraction); err != nil && first == nil {
			first = e.place.Errorf("%w", err)
		}
		return e.end <= to
	})
	return first
}
