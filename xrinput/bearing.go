package xrinput

import (
	"cmp"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
)

const (
	clearLead   = 0.15 // of one bearing's score over another's
	frontToBack = 3    // hands are clearly in front if they are there this much more often than behind
)

// bearing is how like a person the postures are, under some conventions.
type bearing struct {
	conventions
	upright     float64 // the head's up·up, less its roll
	below, side float64 // the mean cosines of a hand's direction from the head, with down and with its own side
	stands      float64 // a bonus if only Y puts the head at a person's height, and Y is up
	front, back float64 // the parts of the hands that are clearly there
	thrust      float64 // the mean cosine of a swing's direction with forward; faster moves count more
	hands       [2]int  // postures that could be judged
	ahead       [2]int  // those in front, less those behind
}

func (b *bearing) score() float64 { return b.upright + b.stands + b.below + b.side + b.front - b.back }

func byScore(a, b bearing) int { return cmp.Compare(b.score(), a.score()) }

// measure judges the postures. The head's rotation gives the person's right, or else the line between the hands does.
func (e *evidence) measure(c conventions, byHead bool) bearing {
	const clearly = 0.4 // a hand that hangs is a little behind the eyes
	b, up, heads, effort := bearing{conventions: c}, geom.Vec3{Y: 1}, 0, 0.0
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
				b.ahead[hand]++
			} else if ahead < -clearly {
				b.back++
				b.ahead[hand]--
			}
			if speed := p.moves[hand].Len() * e.perSecond / c.length.perMetre(); swingEnds*swingSpeed < speed && speed < armSpeed {
				weight := geom.Mul(speed*speed, speed)
				b.thrust, effort = b.thrust+geom.Mul(weight, c.axes.direction(p.moves[hand]).Unit().Dot(up.Cross(right))), effort+weight
			}
		}
	}
	hands := float64(max(1, b.hands[Left]+b.hands[Right]))
	b.upright, b.below, b.side, b.front, b.back = b.upright/float64(max(1, heads)), b.below/hands, b.side/hands, b.front/hands, b.back/hands
	b.thrust /= max(1, effort)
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
	stands := e.standsAlongY(given.length)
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
	slices.SortStableFunc(all, byScore)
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

// verdict is what one log shows of its axes.
type verdict struct {
	axes  Axes // or "" if it cannot tell
	sure  bool // two signs agree
	why   string
	doubt string // a warning, or ""
}

// judge weighs two signs of where a person faces, which is all that tells a log from its mirror image: hands are mostly
// in front of the head, and a swing goes forward. A wind-up spoils the first, and a backhand the second.
func judge(all []bearing) verdict {
	const forward = 0.4 // of thrust: a lob at 65°
	swung := slices.Clone(all)
	for i := range swung {
		swung[i].front, swung[i].back = swung[i].thrust, 0
	}
	slices.SortStableFunc(swung, byScore)
	best, other := &all[0], &swung[0]
	placed, swings := isClear(all), isClear(swung) && other.thrust >= forward
	bothInFront := min(best.ahead[Left], best.ahead[Right]) > 0
	byPlace := verdict{axes: best.axes, why: "as that puts the hands in front of the head, and each on its own side"}
	switch {
	case placed && (!swings || other.axes == best.axes):
		byPlace.sure = swings || bothInFront
	case placed && bothInFront:
		byPlace.doubt = "the fastest swing goes backwards: check --axes"
	case swings:
		return verdict{axes: other.axes, why: "as that sends the fastest swing forward", doubt: "only the way of a swing shows which way is forward: check --axes"}
	default:
		return verdict{}
	}
	return byPlace
}

// isClear reports whether the best of some readings stands out by its axes, and is like a person.
func isClear(all []bearing) bool {
	best := &all[0]
	return axesLead(all) >= clearLead && best.front >= frontToBack*best.back && best.hands != [2]int{} && best.below > -clearLead
}

func axesLead(all []bearing) float64 {
	return lead(all, func(b *bearing) bool { return b.axes != all[0].axes })
}
