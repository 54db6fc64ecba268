package scenes

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Hand is a kinematic body that is joined to what it holds. It stands still during the
// warm-up, and then makes its stroke over and over, there and back.
type Hand struct {
	Body, Held int
	Start      geom.Vec3
	Stroke
}

// Stroke turns a hand about a pivot, and moves it along a line.
type Stroke struct {
	Pivot  geom.Vec3
	Turn   geom.Vec3 // This is the axis times the angle, in radians.
	Travel geom.Vec3
	Period int // The way there and back takes this many steps.
}

// progress goes smoothly from 0 to 1 and back.
func (s Stroke) progress(step int) float64 {
	return geom.Mul(0.5, 1-geom.Cos(times(max(step, 0), 2*math.Pi/float64(s.Period))))
}

// Pose returns where the hand is, so many steps after the warm-up.
func (h Hand) Pose(step int) geom.Pose {
	progress := h.progress(step)
	rotation := geom.QuatFromRotationVector(h.Turn.Scale(progress))
	position := h.Pivot.Add(rotation.Rotate(h.Start.Sub(h.Pivot))).AddScaled(h.Travel, progress)
	return geom.Pose{Position: position, Rotation: rotation}
}

// Velocity returns the motion that takes the hand from its pose at one step to that at the next.
func (h Hand) Velocity(step int, rate float64) (velocity, spin geom.Vec3) {
	velocity = h.Pose(step + 1).Position.Sub(h.Pose(step).Position).Scale(rate)
	spin = h.Turn.Scale((h.progress(step+1) - h.progress(step)) * rate)
	return velocity, spin
}

// addHand holds a body at an offset from its origin. A ball joint lets the body turn in the hand.
func (s *Scene) addHand(held int, offset geom.Vec3, grip physics.JointKind, stroke Stroke) {
	at := s.Bodies[held].Position.Add(offset)
	hand := s.add(body(physics.Sphere{Radius: 0.02}, physics.Kinematic, at.X, at.Y, at.Z))
	s.join(hand, held, physics.JointDef{Kind: grip, Anchor: at})
	s.Hands = append(s.Hands, Hand{hand, held, at, stroke})
}
