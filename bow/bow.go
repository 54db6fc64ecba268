package bow

import (
	"cmp"
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// How a bow behaves.
const (
	NockReach = 0.18 // m from an arrow's tail to the middle of the string at rest
	MostAside = 0.35 // m from the string hand to the bow's axis
	LeastDraw = 0.1  // that shoots
)

// Limits on a [Bow].
const (
	MinLength = 0.001 // m, of the draw
	MaxLength = 100
	MaxSpeed  = 1000 // m/s
)

// Bow shoots along its body's −Z, from the rest at its origin. The zero value has
// the defaults, given in brackets.
type Bow struct {
	// Brace is how far behind the rest, on +Z, the string lies (0.15 m).
	Brace float64
	// Draw is how much farther it goes at full draw (0.55 m).
	Draw float64
	// Speed is that of a shot at full draw (22 m/s).
	Speed float64
}

func (b Bow) withDefaults() Bow {
	return Bow{cmp.Or(b.Brace, 0.15), cmp.Or(b.Draw, 0.55), cmp.Or(b.Speed, 22)}
}

// Check returns what is wrong with the settings, if anything.
func (b Bow) Check() error {
	b = b.withDefaults()
	if !(0 < b.Brace && MinLength <= b.Draw && max(b.Brace, b.Draw) <= MaxLength) {
		return fmt.Errorf("a bow's brace must be from 0 to %v m, and its draw from %v m to that", MaxLength, MinLength)
	}
	if !(0 < b.Speed && b.Speed <= MaxSpeed) {
		return fmt.Errorf("a bow's speed must be more than 0, and at most %v m/s", MaxSpeed)
	}
	return nil
}

// State is a bow between steps.
type State struct {
	Bow
	// Arrow is the one that is nocked, if any, and Drawn how far, from 0 to 1.
	Arrow physics.BodyID
	Drawn float64
	// String is where the middle of the string is, in the bow's frame.
	String geom.Vec3
}

// pull returns the draw and the string's place for a hand, all in the bow's frame.
func (b *Bow) pull(hand geom.Vec3) (drawn float64, at geom.Vec3) {
	hand.Z = max(hand.Z, b.Brace)
	// The second term keeps a hand that only goes sideways from drawing.
	past := min(hand.Len()-b.Brace, 2*(hand.Z-b.Brace))
	drawn = geom.Clamp(past/b.Draw, 0, 1)
	return drawn, hand.Unit().Scale(b.Brace + geom.Mul(drawn, b.Draw))
}

// isAstray reports whether a hand, in the bow's frame, is too far to the side, or
// so far ahead that its arrow could not reach the string.
func (b *Bow) isAstray(hand geom.Vec3, arrowLength float64) bool {
	return geom.V(hand.X, hand.Y, 0).Len() >= MostAside || hand.Z < b.Brace-arrowLength-NockReach
}

// arrowPose returns the pose of an arrow whose tail, so far along its +Z, is on the string.
func arrowPose(bow geom.Pose, at geom.Vec3, tail float64) geom.Pose {
	back := at.Unit()
	return bow.Mul(geom.Pose{Position: at.AddScaled(back, -tail), Rotation: geom.Between(geom.V(0, 0, 1), back)})
}
