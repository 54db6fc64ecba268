package xrinput

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/xrinput/internal/columns"
)

const (
	inNames = "as the columns' names say"
	asPeers = "as the other logs with these columns show"

	longestArm = 1.15 // metres from the head to a hand
)

func (s *settler) inferAngles(e *evidence, set *tableSet, usual AngleUnit) {
	const (
		fullTurn = 6.3
		topSpin  = 40.0 // rad/s that no hand keeps up
	)
	named := func(quantity columns.Quantity) AngleUnit {
		if unit := AngleUnit(set.unitInNames(quantity)); unit == Degrees || unit == Radians {
			return unit
		}
		return ""
	}
	f := s.format
	switch widest := max(e.mostAngle, -e.leastAngle); {
	case widest == 0:
	case named(columns.Rotation) != "":
		settleOne(s, "angle unit", &f.angle, named(columns.Rotation), inNames)
	case usual != "" && (!set.profile.loose || widest > fullTurn):
		f.angle = cmp.Or(f.angle, usual)
	case widest > fullTurn:
		settleOne(s, "angle unit", &f.angle, Degrees, fmt.Sprintf("as angles reach %.0f", widest))
	case s.options.peers.angle != "":
		settleOne(s, "angle unit", &f.angle, s.options.peers.angle, asPeers)
	case widest > 1 || e.forms[anglesByName] || f.angle != "":
		settleOne(s, "angle unit", &f.angle, Radians, fmt.Sprintf("as no angle passes %.2g", widest))
	default:
		s.ask(`whether three numbers of at most 1 are angles or a quaternion without its w: give --angle-unit deg|rad, or pass them over with "rotation: none" in a --mapping file`)
	}
	if f.spin = cmp.Or(named(columns.Spin), f.spin); f.spin == "" && quantile(e.spins, 0.9) > topSpin {
		settleOne(s, "angle unit", &f.spin, Degrees, "for spins, as no hand turns that many radians a second")
	}
}

func (s *settler) inferLength(e *evidence, set *tableSet, usual LengthUnit) {
	f := s.format
	if f.length != "" {
		return
	}
	fitting := func(among []LengthUnit, value, low, high float64) []LengthUnit {
		return slices.DeleteFunc(slices.Clone(among), func(u LengthUnit) bool { return value/u.perMetre() < low || value/u.perMetre() > high })
	}
	all := []LengthUnit{Metres, Centimetres, Millimetres}
	reach, widest, between := e.reach()
	byReach := fitting(all, reach, 0.13, 1.29)
	if named := LengthUnit(set.unitInNames(columns.Position)); slices.Contains(all, named) {
		settleOne(s, "length unit", &f.length, named, inNames)
		return
	}
	if usual != "" && (len(byReach) == 0 || !e.hasBothHands() || len(fitting([]LengthUnit{usual}, reach, 0.1, 3)) > 0) {
		settleOne(s, "length unit", &f.length, usual, s.asUsual())
		return
	}
	if len(byReach) == 1 {
		unit := byReach[0]
		if unit == Centimetres && widest/Inches.perMetre() < longestArm {
			unit = s.inchesOrCentimetres(e)
		}
		settleOne(s, "length unit", &f.length, unit, fmt.Sprintf("as that puts the hands %.2f m %s", reach/unit.perMetre(), between))
		return
	}
	if peers := s.options.peers; peers.length != "" {
		settleOne(s, "length unit", &f.length, peers.length, asPeers)
		return
	}

	// A lone device shows less: its brisker moves are at a human speed, and one of its axes at a human height.
	brisk := quantile(e.steps, 0.95) * set.perSecond
	units, heights := fitting(all, brisk, 0.03, 30), e.heights()
	if brisk == 0 {
		units = all
	}
	why := "as no other gives speeds that a person has"
	if byHeight := slices.Compact(slices.Concat(fitting(units, heights[0], 0.4, 2.5), fitting(units, heights[1], 0.4, 2.5))); len(units) > 1 && len(byHeight) > 0 {
		units, why = byHeight, "as no other gives a height and speeds that a person has"
	}
	if len(units) != 1 {
		s.ask("the unit of length: give --length-unit m|cm|mm")
		return
	}
	settleOne(s, "length unit", &f.length, units[0], why)
	if metres := reach / f.length.perMetre(); metres > longestArm {
		s.warn(place{file: s.name}, fmt.Sprintf("the hands are mostly %.2g m %s: check --length-unit; feet must be converted first", metres, between))
	}
}

// inchesOrCentimetres decides for hands whose reach would be an arm's in inches, and is short in centimetres.
func (s *settler) inchesOrCentimetres(e *evidence) LengthUnit {
	isEyeLevel := func(unit LengthUnit) bool {
		const seated, tallest = 1.0, 2.1 // metres
		y, z := e.headHeights(unit)
		return seated < y && y < tallest || seated < z && z < tallest
	}
	switch peers := s.options.peers.length; {
	case peers == Inches || peers == Centimetres:
		return peers
	case isEyeLevel(Centimetres):
		return Centimetres
	case isEyeLevel(Inches):
		s.warn(place{file: s.name}, "it is read in inches, as in centimetres the person would be under 0.85 m tall: check --length-unit")
		return Inches
	}
	s.warn(place{file: s.name}, "it is read in centimetres, but the hands' reach would also fit inches: check --length-unit")
	return Centimetres
}

func (s *settler) inferAxes(e *evidence, set *tableSet, usual Axes) {
	const (
		mostly     = 0.6
		leastLevel = 0.4 // of upright: below it, the head's rotation is not understood
		mirroredBy = -0.1
	)
	f := s.format
	if usual != "" && !set.profile.loose {
		settleOne(s, "axes", &f.axes, usual, s.asUsual())
	}
	all := e.bearings(f.conventions, true)
	byHead := all[0].upright >= leastLevel
	if !byHead {
		if all[0].upright != 0 && usual == "" && math.Abs(all[0].upright) > 0.02 {
			s.warn(place{file: s.name}, "the head is seldom upright: check --axes, --quaternion and --angle-unit")
		}
		all = e.bearings(f.conventions, false)
	}
	if !s.chooseAxes(all, usual, unitySign(e, set)) {
		s.ask("which way is forward, as no hand is clearly in front of a head: give --axes openxr|unity|unreal|ros")
		return
	}

	all = slices.DeleteFunc(all, func(b bearing) bool { return b.axes != f.axes })
	best := all[0]
	switch {
	case !e.forms[bareQuaternion] || f.quaternion != "":
	case byHead && lead(all, func(b *bearing) bool { return b.quaternion != best.quaternion }) >= clearLead:
		settleOne(s, "quaternion", &f.quaternion, best.quaternion, "as that keeps the head upright")
	case s.options.peers.quaternion != "":
		settleOne(s, "quaternion", &f.quaternion, s.options.peers.quaternion, asPeers)
	case f.axes == Unity:
		settleOne(s, "quaternion", &f.quaternion, WLast, "as Unity prints them")
	default:
		s.ask("the order of a quaternion's numbers: give --quaternion xyzw|wxyz")
	}
	if f.euler == "" && best.euler != "" {
		f.euler = best.euler
		s.guess(fmt.Sprintf("euler: %s, as no other order keeps the head more level (--mapping)", f.euler))
	}
	if best.side < mirroredBy && min(best.hands[Left], best.hands[Right]) > 0 && byHead {
		s.warn(place{file: s.name}, "the left hand is mostly on the right: check --axes, and which columns are whose")
	} else if s.options.Axes != "" && best.back > frontToBack*best.front && best.back > mostly {
		s.warn(place{file: s.name}, "the hands are mostly behind the head: check --axes")
	}
}

// unitySign returns why a table looks like Unity's whatever its poses are, or "".
func unitySign(e *evidence, set *tableSet) string {
	switch {
	case e.leastAngle == 0 && e.mostAngle > 180 && e.mostAngle <= 360:
		return "as its angles run from 0 to 360"
	case set.plans[0].layout.SaysUnity:
		return inNames
	}
	return ""
}

// chooseAxes reports whether anything tells. A log that is sure of its axes keeps them against its peers.
func (s *settler) chooseAxes(all []bearing, usual Axes, likeUnity string) bool {
	const strongLead = 0.6 // to overrule a format
	v, peers := judge(all), s.options.peers
	switch {
	case s.format.axes != "":
		return true
	case usual != "" && (v.axes == usual || v.axes == "" || v.doubt != "" || axesLead(all) < strongLead || slices.Contains(all[0].hands[:], 0)):
		v = verdict{axes: usual, why: s.asUsual()}
	case v.sure:
	case peers.axes != "" && v.axes != "" && v.axes != peers.axes:
		v = verdict{axes: peers.axes, why: asPeers, doubt: fmt.Sprintf("it is read as %s, %s, but alone it looks like %s: check --axes", peers.axes, asPeers, v.axes)}
	case peers.axes != "":
		v = verdict{axes: peers.axes, why: asPeers}
	case likeUnity != "" && (v.axes == "" || v.axes == Unity || v.doubt != ""):
		v = verdict{axes: Unity, sure: true, why: likeUnity}
	case likeUnity != "":
		v.doubt = "it is read as " + string(v.axes) + ", but may be Unity's, " + likeUnity + ": check --axes"
	}
	settleOne(s, "axes", &s.format.axes, v.axes, v.why)
	if s.format.sureOfAxes = v.sure; v.doubt != "" {
		s.warn(place{file: s.name}, v.doubt)
	}
	return v.axes != ""
}
