package interact

import (
	"cmp"
	"errors"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
)

// DetectorKind says how a detector looks for props.
type DetectorKind uint8

// The kinds. Sweeps, traces and rays report only the first prop that they hit.
const (
	SphereSweep DetectorKind = iota // a ball of Radius (0.15), from the eyes for Length (2.5)
	LineTrace                       // a line, likewise
	BoxTrace                        // a box of Size (0.3 each way), likewise
	Volume                          // all that a ball of Radius (1.8) round the chest touches
	Cone                            // the reach points in a box of Size (0.5, 0.5, 1) before the eyes, and within Angle (15°) of their line
	CursorRay                       // the line that a [Cursor] control gave, for Length (100)
)

// Detector says how a desktop player finds the prop to focus on. The zero value is a [SphereSweep]
// with the defaults.
type Detector struct {
	Kind           DetectorKind
	Length, Radius float64   // m
	Size           geom.Vec3 // m: across, up and ahead
	Angle          float64   // rad
	// Interval is the number of seconds between updates, or 0 for every step. A key press always
	// updates first.
	Interval float64
	// Ignore lists bodies that it neither sees nor is blocked by.
	Ignore []physics.BodyID
	// SeeThrough turns the check for a line of sight off.
	SeeThrough bool
}

// Check returns what is wrong with the settings, if anything.
func (d *Detector) Check() error {
	if d.Kind > CursorRay {
		return errors.New("the detector's kind is unknown")
	}
	if least := min(d.Size.X, d.Size.Y, d.Size.Z); d.Size != (geom.Vec3{}) && !(least >= physics.MinSize && d.Size.Len() <= 4*Range) {
		return errors.New("the detector's box needs three sides, and a diagonal of at most 14 m")
	}
	return cmp.Or(limit.Within("the detector's length", d.Length, 0, MaxLength), limit.Within("the detector's radius", d.Radius, 0, MaxLength),
		limit.Within("the detector's angle", d.Angle, 0, math.Pi/2), limit.Within("the detector's interval", d.Interval, 0, MaxSeconds))
}
