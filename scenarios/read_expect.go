package scenarios

import (
	"math"
	"slices"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/text/spelling"
)

func (r *reader) readExpectation(n *node) expectation {
	e := expectation{place: n.Place}
	within := n.Get("within").Between(0.01, 0, math.MaxFloat64)
	switch {
	case n.Get("event") != nil:
		count := r.expectEvents(n, within)
		e.judge, e.nearest, e.wanted = count.judge, count.nearest, flow(n)
		return e
	case n.Get("joint") != nil:
		e.judge = r.expectJoint(n, within)
	case n.Get("body") != nil:
		e.judge, e.nearest = r.expectBody(n, within), lastAbout(n.Get("body").Text(""))
	case n.Get("player") != nil:
		e.judge, e.nearest = r.expectPlayer(n, within), lastAbout(n.Get("player").Text(""))
	default:
		n.Keys("event", "body", "joint", "player", "t", "within", "count", "position", "velocity", "value")
		n.Failf("an expectation needs the key \"event\", \"body\", \"joint\" or \"player\"")
	}
	e.timed, e.step = n.Get("t") != nil, r.stepAt(r.timeInRun(n.Get("t")))
	e.wanted = flow(n)
	return e
}

func (r *reader) expectEvents(n *node, within float64) *eventCount {
	kind, fields := r.readEventType(n.Get("event"))
	n.Keys(slices.Concat([]string{"event", "count", "t", "after", "before", "within"}, fields)...)
	least, most := readCount(n.Get("count"))

	var cs conditions[Event]
	r.playerNames.refer(n.Get("player"))
	word(n.Get("hand"), "left", "right")
	switch {
	case kind.IsCustom(): // and so are its reasons
	case kind == event.GripEnded:
		word(n.Get("reason"), event.Released, event.TrackingLost, event.Cancelled, event.TargetInvalid, event.Recentered)
	case kind == event.Haptic:
		word(n.Get("reason"), event.CueGrab, event.CueImpact, event.CueDetent, event.CueDraw, event.CueShot)
	default:
		word(n.Get("reason"), event.InvalidTarget, event.InvalidPose, event.HandsFull, event.Occupied, event.OutOfReach,
			event.OutOfSight, event.Unavailable, event.NotYours, event.Superseded, event.TooHeavy, event.Downed, event.Cooldown)
	}
	cs.text(n.Get("player"), func(e *Event) string { return e.Player })
	cs.text(n.Get("hand"), func(e *Event) string { return e.Hand })
	cs = append(cs, r.isBody(n.Get("body"), func(e *Event) string { return e.Body }))
	if t := n.Get("t"); !t.IsList() {
		r.time(t, 0)
	}
	cs.number(n.Get("t"), within, func(e *Event) float64 { return e.Time })
	cs = append(cs, isBetween(n.Get("after").Number(-never), n.Get("before").Number(never)))
	general := slices.Clip(cs)
	cs.text(n.Get("reason"), func(e *Event) string { return string(e.Reason) })
	cs = append(cs, r.isBody(n.Get("other"), func(e *Event) string { return e.Other }))
	cs = append(cs, r.isBody(n.Get("bow"), func(e *Event) string { return e.Bow }))
	cs = append(cs, r.isBody(n.Get("dock"), func(e *Event) string { return e.Dock }))
	cs.number(n.Get("draw"), within, func(e *Event) float64 { return *e.Draw })
	cs.number(n.Get("damage"), within, func(e *Event) float64 { return *e.Damage })
	cs.number(n.Get("health"), within, func(e *Event) float64 { return *e.Health })
	cs.flag(n.Get("forced"), func(e *Event) bool { return *e.Forced })
	cs.flag(n.Get("blocked"), func(e *Event) bool { return *e.Blocked })
	cs.flag(n.Get("two_handed"), func(e *Event) bool { return *e.TwoHanded })
	cs.number(n.Get("weight"), within, func(e *Event) float64 { return *e.Weight })
	cs.number(n.Get("speed"), within, func(e *Event) float64 { return *e.Speed })
	cs.number(n.Get("impulse"), within, func(e *Event) float64 { return *e.Impulse })
	cs.number(n.Get("distance_landed"), within, func(e *Event) float64 { return *e.Distance })
	cs.number(n.Get("value"), within, func(e *Event) float64 { return orNaN(e.Value) })
	cs.number(n.Get("second_value"), within, func(e *Event) float64 { return orNaN(e.SecondValue) })
	cs.number(n.Get("strength"), within, func(e *Event) float64 { return *e.Strength })
	cs.number(n.Get("duration"), within, func(e *Event) float64 { return *e.Duration })
	cs.number(n.Get("request"), 0, func(e *Event) float64 { return float64(e.Request) })
	cs.vector(n.Get("position"), within, func(e *Event) [3]float64 { return *e.Position })
	cs.vector(n.Get("velocity"), within, func(e *Event) [3]float64 { return *e.Velocity })
	cs.vector(n.Get("spin"), within, func(e *Event) [3]float64 { return *e.Spin })
	cs.vector(n.Get("normal"), within, func(e *Event) [3]float64 { return *e.Normal })
	r.expectInteraction(n, within, &cs)
	if isMutual(kind) && !r.reportsContacts(n.Get("body").Text(""), n.Get("other").Text("")) {
		n.Failf("no such event can be reported: give the body, or the scenario, \"contacts: true\"")
	}
	return &eventCount{kind, least, most, cs, general}
}

func isBetween(after, before float64) condition[Event] {
	return func(_ *Run, e *Event) miss {
		if e.Time < after {
			return unless(false, "t is not after %v", after).off(after - e.Time)
		}
		return unless(e.Time <= before, "t is not before %v", before).off(e.Time - before)
	}
}

func (r *reader) readEventType(n *node) (event.Type, []string) {
	name := n.Text("")
	if kind := event.Type(name); kind.Keys() != nil {
		return kind, kind.Keys()
	}
	var known []string
	for _, kind := range event.Types() {
		known = append(known, string(kind))
	}
	n.Failf("unknown event %q: %s", name, spelling.Hint(name, known))
	return "", nil
}

func readCount(n *node) (least, most int) {
	switch {
	case n == nil:
		return 1, maxEvents
	case n.IsList():
		if interval(n); n.OK() {
			return n.List()[0].Int(0, 0, maxEvents), n.List()[1].Int(0, 0, maxEvents)
		}
	}
	count := n.Int(0, 0, maxEvents)
	return count, count
}

// scene returns the bodies, with those that are supplied or spawned.
func (r *reader) scene() []body {
	all := slices.Clip(r.bodies)
	if r.supply != nil {
		all = append(all, r.supply.body)
	}
	for _, s := range r.spawners {
		all = append(all, s.body)
	}
	return all
}

// reportsContacts reports whether a contact between two things could give an event. "" is anything.
func (r *reader) reportsContacts(a, b string) bool {
	return slices.ContainsFunc(r.scene(), func(body body) bool {
		is := func(name string) bool {
			return name == body.def.Name || slices.Contains(body.labels, name) || r.isMade(name)
		}
		return body.def.ReportContacts && (a == "" || b == "" || is(a) || is(b))
	})
}

// isBody is the condition that a field names a body, or one of that kind or tag, or a solid player.
func (r *reader) isBody(n *node, field func(*Event) string) condition[Event] {
	wanted := n.Text("")
	if n.OK() && !r.bodyNames.has(wanted) && !r.isMade(wanted) {
		others := append(slices.Concat(r.playerNames.list, r.missing), fragmentKind)
		for _, b := range r.scene() {
			others = append(others, b.labels...)
		}
		r.bodyNames.refer(n, others...)
	}
	key := ""
	if n != nil {
		key = n.Key()
	}
	return func(run *Run, e *Event) miss {
		if got := field(e); wanted != "" && got != wanted && !slices.Contains(run.labels[got], wanted) {
			return unless(false, "%s is %q, not %q", key, got, wanted)
		}
		return miss{}
	}
}

func (r *reader) expectBody(n *node, within float64) func(*Run) string {
	n.Keys("body", "t", "within", "present", "position", "rotation", "velocity", "spin", "speed", "scale", "mass", "asleep", "held_by",
		"value", "second_value", "docked_to", "stuck_in", "draw", "health", "seen_by", "event")
	name := n.Get("body").Text("")
	if !r.isMade(name) {
		r.bodyNames.refer(n.Get("body"))
	}
	if r.handles[name] == nil {
		n.Refuse("is only for a handle", "value", "second_value")
	}
	var cs conditions[Body]
	cs.number(n.Get("value"), within, func(b *Body) float64 { return orNaN(b.Value) })
	cs.number(n.Get("second_value"), within, func(b *Body) float64 { return orNaN(b.SecondValue) })
	cs.vector(n.Get("position"), within, func(b *Body) [3]float64 { return b.Position })
	cs.vector(n.Get("velocity"), within, func(b *Body) [3]float64 { return b.Velocity })
	cs.vector(n.Get("spin"), within, func(b *Body) [3]float64 { return b.Spin })
	cs.number(n.Get("speed"), within, func(b *Body) float64 { return geom.Vec3FromArray(b.Velocity).Len() })
	cs.number(n.Get("scale"), within, func(b *Body) float64 { return b.Scale })
	cs.number(n.Get("mass"), within, func(b *Body) float64 { return b.Mass })
	cs.flag(n.Get("asleep"), func(b *Body) bool { return b.Asleep })
	cs.rotation(n.Get("rotation"), n.Get("within").Number(0.5), func(b *Body) [4]float64 { return b.Rotation })
	cs.number(n.Get("draw"), within, func(b *Body) float64 { return orNaN(b.Draw) })
	cs.number(n.Get("health"), within, func(b *Body) float64 { return orNaN(b.Health) })
	r.ridesOn(&cs, n.Get("docked_to"), func(b *Body) string { return b.DockedTo })
	r.ridesOn(&cs, n.Get("stuck_in"), func(b *Body) string { return b.StuckIn })
	if heldBy := n.Get("held_by"); heldBy != nil {
		cs = append(cs, r.isHeldBy(heldBy))
	}
	return judgeState(name, readPresent(n, len(cs)), cs, r.viewOf(n))
}

// ridesOn adds the condition that a field names a body, or with null or false, none.
func (r *reader) ridesOn(cs *conditions[Body], n *node, field func(*Body) string) {
	if n == nil {
		return
	}
	wanted := ""
	if !n.IsEmpty() && !isOff(n) {
		if wanted = n.Text(""); !r.isMade(wanted) {
			r.bodyNames.refer(n, r.playerNames.list...)
		}
	}
	cs.add(n, func(b *Body) miss { return unless(field(b) == wanted, "%q, not %q", field(b), wanted) })
}

func (r *reader) isHeldBy(n *node) condition[Body] {
	known := names{what: "hand"}
	for _, player := range r.playerNames.list {
		known.add(player + "/left")
		known.add(player + "/right")
	}
	wanted := []string{}
	for _, hand := range words(n) {
		wanted = append(wanted, known.refer(hand))
	}
	slices.Sort(wanted)
	return func(_ *Run, b *Body) miss {
		return unless(slices.Equal(slices.Sorted(slices.Values(b.HeldBy)), wanted), "held_by is %q, not %q", b.HeldBy, wanted)
	}
}

func (r *reader) expectJoint(n *node, within float64) func(*Run) string {
	n.Keys("joint", "t", "within", "present", "value", "force", "torque")
	var cs conditions[Joint]
	cs.number(n.Get("value"), within, func(j *Joint) float64 { return j.Value })
	cs.vector(n.Get("force"), within, func(j *Joint) [3]float64 { return j.Force })
	cs.vector(n.Get("torque"), within, func(j *Joint) [3]float64 { return j.Torque })
	return judgeState(r.jointNames.refer(n.Get("joint")), readPresent(n, len(cs)), cs, (*Run).jointState)
}

// readPresent reads whether a thing should be there, of which so many fields are expected.
func readPresent(n *node, fields int) bool {
	present := n.Get("present").Bool(true)
	switch {
	case n.Get("present") == nil && fields == 0:
		n.Failf("this expects nothing: give a value to check, such as position")
	case !present && fields > 0:
		n.Failf("nothing more can be expected of what is not present")
	}
	return present
}
