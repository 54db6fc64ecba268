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

// QuiverReach is how near, in metres, a hand must close to a quiver's surface.
const QuiverReach = 0.15

// What the zeros of a [Bow] stand for.
const (
	DefaultBrace = 0.15 // m
	DefaultDraw  = 0.55 // m
	DefaultSpeed = 22.0 // m/s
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

// Check returns what is wrong with the settings, if anything.
func (b Bow) Check() error {
	b.Brace, b.Draw, b.Speed = cmp.Or(b.Brace, DefaultBrace), cmp.Or(b.Draw, DefaultDraw), cmp.Or(b.Speed, DefaultSpeed)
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
