package manipulation

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
)

// HandleKind says how a handle moves.
type HandleKind uint8

// The kinds.
const (
	Slider   HandleKind = iota // along Axis, in metres
	Hinge                      // about Axis through Pivot, in radians, counting whole turns
	Joystick                   // about Axis, and then about SecondAxis
	Button                     // along Axis, from 0 to High, as a hand presses it; it is not grabbed
)

// Handle makes a body a part that moves in a set way on its parent, such as a drawer or a lever.
// The axes and the pivot are in the body's own frame, and the axes may have any length.
type Handle struct {
	Kind                    HandleKind
	Axis, SecondAxis, Pivot geom.Vec3
	// Parent is the body that the handle rides, and does not collide with. Zero means the world.
	Parent physics.BodyID
	// Falls lets gravity and the parent's motion move it, as they do a chest's lid. Otherwise it stays where it is left.
	Falls bool
	// Travel has the limits, friction, spring and detents. A joystick has the same on both axes.
	grip.Travel
}

// Check returns what is wrong with the settings, if anything.
func (d *Handle) Check() error {
	switch {
	case d.Kind > Button:
		return fmt.Errorf("handle kind %d is unknown", d.Kind)
	case !(d.Axis.Len()+d.SecondAxis.Len()+d.Pivot.Len() <= MaxSetting):
		return errors.New("the axis or the pivot is not finite, or too large")
	case d.Axis.Unit() == geom.Vec3{}:
		return errors.New("the axis has no direction")
	case d.Kind == Joystick && d.Axis.Unit().Cross(d.SecondAxis.Unit()).Len() < 0.5:
		return errors.New("a joystick's two axes must be at least 30° apart")
	case d.Limited && !(d.Low < d.High):
		return errors.New("the range is empty")
	case d.Limited && (d.Low > 0 || d.High < 0):
		return errors.New("the range must take in 0, where the handle starts")
	case d.Kind == Button && (!d.Limited || d.Low != 0):
		return errors.New("a button needs a range from 0")
	case len(d.Detents) > MaxDetents:
		return fmt.Errorf("too many detents: the limit is %d", MaxDetents)
	case slices.ContainsFunc(d.Detents, d.isOutside):
		return errors.New("a detent lies outside the range")
	case d.isOutside(d.Rest):
		return errors.New("the spring's rest lies outside the range")
	}
	return cmp.Or(limit.Within("the range's low end", d.Low, -MaxSetting, MaxSetting), limit.Within("its high end", d.High, -MaxSetting, MaxSetting),
		limit.Within("the friction", d.Friction, 0, MaxSetting), limit.Within("the damping", d.Damping, 0, 100), limit.Within("the snap", d.Snap, 0, MaxSetting),
		limit.Within("the spring's hertz", d.Hertz, 0, MaxHertz), limit.Within("its damping ratio", d.DampingRatio, 0, 100))
}

func (d *Handle) isOutside(value float64) bool {
	return !(math.Abs(value) <= MaxSetting) || d.Limited && (value < d.Low || value > d.High)
}

// CheckGrab returns why the handle cannot be held with some settings, or nil if it can.
func (d *Handle) CheckGrab(g *Grab) error {
	switch {
	case d.Kind == Button:
		return errors.New("a button is pressed, and cannot be grabbed")
	case g.Physical || g.Custom != "" || g.MostScale > 0 || g.FarRule == PullIn:
		return errors.New("a handle cannot have a physical or custom hold, be resized or be pulled in")
	}
	return nil
}

// HandleState is a handle between steps.
type HandleState struct {
	// Handle is its definition, with unit axes. Its detents must not be changed.
	Handle
	// Values and Speeds are in metres or radians. Only a joystick has a second.
	Values, Speeds [2]float64
	// Pressed is true while a button is down.
	Pressed bool
}

// JSONValues converts a handle's values to the units of scenarios and results: metres or degrees.
// Only a joystick has a second one.
//
// It is not promised, and may change in any release.
func (k HandleKind) JSONValues(values [2]float64) (first, second *float64) {
	const degree = math.Pi / 180
	switch k {
	case Hinge:
		return new(values[0] / degree), nil
	case Joystick:
		return new(values[0] / degree), new(values[1] / degree)
	default:
		return new(values[0]), nil
	}
}
