package scenarios

import (
	"slices"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/text/spelling"
)

var (
	gripEndReasons = []event.Reason{event.Released, event.TrackingLost, event.Cancelled, event.TargetInvalid, event.Recentered}
	cueReasons     = []event.Reason{event.CueGrab, event.CueImpact, event.CueDetent, event.CueDraw, event.CueShot}
	refusalReasons = []event.Reason{
		event.InvalidTarget, event.InvalidPose, event.HandsFull, event.Occupied, event.OutOfReach, event.OutOfSight,
		event.Unavailable, event.NotYours, event.Superseded, event.TooHeavy, event.Downed, event.Cooldown,
	}
	anActionState = oneOf(interact.Awake, interact.Active, interact.Paused, interact.CoolingDown, interact.Completed, interact.Disabled, interact.Suppressed)
	aCount        = integer(0, maxEvents)
)

// generalEventProperties make sense for an event of any type, so they also help to find the nearest miss among other types.
var generalEventProperties = []property[Event]{
	playerProperty("player", "Who did it.", func(e *Event) string { return e.Player }),
	textProperty("hand", oneOf("left", "right"), "With which hand.", func(e *Event) string { return e.Hand }),
	bodyProperty("body", "A name, kind or tag.", func(e *Event) string { return e.Body }),
	numberProperty("t", "When it happens, in seconds.", func(e *Event) *float64 { return &e.Time }),
}

// eventProperties are the rest. Which of them an event has depends on its type: see [event.Type.Keys].
var eventProperties = []property[Event]{
	{
		key{"reason", oneOf(slices.Concat(gripEndReasons, cueReasons, refusalReasons)...), nil, "Why a grip ended, a request was refused, or a haptic cue was given."},
		textProperty("reason", aText, "", func(e *Event) string { return string(e.Reason) }).read, // checkReason knows the event's type.
	},
	bodyProperty("other", "The second body: a name, kind or tag.", func(e *Event) string { return e.Other }),
	bodyProperty("bow", "A name, kind or tag.", func(e *Event) string { return e.Bow }),
	bodyProperty("dock", "A name, kind or tag.", func(e *Event) string { return e.Dock }),
	numberProperty("draw", "Of a bow, from 0 to 1.", func(e *Event) *float64 { return e.Draw }),
	numberProperty("damage", "In points of health.", func(e *Event) *float64 { return e.Damage }),
	numberProperty("health", "The points that are left.", func(e *Event) *float64 { return e.Health }),
	flagProperty("forced", "It was not dropped on purpose.", func(e *Event) bool { return *e.Forced }),
	flagProperty("blocked", "It was let go in or beyond a wall.", func(e *Event) bool { return *e.Blocked }),
	flagProperty("two_handed", "It takes both hands.", func(e *Event) bool { return *e.TwoHanded }),
	numberProperty("weight", "In kg.", func(e *Event) *float64 { return e.Weight }),
	numberProperty("speed", "In m/s.", func(e *Event) *float64 { return e.Speed }),
	numberProperty("impulse", "In N·s.", func(e *Event) *float64 { return e.Impulse }),
	numberProperty("distance_landed", "Level metres from the release to the first touch.", func(e *Event) *float64 { return e.Distance }),
	numberProperty("value", "Of a handle, in metres or degrees.", func(e *Event) *float64 { return e.Value }),
	numberProperty("second_value", "Of a joystick, in degrees.", func(e *Event) *float64 { return e.SecondValue }),
	numberProperty("strength", "Of a haptic cue, from 0 to 1.", func(e *Event) *float64 { return e.Strength }),
	numberProperty("duration", "Of a haptic cue, in seconds.", func(e *Event) *float64 { return e.Duration }),
	numberProperty("request", "The request's id; a player's count from 1.", func(e *Event) *float64 { return new(float64(e.Request)) }).exact(),
	vectorProperty("position", "In metres.", func(e *Event) [3]float64 { return *e.Position }),
	vectorProperty("velocity", "In m/s.", func(e *Event) [3]float64 { return *e.Velocity }),
	vectorProperty("spin", "In rad/s.", func(e *Event) [3]float64 { return *e.Spin }),
	vectorProperty("normal", "The direction towards other.", func(e *Event) [3]float64 { return *e.Normal }),
	playerProperty("to", "The player who is handed it.", func(e *Event) string { return e.To }),
	textProperty("verb", aText, "The action's name.", func(e *Event) string { return e.Verb }),
	textProperty("state", anActionState, "The action's new state.", func(e *Event) string { return e.State }),
	textProperty("kind", aText, "The prop's kind.", func(e *Event) string { return e.Kind }),
	textProperty("class", aText, "The player's class.", func(e *Event) string { return *e.Class }),
	flagProperty("local", "It never left the player's side.", func(e *Event) bool { return e.Local }),
	numberProperty("held_seconds", "How long the action took.", func(e *Event) *float64 { return e.HeldSeconds }),
	numberProperty("charge", "Of a desktop player's throw, from 0 to 1.", func(e *Event) *float64 { return e.Charge }),
}

var countingKeys = []key{
	{"event", oneOf(event.Types()...), required, "The type of event. Each has some of the other keys."},
	{"count", either(aCount, tuple(2, aCount)), nil, "How many events match, or [least, most]. By default at least 1."},
	{"after", aNumber, nil, "It happens at this second or later."},
	{"before", aNumber, nil, "It happens at this second or earlier."},
	withinKey,
}

var eventExpectationForm = newForm("expect.event", "", countingKeys, keysOf(generalEventProperties), keysOf(eventProperties))

func (r *reader) expectEvents(n *node) *eventCount {
	c := &eventCount{kind: readEventType(n.Get("event"))}
	n.Keys(slices.Concat(namesOf(countingKeys), []string{"t"}, c.kind.Keys())...)
	f := fields{n, eventExpectationForm}
	c.least, c.most = readCount(f.Get("count"))
	if t := f.Get("t"); !t.IsList() {
		r.time(t, 0)
	}
	checkReason(f.Get("reason"), c.kind)
	c.general = append(readConditionsOf(r, f, generalEventProperties), isBetween(f.numberOr("after", -never), f.numberOr("before", never)))
	c.conditions = slices.Concat(c.general, readConditionsOf(r, f, eventProperties))
	if isMutual(c.kind) && !r.reportsContactBetween(f.text("body"), f.text("other")) {
		f.Failf(`no such event can be reported: give the body, or the scenario, "contacts: true"`)
	}
	return c
}

func readEventType(n *node) event.Type {
	kind := event.Type(n.Text(""))
	if kind.Keys() == nil {
		n.Failf("unknown event %q: %s", kind, spelling.Hint(string(kind), plainStrings(event.Types())))
	}
	return kind
}

// checkReason refuses a reason that no event of a type can have. A game's own event may have any.
func checkReason(n *node, kind event.Type) {
	reasons := refusalReasons
	switch {
	case kind.IsCustom():
		return
	case kind == event.GripEnded:
		reasons = gripEndReasons
	case kind == event.Haptic:
		reasons = cueReasons
	}
	n.Choice(0, plainStrings(reasons)...)
}

func readCount(n *node) (least, most int) {
	if n == nil {
		return 1, maxEvents
	}
	ends := []*node{n, n}
	if n.IsList() {
		interval(n)
		if n.OK() {
			ends = n.List()
		}
	}
	return int(aCount.readNumber(ends[0], 0)), int(aCount.readNumber(ends[1], 0))
}

func isBetween(after, before float64) condition[Event] {
	return func(_ *Run, e *Event) miss {
		if e.Time < after {
			return unless(false, "t is not after %v", after).by(after - e.Time)
		}
		return unless(e.Time <= before, "t is not before %v", before).by(e.Time - before)
	}
}

// reportsContactBetween reports whether a contact between two things could give an event. "" stands for anything.
func (r *reader) reportsContactBetween(a, b string) bool {
	return slices.ContainsFunc(r.bodiesAndTemplates(), func(body body) bool {
		matches := func(name string) bool {
			return name == "" || name == body.def.Name || slices.Contains(body.labels, name) || r.isMadeInRun(name)
		}
		return body.def.ReportContacts && (matches(a) || matches(b))
	})
}

// playerProperty is a field of an event that names a player.
func playerProperty(name, meaning string, field func(*Event) string) property[Event] {
	text := textProperty(name, aText, meaning, field)
	return property[Event]{text.key, func(r *reader, n *node, within tolerance) condition[Event] {
		r.playerNames.refer(n)
		return text.read(r, n, within)
	}}
}

// bodyProperty is a field of an event that names a body or a solid player. It also matches the body's kind and tags.
func bodyProperty(name, meaning string, field func(*Event) string) property[Event] {
	return property[Event]{key{name, aText, nil, meaning}, func(r *reader, n *node, _ tolerance) condition[Event] {
		wanted := n.Text("")
		if !r.bodyNames.has(wanted) && !r.isMadeInRun(wanted) {
			others := append(slices.Concat(r.playerNames.list, r.missingTargets), fragmentKind)
			for _, b := range r.bodiesAndTemplates() {
				others = append(others, b.labels...)
			}
			r.bodyNames.refer(n, others...)
		}
		return func(run *Run, e *Event) miss {
			got := field(e)
			return unless(got == wanted || slices.Contains(run.labels[got], wanted), "%s is %q, not %q", name, got, wanted)
		}
	}}
}
