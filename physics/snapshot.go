package physics

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/physics/internal/tree"
)

var snapshotFormat = codec.Format{Name: "world snapshot", Magic: "heftwrld", Version: 2}

// MarshalBinary saves all of a world, warm starts and sleep included, but not the
// last step's events. A restored world goes on with the same bits, and the same ids.
func (w *World) MarshalBinary() ([]byte, error) {
	return snapshotFormat.Encode(func(c *codec.Coder) {
		c.Check(w.solver != nil, "the world was not made by NewWorld")
		settings := w.settings
		settings.code(c)
		if c.Err() == nil {
			w.code(c)
		}
	})
}

// UnmarshalBinary replaces a world, which may be the zero World, with a saved one.
// It keeps its own Workers and Portable. After an error it is as it was.
func (w *World) UnmarshalBinary(data []byte) error {
	var restored *World
	err := snapshotFormat.Decode(data, func(c *codec.Coder) {
		settings := w.settings
		settings.code(c)
		var err error
		restored, err = NewWorld(settings)
		c.Fail(err)
		if c.Err() == nil {
			restored.code(c)
		}
	})
	if err == nil {
		*w = *restored
		w.bindJobs()
	}
	return err
}

func (s *Settings) code(c *codec.Coder) {
	c.Float(&s.Rate)
	codec.Int(c, &s.Substeps)
	c.Vec(&s.Gravity)
	s.ExactGravity = true
	c.Bool(&s.Sleep)
	if c.Version() == 1 {
		s.BounceSpeed = defaultBounceSpeed
	} else {
		c.Float(&s.BounceSpeed)
	}
}

// code writes a world, or reads into a new one.
func (w *World) code(c *codec.Coder) {
	codec.Int(c, &w.steps)
	codec.Int(c, &w.serial)
	version1{c}.skipInt()
	var shapes shapeCoder
	w.bodies.code(c, func(b *body) (BodyID, *body) { return w.codeBody(c, b, &shapes) })
	for i, b := range w.bodies.live() {
		c.Check(b.serial <= w.serial && (i == 0 || b.serial > w.bodies.live()[i-1].serial), "its bodies are out of order")
		version1{c}.skipBodyRef()
		codec.Slice(c, &b.apart, func(other **body) { w.codeBodyRef(c, other) })
	}
	w.joints.code(c, func(l *joint) (BodyID, *joint) { return w.codeJoint(c, l) })
	w.codeIslands(c)
	w.codeContacts(c)
	w.codeTouches(c)
}

// code takes a function that writes an item, or reads one when given nil.
func (r *registry[T]) code(c *codec.Coder, item func(*T) (BodyID, *T)) {
	codec.Slice(c, &r.generations, func(generation *uint32) { codec.Int(c, generation) })
	codec.Slice(c, &r.free, func(index *uint32) { codec.Int(c, index) })
	count := c.Count(r.count())
	if !c.Reading() {
		for _, live := range r.live() {
			item(live)
		}
		return
	}
	r.slots = make([]*T, len(r.generations))
	for index := range r.slots {
		r.pages.Touch(index)
	}
	used := make([]bool, len(r.generations))
	claim := func(index uint32, live bool) bool {
		ok := c.Check(uint(index) < uint(len(used)) && !used[index] && (r.generations[index]%2 == 1) == live, "an id is wrong")
		if ok {
			used[index] = true
		}
		return ok
	}
	for _, index := range r.free {
		claim(index, false)
	}
	for i := 0; i < count && c.Err() == nil; i++ {
		if id, read := item(nil); claim(id.Index, true) && c.Check(r.generations[id.Index] == id.Generation, "an id is stale") {
			r.put(id.Index, read)
		}
	}
	c.Check(!slices.Contains(used, false), "an id is missing")
}

func (id *BodyID) code(c *codec.Coder) {
	codec.Int(c, &id.Index)
	codec.Int(c, &id.Generation)
}

func (w *World) codeBodyRef(c *codec.Coder, b **body) {
	var id BodyID
	if !c.Reading() {
		id = (*b).id
	}
	id.code(c)
	*b = w.bodies.find(id.Index, id.Generation)
	c.Check(*b != nil, "it names a body that it does not have")
}

func (w *World) codeBody(c *codec.Coder, b *body, shapes *shapeCoder) (BodyID, *body) {
	def := BodyDef{ExactMaterial: true}
	if b != nil {
		def = BodyDef{
			Shape: b.shape, Motion: b.shownMotion(), Scale: b.scale, Mass: b.givenMass, Density: b.density,
			Material: b.material, Air: b.air, Layer: b.layer, Ignores: b.ignores, Sensor: b.sensor,
		}
	}
	shapes.code(c, &def.Shape, 0)
	def.code(c)
	if c.Reading() {
		var err error
		b, err = w.newBody(&def)
		c.Fail(err)
		if c.Err() != nil {
			return BodyID{}, nil
		}
	}

	if c.Version() > 1 && b.shownMotion() == Kinematic {
		b.codeProxy(c)
	}
	awake := b.row > 0
	b.id.code(c)
	codec.Int(c, &b.serial)
	codec.Int(c, &b.rest)
	codec.Int(c, &b.arrival)
	c.Bool(&awake, &b.supported)
	version1{c}.skipInt()
	c.Pose(&b.pose, &b.target)
	c.Vec(&b.centre, &b.velocity, &b.spin)
	version1{c}.skipFloats(6)
	c.Vec(&b.force, &b.torque)
	c.Float(&b.travel, &b.boundsDue, &b.delay)
	version1{c}.skipFloats(1)
	for i := range b.parts {
		codeBox(c, &b.parts[i].bounds)
		codeBox(c, &b.parts[i].lastBounds)
	}
	if !c.Reading() || !c.Check(b.sound(w.dt) && (!awake || b.motion != Static), "a body's state is impossible") {
		return b.id, b
	}
	b.ahead = b.travel
	b.noteForces()
	b.placeParts()
	for i := range b.parts {
		w.broad.insertPart(&b.parts[i])
	}
	if awake {
		w.awake = append(w.awake, b)
		b.row = int32(len(w.awake))
	}
	return b.id, b
}

func (b *body) codeProxy(c *codec.Coder) {
	strength, p := b.proxy.Strength, &b.proxy
	c.Float(&strength.Mass, &strength.Force, &strength.Torque)
	c.Fail(strength.check())
	if c.Err() != nil || strength == (Strength{}) {
		return
	}
	if c.Reading() {
		b.setStrength(strength)
	}
	for _, t := range [...]*twist{&p.lag, &p.slip, &p.command} {
		c.Vec(&t.linear, &t.angular)
		c.Check(t.linear.Len()+t.angular.Len() < maxSetting, "a body's state is impossible")
	}
	for i := range p.forces {
		c.Float32(&p.forces[i])
	}
}

func (def *BodyDef) code(c *codec.Coder) {
	codec.Int(c, &def.Motion)
	codec.Int(c, &def.Layer)
	codec.Int(c, &def.Ignores)
	c.Bool(&def.Sensor)
	c.Float(&def.Scale, &def.Mass, &def.Density, &def.Friction, &def.Restitution, &def.RollingResistance,
		&def.Drag, &def.Magnus, &def.LinearDamping, &def.AngularDamping)
}

func codeBox(c *codec.Coder, box *tree.Box) { c.Vec(&box.Min, &box.Max) }

// sound reports whether a step can work with a body's state.
func (b *body) sound(dt float64) bool {
	within := func(limit float64, vectors ...geom.Vec3) bool {
		return !slices.ContainsFunc(vectors, func(v geom.Vec3) bool { return v.LenSq() > limit*limit })
	}
	return isRotation(b.pose.Rotation) && (b.arrival != arriving || isRotation(b.target.Rotation)) &&
		b.arrival <= arrived && (b.arrival == cruising || b.shownMotion() == Kinematic) &&
		within(maxSetting, b.pose.Position, b.centre, b.target.Position) && within(maxSetting*maxSetting, b.force, b.torque) &&
		within(100*MaxSpeed, b.velocity, b.spin) &&
		b.travel >= 0 && b.travel < math.MaxFloat32 && b.delay >= 0 && b.delay <= dt
}

func isRotation(q geom.Quat) bool { return math.Abs(q.Dot(q)-1) < 1e-6 }

func (w *World) codeJoint(c *codec.Coder, l *joint) (BodyID, *joint) {
	if l == nil {
		l = &joint{}
	}
	toBody, s := l.a != nil, &l.settings
	(*BodyID)(&l.id).code(c)
	codec.Int(c, &l.Kind)
	c.Bool(&toBody, &l.collide, &l.hasAxis, &s.Limit.Enabled)
	if toBody {
		w.codeBodyRef(c, &l.a)
	}
	w.codeBodyRef(c, &l.b)
	c.Float(&s.Limit.Low, &s.Limit.High, &s.Cone, &s.Spring.Hertz, &s.Spring.DampingRatio, &s.Spring.Rest,
		&s.Motor.Speed, &s.Motor.MaxForce, &s.MaxForce, &s.MaxTorque)
	c.Quat(&l.FrameA.Rotation)
	c.Quat(&l.FrameB.Rotation)
	c.Vec(&l.anchorA, &l.anchorB, &l.TargetVelocity, &l.TargetSpin, &l.Force, &l.Torque)
	c.Float(&l.Length, &l.Angle)
	if c.Version() == 1 {
		version1{c}.skipFloats(version1JointImpulses)
	} else {
		for i := range l.Forces {
			c.Float32(&l.Forces[i])
		}
		c.Bool(&l.mounted)
		l.guide.code(c)
	}
	if c.Reading() {
		c.Fail(l.check(s))
		c.Fail(l.checkGuide(&l.guide.Guide))
		possible := c.Err() == nil && l.Finite() && geom.IsFinite(l.Length) && l.a != l.b && l.checkMount() == nil
		if c.Check(possible && isRotation(l.FrameA.Rotation) && isRotation(l.FrameB.Rotation), "a joint's state is impossible") {
			l.set(*s)
			l.attach()
			l.findLeverage()
		}
	}
	return BodyID(l.id), l
}
