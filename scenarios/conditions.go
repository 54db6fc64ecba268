package scenarios

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/heftsim/heft/geom"
)

// miss says how one field differs from what is expected. The zero value says that it does not.
type miss struct {
	text     string
	distance float64 // how far off a number or a vector is; 0 for anything else
}

// unless returns a miss with a message, unless all is well.
func unless(ok bool, format string, args ...any) miss {
	if ok {
		return miss{}
	}
	return miss{text: fmt.Sprintf(format, args...)}
}

func (m miss) by(distance float64) miss { return miss{m.text, distance} }

type misses []miss

func (ms misses) String() string {
	texts := make([]string, len(ms))
	for i, m := range ms {
		texts[i] = m.text
	}
	return strings.Join(texts, "; ")
}

// cost ranks near misses. Each wrong number costs from 1 to 2, and a wrong name outweighs them all.
func (ms misses) cost() (sum float64) {
	const wrongName = 100
	for _, m := range ms {
		if m.distance > 0 {
			sum += 2 - 1/(1+m.distance)
		} else {
			sum += wrongName
		}
	}
	return sum
}

// condition checks one field of an event or a state.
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

// property declares a field of an event or a state that can be expected: its key, and how its value becomes a condition.
type property[T any] struct {
	key
	read func(r *reader, n *node, within tolerance) condition[T]
}

// tolerance is how far a value may be from the one expected.
type tolerance struct{ amount, degrees float64 }

func keysOf[T any](properties []property[T]) (keys []key) {
	for _, p := range properties {
		keys = append(keys, p.key)
	}
	return keys
}

// readConditionsOf returns a condition for each property that an expectation gives.
func readConditionsOf[T any](r *reader, f fields, properties []property[T]) (all conditions[T]) {
	within := tolerance{amount: f.number("within"), degrees: f.numberOr("within", 0.5)}
	for _, p := range properties {
		if n := f.Get(p.name); n.OK() {
			all = append(all, p.read(r, n, within))
		}
	}
	return all
}

// exact returns the property without any tolerance.
func (p property[T]) exact() property[T] {
	return property[T]{p.key, func(r *reader, n *node, _ tolerance) condition[T] { return p.read(r, n, tolerance{}) }}
}

func textProperty[T any](name string, values rule, meaning string, field func(*T) string) property[T] {
	return property[T]{key{name, values, nil, meaning}, func(_ *reader, n *node, _ tolerance) condition[T] {
		if choices, isLimited := values["enum"].([]string); isLimited {
			n.Choice(0, choices...)
		}
		return hasText(name, n.Text(""), field)
	}}
}

func hasText[T any](name, wanted string, field func(*T) string) condition[T] {
	return func(_ *Run, thing *T) miss {
		return unless(field(thing) == wanted, "%s is %q, not %q", name, field(thing), wanted)
	}
}

// wordsProperty is a list that must have just the words given, in any order.
func wordsProperty[T any](name, meaning string, field func(*T) []string) property[T] {
	return property[T]{key{name, someWords, nil, meaning}, func(_ *reader, n *node, _ tolerance) condition[T] {
		wanted := slices.Sorted(slices.Values(texts(n)))
		return func(_ *Run, thing *T) miss {
			got := slices.Sorted(slices.Values(field(thing)))
			return unless(slices.Equal(got, wanted), "%s is %q, not %q", name, got, wanted)
		}
	}}
}

func flagProperty[T any](name, meaning string, field func(*T) bool) property[T] {
	return property[T]{key{name, aFlag, nil, meaning}, func(_ *reader, n *node, _ tolerance) condition[T] {
		wanted := n.Bool(false)
		return func(_ *Run, thing *T) miss {
			return unless(field(thing) == wanted, "%s is %v, not %v", name, !wanted, wanted)
		}
	}}
}

// numberProperty is a number that must be near the one given, or within [low, high]. One that is nil meets neither.
func numberProperty[T any](name, meaning string, field func(*T) *float64) property[T] {
	value := func(thing *T) float64 {
		if number := field(thing); number != nil {
			return *number
		}
		return math.NaN()
	}
	return property[T]{key{name, either(aNumber, anInterval), nil, meaning}, func(_ *reader, n *node, within tolerance) condition[T] {
		if n.IsList() {
			low, high := interval(n)
			return func(_ *Run, thing *T) miss {
				got := value(thing)
				return unless(low <= got && got <= high, "%s is %.6g, not from %v to %v", name, got, low, high).by(max(low-got, got-high))
			}
		}
		wanted := n.Number(0)
		return func(_ *Run, thing *T) miss {
			got := value(thing)
			off := math.Abs(got - wanted)
			return unless(off <= within.amount, "%s is %.6g, not within %v of %v", name, got, within.amount, wanted).by(off)
		}
	}}
}

func vectorProperty[T any](name, meaning string, field func(*T) [3]float64) property[T] {
	return property[T]{key{name, aVector, nil, meaning}, func(_ *reader, n *node, within tolerance) condition[T] {
		wanted := vectorWithin(n, geom.Vec3{}, math.MaxFloat32)
		return func(_ *Run, thing *T) miss {
			got := geom.Vec3FromArray(field(thing))
			off := got.Dist(wanted)
			return unless(off <= within.amount, "%s is [%.4f, %.4f, %.4f], which is %.3g from [%v, %v, %v], not within %v",
				name, got.X, got.Y, got.Z, off, wanted.X, wanted.Y, wanted.Z, within.amount).by(off)
		}
	}}
}

func rotationProperty[T any](name, meaning string, field func(*T) [4]float64) property[T] {
	return property[T]{key{name, aRotation, nil, meaning}, func(_ *reader, n *node, within tolerance) condition[T] {
		wanted := rotation(n)
		return func(_ *Run, thing *T) miss {
			got := field(thing)
			off := geom.Degrees(geom.QuatFromArray(got).Angle(wanted))
			return unless(off <= within.degrees, "%s is [%.4f, %.4f, %.4f, %.4f], which is %.3g° off, not within %v°",
				name, got[0], got[1], got[2], got[3], off, within.degrees)
		}
	}}
}
