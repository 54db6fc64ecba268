package xrinput

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/columns"
)

const inNames = "as the columns' names say"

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
	reach, between := e.reach()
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
		settleOne(s, "length unit", &f.length, byReach[0], fmt.Sprintf("as that puts the hands %.2f m %s", reach/byReach[0].perMetre(), between))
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
}

// bearing is how like a person the postures are, under some conventions.
type bearing struct {
	conventions
	upright     float64 // the head's up·up, less its roll
	below, side float64 // the mean cosines of a hand's direction from the head, with down and with its own side
	stands      float64 // a bonus if only Y puts the head at a person's height, and Y is up
	front, back float64 // the parts of the hands that are clearly there
	hands       [2]int  // postures that could be judged
}

func (b *bearing) score() float64 { return b.upright + b.stands + b.below + b.side + b.front - b.back }

// measure judges the postures. The head's rotation gives the person's right, or else the line between the hands does.
func (e *evidence) measure(c conventions, byHead bool) bearing {
	const clearly = 0.4 // a hand that hangs is a little behind the eyes
	b, up, heads := bearing{conventions: c}, geom.Vec3{Y: 1}, 0
	for i := range e.postures {
		p := &e.postures[i]
		var right geom.Vec3
		switch {
		case !p.has[headDevice]:
			continue
		case byHead && p.turns[headDevice] != noTurn:
			q := c.rotation(p.poses[headDevice].Rotation, p.turns[headDevice]).Unit()
			right = q.Rotate(geom.Vec3{X: 1})
			b.upright += q.Rotate(up).Y - math.Abs(right.Y)
			heads++
		case p.has[Left] && p.has[Right]:
			right = c.axes.direction(p.poses[Right].Position.Sub(p.poses[Left].Position))
		default:
			continue
		}
		right = geom.V(right.X, 0, right.Z).Unit()
		for hand, sign := range [...]float64{-1, 1} {
			if !p.has[hand] {
				continue
			}
			way := c.axes.direction(p.poses[hand].Position.Sub(p.poses[headDevice].Position)).Unit()
			b.hands[hand]++
			b.below, b.side = b.below-way.Y, b.side+geom.Mul(sign, way.Dot(right))
			if ahead := way.Dot(up.Cross(right)); ahead > clearly {
				b.front++
			} else if ahead < -clearly {
				b.back++
			}
		}
	}
	hands := float64(max(1, b.hands[Left]+b.hands[Right]))
	b.upright, b.below, b.side, b.front, b.back = b.upright/float64(max(1, heads)), b.below/hands, b.side/hands, b.front/hands, b.back/hands
	return b
}

// bearings judges every reading that the options leave open, the best first.
func (e *evidence) bearings(given conventions, byHead bool) (all []bearing) {
	open := func(given string, matters bool, choices ...string) []string {
		if given != "" || !matters {
			return []string{given}
		}
		return choices
	}
	stands := !byHead && e.standsAlongY(given.length)
	for _, axes := range open(string(given.axes), true, string(OpenXR), string(Unity), string(Unreal), string(ROS)) {
		for _, order := range open(string(given.quaternion), e.forms[bareQuaternion], string(WLast), string(WFirst)) {
			// Web engines differ in their Euler order. A rarer one must fit clearly better.
			for rarer, euler := range open(given.euler, e.forms[anglesByAxis] && Axes(axes) == OpenXR, "yxz", "xyz", "zyx") {
				c := given
				c.axes, c.quaternion, c.euler = Axes(axes), QuaternionOrder(order), euler
				b := e.measure(c, byHead)
				b.upright -= geom.Mul(0.02, float64(min(rarer, 1)))
				if stands && (c.axes == OpenXR || c.axes == Unity) {
					b.stands = 0.5
				}
				all = append(all, b)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b bearing) int { return cmp.Compare(b.score(), a.score()) })
	return all
}

// lead returns by how much the best reading beats those that differ from it in some way.
func lead(all []bearing, differs func(b *bearing) bool) float64 {
	for i := range all {
		if differs(&all[i]) {
			return all[0].score() - all[i].score()
		}
	}
	return math.Inf(1)
}

func (s *settler) inferAxes(e *evidence, set *tableSet, usual Axes) {
	const (
		clearLead   = 0.15
		strongLead  = 0.6 // to overrule a format
		leastLevel  = 0.4 // of upright: below it, the head's rotation is not understood
		mirroredBy  = -0.1
		frontToBack = 3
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
	best := all[0]
	margin := lead(all, func(b *bearing) bool { return b.axes != best.axes })
	tells := margin >= clearLead && best.front >= frontToBack*best.back && best.hands != [2]int{} && best.below > -clearLead
	likeUnity := e.leastAngle == 0 && e.mostAngle > 180 && e.mostAngle <= 360
	switch {
	case f.axes != "":
	case usual != "" && (best.axes == usual || !tells || margin < strongLead || slices.Contains(best.hands[:], 0)):
		settleOne(s, "axes", &f.axes, usual, s.asUsual())
	case tells:
		settleOne(s, "axes", &f.axes, best.axes, "as that puts the hands in front of the head, and each on its own side")
	case likeUnity:
		settleOne(s, "axes", &f.axes, Unity, "as its angles run from 0 to 360")
	case set.plans[0].layout.SaysUnity:
		settleOne(s, "axes", &f.axes, Unity, inNames)
	default:
		s.ask("which way is forward, as no hand is clearly in front of a head: give --axes openxr|unity|unreal|ros")
		return
	}

	all = slices.DeleteFunc(all, func(b bearing) bool { return b.axes != f.axes })
	best = all[0]
	switch {
	case !e.forms[bareQuaternion] || f.quaternion != "":
	case byHead && lead(all, func(b *bearing) bool { return b.quaternion != best.quaternion }) >= clearLead:
		settleOne(s, "quaternion", &f.quaternion, best.quaternion, "as that keeps the head upright")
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
	} else if s.options.Axes != "" && best.back > frontToBack*best.front && best.back > strongLead {
		s.warn(place{file: s.name}, "the hands are mostly behind the head: check --axes")
	}
}
