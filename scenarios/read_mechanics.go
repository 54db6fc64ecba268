package scenarios

import (
	"strconv"
	"strings"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/bow"
	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
)

// mechanicKey is the key by which a body gets a mechanic.
type mechanicKey struct {
	key
	// read sets the mechanic in the body's definition. It is called only if the key is there and not false.
	read func(n *node, def *heft.BodyDef)
	// misfit, if set, says why the body cannot have the mechanic, or returns "". The text follows "but".
	misfit func(body *node, def *heft.BodyDef) string
}

// mechanics lists them all. A new one needs only an entry here, to be read and to be in the schema.
var mechanics = []mechanicKey{
	{key{"bow", either(aFlag, bowForm.ref()), nil, "It shoots along its −Z from its origin. It needs grab."}, readBow, unlessGrabbable},
	{key{"arrow", aFlag, false, "It lies along its Z, with its tip at −Z."}, readArrow, arrowMisfit},
	{key{"dock", either(onlyFalse, dockForm.ref()), nil, "A socket for parts."}, readDock, nil},
	{key{"strike", either(onlyFalse, edgeForm.ref()), nil, "An edge that strikes while the body is held."}, readEdge, unlessGrabbable},
	{key{"spear", either(onlyFalse, spearForm.ref()), nil, "A tip that sticks."}, readSpear, unlessAbleToFly},
	{key{"health", either(aFlag, somePoints, healthForm.ref()), nil, "It can be destroyed: true, its points, or their keys."}, readHealth, healthMisfit},
}

func mechanicKeys() (keys []key) {
	for _, m := range mechanics {
		keys = append(keys, m.key)
	}
	return keys
}

// readMechanics reads those of a body whose name and other keys have been read. One that the body
// cannot have is left out, and given to complain with its key's node.
func readMechanics(body *node, def *heft.BodyDef, complain func(n *node, format string, args ...any)) {
	for _, m := range mechanics {
		n := body.Get(m.name)
		if isOff(n) || !n.OK() {
			continue
		}
		without := def.Mechanics
		n.About("in the body "+strconv.Quote(def.Name), func() { m.read(n, def) })
		if m.misfit == nil {
			continue
		}
		if cause := m.misfit(body, def); cause != "" {
			def.Mechanics = without
			complain(n, "%q has %q, but %s", def.Name, m.name, cause)
		}
	}
}

func unlessGrabbable(_ *node, def *heft.BodyDef) string {
	if !def.Grabbable {
		return `no "grab": it works only in a hand`
	}
	return ""
}

func unlessAbleToFly(body *node, def *heft.BodyDef) string {
	if def.Motion == physics.Static || def.Sensor || body.Get("handle") != nil {
		return "is static, a sensor or a handle, so it cannot fly"
	}
	return ""
}

// check records the error of a definition's Check method, if there is one.
func (f fields) check(err error) {
	if err != nil {
		f.Failf("%v", err)
	}
}

var bowForm = newForm("bow", "a bow", []key{
	{"brace", between(0, bow.MaxLength), bow.DefaultBrace, "Where the string rests on +Z, in metres."},
	{"draw", positiveBetween(bow.MinLength, bow.MaxLength), bow.DefaultDraw, "How much farther it goes, in metres."},
	{"speed", positiveUpTo(bow.MaxSpeed), bow.DefaultSpeed, "Of an arrow at full draw, in m/s."},
})

func readBow(n *node, def *heft.BodyDef) {
	f := bowForm.openFeature(n)
	def.Bow = &bow.Bow{Brace: f.explicitSetting("brace"), Draw: f.setting("draw"), Speed: f.setting("speed")}
}

func readArrow(n *node, def *heft.BodyDef) { def.Arrow = n.Bool(false) }

func arrowMisfit(body *node, def *heft.BodyDef) string {
	if def.Bow != nil {
		return "is a bow"
	}
	return unlessAbleToFly(body, def)
}

// readQuivers reads the arrows that each body carries, given each body's node.
func (r *reader) readQuivers(nodes []*node) {
	stowed := map[string]bool{}
	for i, n := range nodes {
		for _, word := range words(n.Get("quiver")) {
			name := r.bodyNames.refer(word)
			if !word.OK() {
				return
			}
			switch def := &r.body(name).def; {
			case !def.Arrow || !def.Grabbable:
				word.Failf(`%q needs "arrow: true" and "grab" to go in a quiver`, name)
			case stowed[name]:
				word.Failf("%q is in a quiver already", name)
			}
			stowed[name] = true
			r.bodies[i].quiver = append(r.bodies[i].quiver, name)
		}
	}
}

var dockForm = newForm("dock", "a dock", poseKeys("a seated part's origin"), []key{
	{"accepts", someWords, required, "Tags, of which a part needs one."},
	{"distance", positiveUpTo(dock.MaxDistance), 0.12, "Metres that a part may be off."},
	{"degrees", between(0, 180), 35, "How far a part may be turned."},
	{"speed", positiveUpTo(physics.MaxSpeed), 2, "The most m/s at which a part may move, relative to the dock."},
	{"blend", between(0, manipulation.MaxSeconds), 0.1, "Seconds that it takes to seat."},
})

func readDock(n *node, def *heft.BodyDef) {
	f := dockForm.open(n)
	seat := pose(n)
	def.Dock = &dock.Dock{
		Position: seat.Position,
		Rotation: seat.Rotation,
		Accepts:  f.texts("accepts"),
		Distance: f.setting("distance"),
		Angle:    geom.Radians(f.explicitSetting("degrees")),
		Speed:    f.setting("speed"),
		Blend:    f.explicitSetting("blend"),
	}
	f.check(def.Dock.Check())
}

var edgeForm = newForm("strike", "an edge", []key{
	{"from", aVector, required, "One end of the edge, in metres in the body's axes."},
	{"to", aVector, required, "Its other end."},
	{"radius", between(0, strike.MaxLength), 0.02, "In metres."},
	{"min_speed", between(0, physics.MaxSpeed), 1.2, "The least that strikes, in m/s."},
})

func readEdge(n *node, def *heft.BodyDef) {
	f := edgeForm.open(n)
	def.Edge = &strike.Edge{From: f.vector("from"), To: f.vector("to"), MinSpeed: f.explicitSetting("min_speed")}
	if f.has("radius") {
		def.Edge.Radius = max(f.setting("radius"), strike.MinLength)
	}
	f.check(def.Edge.Check())
}

var spearForm = newForm("spear", "a spear", []key{
	{"tip", aVector, required, "In metres, in the body's axes."},
	{"depth", between(0, strike.MaxLength), 0.15, "How deep it sticks, in metres."},
})

func readSpear(n *node, def *heft.BodyDef) {
	f := spearForm.open(n)
	def.Spear = &strike.Spear{Tip: f.vectorWithin("tip", strike.MaxLength), Depth: f.explicitSetting("depth")}
}

var (
	somePoints = positiveUpTo(strike.MaxPoints)
	healthForm = newForm("health", "health", []key{
		{"points", somePoints, strike.DefaultPoints, "The damage that destroys it."},
		{"hard_speed", between(0, physics.MaxSpeed), 3, "The least closing speed of an impact that harms it, in m/s."},
		{"fragments", integer(0, strike.MaxFragments), 0, "How many pieces it leaves."},
	})
)

// readHealth reads true, a mapping, or a number of points.
func readHealth(n *node, def *heft.BodyDef) {
	if n.IsFlag() || n.IsMapping() || n.IsEmpty() {
		f := healthForm.openFeature(n)
		def.Health = &strike.Health{Points: f.setting("points"), HardSpeed: f.explicitSetting("hard_speed"), Fragments: int(f.number("fragments"))}
	} else {
		def.Health = &strike.Health{Points: somePoints.readNumber(n, 0)}
	}
}

func healthMisfit(_ *node, def *heft.BodyDef) string {
	if def.Sensor {
		return "is a sensor, which nothing can hit"
	}
	if err := def.Health.Check(def.Shape); err != nil {
		return err.Error()
	}
	return ""
}

// fragmentKind is the word by which an expectation matches any fragment.
const fragmentKind = "fragment"

// checkFragmentNames refuses a body whose name a fragment may get, given each body's node.
func (r *reader) checkFragmentNames(nodes []*node) {
	for i, n := range nodes {
		name := r.bodies[i].def.Name
		if source, isFragment := r.sourceOfFragment(name); isFragment {
			n.Failf("a body is named %q, as a fragment of %q would be", name, source)
		}
	}
}

// sourceOfFragment returns the body whose fragments get such a name, if there is one.
func (r *reader) sourceOfFragment(name string) (source string, found bool) {
	at := strings.LastIndex(name, heft.FragmentInfix)
	if at < 0 {
		return "", false
	}
	source = name[:at]
	var health *strike.Health
	if r.bodyNames.has(source) {
		health = r.body(source).def.Health
	} else if t := r.templateOf(source); t != nil {
		health = t.def.Health
	}
	return source, health != nil && health.Fragments > 0
}

// isMadeInRun reports whether a name is one that a copy or a fragment may get during the run.
func (r *reader) isMadeInRun(name string) bool {
	_, isFragment := r.sourceOfFragment(name)
	return isFragment || r.templateOf(name) != nil
}
