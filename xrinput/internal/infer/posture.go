package infer

import (
	"math"
	"strings"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// reading is one way to read a log's axes and rotations, and how like a person the postures then are.
type reading struct {
	units.Conventions

	upright float64 // the mean of the head's up·up, less its roll
	side    float64 // how far the hands are each on their own side, from −1 to 1
	front   float64 // the mean cosine of a hand's direction from the head with forward
	score   float64 // the sum of all that speaks for it. Exchanging forward and back does not change it.
	stands  bool    // the head is at a person's height
	hands   int     // how many could be judged
}

// body is a posture under some conventions: the person's own horizontal axes, in OpenXR's.
type body struct {
	right, forward geom.Vec3
	head           geom.Vec3
	upright        float64
}

var up = geom.Vec3{Y: 1}

// bodyOf takes the person's right from the head's rotation, or else from the line between the hands.
func bodyOf(p *posture, c *units.Conventions) (b body, ok bool) {
	switch {
	case !p.has[row.Head]:
		return b, false
	case p.forms[row.Head] != units.NoRotation:
		q := c.Rotation(p.poses[row.Head].Rotation, p.forms[row.Head]).Unit()
		b.right = q.Rotate(geom.Vec3{X: 1})
		b.upright = q.Rotate(up).Y - math.Abs(b.right.Y)
	case p.has[row.Left] && p.has[row.Right]:
		b.right = c.Axes.Vector(p.poses[row.Right].Position.Sub(p.poses[row.Left].Position))
	default:
		return b, false
	}
	b.right = geom.V(b.right.X, 0, b.right.Z).Unit()
	b.forward = up.Cross(b.right)
	b.head = c.Axes.Vector(p.poses[row.Head].Position)
	return b, true
}

// measure scores some conventions on at most 100 of the postures. A person's head is upright and some
// reaches above the floor, and the hands are below it, each on its own side, and in front of it.
func (e *evidence) measure(c units.Conventions, reach float64, head geom.Vec3) reading {
	r := reading{Conventions: c}
	var bodies, hands, below float64
	var seen [row.HandCount]int
	for i := 0; i < len(e.postures); i += 1 + len(e.postures)/100 {
		p := &e.postures[i]
		b, ok := bodyOf(p, &r.Conventions)
		if !ok {
			continue
		}
		var offsets [row.HandCount]geom.Vec3 // stays 0 for a hand that is not there, so a lone one is measured from the head
		for hand := range offsets {
			if p.has[hand] {
				offsets[hand] = c.Axes.Vector(p.poses[hand].Position).Sub(b.head)
				direction := offsets[hand].Unit()
				below -= direction.Y
				r.front += direction.Dot(b.forward)
				hands++
				seen[hand] = 1
			}
		}
		if across := offsets[row.Right].Sub(offsets[row.Left]); reach > 0 {
			r.side += across.Dot(b.right) / max(across.Len(), reach/2) // hands that are together show little
		}
		r.upright += b.upright
		bodies++
	}
	r.upright /= max(1, bodies)
	r.side /= max(1, bodies)
	r.front /= max(1, hands)
	r.hands = seen[row.Left] + seen[row.Right]
	r.score = r.upright + r.side + math.Abs(r.front) + below/max(1, hands)
	if height := c.Axes.Vector(head).Y / reach; 1.3 < height && height < 6 {
		r.stands = true
		r.score += 0.5
	}
	return r
}

// forwardSigns counts the independent signs that a reading's forward is the person's, less those that it is the back.
// That is all that tells a log from its mirror image, and no one sign is safe: a hand may rest behind the head, and a
// backhand goes backwards. It also returns the signs that speak for the side that has more.
func (e *evidence) forwardSigns(c *units.Conventions, reach float64) (sum int, why string) {
	var pro, contra []string
	add := func(isPro, isContra bool, sign string) {
		if isPro {
			pro = append(pro, sign)
		} else if isContra {
			contra = append(contra, sign)
		}
	}
	const clearly = 0.35 // of a cosine: a hand that hangs is a little behind the eyes
	for hand := range row.HandCount {
		var front, back, all int
		for i := range e.postures {
			p := &e.postures[i]
			if b, ok := bodyOf(p, c); ok && p.has[hand] {
				all++
				if ahead := c.Axes.Vector(p.poses[hand].Position).Sub(b.head).Unit().Dot(b.forward); ahead > clearly {
					front++
				} else if ahead < -clearly {
					back++
				}
			}
		}
		add(4*front > all && front > 8*back, 4*back > all && back > 8*front, "the "+row.DeviceNames[hand]+" hand stays in front of the head")
	}
	const slowestSwing, shortLog = 3.5, 8 // reaches a second; seconds
	if b, ok := bodyOf(&e.swing, c); ok && e.swingVelocity.Len() > slowestSwing*reach {
		ahead := c.Axes.Vector(e.swingVelocity).Unit().Dot(b.forward)
		if e.duration < shortLog && math.Abs(ahead) <= clearly {
			pro, contra = pro[:min(1, len(pro))], contra[:min(1, len(contra))] // one wind-up may put both hands back
		}
		add(ahead > clearly, ahead < -clearly, "the fastest swing goes forward")
	}
	const clearCorrelation = 0.3
	neck := e.neckCorrelation(c, reach)
	add(neck > clearCorrelation, neck < -clearCorrelation, "the head turns about a neck behind it")
	if sum = len(pro) - len(contra); sum < 0 {
		pro = contra
	}
	return sum, strings.Join(pro, ", and ")
}

// neckCorrelation returns how well the head's moves agree with those of its forward direction, from −1 to 1.
// A headset is in front of the neck, so it moves to the side that it turns to. It is 0 if the head hardly turns, or moves otherwise.
func (e *evidence) neckCorrelation(c *units.Conventions, reach float64) float64 {
	const (
		leastTurn = 0.5 // radians, in all

		// The radius of the headset's turns, in reaches. A wider one is of someone who walks around something.
		shortestNeck, longestNeck = 0.06, 0.45
	)
	var agreement, moved, turned, turn float64
	var last body
	for i := range e.postures {
		p := &e.postures[i]
		b, ok := bodyOf(p, c)
		if !ok || p.forms[row.Head] == units.NoRotation {
			continue
		}
		move, turning := b.head.Sub(last.head), b.forward.Sub(last.forward)
		if sideways := move.Dot(b.right); last != (body{}) && move.Len() < reach/2 && turning.Len() < 0.7 {
			agreement += geom.Mul(sideways, turning.Dot(b.right))
			moved += geom.Mul(sideways, sideways)
			turned += turning.LenSq()
			turn += turning.Len()
		}
		last = b
	}
	if radius := math.Abs(agreement) / (reach * turned); turn < leastTurn || !(shortestNeck < radius && radius < longestNeck) {
		return 0
	}
	return agreement / math.Sqrt(moved*turned)
}
