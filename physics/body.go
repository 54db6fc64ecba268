package physics

import (
	"errors"
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
)

type body struct {
	// What each step reads for every pair comes first.

	// travel is an odometer: no point of the body's core has gone farther in all its
	// life. ahead adds what this step may. A result stays good until they reach some mark.
	travel, ahead float64
	stride        float64 // what this step adds to travel, once that is known
	row           int32   // in the solver; 0 unless it is awake
	watch         int32   // the guard's last round that must look at it
	motion        Motion
	rebounded     bool // a part got new bounds in this step
	pushed        bool // a contact or joint acted on it in this step
	supported     bool // the same for the last step, unless that was a bounce
	struck        bool // it had an impact in this step
	bounced       bool
	rank          rank
	ballasted     bool
	arrival       arrival
	sensor        bool
	layer         uint8
	ignores       Layers
	contacts      edge
	rest          int32 // steps for which it has been still
	serial        uint64
	walked        uint64  // the mark of the last walk that reached it
	boundsDue     float64 // the travel at which it may leave its bounds

	pose           geom.Pose // of the shape's origin
	centre         geom.Vec3
	velocity, spin geom.Vec3
	// The solver's velocities lag half a substep behind the true ones, by these.
	lead, spinLead geom.Vec3

	plan                     collide.Path // where this step would take it if nothing interfered
	path                     collide.Path // where it does
	acceleration             geom.Vec3    // in the plan
	swing                    float64      // how far turning and applied forces can move its core in the plan
	firstVelocity, firstSpin geom.Vec3    // as the step found them
	endRotation              geom.Quat
	jointed                  int32 // its index among the joints' bodies in this step, from 1
	// The mass that the solver adds to it, and that of the heaviest body which bears on it.
	ballast, burden float64
	loan            loan
	carrier         *body // what the guard has it ride on in this step

	inertia
	parts []part

	force, torque geom.Vec3
	delay         float64 // s of the next step that it sits out
	air           Air
	material      Material
	target        geom.Pose // of MoveTo
	joints        []*link
	apart         []*body // that it must not collide with

	id        BodyID
	shape     Shape
	scale     float64
	givenMass float64 // at scale 1; 0 if it comes from density
	density   float64
}

// arrival is how far a kinematic body has got with a MoveTo.
type arrival uint8

const (
	cruising arrival = iota // it keeps its velocity
	arriving
	arrived
)

func (w *World) body(id BodyID) (*body, error) {
	if b := w.bodies.find(id.Index, id.Generation); b != nil {
		return b, nil
	}
	return nil, fmt.Errorf("body %d.%d: %w", id.Index, id.Generation, ErrNoBody)
}

// AddBody adds a body, awake.
func (w *World) AddBody(def BodyDef) (BodyID, error) {
	if len(w.bodies.live) >= MaxBodies {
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
	b := &body{
		motion: def.Motion, sensor: def.Sensor, layer: def.Layer, ignores: def.Ignores,
		velocity: def.Velocity, spin: def.Spin, air: def.Air, material: def.Material,
		shape: def.Shape, givenMass: def.Mass, density: orDefault(def.Density, defaultDensity),
	}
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
	}
	w.leave(b)
	w.bodies.remove(id.Index)
	return nil
}

// enter puts a body where others can find it. It gets its contacts in the next step.
func (w *World) enter(b *body) {
	w.broad.insert(b, w.margin)
	w.wake(b)
}

// leave undoes enter. A change to a body's place, shape or filters goes between the
// two; a contact that is lost and found again by the next step gives no event.
func (w *World) leave(b *body) {
	w.eachNeighbour(b, w.wake)
	for b.contacts != 0 {
		w.drop(b.contacts.contact())
	}
	w.broad.remove(b)
	w.park(b)
}

// Body returns a body's state.
func (w *World) Body(id BodyID) (BodyState, error) {
	b, err := w.body(id)
	if err != nil {
		return BodyState{}, err
	}
	return BodyState{
		Pose: b.pose, Centre: b.centre, Velocity: b.velocity, Spin: b.spin,
		Scale: b.scale, Mass: b.mass, Motion: b.motion, Asleep: b.row == 0 || b.motion == Kinematic && b.still(),
	}, nil
}

// Shape returns a body's shape at scale 1. A compound's parts must not be changed.
func (w *World) Shape(id BodyID) (Shape, error) {
	b, err := w.body(id)
	if err != nil {
		return nil, err
	}
	return b.shape, nil
}

func (b *body) still() bool { return b.velocity == geom.Vec3{} && b.spin == geom.Vec3{} }

// place puts the shape's origin at a pose.
func (b *body) place(pose geom.Pose) {
	b.pose, b.centre = pose, pose.Apply(b.localCentre)
	b.placeParts()
}

func (b *body) placeParts() {
	for i := range b.parts {
		if p := &b.parts[i]; p.offset {
			p.Place(b.pose.Mul(p.local))
		} else {
			p.Place(b.pose)
		}
	}
	if mesh := b.parts[0].mesh; mesh != nil {
		mesh.Position, mesh.Axes = b.pose.Position, b.parts[0].Axes
	}
}

// poseAround returns the pose of the origin for a centre of mass and a rotation.
func (b *body) poseAround(centre geom.Vec3, rotation geom.Quat) geom.Pose {
	if b.localCentre != (geom.Vec3{}) {
		centre = centre.Sub(rotation.Rotate(b.localCentre))
	}
	return geom.Pose{Position: centre, Rotation: rotation}
}
