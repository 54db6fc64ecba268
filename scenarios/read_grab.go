package scenarios

import (
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

var (
	strengthKeys = []string{"force", "torque", "stiffness"}
	grabKeys     = slices.Concat([]string{"hold", "pivot", "scale", "shared", "points", "use_points", "blend",
		"far", "pull", "toggle", "break_distance"}, strengthKeys)
)

// readProfiles checks the named settings that bodies can share, used or not.
func (r *reader) readProfiles(n *node) {
	if !n.IsEmpty() && !n.IsMapping() {
		n.Want("a mapping of names to settings, such as {heavy: {hold: physics}}")
	}
	r.profiles = n
	for _, profile := range n.Values() {
		profile.Keys(slices.Concat(grabKeys, handleKeys)...)
	}
}

// profiled returns settings over those of the profile that they name. A bare word is a profile's name.
func (r *reader) profiled(n *node, keys []string) *node {
	name := n
	if n.IsMapping() || n.IsEmpty() {
		name = n.Get("profile")
	}
	if name != nil {
		profile := r.profiles.Get(name.Text(""))
		if profile == nil {
			var known []string
			for _, p := range r.profiles.Values() {
				known = append(known, p.Key())
			}
			name.Failf("there is no profile named %q: %s", name.Text(""), spelling.Hint(name.Text(""), known))
		}
		n = n.Over(profile)
	}
	n.Keys(append(slices.Clip(keys), "profile")...)
	return n
}

// readGrab reads whether and how hands can hold a body.
func (r *reader) readGrab(n *node, def *heft.BodyDef) {
	switch {
	case n == nil:
		return
	case n.IsFlag():
		if !n.Bool(false) {
			return
		}
	default:
		def.Grab = readGrabSettings(r.profiled(n, grabKeys), def.Scale)
	}
	def.Grabbable = true
	switch {
	case def.Sensor:
		n.Failf("a sensor cannot be grabbed")
	case def.Motion == physics.Static:
		n.Failf("a static body cannot be grabbed")
	}
}

func readGrabSettings(n *node, scale float64) manipulation.Grab {
	amount := func(key string, most float64) float64 { return positiveWithin(n.Get(key), 0, 0, most) }
	g := manipulation.Grab{
		Physical: n.Get("hold").Choice(0, "direct", "physics") == 1,
		Pivot:    grip.Pivot(n.Get("pivot").Choice(0, "primary", "midpoint")),
		Shared:   n.Get("shared").Bool(false), Toggle: n.Get("toggle").Bool(false),
		PointRule: manipulation.PointRule(n.Get("use_points").Choice(0, "preferred", "only", "never")),
		FarRule:   manipulation.FarRule(n.Get("far").Choice(0, "hold", "pull", "never")),
		Force:     amount("force", manipulation.MaxSetting), Torque: amount("torque", manipulation.MaxSetting),
		Stiffness: amount("stiffness", manipulation.MaxSetting), BreakDistance: amount("break_distance", manipulation.MaxSetting),
		Blend: amount("blend", manipulation.MaxSeconds), Pull: amount("pull", manipulation.MaxSeconds),
	}
	if !g.Physical {
		n.Refuse("is only for \"hold: physics\"", strengthKeys...)
	}
	if g.FarRule != manipulation.PullIn {
		n.Refuse("is only for \"far: pull\"", "pull")
	}
	g.LeastScale, g.MostScale = readScaleLimits(n.Get("scale"), scale)
	for _, point := range n.Get("points").List() {
		g.Points = append(g.Points, readPoint(point))
	}
	if err := g.Check(); err != nil {
		n.Failf("grab: %v", err)
	}
	return g
}

func readScaleLimits(n *node, scale float64) (least, most float64) {
	switch {
	case n == nil || n.IsFlag() && !n.Bool(false):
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

func readPoint(n *node) grip.Point {
	n.Keys("position", "rotation", "hand", "to", "align")
	p := grip.Point{Pose: pose(n), KeepOffset: !n.Get("align").Bool(true)}
	p.Side = grip.Side(n.Get("hand").Choice(0, "either", "left", "right"))
	if to := n.Get("to"); to != nil {
		if p.Shaft = vector(to, geom.Vec3{}).Sub(p.Pose.Position); p.Shaft == (geom.Vec3{}) {
			to.Failf("a line grip needs a length, but \"to\" is its position")
		}
	}
	return p
}
