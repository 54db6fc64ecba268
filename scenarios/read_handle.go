package scenarios

import (
	"cmp"
	"math"
	"slices"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

type handle struct {
	place  yamltree.Place
	def    manipulation.Handle
	parent string // "" for the world
}

// handleAxisKeys are in the order of manipulation.HandleKind. A handle has exactly one of them.
var handleAxisKeys = []key{
	{"slide", aVector, nil, "A drawer's axis, in its own axes."},
	{"turn", aVector, nil, "The axis of a door, lever, knob or wheel."},
	{"tilt", tuple(2, aVector), nil, "A joystick's two axes."},
	{"press", aVector, nil, "A push button's axis."},
}

var aHandleValue = between(-manipulation.MaxSetting, manipulation.MaxSetting)

var travelKeys = []key{
	{"range", anInterval, nil, "[low, high] in metres or degrees, which must take in 0. By default endless, but [0, 0.01] for a button."},
	{"parent", aText, nil, "The body that it rides. By default the world."},
	{"friction", between(0, manipulation.MaxSetting), 0, "In m/s² or degrees/s². With this or damping, it coasts after release."},
	{"damping", between(0, 100), 0, "In 1/s."},
	{"spring", handleSpringForm.ref(), nil, "Pulls it back to rest."},
	{"detents", listOf(aHandleValue), nil, "Values that click, in metres or degrees."},
	{"snap", aHoldSetting, nil, "It settles into a detent within so many metres or degrees. By default any distance, or none with a spring."},
}

var (
	handleForm = newForm("handle", "a handle", handleAxisKeys, travelKeys, []key{
		{"pivot", aVector, nil, "A point on the axis of a turn or tilt, in metres. By default its origin."},
		{"falls", aFlag, false, "Gravity moves it, as it does a chest's lid. Otherwise it stays where it is left."},
		profileKey,
	})
	handleSpringForm = newSpringForm("handle_spring", manipulation.MaxHertz, 100, aHandleValue)
)

// handleUnit returns the metres or radians in one of the units that a scenario uses for a kind of handle.
func handleUnit(kind manipulation.HandleKind) float64 {
	if kind == manipulation.Hinge || kind == manipulation.Joystick {
		return math.Pi / 180
	}
	return 1
}

// readHandles reads the handles of all bodies, given each body's node.
func (r *reader) readHandles(nodes []*node) {
	r.handles = map[string]*handle{}
	for i, n := range nodes {
		if settings := n.Get("handle"); settings.OK() {
			b := &r.bodies[i]
			b.handle = r.readHandle(handleForm.open(r.withProfile(settings)), b)
			r.handles[b.def.Name] = b.handle
		}
	}
	for i, n := range nodes {
		if settings := n.Get("handle"); settings.OK() {
			r.checkParents(&r.bodies[i], cmp.Or(settings.Get("parent"), settings))
		}
	}
}

// checkParents records a fault at a node if a handle's chain of parents has no end.
func (r *reader) checkParents(b *body, n *node) {
	const maxDepth = 64
	for depth, h := 0, b.handle; h != nil && h.parent != "" && n.OK(); depth++ {
		if h.parent == b.def.Name {
			n.Failf("the parent of %q leads back to it: parents must not form a loop", b.def.Name)
		} else if depth == maxDepth {
			n.Failf("the parents of %q form a loop, or are over %d deep", b.def.Name, maxDepth)
		}
		h = r.body(h.parent).handle
	}
}

func (r *reader) readHandle(f fields, b *body) *handle {
	h := &handle{place: f.Place, parent: r.bodyNames.refer(f.Get("parent"))}
	kinds := namesOf(handleAxisKeys)
	kind := slices.IndexFunc(kinds, f.has)
	if kind < 0 {
		f.Failf(`the handle of %q needs one of the keys "slide", "turn", "tilt" and "press"`, b.def.Name)
		return nil
	}
	f.Refuse("cannot stand beside "+kinds[kind]+": a handle moves in one way", kinds[kind+1:]...)
	d := &h.def
	d.Kind = manipulation.HandleKind(kind)
	d.Pivot = f.vector("pivot")
	d.Falls = f.flag("falls")
	switch axes := f.Get(kinds[kind]); {
	case d.Kind != manipulation.Joystick:
		d.Axis = axis(axes)
	case len(axes.List()) == 2:
		d.Axis = axis(axes.List()[0])
		d.SecondAxis = axis(axes.List()[1])
	default:
		axes.Want("two axes, such as [[1, 0, 0], [0, 0, 1]]")
	}
	if d.Kind == manipulation.Button {
		d.Travel = grip.Travel{Limited: true, High: 0.01, Hertz: 8, DampingRatio: 1}
	}
	readTravel(f, &d.Travel, handleUnit(d.Kind))

	err := d.Check()
	if err == nil && b.def.Grabbable {
		err = d.CheckGrab(&b.def.Grab)
	}
	switch {
	case err != nil:
		f.Failf("the handle of %q: %v", b.def.Name, err)
	case b.def.Motion == physics.Static || b.def.Sensor:
		f.Failf("%q is static or a sensor, so it cannot be a handle", b.def.Name)
	}
	return h
}

func readTravel(f fields, t *grip.Travel, unit float64) {
	if ends := f.Get("range"); ends != nil {
		low, high := interval(ends)
		if low == high {
			ends.Failf("range is empty: it runs from %v to %v", low, high)
		} else if low > 0 || high < 0 {
			ends.Failf("range must take in 0, where the handle starts")
		}
		t.Limited = true
		t.Low, t.High = low*unit, high*unit
	}
	t.Friction = f.number("friction") * unit
	t.Damping = f.number("damping")
	if f.has("spring") {
		spring := readSpring(handleSpringForm.open(f.Get("spring")), unit)
		t.Hertz = spring.Hertz
		t.DampingRatio = spring.DampingRatio
		t.Rest = spring.Rest
	}
	for _, detent := range f.Get("detents").List() {
		t.Detents = append(t.Detents, aHandleValue.readNumber(detent, 0)*unit)
	}
	t.Snap = f.setting("snap") * unit
	if t.Detents == nil {
		f.Refuse("means nothing without detents", "snap")
	}
}
