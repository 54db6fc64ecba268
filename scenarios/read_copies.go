package scenarios

import (
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
)

// template is a body of which a run makes copies: the scene's supply, or a spawner's item.
type template struct {
	body
	keep int       // how many copies may be there at once
	at   geom.Vec3 // where a spawner's copy appears, in the axes of the body that gives it
}

// isCopy reports whether a name is one that the template's copies get: its own and a number. A nil template has none.
func (t *template) isCopy(name string) bool {
	if t == nil {
		return false
	}
	rest, found := strings.CutPrefix(name, t.def.Name+"-")
	number, err := strconv.Atoi(rest)
	return found && err == nil && number > 0 && rest == strconv.Itoa(number)
}

// templateOf returns the template whose copies get such a name, or nil.
func (s *Scenario) templateOf(name string) *template {
	if s.supply.isCopy(name) {
		return s.supply
	}
	if i := slices.IndexFunc(s.spawners, func(t *template) bool { return t.isCopy(name) }); i >= 0 {
		return s.spawners[i]
	}
	return nil
}

// spawnerOf returns the template of the spawner that gives an item, or nil.
func (s *Scenario) spawnerOf(item string) *template {
	if i := slices.IndexFunc(s.spawners, func(t *template) bool { return t.def.Name == item }); i >= 0 {
		return s.spawners[i]
	}
	return nil
}

var keepKey = key{"keep", integer(1, 100_000), 32, "Past so many copies, the oldest free one is removed."}

var (
	supplyForm  = newForm("supply", "a supply", templateKeys, []key{keepKey})
	itemForm    = newForm("item", "an item", templateKeys, carriedKeys)
	spawnerForm = newForm("spawner", "a spawner", actionKeys, []key{
		{"item", itemForm.ref(), required, "The body of which it gives copies."},
		keepKey,
		{"position", aVector, [3]float64{0, 1, 0}, "Where a copy appears, in metres in the giver's axes."},
	})
)

func (r *reader) readSupply(n *node) *template {
	t := &template{body: r.readBody(n, supplyForm), keep: int(fields{n, supplyForm}.number("keep"))}
	t.def.Name = n.Get("name").Text("ball")
	t.def.Grabbable = true
	readMechanics(n, &t.def, (*node).Failf)
	t.labels = append(t.labels, t.def.Name)
	if t.def.Motion == physics.Static {
		n.Failf("a mesh cannot be supplied: use a hull or a compound")
	}
	for _, b := range r.bodies {
		if t.isCopy(b.def.Name) {
			n.Failf("a body is named %q, as a supplied one would be", b.def.Name)
		}
	}
	return t
}

// readSpawner adds a spawner's item to the scenario, and returns the action that gives a copy of it.
func (r *reader) readSpawner(n *node) interact.Action {
	f := spawnerForm.open(n)
	item := f.Get("item")
	if item == nil {
		return interact.Action{}
	}
	itemForm.open(item)
	item.Refuse("is not for a spawner's item", "ignores", "passes_through")
	if !item.OK() {
		return interact.Action{}
	}
	t := &template{body: r.readBody(item, itemForm), keep: int(f.number("keep")), at: f.vectorWithin("position", physics.MaxSize)}
	t.def.Name = item.Get("name").Text("item")
	readMechanics(item, &t.def, r.warnf) // Version 1 lets an item have a mechanic that cannot work.
	t.labels = slices.Insert(t.labels, len(t.labels)-len(t.def.Tags), t.def.Name)
	if t.prop == nil {
		t.prop = &prop{def: interact.Prop{Title: item.Get("title").Text(""), Carry: &carry.Item{}}}
	}
	if t.def.Motion == physics.Static {
		item.Failf("a mesh cannot be given: use a hull or a compound")
	}
	if r.spawnerOf(t.def.Name) != nil {
		item.Failf("another spawner's item is named %q", t.def.Name)
	}
	r.spawners = append(r.spawners, t)

	a := r.readActionKeys(f, "take")
	a.Gives = t.def.Name
	a.GivesLarge = t.prop.def.Carry.TwoHanded
	return a
}
