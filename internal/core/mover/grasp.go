package mover

import (
	"math"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/core/holdmath"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// Hand is a hand at one moment, in the world.
type Hand struct {
	claim.Holder
	Pose geom.Pose
	Eye  Eye
	// Lost says that Pose is only where it was last seen.
	Lost bool
	// BackAt is when tracking last found it again or made it jump, or 0.
	BackAt float64
}

// Reach is a hand that asks for a body.
type Reach struct {
	Hand
	// Far says that only its ray reaches the body, at Point.
	Far   bool
	Point geom.Vec3
}

// noPoint is the index of a grip that is on no grip point.
const noPoint = -1

// grasp is one hand's part in a hold.
type grasp struct {
	Hand
	seen float64   // when its pose was given
	ray  geom.Vec3 // to the point that it holds at range, in its own frame

	// Its attachment goes from one to another over a span of time.
	from, to     holdmath.Attachment
	since, blend float64

	point int
	part  float64   // of that point's shaft
	goal  geom.Pose // the anchor that it is to have, if it seeks one
	seeks bool

	// local is, on a handle, where it last was in the mount's frame; otherwise where it has the body.
	local   geom.Pose
	covered bool // another hand has worked the handle since it was lost
}

func (g *grasp) attachment(now float64) holdmath.Attachment {
	return g.from.Toward(g.to, (now-g.since)/g.blend)
}

func (g *grasp) isBlending(now float64) bool { return g.from != g.to && now < g.since+g.blend }

// held returns the point that it holds, in the body's frame at scale 1.
func (g *grasp) held(scale float64) geom.Vec3 { return g.to.Anchor.Apply(g.ray.Scale(1 / scale)) }

// choose returns the grip point that suits a hand best, or noPoint. One that
// another hand has comes last, but can be taken, so that a pass always works.
func choose(t *thing, r *Reach, body geom.Pose, scale float64) (best int, anchor geom.Pose) {
	hand, reach := r.Pose, grip.PointReach+instant
	if r.Far {
		hand.Position = r.Point
		if t.grab.FarRule == manipulation.PullIn {
			reach = math.Inf(1)
		}
	}
	anchor = holdmath.Attach(hand, body, scale).Anchor
	best, least := noPoint, math.Inf(1)
	for i := range t.grab.Points {
		p := &t.grab.Points[i]
		distance, cost := holdmath.Cost(p, anchor, scale)
		if t.hold != nil && p.Shaft == (geom.Vec3{}) && t.hold.uses(i) {
			cost += physics.MaxSize
		}
		if t.grab.PointRule != manipulation.IgnorePoints && p.Side.Fits(r.Holder.Hand) && distance <= reach && cost < least {
			best, least = i, cost
		}
	}
	return best, anchor
}

// newGrasp works out where a hand holds a body, and where it is to.
func newGrasp(t *thing, r *Reach, body geom.Pose, scale, now float64) grasp {
	g := grasp{Hand: r.Hand, seen: now, since: now, blend: t.grab.Blend}
	var anchor geom.Pose
	g.point, anchor = choose(t, r, body, scale)
	pulls := r.Far && t.grab.FarRule == manipulation.PullIn
	switch {
	case pulls:
		g.goal, g.seeks, g.blend = anchor, true, t.grab.Pull
	case r.Far:
		g.ray = r.Pose.Unapply(r.Point)
	}
	if g.point == noPoint {
		return g
	}
	p := &t.grab.Points[g.point]
	var place geom.Pose
	place, g.part = holdmath.Nearest(p, anchor.Position)
	switch {
	case !p.KeepOffset && t.handle == nil && (pulls || !r.Far):
		g.goal, g.seeks = place, true
	case pulls:
		g.goal.Position = place.Position
	}
	return g
}

// Grips appends the grips on a body to dst, the primary one first.
func (m *Manipulator) Grips(dst []manipulation.Grip, body physics.BodyID) []manipulation.Grip {
	t := m.thing(body)
	state, err := m.World.Body(body)
	if t == nil || t.hold == nil || err != nil {
		return dst
	}
	for i := range t.hold.grasps {
		g := &t.hold.grasps[i]
		local := geom.Pose{Position: g.held(state.Scale).Scale(state.Scale), Rotation: g.to.Anchor.Rotation}
		dst = append(dst, manipulation.Grip{Holder: g.Holder, Pose: state.Pose.Mul(local), Point: g.point})
	}
	return dst
}
