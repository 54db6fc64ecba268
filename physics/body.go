package physics

import (
	"errors"
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
)

// body has what every step reads. Its size matters to large worlds: Go rounds it to 576
// bytes, an odd number of cache lines, which spreads bodies evenly over the cache.
type body struct {
	// What is read for every pair comes first.

	// travel is an odometer: no point of the body's core has gone farther in all its
	// life. ahead adds what this step may. A result stays good until they reach some mark.
	travel, ahead float64
	stepTravel    float64 // what this step adds to travel, once that is known
	row           int32   // in the solver; 0 unless it is awake
	motion        Motion
	fast          bool // its path in this step needs continuous collision
	arrival       arrival
	rebounded     bool // a part got new bounds in this step
	supported     bool // a contact or a joint held it up as the last step ended, so it is not expected to fall
	hasJoints     bool
	disturbed     bool // it has a force, a torque or air
	sensor        bool
	contacts      edge
	serial        uint64
	walked        uint64  // the mark of the last walk that reached it
	boundsDue     float64 // the travel at which it may leave its bounds
	rest          int32   // steps for which it has been still
	island        int32   // 0 unless it is dynamic

	pose           geom.Pose // of the shape's origin
	centre         geom.Vec3
	velocity, spin geom.Vec3

	delay       float64      // s of the next step that it sits out
	plan        collide.Path // where this step would take it if nothing interfered
	swing       float64      // how far turning and applied forces can move its core in the plan
	path        collide.Path // where it does go
	endRotation geom.Quat

	inertia
	parts []part
	*traits
}

// traits are the rest of a body.
type traits struct {
	id        BodyID
	shape     Shape
	scale     float64
	givenMass float64 // at scale 1; 0 if it comes from density
	density   float64
	material  Material
	air       Air
	layer     uint8
	ignores   Layers
	apart     []*body // that it must not collide with
	joints    []*joint
	mount     *joint // the joint by which it is a part of another body, or of the world

	force, torque geom.Vec3
	acceleration  geom.Vec3 // in the plan, if the body is disturbed
	target        geom.Pose // of MoveTo
	proxy         proxy

	previousInIsland, nextInIsland *body
}

// arrival is how far a kinematic body has got with a MoveTo.
type arrival uint8

const (
	cruising arrival = iota // it keeps its velocity
	arriving
	arrived
)

// endArrival stops a kinematic body that reached its pose in the last step, and has been given no other.
func (b *body) endArrival() {
	if b.arrival == arrived {
		b.arrival = cruising
		b.velocity, b.spin = geom.Vec3{}, geom.Vec3{}
	}
}

func (w *World) body(id BodyID) (*body, error) {
	if b := w.bodies.find(id.Index, id.Generation); b != nil {
		return b, nil
	}
	return nil, ErrNoBody
}

// AddBody adds a body, awake.
func (w *World) AddBody(def BodyDef) (BodyID, error) {
	if w.bodies.count() >= MaxBodies {
		return BodyID{}, fmt.Errorf("the world has %d bodies, which is the limit", MaxBodies)
	}
	b, err := w.newBody(&def)
	if err != nil {
		return BodyID{}, err
	}
	w.serial++
	b.serial = w.serial
	b.id.Index, b.id.Generation = w.bodies.add(b)
	w.enter(b)
	return b.id, nil
}

func (w *World) newBody(def *BodyDef) (*body, error) {
	if err := def.check(); err != nil {
		return nil, err
	}
	b := &body{motion: def.Motion, sensor: def.Sensor, velocity: def.Velocity, spin: def.Spin, traits: &traits{
		layer: def.Layer, ignores: def.Ignores, air: def.Air, material: def.material(),
		shape: def.Shape, givenMass: def.Mass, density: orDefault(def.Density, defaultDensity),
	}}
	b.noteForces()
	solid, err := w.measure(b, orDefault(def.Scale, 1), def.Motion)
	if err != nil {
		return nil, err
	}
	b.shape = cloneShape(def.Shape)
	b.takeShape(&solid)
	b.place(tidy(geom.Pose{Position: def.Position, Rotation: def.Rotation}))
	return b, nil
}

func (def *BodyDef) check() error {
	switch {
	case def.Motion > Static:
		return fmt.Errorf("motion %d is unknown", def.Motion)
	case def.Motion == Static && (def.Velocity != geom.Vec3{} || def.Spin != geom.Vec3{}):
		return errStaticVelocity
	}
	return firstError(
		checkPose(geom.Pose{Position: def.Position, Rotation: def.Rotation}),
		checkVelocity(def.Velocity, def.Spin),
		checkRange("mass", def.Mass, 0, maxSetting),
		checkRange("density", def.Density, 0, maxSetting),
		def.Material.check(), def.Air.check(), checkLayer(def.Layer),
	)
}

var errStaticVelocity = errors.New("a static body cannot have a velocity or spin")

// RemoveBody removes a body and its joints, and wakes what it touched.
func (w *World) RemoveBody(id BodyID) error {
	b, err := w.body(id)
	if err != nil {
		return err
	}
	for len(b.joints) > 0 {
		w.unlink(b.joints[len(b.joints)-1])
	}
	for _, other := range b.apart {
		other.apart = without(other.apart, b)
		w.broad.statics.noteEdit(other)
	}
	w.leave(b)
	w.bodies.remove(id.Index)
	return nil
}

// enter puts a body where others can find it. It gets its contacts in the next step.
func (w *World) enter(b *body) {
	w.broad.insert(b, w.margin)
	w.islands.reserve(w.broad.movingParts())
	w.islands.insert(b)
	w.wake(b)
}

// leave undoes enter. A change to a body's place, shape or filters goes between the
// two; a contact that is lost and found again by the next step gives no event.
func (w *World) leave(b *body) {
	w.dropContacts(b)
	w.broad.remove(b)
	w.islands.remove(b)
	w.park(b)
}

// dropContacts ends a body's contacts, and wakes its neighbours.
func (w *World) dropContacts(b *body) {
	w.eachNeighbour(b, w.wake)
	for b.contacts != 0 {
		w.drop(b.contacts.contact())
	}
}

// HasBody reports whether the world has a body with that id. It is false once the body has been removed.
func (w *World) HasBody(id BodyID) bool { return w.bodies.find(id.Index, id.Generation) != nil }

// Body returns a body's state.
func (w *World) Body(id BodyID) (BodyState, error) {
	b, err := w.body(id)
	if err != nil {
		return BodyState{}, err
	}
	return BodyState{
		Pose: b.pose, Centre: b.centre, Velocity: b.velocity, Spin: b.spin,
		Scale: b.scale, Mass: b.shownMass(), Motion: b.shownMotion(), Layer: b.layer, Ignores: b.ignores,
		Asleep: b.row == 0 || b.shownMotion() == Kinematic && b.still(),
	}, nil
}

// Inertia returns a body's inertia tensor about its centre of mass, in kg·m² and in the world's axes.
func (w *World) Inertia(id BodyID) (geom.Mat3, error) {
	b, err := w.body(id)
	if err != nil {
		return geom.Mat3{}, err
	}
	axes := b.principalAxes(b.pose.Rotation)
	moments := b.ownInertia().moments
	column := func(spin geom.Vec3) geom.Vec3 {
		local := axes.Unrotate(spin)
		return axes.Rotate(geom.V(geom.Mul(local.X, moments.X), geom.Mul(local.Y, moments.Y), geom.Mul(local.Z, moments.Z)))
	}
	return geom.Mat3{X: column(geom.V(1, 0, 0)), Y: column(geom.V(0, 1, 0)), Z: column(geom.V(0, 0, 1))}, nil
}

// Shape returns a body's shape at scale 1. A compound's parts must not be changed.
func (w *World) Shape(id BodyID) (Shape, error) {
	b, err := w.body(id)
	if err != nil {
		return nil, err
	}
	return b.shape, nil
}

// pushable reports whether an impulse can move a body in this step. nil is the world.
func (b *body) pushable() bool { return b != nil && b.row > 0 && b.motion == Dynamic }

// dynamic reports whether a body is so. nil is the world.
func (b *body) dynamic() bool { return b != nil && b.motion == Dynamic }

func (b *body) movesKinematically() bool { return b != nil && b.row > 0 && b.motion == Kinematic }

func (b *body) still() bool { return b.velocity == geom.Vec3{} && b.spin == geom.Vec3{} }

// place puts the shape's origin at a pose.
func (b *body) place(pose geom.Pose) {
	b.pose, b.centre = pose, pose.Apply(b.localCentre)
	b.placeParts()
}

func (b *body) placeParts() {
	for i := range b.parts {
		p := &b.parts[i]
		position := b.pose.Position
		rotation := b.pose.Rotation
		if p.offset {
			position = position.Add(rotation.Rotate(p.local.Position))
			rotation = rotation.Mul(p.local.Rotation)
		}
		p.PlaceAt(position, rotation)
	}
	if first := &b.parts[0]; first.Kind == collide.Triangle {
		first.mesh.Position, first.mesh.Axes = first.Position, first.Axes
	}
}

// poseAround returns the pose of the origin for a centre of mass and a rotation.
func (b *body) poseAround(centre geom.Vec3, rotation geom.Quat) geom.Pose {
	return geom.Pose{Position: b.originFor(centre, rotation), Rotation: rotation}
}

// originFor returns the position of that pose.
func (b *body) originFor(centre geom.Vec3, rotation geom.Quat) geom.Vec3 {
	if b.localCentre == (geom.Vec3{}) {
		return centre
	}
	return centre.Sub(rotation.Rotate(b.localCentre))
}

// BodyDef returns a definition that would make a body again, as it is now. Its shape must not be changed.
func (w *World) BodyDef(id BodyID) (BodyDef, error) {
	b, err := w.body(id)
	if err != nil {
		return BodyDef{}, err
	}
	return BodyDef{
		Shape: b.shape, Motion: b.shownMotion(), Position: b.pose.Position, Rotation: b.pose.Rotation, Velocity: b.velocity, Spin: b.spin,
		Scale: b.scale, Mass: b.givenMass, Density: b.density, Material: b.material, ExactMaterial: true, Air: b.air,
		Layer: b.layer, Ignores: b.ignores, Sensor: b.sensor,
	}, nil
}
