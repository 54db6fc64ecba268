package scenarios

import (
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

type node = yamltree.Node

// fields reads the values of a mapping as its form declares them. A value that breaks its rule is
// recorded as the document's fault. The node may be nil, and every key then has its default.
type fields struct {
	*node
	form *form
}

// open checks that a mapping has no keys but the form's, and all that the form requires.
func (f *form) open(n *node) fields {
	n.Keys(f.names...)
	for _, name := range f.required {
		n.Need(name, f.owner)
	}
	return fields{n, f}
}

// declared returns a key's declaration. To ask for a key that the form lacks is a bug in the reader.
func (f fields) declared(name string) *key {
	k := f.form.keys[name]
	if k == nil {
		panic("scenarios: the form of " + f.form.owner + " has no key " + name)
	}
	return k
}

func (f fields) has(name string) bool { return f.Get(name) != nil }

// number returns a number, or else the key's default, or else 0.
func (f fields) number(name string) float64 {
	switch fallback := f.declared(name).fallback.(type) {
	case int:
		return f.numberOr(name, float64(fallback))
	case float64:
		return f.numberOr(name, fallback)
	}
	return f.numberOr(name, 0)
}

// setting returns a number, or else 0. It is for the fields of Go structs in which 0 stands for the default.
func (f fields) setting(name string) float64 { return f.numberOr(name, 0) }

// explicitSetting is setting for a key that may be 0. So that this is not taken for the default, it becomes next to nothing.
func (f fields) explicitSetting(name string) float64 {
	const nextToNothing = 1e-12
	if !f.has(name) {
		return 0
	}
	return max(f.setting(name), nextToNothing)
}

func (f fields) numberOr(name string, fallback float64) float64 {
	r := f.declared(name).rule
	n := f.Get(name)
	if n == nil {
		return fallback
	}
	return r.readNumber(n, fallback)
}

func (r rule) readNumber(n *node, fallback float64) float64 {
	if r["exclusiveMinimum"] != nil {
		n.Positive(fallback)
	}
	low, high := r.bounds()
	if r["type"] == "integer" {
		return float64(n.Int(int(fallback), int(low), int(high)))
	}
	return n.Between(fallback, low, high)
}

func (f fields) flag(name string) bool { return f.Get(name).Bool(f.declared(name).fallback == true) }

func (f fields) text(name string) string {
	fallback, _ := f.declared(name).fallback.(string)
	return f.Get(name).Text(fallback)
}

// texts returns a list of words, which may be written as a single one.
func (f fields) texts(name string) []string { return texts(f.Get(name)) }

// choice returns the index of a word among those that the key takes. It is −1 for an absent key without a default.
func (f fields) choice(name string) int {
	k := f.declared(name)
	words := k.rule["enum"].([]string)
	fallback, _ := k.fallback.(string)
	return f.Get(name).Choice(slices.Index(words, fallback), words...)
}

// word is choice for a key whose words are the values of a string type in Go.
func (f fields) word(name string) string {
	f.choice(name)
	return f.text(name)
}

// vector returns a vector, or else zero.
func (f fields) vector(name string) geom.Vec3 { return f.vectorWithin(name, physics.MaxDistance) }

// vectorWithin returns a vector no longer than a limit, or else the key's default, or else zero.
func (f fields) vectorWithin(name string, limit float64) geom.Vec3 {
	fallback, _ := f.declared(name).fallback.([3]float64)
	return vectorWithin(f.Get(name), geom.Vec3FromArray(fallback), limit)
}

func vector(n *node, fallback geom.Vec3) geom.Vec3 {
	return vectorWithin(n, fallback, physics.MaxDistance)
}

func vectorWithin(n *node, fallback geom.Vec3, limit float64) geom.Vec3 {
	if n == nil {
		return fallback
	}
	v := geom.Vec3FromArray([3]float64(n.Numbers("x", "y", "z")))
	if v.Len() > limit {
		n.Failf("%s is too large: its length must be at most %v", n.Key(), limit)
	}
	return v
}

// axis reads a vector that must have a direction.
func axis(n *node) geom.Vec3 {
	v := vector(n, geom.Vec3{})
	if n.OK() && v.Unit() == (geom.Vec3{}) {
		n.Failf("%s has no direction", n.Key())
	}
	return v
}

var axisAngleForm = newForm("turn", "a rotation", []key{
	{"axis", aVector, required, "What it turns about."},
	{"degrees", between(-1e6, 1e6), required, "How far, by the right-hand rule."},
})

// rotation reads [x, y, z, w] or {axis, degrees}. An absent one is the identity.
func rotation(n *node) geom.Quat {
	switch {
	case n == nil:
		return geom.Identity()
	case n.IsMapping():
		f := axisAngleForm.open(n)
		return geom.AxisAngle(axis(f.Get("axis")), geom.Radians(f.number("degrees")))
	case !n.IsList() || len(n.List()) != 4:
		n.Want("[x, y, z, w] or {axis: [x, y, z], degrees: 90}")
	}
	q := geom.QuatFromArray([4]float64(n.Numbers("x", "y", "z", "w")))
	if square := q.Dot(q); square < 1e-12 || square > 1e12 {
		n.Failf("this quaternion is no rotation: its length should be 1")
	}
	return q.Unit()
}

// poseKeys declares the keys that pose reads, for the thing that they place.
func poseKeys(thing string) []key {
	return []key{
		{"position", aVector, nil, "Where " + thing + " is, in metres."},
		{"rotation", aRotation, nil, "How " + thing + " is turned: [x, y, z, w] or {axis, degrees}."},
	}
}

// pose reads the keys position and rotation of a mapping.
func pose(n *node) geom.Pose {
	return geom.Pose{Position: vector(n.Get("position"), geom.Vec3{}), Rotation: rotation(n.Get("rotation"))}
}

// interval reads [low, high].
func interval(n *node) (low, high float64) {
	ends := n.Numbers("low", "high")
	if ends[0] > ends[1] {
		n.Failf("%s is the wrong way round: %v is more than %v", n.Key(), ends[0], ends[1])
	}
	return ends[0], ends[1]
}

// words returns the items of a list, or a single value as a list of one.
func words(n *node) []*node {
	if n.IsEmpty() || n.IsList() {
		return n.List()
	}
	return []*node{n}
}

func texts(n *node) (all []string) {
	for _, word := range words(n) {
		all = append(all, word.Text(""))
	}
	return all
}

// isOff reports whether a feature's key is absent or false.
func isOff(n *node) bool { return n == nil || n.IsFlag() && !n.Bool(false) }

// openFeature opens the value of a feature's key, where true stands for a mapping with no keys.
func (f *form) openFeature(n *node) fields {
	if n.IsFlag() && f.required == nil {
		return fields{nil, f}
	}
	return f.open(n)
}

func namesOf(keys []key) []string {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = k.name
	}
	return names
}
