package scenarios

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

// handleKinds are the keys that give a handle's axis, by manipulation.HandleKind.
var (
	handleKinds = []string{"slide", "turn", "tilt", "press"}
	handleKeys  = slices.Concat(handleKinds, []string{"pivot", "range", "parent", "friction", "damping", "spring", "detents", "snap"})
)

type handle struct {
	place  yamltree.Place
	def    manipulation.Handle
	parent string
}

// handleUnit returns the metres or radians in one of the units that a scenario uses.
func handleUnit(kind manipulation.HandleKind) float64 {
	if kind == manipulation.Hinge || kind == manipulation.Joystick {
		return math.Pi / 180
	}
	return 1
}

// readHandles comes after all bodies, since a parent may follow its handle.
func (r *reader) readHandles(nodes []*node) {
	r.handles = map[string]*handle{}
	for i, n := range nodes {
		if n.Get("handle") != nil && n.OK() {
			b := &r.bodies[i]
			b.handle = r.readHandle(n, b)
			r.handles[b.def.Name] = b.handle
		}
	}
	for i := range r.bodies {
		if b := &r.bodies[i]; b.handle != nil && nodes[i].OK() {
			r.checkAncestry(b, or(nodes[i].Get("handle").Get("parent"), nodes[i].Get("handle")))
		}
	}
}

func (r *reader) checkAncestry(b *body, n *node) {
	const deepest = 64
	for depth, h := 0, b.handle; h != nil && h.parent != "" && n.OK(); depth++ {
		if h.parent == b.def.Name {
			n.Failf("the parent of %q leads back to it: parents must not form a loop", b.def.Name)
		} else if depth == deepest {
			n.Failf("the parents of %q form a loop, or are over %d deep", b.def.Name, deepest)
		}
		h = r.bodies[r.bodyNames.index[h.parent]].handle
	}
}

func (r *reader) readHandle(owner *node, b *body) *handle {
	n := r.profiled(owner.Get("handle"), handleKeys)
	h := &handle{place: n.Place, parent: r.bodyNames.refer(n.Get("parent"))}
	kind := slices.IndexFunc(handleKinds, func(key string) bool { return n.Get(key) != nil })
	if kind < 0 {
		n.Failf("the handle of %q needs one of the keys \"slide\", \"turn\", \"tilt\" and \"press\"", b.def.Name)
		return nil
	}
	n.Refuse("cannot stand beside "+handleKinds[kind]+": a handle moves in one way", handleKinds[kind+1:]...)
	d, axes := &h.def, n.Get(handleKinds[kind])
	d.Kind, d.Pivot = manipulation.HandleKind(kind), vector(n.Get("pivot"), geom.Vec3{})
	switch {
	case d.Kind != manipulation.Joystick:
		d.Axis = axis(axes)
	case len(axes.List()) == 2:
		d.Axis, d.SecondAxis = axis(axes.List()[0]), axis(axes.List()[1])
	default:
		axes.Want("two axes, such as [[1, 0, 0], [0, 0, 1]]")
	}
	if d.Kind == manipulation.Button {
		d.Travel = grip.Travel{Limited: true, High: 0.01, Hertz: 8, DampingRatio: 1}
	}
	readTravel(n, &d.Travel, handleUnit(d.Kind))

	err := d.Check()
	if err == nil && b.def.Grabbable {
		err = d.CheckGrab(&b.def.Grab)
	}
	switch {
	case err != nil:
		n.Failf("the handle of %q: %v", b.def.Name, err)
	case b.def.Motion == physics.Static || b.def.Sensor:
		n.Failf("%q is static or a sensor, so it cannot be a handle", b.def.Name)
	}
	return h
}

func readTravel(n *node, t *grip.Travel, unit float64) {
	const most = manipulation.MaxSetting
	if ends := n.Get("range"); ends != nil {
		low, high := interval(ends)
		if low == high {
			ends.Failf("range is empty: it runs from %v to %v", low, high)
		} else if low > 0 || high < 0 {
			ends.Failf("range must take in 0, where the handle starts")
		}
		t.Limited, t.Low, t.High = true, low*unit, high*unit
	}
	t.Friction, t.Damping = n.Get("friction").Between(0, 0, most)*unit, n.Get("damping").Between(0, 0, 100)
	if spring := n.Get("spring"); spring != nil {
		spring.Keys("hertz", "damping_ratio", "rest")
		t.Hertz = spring.Need("hertz", "a spring").Between(0, 0, manipulation.MaxHertz)
		t.DampingRatio, t.Rest = spring.Get("damping_ratio").Between(1, 0, 100), spring.Get("rest").Between(0, -most, most)*unit
	}
	for _, detent := range n.Get("detents").List() {
		t.Detents = append(t.Detents, detent.Between(0, -most, most)*unit)
	}
	if t.Snap = positiveWithin(n.Get("snap"), 0, 0, most) * unit; t.Detents == nil {
		n.Refuse("means nothing without detents", "snap")
	}
}

func (r *Run) mountBody(b *body) error {
	if b.handle == nil {
		return nil
	}
	def := b.handle.def
	def.Parent = r.bodies[b.handle.parent]
	if err := r.sim.AddHandle(r.bodies[b.def.Name], def); err != nil {
		return b.handle.place.Errorf("%w", named("body", b.def.Name, err))
	}
	return nil
}
