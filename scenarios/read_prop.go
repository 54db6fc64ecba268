package scenarios

import (
	"slices"
	"strings"

	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/physics"
)

// prop is what players can do with a body. Dependencies go by name until the scene is built.
type prop struct {
	def   interact.Prop
	after [][]dependency // by action
	moves []move
}

// move is an action that takes its body to a pose, and the next time back to the one that it began with.
type move struct {
	verb     string
	from, to geom.Pose
}

type dependency struct{ body, verb string }

// readProp reads a body's keys for players. It returns nil if it has none.
func (r *reader) readProp(n *node, motion physics.Motion) *prop {
	p := &prop{def: interact.Prop{
		Title: n.Get("title").Text(""), ReachPoint: vectorWithin(n.Get("reach_point"), geom.Vec3{}, physics.MaxSize), Carry: readCarry(n.Get("carry")),
	}}
	if p.def.Carry != nil && (motion == physics.Static || n.Get("handle") != nil) {
		n.Get("carry").Failf("a static body or a handle cannot be carried")
	}
	for _, entry := range n.Get("actions").List() {
		a := r.readAction(entry)
		p.add(entry, a)
		if to := entry.Get("moves_to"); to != nil {
			if to.Keys("position", "rotation"); motion != physics.Static || a.Local {
				to.Failf("moves_to is only for a static body, and an action that is not local")
			}
			p.moves = append(p.moves, move{a.Verb, pose(n), pose(to.Over(n))})
		}
	}
	if spawner := n.Get("spawner"); spawner != nil {
		p.add(spawner, r.readSpawner(spawner))
	}
	if p.def.Carry == nil && len(p.def.Actions) == 0 {
		return nil
	}
	return p
}

func (p *prop) add(n *node, a interact.Action) {
	switch err := a.Check(); {
	case !n.OK():
	case err != nil:
		n.Failf("action %q: %v", a.Verb, err)
	case p.has(a.Verb):
		n.Failf("the body has another action with the verb %q", a.Verb)
	case len(p.def.Actions) == interact.MaxActions:
		n.Failf("too many actions: the limit is %d", interact.MaxActions)
	}
	p.def.Actions = append(p.def.Actions, a)
}

func (p *prop) has(verb string) bool {
	return p != nil && slices.ContainsFunc(p.def.Actions, func(a interact.Action) bool { return a.Verb == verb })
}

func readCarry(n *node) *carry.Item {
	if n == nil || n.IsFlag() && !n.Bool(true) {
		return nil
	}
	if n.IsFlag() || n.IsEmpty() {
		return &carry.Item{}
	}
	n.Keys("two_handed", "weight", "fragile", "blocks_attack")
	return &carry.Item{
		TwoHanded: n.Get("two_handed").Bool(false), Weight: positiveWithin(n.Get("weight"), 0, 0, physics.MaxMass),
		Fragile: n.Get("fragile").Bool(false), BlocksAttack: n.Get("blocks_attack").Bool(false),
	}
}

var (
	actionKinds = []string{"press", "hold", "mash", "hover", "auto"}
	actionKeys  = []string{"verb", "kind", "seconds", "presses", "gap", "slots", "cooldown", "once", "weight", "requires", "excludes", "after", "point", "cycle"}
)

func (r *reader) readAction(n *node) interact.Action {
	n.Keys(append([]string{"local", "inserts", "moves_to"}, actionKeys...)...)
	a := r.readActionKeys(n, "use")
	a.Local, a.Inserts = n.Get("local").Bool(false), texts(n.Get("inserts"))
	return a
}

// readActionKeys reads what all actions have. Without a kind, seconds make a hold and presses a mash.
func (r *reader) readActionKeys(n *node, verb string) interact.Action {
	const most = 1_000_000
	kind := interact.Press
	if n.Get("presses") != nil {
		kind = interact.Mash
	} else if n.Get("seconds") != nil {
		kind = interact.Hold
	}
	a := interact.Action{
		Verb: n.Get("verb").Text(verb), Kind: interact.ActionKind(n.Get("kind").Choice(int(kind), actionKinds...)),
		Seconds: r.time(n.Get("seconds"), 0), Presses: n.Get("presses").Int(0, 1, most), Gap: positiveWithin(n.Get("gap"), 0, 0, maxSeconds),
		Slots: n.Get("slots").Int(1, 1, most), Cooldown: r.time(n.Get("cooldown"), 0), Once: n.Get("once").Bool(false),
		Weight: n.Get("weight").Between(0, -most, most), Point: vectorWithin(n.Get("point"), geom.Vec3{}, physics.MaxSize),
		NoCycle: !n.Get("cycle").Bool(true), Requires: texts(n.Get("requires")), Excludes: texts(n.Get("excludes")),
	}
	if a.Kind != interact.Mash {
		n.Refuse("is only for a mash", "presses", "gap")
	}
	switch a.Kind {
	case interact.Hold:
		n.Get("seconds").Positive(0)
	case interact.Press, interact.Mash:
		if a.Seconds > 0 {
			n.Refuse("is only for a hold, a hover or an auto action", "seconds")
		}
	}
	return a
}

// readDependencies resolves each action's `after`, once all bodies are known, and checks the tags to insert.
func (r *reader) readDependencies(nodes []*node) {
	r.moves = map[string][]move{}
	for i, n := range nodes {
		b := &r.bodies[i]
		if b.prop == nil {
			continue
		}
		r.moves[b.def.Name] = b.prop.moves
		entries := n.Get("actions").List()
		if spawner := n.Get("spawner"); spawner != nil {
			entries = append(slices.Clip(entries), spawner)
		}
		for _, entry := range entries {
			var all []dependency
			for _, word := range words(entry.Get("after")) {
				all = append(all, r.readDependency(word, b))
			}
			b.prop.after = append(b.prop.after, all)
			if inserts := entry.Get("inserts"); inserts != nil {
				r.readTags(inserts)
			}
		}
	}
}

// readDependency reads a verb of the same body, "body/verb", or a verb or a body that leaves no doubt.
func (r *reader) readDependency(n *node, own *body) dependency {
	word := n.Text("")
	if own.prop.has(word) {
		return dependency{own.def.Name, word}
	}
	if name, verb, cut := strings.Cut(word, "/"); cut && r.bodyNames.has(name) && r.bodies[r.bodyNames.index[name]].prop.has(verb) {
		return dependency{name, verb}
	}
	var found []dependency
	var known []string
	for i := range r.bodies {
		b := &r.bodies[i]
		for j := 0; b.prop != nil && j < len(b.prop.def.Actions); j++ {
			verb := b.prop.def.Actions[j].Verb
			if known = append(known, verb, b.def.Name+"/"+verb); verb == word || b.def.Name == word {
				found = append(found, dependency{b.def.Name, verb})
			}
		}
	}
	switch len(found) {
	case 0:
		n.Failf("there is no action %q: %s", word, spelling.Hint(word, known))
	case 1:
		return found[0]
	default:
		n.Failf("%q could mean several actions: name one, as in %q", word, found[0].body+"/"+found[0].verb)
	}
	return dependency{}
}

// furnish makes a body that has been added a prop, if it is one.
func (r *Run) furnish(b *body) error {
	if b.prop == nil {
		return nil
	}
	def := b.prop.def
	if def.Actions = slices.Clone(def.Actions); def.Title == "" {
		def.Title = b.kind()
	}
	for i, all := range b.prop.after {
		for _, d := range all {
			def.Actions[i].After = append(def.Actions[i].After, interact.Ref{Body: r.bodies[d.body], Verb: d.verb})
		}
	}
	if err := r.sim.Interaction().SetProp(r.bodies[b.def.Name], def); err != nil {
		return b.place.Errorf("%w", named("body", b.def.Name, err))
	}
	return nil
}

// kind returns what telemetry calls a body.
func (b *body) kind() string {
	if len(b.labels) > len(b.def.Tags) {
		return b.labels[0]
	}
	return b.def.Name
}
