package joint

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// frames are a joint's two frames in the world.
type frames struct {
	bodyA, a, b geom.Quat
	armA, armB  geom.Vec3 // from each centre of mass to B's anchor
	apart       geom.Vec3 // from A's anchor to B's
}

func (j *Joint) framesAt(a, b geom.Pose) frames {
	f := frames{bodyA: a.Rotation, a: a.Rotation.Mul(j.FrameA.Rotation), b: b.Rotation.Mul(j.FrameB.Rotation)}
	f.armB = b.Rotation.Rotate(j.FrameB.Position)
	f.armA = b.Position.Sub(a.Position).Add(f.armB)
	f.apart = f.armA.Sub(a.Rotation.Rotate(j.FrameA.Position))
	return f
}

// twist is B's turn about the axis, within ±π.
func (f *frames) twist() float64 {
	turn := f.a.Inverse().Mul(f.b)
	if turn.W < 0 {
		turn.X, turn.W = -turn.X, -turn.W
	}
	return geom.Mul(2, geom.Atan2(turn.X, turn.W))
}

func (f *frames) sliding(direction geom.Vec3) row {
	return row{wrench: wrench{direction, f.armA.Cross(direction), f.armB.Cross(direction)}, value: f.apart.Dot(direction)}
}

func turning(axis geom.Vec3, value float64) row {
	return row{wrench: wrench{aboutA: axis, aboutB: axis}, value: value}
}

// Value returns the joint's value with the bodies' centres of mass at these poses.
func (j *Joint) Value(a, b geom.Pose) float64 {
	f := j.framesAt(a, b)
	return j.value(&f)
}

func (j *Joint) value(f *frames) float64 {
	switch j.Kind {
	case Hinge:
		return j.Angle + math.Remainder(f.twist()-j.Angle, 2*math.Pi)
	case Slider:
		return f.apart.Dot(f.a.Rotate(geom.V(1, 0, 0)))
	case Ball:
		return f.twist()
	case Distance:
		return f.apart.Len()
	default:
		return 0
	}
}

// freedom is a row that a joint leaves open, with what acts along it.
type freedom struct {
	row
	limited         bool
	low, high       float64
	sprung, motored bool
	stretch         float64 // of the spring
	motorSpeed      float64
}

// build makes the rows for where the bodies are now.
func (j *active) build(s *Set) {
	j.frames, j.locked, j.free = j.framesAt(s.Bodies[j.sides[0]].Pose, s.Bodies[j.sides[1]].Pose), 0, 0
	if j.Kind == Drive {
		return // it has no rows
	}
	f := &j.frames
	if (j.Kind == Hinge || j.Kind == Ball) && j.a.InverseMass() < j.b.InverseMass() {
		// The force acts at the heavier body's anchor. B's strays a little, and a force
		// there would slow a wheel that is out of balance.
		f.armA, f.armB = f.armA.Sub(f.apart), f.armB.Sub(f.apart)
	}
	axes := f.a.Mat()
	slides := func(from int) {
		for i := from; i < 3; i++ {
			j.lock(f.sliding(axes.Column(i)))
		}
	}
	turns := func(from int, turn geom.Vec3) {
		for i := from; i < 3; i++ {
			j.lock(turning(axes.Column(i), turn.Dot(axes.Column(i))))
		}
	}
	switch j.Kind {
	case Fixed:
		turns(0, f.a.TurnTo(f.b))
		slides(0)
	case Hinge:
		turns(1, axes.X.Cross(f.b.Rotate(geom.V(1, 0, 0))))
		slides(0)
		j.Angle = j.value(f)
		j.open(j.valued(turning(axes.X, j.Angle)))
	case Slider:
		turns(0, f.a.TurnTo(f.b))
		slides(1)
		j.open(j.valued(f.sliding(axes.X)))
	case Ball:
		slides(0)
		j.buildBall(&axes)
	case Distance:
		j.buildDistance(axes.X)
	default:
	}
}

func (j *active) lock(r row) {
	if !j.yields() {
		most := tuning.MaxMendSpeed / j.mend
		r.value = geom.Clamp(r.value, -most, most)
	}
	j.isolate(&r, true)
	j.locks[j.locked] = r
	j.locked++
}

// yields reports whether the locked rows are a spring.
func (j *Joint) yields() bool { return j.Kind == Fixed && j.Hertz > 0 }

// valued returns the freedom that the joint's settings act on.
func (j *active) valued(r row) freedom {
	return freedom{
		row: r, limited: j.Limited, low: j.Low, high: j.High,
		sprung: j.Hertz > 0, stretch: r.value - j.Rest, motored: j.MotorForce > 0, motorSpeed: j.MotorSpeed,
	}
}

func (j *active) open(f freedom) {
	if f.limited || f.sprung || f.motored {
		j.isolate(&f.row, false)
		j.freedoms[j.free] = f
		j.free++
	}
}

func (j *active) buildBall(axes *geom.Mat3) {
	f := &j.frames
	axisB := f.b.Rotate(geom.V(1, 0, 0))
	if j.Hertz > 0 || j.MotorForce > 0 || j.Limited {
		turn := f.a.TurnTo(f.b)
		// The twist changes at spin·(a + b)/(1 + a·b), for the axes a and b of the two frames.
		twist := j.valued(turning(axes.X.Add(axisB).Scale(1/max(1+axes.X.Dot(axisB), 0.05)), f.twist()))
		twist.stretch = turn.Dot(axes.X)
		if !j.Limited {
			twist.row = turning(axes.X, 0)
		}
		j.open(twist)
		for _, axis := range [2]geom.Vec3{axes.Y, axes.Z} {
			j.open(freedom{row: turning(axis, 0), sprung: twist.sprung, stretch: turn.Dot(axis), motored: twist.motored})
		}
	}
	if j.Cone > 0 {
		swing := turning(axes.X.Cross(axisB).Unit(), axes.X.Angle(axisB))
		j.open(freedom{row: swing, limited: true, low: math.Inf(-1), high: j.Cone})
	}
}

func (j *active) buildDistance(anyDirection geom.Vec3) {
	direction := j.frames.apart.Unit()
	if direction == (geom.Vec3{}) {
		direction = anyDirection
	}
	r := j.frames.sliding(direction)
	if !j.Limited && j.Hertz == 0 && j.MotorForce == 0 {
		r.value -= j.Length
		j.lock(r)
		return
	}
	length := j.valued(r)
	if length.low == 0 {
		length.low = math.Inf(-1) // a rope's ends may pass each other
	}
	j.open(length)
}
