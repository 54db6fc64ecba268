package scenarios

import (
	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

var (
	aHoldSetting = positiveUpTo(manipulation.MaxSetting)
	aHoldTime    = positiveUpTo(manipulation.MaxSeconds)
	aHoldPivot   = oneOf("primary", "midpoint")
)

// strengthKeys are only for a physical hold.
var strengthKeys = []key{
	{"force", aHoldSetting, 400, "Of each hand in a physical hold, in N."},
	{"torque", aHoldSetting, 20, "Of each hand in a physical hold, in N·m."},
	{"stiffness", aHoldSetting, 4000, "Of each hand in a physical hold, in N/m."},
}

var grabKeys = []key{
	{"hold", oneOf("direct", "physics"), "direct", "A direct hold follows the hand; a physical one pulls with limited strength."},
	{"scale", either(aFlag, anInterval), nil, "[least, most] lets two hands resize it; true is [0.25, 4]."},
	{"shared", aFlag, false, "Two players may hold it."},
	{"points", listOf(gripPointForm.ref()), nil, "Where hands take it."},
	{"use_points", oneOf("preferred", "only", "never"), "preferred", "Preferred takes a point within reach, and else anywhere."},
	{"blend", aHoldTime, 0.1, "Seconds that it takes to align to a point."},
	{"far", oneOf("hold", "pull", "never"), "hold", "What a hand's ray does: hold it at range, pull it in, or nothing."},
	{"pull", aHoldTime, 0.3, "Seconds that a pull takes."},
	{"toggle", aFlag, false, "It stays in the hand until the grip has been pressed again."},
	{"break_distance", aHoldSetting, 1, "Metres that a hand may get from its grip on a physical hold, a handle or a shared body."},
}

var profileKey = key{"profile", aText, nil, "The name of the settings to start from."}

var (
	grabForm = newForm("grab", "a grab", grabKeys, strengthKeys, []key{
		{"pivot", aHoldPivot, "primary", "What stays put between two hands."},
		profileKey,
	})
	// sharedSettingsForm is an entry of "profiles", which may serve a grab or a handle.
	sharedSettingsForm = newForm("profile", "a profile", grabKeys, strengthKeys, handleAxisKeys, travelKeys, []key{
		{"pivot", either(aHoldPivot, aVector), nil, "As in grab, or as in handle."},
	})
)

// readProfiles checks the named settings that bodies can share, whether or not any does.
func (r *reader) readProfiles(n *node) {
	if !n.IsEmpty() && !n.IsMapping() {
		n.Want("a mapping of names to settings, such as {heavy: {hold: physics}}")
	}
	r.profiles = n
	for _, profile := range n.Values() {
		sharedSettingsForm.open(profile)
	}
}

// withProfile returns settings together with those of the profile that they name. A bare word is a profile's name.
func (r *reader) withProfile(n *node) *node {
	name := n
	if n.IsMapping() || n.IsEmpty() {
		name = n.Get(profileKey.name)
	}
	if name == nil {
		return n
	}
	profile := r.profiles.Get(name.Text(""))
	if profile == nil {
		var known []string
		for _, p := range r.profiles.Values() {
			known = append(known, p.Key())
		}
		name.Failf("there is no profile named %q: %s", name.Text(""), spelling.Hint(name.Text(""), known))
	}
	return n.Over(profile)
}

// readGrab reads whether and how hands can hold a body.
func (r *reader) readGrab(n *node, def *heft.BodyDef) {
	if isOff(n) {
		return
	}
	def.Grabbable = true
	if !n.IsFlag() {
		def.Grab = readGrabSettings(grabForm.open(r.withProfile(n)), def.Scale)
	}
	switch {
	case def.Sensor:
		n.Failf("a sensor cannot be grabbed")
	case def.Motion == physics.Static:
		n.Failf("a static body cannot be grabbed")
	}
}

func readGrabSettings(f fields, scale float64) manipulation.Grab {
	g := manipulation.Grab{
		Physical:      f.word("hold") == "physics",
		Pivot:         grip.Pivot(f.choice("pivot")),
		Shared:        f.flag("shared"),
		Toggle:        f.flag("toggle"),
		PointRule:     manipulation.PointRule(f.choice("use_points")),
		FarRule:       manipulation.FarRule(f.choice("far")),
		Force:         f.setting("force"),
		Torque:        f.setting("torque"),
		Stiffness:     f.setting("stiffness"),
		BreakDistance: f.setting("break_distance"),
		Blend:         f.setting("blend"),
		Pull:          f.setting("pull"),
	}
	if !g.Physical {
		f.Refuse(`is only for "hold: physics"`, namesOf(strengthKeys)...)
	}
	if g.FarRule != manipulation.PullIn {
		f.Refuse(`is only for "far: pull"`, "pull")
	}
	g.LeastScale, g.MostScale = readScaleLimits(f.Get("scale"), scale)
	for _, point := range f.Get("points").List() {
		g.Points = append(g.Points, readGripPoint(point))
	}
	if err := g.Check(); err != nil {
		f.Failf("grab: %v", err)
	}
	return g
}

// readScaleLimits reads how far two hands may resize a body that starts at a given scale.
func readScaleLimits(n *node, scale float64) (least, most float64) {
	switch {
	case isOff(n):
		return 0, 0
	case n.IsFlag():
		least, most = 0.25, 4
	default:
		least, most = interval(n)
	}
	switch {
	case least < manipulation.MinScale || most > manipulation.MaxScale:
		n.Failf("scale must lie within %v to %v", manipulation.MinScale, manipulation.MaxScale)
	case scale < least || scale > most:
		n.Failf("scale runs from %v to %v, but the body starts at %v", least, most, scale)
	}
	return least, most
}

var gripPointForm = newForm("grip_point", "a grip point", poseKeys("the hand, in the body's frame,"), []key{
	{"hand", oneOf("either", "left", "right"), "either", "The hand that it suits."},
	{"to", aVector, nil, "Makes a line grip from position to here, in metres."},
	{"align", aFlag, true, "The body blends to the point; false keeps the offset."},
})

func readGripPoint(n *node) grip.Point {
	f := gripPointForm.open(n)
	p := grip.Point{Pose: pose(n), KeepOffset: !f.flag("align"), Side: grip.Side(f.choice("hand"))}
	if f.has("to") {
		p.Shaft = f.vector("to").Sub(p.Pose.Position)
		if p.Shaft == (geom.Vec3{}) {
			f.Get("to").Failf(`a line grip needs a length, but "to" is its position`)
		}
	}
	return p
}
