package scenarios

import (
	"strconv"
	"strings"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/bow"
	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
)

var mechanicKeys = []string{"bow", "arrow", "dock", "strike", "spear", "health"}

// readMechanics comes once a body has its name, and its other keys.
func readMechanics(n *node, def *heft.BodyDef) {
	n.About("in the body "+strconv.Quote(def.Name), func() {
		def.Mechanics = heft.Mechanics{
			Bow: readBow(n.Get("bow")), Arrow: n.Get("arrow").Bool(false), Dock: readDock(n.Get("dock")),
			Edge: readEdge(n.Get("strike")), Spear: readSpear(n.Get("spear")), Health: readHealth(n.Get("health")),
		}
	})
	refuse := func(has bool, key, cause string) {
		if has {
			n.Get(key).Failf("%q has %q, but %s", def.Name, key, cause)
		}
	}
	const unheld, fixed = "no \"grab\": it works only in a hand", "is static, a sensor or a handle, so it cannot fly"
	isFixed := def.Motion == physics.Static || def.Sensor || n.Get("handle") != nil
	refuse(def.Bow != nil && !def.Grabbable, "bow", unheld)
	refuse(def.Edge != nil && !def.Grabbable, "strike", unheld)
	refuse(def.Arrow && def.Bow != nil, "arrow", "is a bow")
	refuse(def.Arrow && isFixed, "arrow", fixed)
	refuse(def.Spear != nil && isFixed, "spear", fixed)
	refuse(def.Health != nil && def.Sensor, "health", "is a sensor, which nothing can hit")
	if def.Health != nil {
		if err := def.Health.Check(def.Shape); err != nil {
			n.Get("health").Failf("the health of %q: %v", def.Name, err)
		}
	}
}

// isOff reports whether a mechanic is absent or false.
func isOff(n *node) bool { return n == nil || n.IsFlag() && !n.Bool(false) }

func readBow(n *node) *bow.Bow {
	if isOff(n) {
		return nil
	}
	if n.IsFlag() {
		return &bow.Bow{}
	}
	n.Keys("brace", "draw", "speed")
	return &bow.Bow{
		Brace: given(n.Get("brace"), bow.MaxLength),
		Draw:  positiveWithin(n.Get("draw"), 0, bow.MinLength, bow.MaxLength),
		Speed: positiveWithin(n.Get("speed"), 0, 0, bow.MaxSpeed),
	}
}

// given reads a number that may be 0, for a setting where Go's 0 means the default.
func given(n *node, most float64) float64 {
	const nextToNothing = 1e-12
	if n == nil {
		return 0
	}
	return max(n.Between(0, 0, most), nextToNothing)
}

func readDock(n *node) *dock.Dock {
	if isOff(n) {
		return nil
	}
	n.Keys("position", "rotation", "accepts", "distance", "degrees", "blend")
	place := pose(n)
	d := &dock.Dock{
		Position: place.Position, Rotation: place.Rotation,
		Accepts: texts(n.Need("accepts", "a dock")), Distance: positiveWithin(n.Get("distance"), 0, 0, dock.MaxDistance),
		Angle: geom.Radians(given(n.Get("degrees"), 180)), Blend: given(n.Get("blend"), manipulation.MaxSeconds),
	}
	if err := d.Check(); err != nil {
		n.Failf("%v", err)
	}
	return d
}

func readEdge(n *node) *strike.Edge {
	if isOff(n) {
		return nil
	}
	n.Keys("from", "to", "radius", "min_speed")
	e := &strike.Edge{
		From: vector(n.Need("from", "an edge"), geom.Vec3{}), To: vector(n.Need("to", "an edge"), geom.Vec3{}),
		Radius: given(n.Get("radius"), strike.MaxLength), MinSpeed: given(n.Get("min_speed"), physics.MaxSpeed),
	}
	if e.Radius > 0 {
		e.Radius = max(e.Radius, strike.MinLength)
	}
	if err := e.Check(); err != nil {
		n.Failf("%v", err)
	}
	return e
}

func readSpear(n *node) *strike.Spear {
	if isOff(n) {
		return nil
	}
	n.Keys("tip", "depth")
	return &strike.Spear{Tip: vectorWithin(n.Need("tip", "a spear"), geom.Vec3{}, strike.MaxLength), Depth: given(n.Get("depth"), strike.MaxLength)}
}

// readHealth takes a number of points, true, or a mapping.
func readHealth(n *node) *strike.Health {
	switch {
	case isOff(n):
		return nil
	case n.IsFlag():
		return &strike.Health{}
	case !n.IsMapping() && !n.IsEmpty():
		return &strike.Health{Points: positiveWithin(n, 0, 0, strike.MaxPoints)}
	}
	n.Keys("points", "hard_speed", "fragments")
	return &strike.Health{
		Points: positiveWithin(n.Get("points"), 0, 0, strike.MaxPoints), HardSpeed: given(n.Get("hard_speed"), physics.MaxSpeed),
		Fragments: n.Get("fragments").Int(0, 0, strike.MaxFragments),
	}
}

// readQuivers comes after all bodies, since arrows may follow their quiver.
func (r *reader) readQuivers(nodes []*node) {
	stowed := map[string]bool{}
	for i, n := range nodes {
		for _, word := range words(n.Get("quiver")) {
			name := r.bodyNames.refer(word)
			if !word.OK() {
				return
			}
			switch def := &r.bodies[r.bodyNames.index[name]].def; {
			case !def.Arrow || !def.Grabbable:
				word.Failf("%q needs \"arrow: true\" and \"grab\" to go in a quiver", name)
			case stowed[name]:
				word.Failf("%q is in a quiver already", name)
			}
			stowed[name], r.bodies[i].arrows = true, append(r.bodies[i].arrows, name)
		}
		if whole, is := r.fragmentOf(r.bodies[i].def.Name); is {
			n.Failf("a body is named %q, as a fragment of %q would be", r.bodies[i].def.Name, whole)
		}
	}
}

// fragmentOf returns the body whose fragment would have a name, if there is one.
func (r *reader) fragmentOf(name string) (whole string, is bool) {
	at := strings.LastIndex(name, heft.FragmentInfix)
	if at < 0 {
		return "", false
	}
	whole = name[:at]
	var health *strike.Health
	if r.bodyNames.has(whole) {
		health = r.bodies[r.bodyNames.index[whole]].def.Health
	} else if r.supply.made(whole) {
		health = r.supply.def.Health
	}
	return whole, health != nil && health.Fragments > 0
}

// isMade reports whether a name is one that a body may get during the run.
func (r *reader) isMade(name string) bool {
	_, isFragment := r.fragmentOf(name)
	return isFragment || r.supply.made(name) || r.isSpawned(name)
}

func (r *Run) fillQuiver(b *body) error {
	for _, name := range b.arrows {
		if err := r.sim.Stow(r.bodies[name], r.bodies[b.def.Name]); err != nil {
			return b.place.Errorf("%w", named("body", name, err))
		}
	}
	return nil
}

// noteWreckage keeps the tables of names in step with what has broken.
func (r *Run) noteWreckage(e *event.Event) {
	switch e.Type {
	case event.Destroyed:
		delete(r.bodies, r.bodyNames[e.Body])
	case event.Fragmented:
		name := r.sim.BodyLabel(e.Body).Name
		r.bodies[name], r.bodyNames[e.Body], r.labels[name] = e.Body, name, []string{fragmentKind}
		if whole := r.bodyNames[e.Other]; r.scenario.supply.made(whole) || r.scenario.isSpawned(whole) {
			r.addDebris(name)
		}
	}
}

// fragmentKind is the word by which an expectation matches any fragment.
const fragmentKind = "fragment"
