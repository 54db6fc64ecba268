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

// prop is what players can do with a body.
type prop struct {
	def   interact.Prop
	after [][]dependency // for each action, those that must have been completed
	moves []move
}

// dependency names an action of some body.
type dependency struct{ body, verb string }

// move is an action that takes its body to a pose, and the next time back to the one that it began with.
type move struct {
	verb     string
	from, to geom.Pose
}

// carriedKeys are for any body, and for a spawner's item.
var carriedKeys = []key{
	{"carry", either(aFlag, carryForm.ref()), nil, "Desktop players can carry it."},
	{"title", aText, nil, "What a prompt calls it. By default its kind."},
}

var propKeys = []key{
	{"reach_point", aVector, nil, "What a desktop player's reach is measured to, in metres in the body's axes. By default its origin."},
	{"actions", listOf(actionForm.ref()), nil, "What players can do with it."},
	{"spawner", spawnerForm.ref(), nil, "An action that gives a copy of an item."},
}

// readProp reads what players can do with a body. It returns nil if that is nothing.
func (r *reader) readProp(f fields, motion physics.Motion) *prop {
	p := &prop{def: interact.Prop{
		Title:      f.text("title"),
		ReachPoint: f.vectorWithin("reach_point", physics.MaxSize),
		Carry:      readCarry(f.Get("carry")),
	}}
	if p.def.Carry != nil && (motion == physics.Static || f.has("handle")) {
		f.Get("carry").Failf("a static body or a handle cannot be carried")
	}
	for _, entry := range f.Get("actions").List() {
		a := r.readAction(entry)
		p.add(entry, a)
		if to := entry.Get("moves_to"); to != nil {
			moveForm.open(to)
			if motion != physics.Static || a.Local {
				to.Failf("moves_to is only for a static body, and an action that is not local")
			}
			p.moves = append(p.moves, move{verb: a.Verb, from: pose(f.node), to: pose(to.Over(f.node))})
		}
	}
	if spawner := f.Get("spawner"); spawner != nil {
		p.add(spawner, r.readSpawner(spawner))
	}
	if p.def.Carry == nil && len(p.def.Actions) == 0 {
		return nil
	}
	return p
}

// add adds an action, and records any fault of it at its node.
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

var carryForm = newForm("carry", "carry", []key{
	{"two_handed", aFlag, false, "It takes both hands, and cannot be thrown."},
	{"weight", positiveUpTo(physics.MaxMass), nil, "In kg. By default its mass."},
	{"fragile", aFlag, false, "It gets a mark whenever it lands from a throw."},
	{"blocks_attack", aFlag, false, "Who carries it cannot attack."},
})

func readCarry(n *node) *carry.Item {
	if isOff(n) {
		return nil
	}
	f := carryForm.openFeature(n)
	return &carry.Item{
		TwoHanded:    f.flag("two_handed"),
		Weight:       f.setting("weight"),
		Fragile:      f.flag("fragile"),
		BlocksAttack: f.flag("blocks_attack"),
	}
}

// actionKeys are for any action, and for a spawner.
var actionKeys = []key{
	{"verb", aText, nil, "Its name, unique on the body. By default use, or take for a spawner."},
	{"kind", oneOf("press", "hold", "mash", "hover", "auto"), nil, "By default press; hold if it has seconds, and mash if it has presses."},
	{"seconds", nonNegative, nil, "How long it takes. By default 1 for a hold, else 0."},
	{"presses", integer(1, 1e6), 5, "That complete a mash."},
	{"gap", positiveUpTo(maxSeconds), 0.5, "The most seconds between two presses of a mash."},
	{"slots", integer(1, 1e6), 1, "Players who can be at it together."},
	{"cooldown", nonNegative, 0, "Seconds after each completion."},
	{"once", aFlag, false, "It can be completed only once."},
	{"weight", between(-1e6, 1e6), 0, "Actions are listed by this first."},
	{"point", aVector, nil, "Then by how near the player looks to this point of the body, in metres."},
	{"cycle", aFlag, true, "False offers it only when it comes first."},
	{"requires", someWords, nil, "Tags that the player needs. What is in their hands lends them its tags."},
	{"excludes", someWords, nil, "Tags that the player must not have."},
	{"after", someWords, nil, "Actions that must have been completed: a verb of this body, or body/verb."},
}

var (
	actionForm = newForm("action", "an action", actionKeys, []key{
		{"local", aFlag, false, "It never leaves the player's side."},
		{"inserts", someWords, nil, "Takes a thing with one of these tags from the player's hands, and removes it."},
		{"moves_to", moveForm.ref(), nil, "A pose that a static body jumps to, and back from the next time."},
	})
	moveForm = newForm("move", "a move", poseKeys("the body then"))
)

func (r *reader) readAction(n *node) interact.Action {
	f := actionForm.open(n)
	a := r.readActionKeys(f, "use")
	a.Local = f.flag("local")
	a.Inserts = f.texts("inserts")
	return a
}

func (r *reader) readActionKeys(f fields, defaultVerb string) interact.Action {
	a := interact.Action{
		Verb:     f.Get("verb").Text(defaultVerb),
		Kind:     readActionKind(f),
		Seconds:  r.time(f.Get("seconds"), 0),
		Presses:  int(f.setting("presses")),
		Gap:      f.setting("gap"),
		Slots:    int(f.number("slots")),
		Cooldown: r.time(f.Get("cooldown"), 0),
		Once:     f.flag("once"),
		Weight:   f.number("weight"),
		Point:    f.vectorWithin("point", physics.MaxSize),
		NoCycle:  !f.flag("cycle"),
		Requires: f.texts("requires"),
		Excludes: f.texts("excludes"),
	}
	if a.Kind != interact.Mash {
		f.Refuse("is only for a mash", "presses", "gap")
	}
	switch a.Kind {
	case interact.Hold:
		f.Get("seconds").Positive(0)
	case interact.Press, interact.Mash:
		if a.Seconds > 0 {
			f.Refuse("is only for a hold, a hover or an auto action", "seconds")
		}
	}
	return a
}

func readActionKind(f fields) interact.ActionKind {
	switch kind := f.choice("kind"); {
	case kind >= 0:
		return interact.ActionKind(kind)
	case f.has("presses"):
		return interact.Mash
	case f.has("seconds"):
		return interact.Hold
	}
	return interact.Press
}

// readDependencies resolves each action's "after" and checks the tags that it inserts, given each body's node.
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
			r.readTags(entry.Get("inserts"))
		}
	}
}

// readDependency reads a verb of the same body, or "body/verb". A verb or a body alone will do if only one action fits it.
func (r *reader) readDependency(n *node, own *body) dependency {
	word := n.Text("")
	if own.prop.has(word) {
		return dependency{own.def.Name, word}
	}
	if name, verb, isPath := strings.Cut(word, "/"); isPath && r.bodyNames.has(name) && r.body(name).prop.has(verb) {
		return dependency{name, verb}
	}
	var found []dependency
	var known []string
	for i := range r.bodies {
		b := &r.bodies[i]
		if b.prop == nil {
			continue
		}
		for _, a := range b.prop.def.Actions {
			known = append(known, a.Verb, b.def.Name+"/"+a.Verb)
			if a.Verb == word || b.def.Name == word {
				found = append(found, dependency{b.def.Name, a.Verb})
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
