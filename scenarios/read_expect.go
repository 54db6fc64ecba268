package scenarios

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/geom"
)

var withinKey = key{"within", nonNegative, 0.01, "How far off each number and vector may be; a rotation, in degrees (0.5)."}

// anExpectation returns the schema of an entry of "expect". It is about the first of event, joint, body and player that it has as a key.
func anExpectation() rule {
	entry := playerExpectationForm.ref()
	offered := rule{"player": rule{"description": "Expects a player's state."}} // These are for an editor to offer first.
	for _, subject := range []struct {
		key, meaning string
		form         *form
	}{
		{"body", "Expects a body's state.", bodyExpectationForm},
		{"joint", "Expects a joint's state.", jointExpectationForm},
		{"event", "Expects events of this type.", eventExpectationForm},
	} {
		entry = rule{"if": rule{"required": []string{subject.key}}, "then": subject.form.ref(), "else": entry}
		offered[subject.key] = rule{"description": subject.meaning}
	}
	// A game's own event has its own reasons, so only the reader checks it.
	isCustom := rule{"required": []string{"event"}, "properties": rule{"event": rule{"type": "string", "pattern": `\.`}}}
	return define("expectation", rule{"type": "object", "properties": offered, "if": isCustom, "else": entry})
}

func (r *reader) readExpectation(n *node) expectation {
	e := expectation{place: n.Place}
	switch {
	case n.Get("event") != nil:
		count := r.expectEvents(n)
		return expectation{place: n.Place, judge: count.judge, nearest: count.nearest, wanted: oneLine(n)}
	case n.Get("joint") != nil:
		e.judge = r.expectJoint(jointExpectationForm.open(n))
	case n.Get("body") != nil:
		e.judge = r.expectBody(bodyExpectationForm.open(n))
		e.nearest = lastEventAbout(n.Get("body").Text(""))
	case n.Get("player") != nil:
		e.judge = r.expectPlayer(playerExpectationForm.open(n))
		e.nearest = lastEventAbout(n.Get("player").Text(""))
	default:
		n.Keys(slices.Concat(eventExpectationForm.names, []string{"joint"})...) // The subject may only be misspelt.
		n.Failf(`an expectation needs the key "event", "body", "joint" or "player"`)
	}
	e.timed = n.Get("t") != nil
	e.step = r.stepAt(r.timeInRun(n.Get("t")))
	e.wanted = oneLine(n)
	return e
}

// stateKeys are for any expectation of a state.
var stateKeys = []key{
	{"t", nonNegative, nil, "When to look, in seconds. By default at the end."},
	withinKey,
	{"present", aFlag, true, "Whether it is there."},
}

var bodyProperties = []property[Body]{
	numberProperty("value", "Of a handle, in metres or degrees.", func(b *Body) *float64 { return b.Value }),
	numberProperty("second_value", "Of a joystick, in degrees.", func(b *Body) *float64 { return b.SecondValue }),
	vectorProperty("position", "In metres.", func(b *Body) [3]float64 { return b.Position }),
	vectorProperty("velocity", "In m/s.", func(b *Body) [3]float64 { return b.Velocity }),
	vectorProperty("spin", "In rad/s.", func(b *Body) [3]float64 { return b.Spin }),
	numberProperty("speed", "In m/s.", func(b *Body) *float64 { return new(geom.Vec3FromArray(b.Velocity).Len()) }),
	numberProperty("scale", "Its size, as a factor.", func(b *Body) *float64 { return &b.Scale }),
	numberProperty("mass", "In kg.", func(b *Body) *float64 { return &b.Mass }),
	flagProperty("asleep", "It is at rest.", func(b *Body) bool { return b.Asleep }),
	rotationProperty("rotation", "[x, y, z, w] or {axis, degrees}.", func(b *Body) [4]float64 { return b.Rotation }),
	numberProperty("draw", "Of a bow, from 0 to 1.", func(b *Body) *float64 { return b.Draw }),
	numberProperty("health", "The points that are left.", func(b *Body) *float64 { return b.Health }),
	parentProperty("docked_to", func(b *Body) string { return b.DockedTo }),
	parentProperty("stuck_in", func(b *Body) string { return b.StuckIn }),
	wordsProperty("held_by", "All the hands on it, each as player/hand.", func(b *Body) []string { return b.HeldBy }),
}

var bodyExpectationForm = newForm("expect.body", "", []key{
	{"body", aText, required, "Its name."},
	{"seen_by", aText, nil, "A player with a net, whose view is judged instead."},
}, stateKeys, keysOf(bodyProperties))

func (r *reader) expectBody(f fields) func(*Run) string {
	name := f.text("body")
	if !r.isMadeInRun(name) {
		r.bodyNames.refer(f.Get("body"))
	}
	if r.handles[name] == nil {
		f.Refuse("is only for a handle", "value", "second_value")
	}
	r.checkHands(f.Get("held_by"))
	return expectState(r, f, name, bodyProperties, r.readViewpoint(f))
}

// parentProperty is a field of a body that names the body that it is attached to. Null or false expects none.
func parentProperty(name string, field func(*Body) string) property[Body] {
	return property[Body]{key{name, either(aText, aBlank, onlyFalse), nil, "A body's name, or null."}, func(r *reader, n *node, _ tolerance) condition[Body] {
		if n.IsEmpty() || isOff(n) {
			return hasText(name, "", field)
		}
		if !r.isMadeInRun(n.Text("")) {
			r.bodyNames.refer(n, r.playerNames.list...)
		}
		return hasText(name, n.Text(""), field)
	}}
}

// checkHands refuses any word of a list that is not "player/left" or "player/right".
func (r *reader) checkHands(list *node) {
	if list == nil {
		return
	}
	known := names{kind: "hand"}
	for _, player := range r.playerNames.list {
		known.add(player + "/left")
		known.add(player + "/right")
	}
	for _, hand := range words(list) {
		known.refer(hand)
	}
}

// readViewpoint returns the function that finds a body's state: as the authority has it or, with "seen_by", as a player sees it.
func (r *reader) readViewpoint(f fields) func(*Run, string) (Body, bool) {
	n := f.Get("seen_by")
	player := r.playerNames.refer(n)
	if !n.OK() {
		return (*Run).bodyState
	}
	if r.players[r.playerNames.index[player]].net == nil {
		n.Failf(`%q has no "net", and so no view of their own`, player)
	}
	f.Refuse("is not part of a player's view", "stuck_in", "draw")
	return func(run *Run, body string) (Body, bool) {
		state, found := run.actorNamed(player).view(run).Bodies[body]
		return state, found
	}
}

var jointProperties = []property[Joint]{
	numberProperty("value", "In metres or degrees.", func(j *Joint) *float64 { return &j.Value }),
	vectorProperty("force", "What it puts on its body, in N.", func(j *Joint) [3]float64 { return j.Force }),
	vectorProperty("torque", "What it puts on its body, in N·m.", func(j *Joint) [3]float64 { return j.Torque }),
}

var jointExpectationForm = newForm("expect.joint", "", []key{{"joint", aText, required, "Its name."}}, stateKeys, keysOf(jointProperties))

func (r *reader) expectJoint(f fields) func(*Run) string {
	return expectState(r, f, r.jointNames.refer(f.Get("joint")), jointProperties, (*Run).jointState)
}

var playerProperties = []property[Player]{
	vectorProperty("position", "Of the feet, in metres.", func(p *Player) [3]float64 { return p.Position }),
	numberProperty("speed_factor", "What their load leaves of their speed, from 0 to 1.", func(p *Player) *float64 { return &p.SpeedFactor }),
	flagProperty("downed", "They are down.", func(p *Player) bool { return p.Downed }),
	wordsProperty("carrying", "All the bodies that they carry.", func(p *Player) []string { return p.Carrying }),
	wordsProperty("tags", "All their tags.", func(p *Player) []string { return p.Tags }),
}

var playerExpectationForm = newForm("expect.player", "", []key{{"player", aText, required, "Their name."}}, stateKeys, keysOf(playerProperties))

func (r *reader) expectPlayer(f fields) func(*Run) string {
	return expectState(r, f, r.playerNames.refer(f.Get("player")), playerProperties, (*Run).playerState)
}

// expectState returns the judge of a body, a joint or a player, whose state find looks up by its name.
func expectState[T any](r *reader, f fields, name string, properties []property[T], find func(*Run, string) (T, bool)) func(*Run) string {
	wanted := readConditionsOf(r, f, properties)
	present := f.flag("present")
	switch {
	case !f.has("present") && len(wanted) == 0:
		f.Failf("this expects nothing: give a value to check, such as position")
	case !present && len(wanted) > 0:
		f.Failf("nothing more can be expected of what is not present")
	}
	return func(run *Run) string {
		var faults misses
		switch state, found := find(run, name); {
		case found && present:
			faults = wanted.misses(run, &state)
		case found:
			faults = misses{{text: "it is still there"}}
		case present:
			faults = misses{{text: "it is not there"}}
		}
		if faults == nil {
			return ""
		}
		return fmt.Sprintf("%q at %.6g s: %s", name, run.sim.Time(), faults)
	}
}
