package scenarios

import (
	"fmt"
	"math"
	"strings"

	"github.com/heftsim/heft/geom"
)

// miss is what is wrong with one field of a thing. Without a text, nothing is.
type miss struct {
	text string
	by   float64 // how far off a number is; 0 for anything else
}

type misses []miss

func (ms misses) String() string {
	texts := make([]string, len(ms))
	for i, m := range ms {
		texts[i] = m.text
	}
	return strings.Join(texts, "; ")
}

// cost ranks near misses. A wrong name outweighs all numbers, and each of those costs from 1 to 2.
func (ms misses) cost() (sum float64) {
	const wrongName = 100
	for _, m := range ms {
		if m.by > 0 {
			sum += 2 - 1/(1+m.by)
		} else {
			sum += wrongName
		}
	}
	return sum
}

type condition[T any] func(*Run, *T) miss

type conditions[T any] []condition[T]

func (cs conditions[T]) misses(r *Run, thing *T) (all misses) {
	for _, c := range cs {
		if m := c(r, thing); m.text != "" {
			all = append(all, m)
		}
	}
	return all
}

// Each of these adds the condition that a field is what a node says, if the node is there.

func (cs *conditions[T]) add(n *node, fault func(*T) miss) {
	key := n.Key()
	*cs = append(*cs, func(_ *Run, thing *T) miss {
		m := fault(thing)
		if m.text != "" {
			m.text = key + " is " + m.text
		}
		return m
	})
}

func (cs *conditions[T]) text(n *node, field func(*T) string) {
	if n == nil {
		return
	}
	wanted := n.Text("")
	cs.add(n, func(thing *T) miss {
		return unless(field(thing) == wanted, "%q, not %q", field(thing), wanted)
	})
}

func (cs *conditions[T]) flag(n *node, field func(*T) bool) {
	if n == nil {
		return
	}
	wanted := n.Bool(false)
	cs.add(n, func(thing *T) miss { return unless(field(thing) == wanted, "%v, not %v", !wanted, wanted) })
}

// number takes a value and a tolerance, or [low, high].
func (cs *conditions[T]) number(n *node, within float64, field func(*T) float64) {
	switch {
	case n == nil:
	case n.IsList():
		low, high := interval(n)
		cs.add(n, func(thing *T) miss {
			got := field(thing)
			return unless(low <= got && got <= high, "%.6g, not from %v to %v", got, low, high).off(max(low-got, got-high))
		})
	default:
		wanted := n.Number(0)
		cs.add(n, func(thing *T) miss {
			got := field(thing)
			return unless(math.Abs(got-wanted) <= within, "%.6g, not within %v of %v", got, within, wanted).off(math.Abs(got - wanted))
		})
	}
}

func (cs *conditions[T]) vector(n *node, within float64, field func(*T) [3]float64) {
	if n == nil {
		return
	}
	wanted := vectorWithin(n, geom.Vec3{}, math.MaxFloat32)
	cs.add(n, func(thing *T) miss {
		got := geom.Vec3FromArray(field(thing))
		return unless(got.Dist(wanted) <= within, "[%.4f, %.4f, %.4f], which is %.3g from [%v, %v, %v], not within %v",
			got.X, got.Y, got.Z, got.Dist(wanted), wanted.X, wanted.Y, wanted.Z, within).off(got.Dist(wanted))
	})
}

func (cs *conditions[T]) rotation(n *node, degrees float64, field func(*T) [4]float64) {
	if n == nil {
		return
	}
	wanted := rotation(n)
	cs.add(n, func(thing *T) miss {
		got := field(thing)
		off := geom.Degrees(geom.QuatFromArray(got).Angle(wanted))
		return unless(off <= degrees, "[%.4f, %.4f, %.4f, %.4f], which is %.3g° off, not within %v°", got[0], got[1], got[2], got[3], off, degrees)
	})
}

func unless(ok bool, format string, args ...any) miss {
	if ok {
		return miss{}
	}
	return miss{text: fmt.Sprintf(format, args...)}
}

func (m miss) off(by float64) miss { return miss{m.text, by} }

// orNaN makes a number that is absent meet no condition.
func orNaN(number *float64) float64 {
	if number == nil {
		return math.NaN()
	}
	return *number
}
