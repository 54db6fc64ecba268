package infer

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/table"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// How the scores of readings are judged.
const (
	clearLead    = 0.3 // by which one reading rules out another
	leastUpright = 0.4 // below it, the head's rotation is not understood
	surelyNotY   = 0.8 // by which another up axis must lead to cast doubt on hard evidence of Unity's

	// Axes that few logs have start with a handicap, and so need stronger evidence.
	rareHandicap    = 0.6 // for those of some tool
	unheardHandicap = 0.9 // for the rest
	eulerHandicap   = 0.03
)

var (
	allAxes    = units.AllAxes()
	commonAxes = []units.Axes{units.OpenXR, units.Unity, units.Unreal, units.ROS}
)

// handicap goes by the axes, or by their mirror image if that is what puts the hands in front.
func handicap(r reading) float64 {
	a := r.Axes
	if r.front < 0 {
		a = a.Mirror()
	}
	switch {
	case slices.Contains(commonAxes, a):
		return 0
	case a.IsNamed():
		return rareHandicap
	}
	return unheardHandicap
}

func upOf(a units.Axes) geom.Vec3 { return a.VectorToLog(up) }

// headTurns reports whether the log has the head's rotation.
func (e *evidence) headTurns() bool {
	return slices.ContainsFunc(e.postures, func(p posture) bool { return p.has[row.Head] && p.forms[row.Head] != units.NoRotation })
}

// eulerOrders returns those that some axes may come with. Unity and Unreal each have one.
func eulerOrders(a units.Axes) []string {
	if a.IsLeftHanded() {
		return []string{a.YawPitchRoll()}
	}
	others := slices.DeleteFunc([]string{"xyz", "zyx"}, func(order string) bool { return order == a.YawPitchRoll() })
	return append([]string{a.YawPitchRoll()}, others...)
}

// readings scores every way to read the log in some axes that is still open. The best comes first.
func (s *settler) readings(e *evidence, candidates ...units.Axes) (all []reading) {
	choices := func(key string, matters bool, open []string) []string {
		if s.isKnown(key) || !matters {
			return []string{s.log.Mapping.Word(key)}
		}
		return open
	}
	reach, _ := e.reach()
	head := e.middle(row.Head)
	for _, axes := range candidates {
		for _, order := range choices(units.QuaternionKey, e.forms[units.BareQuaternion], []string{"xyzw", "wxyz"}) {
			for i, euler := range choices(units.EulerKey, e.forms[units.AnglesByAxis], eulerOrders(axes)) {
				r := e.measure(units.Conventions{Axes: axes, Angle: s.Angle, Quaternion: order, Euler: euler}, reach, head)
				r.score -= handicap(r) + geom.Mul(eulerHandicap, float64(min(i, 1)))
				all = append(all, r)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b reading) int { return cmp.Compare(b.score, a.score) })
	return all
}

func (s *settler) settleAxes(e *evidence) {
	if s.Angle == "" && e.mostAngle > e.leastAngle { // the angles are open, and the axes are judged by them
		return
	}
	var data verdict
	if !s.isKnown(units.AxesKey) {
		data = s.axesOf(e)
	}
	var ok bool
	if s.Axes, ok = units.ParseAxes(s.decide(units.AxesKey, data)); !ok {
		return
	}
	all := s.readings(e, s.Axes)
	s.Quaternion = s.decideIf(e.forms[units.BareQuaternion], units.QuaternionKey, s.quaternionOrderOf(all))
	all = slices.DeleteFunc(all, func(r reading) bool { return s.Quaternion != "" && r.Quaternion != s.Quaternion })
	if s.Euler = s.log.Mapping.Word(units.EulerKey); e.forms[units.AnglesByAxis] && len(all) > 1 {
		s.Euler = s.decide(units.EulerKey, s.eulerOrderOf(e, all))
	}
	if len(all) == 0 || s.log.Format.HasKnownColumns() && !s.log.Mapping.Given(units.AxesKey) {
		return
	}
	switch best := all[0]; {
	case e.headTurns() && best.upright < leastUpright:
		s.warn("the head is seldom upright: check --axes, --quaternion and --angle-unit")
	case e.headTurns() && best.hands == row.HandCount && best.side < -0.2:
		s.warn("the left hand is mostly on the right: check --axes, and which columns are whose")
	case s.log.Mapping.Given(units.AxesKey) && best.front < -0.4:
		s.warn("the hands are mostly behind the head: check --axes")
	}
}

func (s *settler) decideIf(matters bool, key string, data verdict) string {
	if !matters {
		return ""
	}
	return s.decide(key, data)
}

func askAxes(why string, remaining ...units.Axes) verdict {
	v := open("the axes, as " + why)
	for _, axes := range remaining {
		if !slices.Contains(v.Question.Answers, axes.String()) && len(v.Question.Answers) < 6 {
			v.Question.Answers = append(v.Question.Answers, axes.String())
		}
	}
	return v
}

// axesOf goes by hard evidence of Unity's axes, and else by the postures.
func (s *settler) axesOf(e *evidence) verdict {
	var unity verdict
	const rounding = 0.01 // Unity lets an angle fall this far below 0
	if -rounding < e.leastAngle && 180+rounding < e.mostAngle && e.mostAngle < 360+rounding {
		unity = hard("unity", "as its angles run from 0 to 360")
	} else if s.log.Tables.SaysUnity() {
		unity = hard("unity", inNames)
	}
	if possible := s.log.Format.PossibleAxes; possible != nil {
		return axesByHeight(e, possible)
	}
	candidates := commonAxes // without the head's rotation, nothing shows where the person faces in the world
	if e.headTurns() && unity.Value == "" {
		candidates = allAxes
	}
	all := s.readings(e, candidates...)
	if unity.Value == "" {
		return s.axesByPosture(e, all)
	}
	asUnity := all[slices.IndexFunc(all, func(r reading) bool { return r.Axes == units.Unity })]
	if best := all[0]; upOf(best.Axes) != up && best.score > asUnity.score+surelyNotY {
		return askAxes("it looks like Unity's log, but the person does not stand along +Y", units.Unity, units.Unreal, units.ROS)
	}
	return unity
}

// axesByHeight takes the only axes that keep every device at a person's height, in metres.
// A path that starts at the origin, as a camera's estimate of its own does, fits none.
func axesByHeight(e *evidence, possible []units.Axes) verdict {
	fitting := slices.DeleteFunc(slices.Clone(possible), func(a units.Axes) bool {
		return slices.ContainsFunc(e.postures, func(p posture) bool {
			return slices.ContainsFunc(p.poses[:], func(pose geom.Pose) bool { return pose != geom.Pose{} && !isHandHeight(a.Vector(pose.Position).Y) })
		})
	})
	if len(fitting) != 1 {
		return askAxes("the format does not say which is up", possible...)
	}
	return sure(fitting[0].String(), "as no other keeps the device at a person's height")
}

func (s *settler) axesByPosture(e *evidence, all []reading) verdict {
	best := all[0]
	switch {
	case best.hands == 0:
		v := askAxes("no hand can be compared with a head that shows where it faces", commonAxes...)
		v.Question.Advice = "give FLAGS, or any others by where +X, +Y and +Z point, as in --axes rfu (right, forward, up)"
		return v
	case e.headTurns() && best.upright < leastUpright:
		return askAxes("the head is seldom upright in any", commonAxes...)
	}
	reach, _ := e.reach()
	signs, why := e.forwardSigns(&best.Conventions, reach)
	if signs < 0 || signs == 0 && !best.Axes.IsNamed() {
		best.Axes, signs = best.Axes.Mirror(), -signs
	}
	lead := clearLead
	if best.hands < row.HandCount {
		lead = 0.5 // a lone hand may be across the body
	}
	remaining := []units.Axes{best.Axes}
	for _, r := range all {
		if best.hands < row.HandCount && !e.hasSides { // it may be a left-hander's, so its side rules nothing out
			r.score += max(0, best.side-r.side)
		}
		if r.score > all[0].score-lead && r.Axes != best.Axes && r.Axes != best.Axes.Mirror() && r.front >= 0 {
			remaining = append(remaining, r.Axes)
		}
	}
	// Any but the commonest axes need more to go by, and a long look, since folded arms pass for some of them.
	// Unnamed ones are never inferred: swapped hands would look just like them.
	isSupported := upOf(best.Axes) == up || best.stands || best.hands == row.HandCount
	if !slices.Contains(commonAxes, best.Axes) {
		isSupported = best.Axes.IsNamed() && best.hands == row.HandCount && e.headTurns() && best.side > 0.3 &&
			signs >= 2 && len(remaining) == 1 && (e.isWhole || e.stride == farStride)
	}
	switch {
	case !isSupported:
		return askAxes("the hands are not where a person's usually are, or are swapped", slices.Concat(commonAxes, remaining)...)
	case signs < 2:
		return askAxes("too little shows which way is forward", slices.Insert(remaining, 1, best.Axes.Mirror())...)
	case len(remaining) > 1:
		return askAxes("the postures fit several", remaining...)
	}
	return sure(best.Axes.String(), "as then %s", why)
}

func (s *settler) quaternionOrderOf(all []reading) verdict {
	best := all[0]
	other := slices.IndexFunc(all, func(r reading) bool { return r.Quaternion != best.Quaternion })
	switch {
	case other > 0 && best.upright >= leastUpright && best.score > all[other].score+clearLead:
		return sure(best.Quaternion, "as no other keeps the head upright and facing the hands")
	case s.Axes == units.Unity:
		return sure("xyzw", "as Unity prints them")
	}
	return open("the order of a quaternion's numbers", "xyzw", "wxyz")
}

// eulerOrderOf rules out the orders that roll the head. It need not choose among those that give nearly the same rotations.
func (s *settler) eulerOrderOf(e *evidence, all []reading) verdict {
	const sameWithin, levelLead = 0.06, 0.02 // radians; of upright
	slices.SortStableFunc(all, func(a, b reading) int { return cmp.Compare(b.upright, a.upright) })
	remaining := slices.DeleteFunc(slices.Clone(all), func(r reading) bool { return r.upright < all[0].upright-levelLead })
	if len(remaining) == 1 {
		return sure(all[0].Euler, "as every other order rolls the head")
	}
	v := open("the order of the Euler angles, the outermost first (A-Frame and Godot have yxz, and three.js has xyz)")
	var differences []float64
	for _, r := range remaining {
		v.Question.Answers = append(v.Question.Answers, r.Euler)
		for _, p := range e.postures {
			for i, pose := range p.poses {
				if p.has[i] && r.Euler != all[0].Euler {
					differences = append(differences, r.Rotation(pose.Rotation, p.forms[i]).Angle(all[0].Rotation(pose.Rotation, p.forms[i])))
				}
			}
		}
	}
	if table.Quantile(differences, 0.95) < sameWithin {
		return verdict{}
	}
	return v
}

// settleAngles finds the unit of Euler angles and of spins.
func (s *settler) settleAngles(e *evidence) {
	const topSpin = 40.0 // rad/s that no hand keeps up
	named := func(quantity columns.Quantity) string {
		if unit := s.log.Tables.UnitInNames(quantity); unit == "deg" || unit == "rad" {
			return unit
		}
		return ""
	}
	if widest := max(e.mostAngle, -e.leastAngle); widest > 0 {
		s.Angle = s.decide(units.AngleKey, s.angleUnitOf(e, widest, named(columns.Rotation)))
	}
	if s.Spin = named(columns.Spin); s.Spin == "" && !s.log.Mapping.Given(units.AngleKey) && table.Quantile(e.spins, 0.9) > topSpin {
		s.Spin = "deg"
		s.warn("spins are read in degrees a second, as no hand turns that many radians")
	}
}

func (s *settler) angleUnitOf(e *evidence, widest float64, named string) verdict {
	const fullTurn = 6.3
	switch {
	case named != "":
		return hard(named, inNames)
	case widest > fullTurn:
		return hard("deg", "as angles reach %.0f", widest)
	case e.directions > 0 && e.directions == e.angleTriples:
		v := open("what the rotations are, as their three numbers are a direction of length 1")
		v.Question.Advice = `pass them over with "rotation: none" in a --mapping file`
		return v
	case widest <= 1 && !e.forms[units.AnglesByName]:
		v := open("whether three numbers of at most 1 are angles or a quaternion without its w", "rad", "deg")
		v.Question.Advice = `give FLAGS, or pass them over with "rotation: none" in a --mapping file`
		return v
	}
	inRadians := *s
	inRadians.Angle = "rad"
	if e.headTurns() && !slices.ContainsFunc(inRadians.readings(e, commonAxes...), func(r reading) bool { return r.upright > 0.6 }) {
		return open("the unit of angles that stay small, as the head is not upright in radians", "deg", "rad")
	}
	return sure("rad", "as no angle passes %.2g", widest)
}
