package scenarios

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

type joint struct {
	place  yamltree.Place
	name   string
	body   string
	to     string // "" for the world
	def    physics.JointDef
	target *geom.Pose // of a drive
}

// aStrength is bounded only loosely, since the physics has its own limits.
var aStrength = between(0, math.MaxFloat32)

// jointSettingKeys are those that a script can change.
var jointSettingKeys = []key{
	{"limit", anInterval, nil, "[low, high] of its value, in metres or degrees."},
	{"cone", positiveUpTo(180), nil, "The degrees by which a ball joint may swing off its axis."},
	{"spring", jointSpringForm.ref(), nil, "Pulls its value to rest."},
	{"motor", motorForm.ref(), nil, "Drives its value at a speed."},
	{"max_force", aStrength, nil, "A drive's strength, in N. Without it, position is left alone."},
	{"max_torque", aStrength, nil, "A drive's strength, in N·m. Without it, rotation is left alone."},
	{"target", targetForm.ref(), nil, "A drive's goal, in the frame of to. By default where it starts."},
}

var (
	jointForm = newForm("joint", "a joint", []key{
		{"name", aText, nil, "By default joint-1, joint-2 and so on."},
		{"type", oneOf("fixed", "hinge", "slider", "ball", "distance", "drive"), required, "What it leaves free."},
		{"body", aText, required, "The body that moves."},
		{"to", aText, nil, "What it is joined to. By default the world."},
		{"anchor", aVector, nil, "The shared point, or the end on body, in metres. By default that body's origin."},
		{"to_anchor", aVector, nil, "A distance joint's other end, in metres. By default the origin of to."},
		{"axis", aVector, nil, "Of a hinge, slider or ball."},
		{"collide", aFlag, false, "The two bodies still collide."},
	}, jointSettingKeys)
	jointSpringForm = newSpringForm("spring", math.MaxFloat32, math.MaxFloat32, aNumber)
	motorForm       = newForm("motor", "a motor", []key{
		{"speed", aNumber, 0, "In m/s or degrees a second. At 0 it is friction."},
		{"max_force", aStrength, required, "In N or N·m."},
	})
	targetForm = newForm("target", "a target", []key{
		{"position", aVector, required, "Where the anchor is pulled to, in metres."},
		{"rotation", aRotation, nil, "How it is to be turned: [x, y, z, w] or {axis, degrees}."},
	})
)

// newSpringForm declares the spring of a joint or of a handle, which differ only in their limits.
func newSpringForm(id string, maxHertz, maxDampingRatio float64, rest rule) *form {
	return newForm(id, "a spring", []key{
		{"hertz", between(0, maxHertz), required, "Its natural frequency."},
		{"damping_ratio", between(0, maxDampingRatio), 1, "1 settles fastest without swinging."},
		{"rest", rest, 0, "The value at which it is slack, in metres or degrees."},
	})
}

func readSpring(f fields, unit float64) physics.Spring {
	return physics.Spring{Hertz: f.number("hertz"), DampingRatio: f.number("damping_ratio"), Rest: f.number("rest") * unit}
}

// jointUnit returns the metres or radians in one of the units that a scenario uses for a kind of joint.
func jointUnit(kind physics.JointKind) float64 {
	if kind == physics.Hinge || kind == physics.Ball {
		return math.Pi / 180
	}
	return 1
}

func (r *reader) readJoint(n *node) joint {
	f := jointForm.open(n)
	j := joint{
		place: n.Place,
		name:  r.jointNames.declare(n, len(r.joints)+1),
		def:   physics.JointDef{Kind: physics.JointKind(f.choice("type"))},
		body:  r.bodyNames.refer(f.Get("body")),
		to:    r.bodyNames.refer(f.Get("to")),
	}
	if !n.OK() {
		return j
	}
	r.readAnchors(f, &j)
	switch j.def.Kind {
	case physics.Hinge, physics.Slider:
		f.Need("axis", "a "+j.def.Kind.String())
	case physics.Fixed, physics.Distance, physics.Drive:
		f.Refuse("is only for a hinge, slider or ball", "axis")
	}
	j.def.Axis = axis(f.Get("axis"))
	j.def.Collide = f.flag("collide")
	change := readJointChange(f, j.def.Kind)
	change.apply(&j.def.JointSettings)
	j.target = change.target
	if j.def.Kind == physics.Drive && j.def.MaxForce == 0 && j.def.MaxTorque == 0 {
		f.Failf("a drive needs max_force or max_torque")
	}
	return j
}

func (r *reader) readAnchors(f fields, j *joint) {
	j.def.Anchor = vector(f.Get("anchor"), r.body(j.body).def.Position)
	if j.def.Kind != physics.Distance {
		f.Refuse("is only for a distance joint", "to_anchor")
		return
	}
	var origin geom.Vec3
	if j.to == "" {
		f.Need("to_anchor", "a distance joint to the world")
	} else {
		origin = r.body(j.to).def.Position
	}
	// In the physics, a joint's body A is "to", and its body B is "body".
	j.def.AnchorB = j.def.Anchor
	j.def.Anchor = vector(f.Get("to_anchor"), origin)
}

// jointChange has the settings of a joint that a mapping gives. The rest are nil.
type jointChange struct {
	limit                     *physics.Limit
	spring                    *physics.Spring
	motor                     *physics.Motor
	cone, maxForce, maxTorque *float64
	target                    *geom.Pose
}

func readJointChange(f fields, kind physics.JointKind) jointChange {
	unit := jointUnit(kind)
	var c jointChange
	if f.has("limit") {
		low, high := interval(f.Get("limit"))
		c.limit = &physics.Limit{Enabled: true, Low: low * unit, High: high * unit}
	}
	if f.has("spring") {
		c.spring = new(readSpring(jointSpringForm.open(f.Get("spring")), unit))
	}
	if f.has("motor") {
		motor := motorForm.open(f.Get("motor"))
		c.motor = &physics.Motor{Speed: motor.number("speed") * unit, MaxForce: motor.number("max_force")}
	}
	if f.has("cone") {
		c.cone = new(geom.Radians(f.number("cone")))
	}
	if f.has("max_force") {
		c.maxForce = new(f.number("max_force"))
	}
	if f.has("max_torque") {
		c.maxTorque = new(f.number("max_torque"))
	}
	if kind != physics.Drive {
		f.Refuse("is only for a drive", "target")
	} else if f.has("target") {
		c.target = new(pose(targetForm.open(f.Get("target")).node))
	}
	return c
}

// apply replaces the settings that the change gives. The target is not one of them.
func (c jointChange) apply(s *physics.JointSettings) {
	setIfGiven(&s.Limit, c.limit)
	setIfGiven(&s.Spring, c.spring)
	setIfGiven(&s.Motor, c.motor)
	setIfGiven(&s.Cone, c.cone)
	setIfGiven(&s.MaxForce, c.maxForce)
	setIfGiven(&s.MaxTorque, c.maxTorque)
}

func setIfGiven[T any](setting, value *T) {
	if value != nil {
		*setting = *value
	}
}
