package scenarios

import (
	"fmt"
	"math"

	"github.com/heftsim/heft/geom"
)

// Each of these adds the condition that a field is what a node says, if the node is there.

func (cs *conditions[T]) add(n *node, fault func(*T) string) {
	key := n.Key()
	*cs = append(*cs, func(_ *Run, thing *T) string {
		if found := fault(thing); found != "" {
			return key + " is " + found
		}
		return ""
	})
}

func (cs *conditions[T]) text(n *node, field func(*T) string) {
	if n == nil {
		return
	}
	wanted := n.Text("")
	cs.add(n, func(thing *T) string {
		return unless(field(thing) == wanted, "%q, not %q", field(thing), wanted)
	})
}

func (cs *conditions[T]) flag(n *node, field func(*T) bool) {
	if n == nil {
		return
	}
	wanted := n.Bool(false)
	cs.add(n, func(thing *T) string { return unless(field(thing) == wanted, "%v", !wanted) })
}

// number takes a value and a tolerance, or [low, high].
func (cs *conditions[T]) number(n *node, within float64, field func(*T) float64) {
	switch {
	case n == nil:
	case n.IsList():
		low, high := interval(n)
		cs.add(n, func(thing *T) string {
			got := field(thing)
			return unless(low <= got && got <= high, "%.6g, not from %v to %v", got, low, high)
		})
	default:
		wanted := n.Number(0)
		cs.add(n, func(thing *T) string {
			got := field(thing)
			return unless(math.Abs(got-wanted) <= within, "%.6g, not within %v of %v", got, within, wanted)
		})
	}
}

func (cs *conditions[T]) vector(n *node, within float64, field func(*T) [3]float64) {
	if n == nil {
		return
	}
	wanted := vectorWithin(n, geom.Vec3{}, math.MaxFloat32)
	cs.add(n, func(thing *T) string {
		got := geom.VecFromArray(field(thing))
		return unless(got.Dist(wanted) <= within, "[%.4f, %.4f, %.4f], which is %.3g from [%v, %v, %v], not within %v",
			got.X, got.Y, got.Z, got.Dist(wanted), wanted.X, wanted.Y, wanted.Z, within)
	})
}

func (cs *conditions[T]) rotation(n *node, degrees float64, field func(*T) [4]float64) {
	if n == nil {
		return
	}
	wanted := rotation(n)
	cs.add(n, func(thing *T) string {
		off := geom.Degrees(geom.QuatFromArray(field(thing)).Angle(wanted))
		return unless(off <= degrees, "%.3g° off, not within %v°", off, degrees)
	})
}

func unless(ok bool, format string, args ...any) string {
	if ok {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// orNaN makes a number that is absent meet no condition.
func orNaN(number *float64) float64 {
	if number == nil {
		return math.NaN()
	}
	return *number
}
