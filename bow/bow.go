package bow

import (
	"cmp"
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// How a bow behaves.
const (
	NockReach = 0.18 // m: the greatest distance from an arrow's tail to the middle of the string at which it is nocked
	MostAside = 0.35 // m: the distance from the string hand to the bow's axis at which the arrow comes off
	LeastDraw = 0.1  // the smallest fraction of a full draw that shoots
)

// QuiverReach is how near, in metres, a hand must close to a quiver's surface.
const QuiverReach = 0.15

// The defaults of a [Bow].
const (
	DefaultBrace = 0.15 // m
	DefaultDraw  = 0.55 // m
	DefaultSpeed = 22.0 // m/s
)

// Limits on a [Bow].
const (
	MinLength = 0.001 // m, of the draw
	MaxLength = 100   // m
	MaxSpeed  = 1000  // m/s
)

// Bow shoots along its body's −Z. The arrow lies on the arrow rest, which is at the body's origin.
// The zero value has the defaults, which are given in brackets.
type Bow struct {
	// Brace is how far behind the arrow rest, on +Z, the undrawn string lies (0.15 m).
	Brace float64
	// Draw is how much farther back the string goes at full draw (0.55 m).
	Draw float64
	// Speed is the arrow's speed after a full draw (22 m/s).
	Speed float64
}

// Check returns what is wrong with the settings, if anything.
func (b Bow) Check() error {
	b = withDefaults(b)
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
	// Arrow is the arrow that is nocked, if any, and Drawn is how far it is drawn, from 0 to 1.
	Arrow physics.BodyID
	Drawn float64
	// String is where the middle of the string is, in the bow's frame.
	String geom.Vec3
}

func withDefaults(b Bow) Bow {
	return Bow{Brace: cmp.Or(b.Brace, DefaultBrace), Draw: cmp.Or(b.Draw, DefaultDraw), Speed: cmp.Or(b.Speed, DefaultSpeed)}
}
