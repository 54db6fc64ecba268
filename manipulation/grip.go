package manipulation

import (
	"math"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// HandState is a tracked hand at one moment, in world axes.
//
// It is not promised, and may change in any release.
type HandState struct {
	claim.Holder
	Pose geom.Pose
	Eye  Eye
	// Lost says that Pose is only where it was last seen.
	Lost bool
	// RegainedAt is when tracking last found it again or made it jump, or 0.
	RegainedAt float64
}

// GrabAttempt is a hand that tries to grab a body, and how it reaches that body.
//
// It is not promised, and may change in any release.
type GrabAttempt struct {
	HandState
	// Far says that only its ray reaches the body, at Point.
	Far   bool
	Point geom.Vec3
}

// noPoint is the index of a grip that is on no grip point.
const noPoint = -1

// handGrip is one hand's part in a hold.
type handGrip struct {
	HandState
	posedAt  float64   // when its pose was given
	farPoint geom.Vec3 // to the point that it holds at range, in its own frame

	// Its attachment goes from one to another over a span of time.
	from, to              grip.Attachment
	blendStart, blendTime float64

	point         int
	shaftFraction float64   // of that point's shaft
	goal          geom.Pose // the anchor that it is to have, if it seeks one
	hasGoal       bool

	// local is, on a handle, where it last was in the mount's frame; otherwise where it has the body.
	local      geom.Pose
	superseded bool // another hand has worked the handle since it was lost
}

func (g *handGrip) attachment(now float64) grip.Attachment {
	return g.from.Toward(g.to, (now-g.blendStart)/g.blendTime)
}

func (g *handGrip) isBlending(now float64) bool {
	return g.from != g.to && now < g.blendStart+g.blendTime
}

// heldPoint returns the point that it holds, in the body's frame at scale 1.
func (g *handGrip) heldPoint(scale float64) geom.Vec3 {
	return g.to.Anchor.Apply(g.farPoint.Scale(1 / scale))
}

// chooseGripPoint returns the grip point that suits a hand best, or noPoint. One that
// another hand has comes last, but can be taken, so that a pass always works.
func chooseGripPoint(t *record, r *GrabAttempt, body geom.Pose, scale float64) (best int, anchor geom.Pose) {
	hand, reach := r.Pose, grip.PointReach+timeEpsilon
	if r.Far {
		hand.Position = r.Point
		if t.grab.FarRule == PullIn {
			reach = math.Inf(1)
		}
	}
	anchor = grip.Attach(hand, body, scale).Anchor
	best, least := noPoint, math.Inf(1)
	for i := range t.grab.Points {
		p := &t.grab.Points[i]
		distance, cost := p.Cost(anchor, scale)
		if t.hold != nil && p.Shaft == (geom.Vec3{}) && t.hold.usesPoint(i) {
			cost += physics.MaxSize
		}
		if t.grab.PointRule != IgnorePoints && p.Side.Fits(r.Holder.Hand) && distance <= reach && cost < least {
			best, least = i, cost
		}
	}
	return best, anchor
}

// newGrip works out where a hand holds a body, and where it is to.
func newGrip(t *record, r *GrabAttempt, body geom.Pose, scale, now float64) handGrip {
	g := handGrip{HandState: r.HandState, posedAt: now, blendStart: now, blendTime: t.grab.Blend}
	var anchor geom.Pose
	g.point, anchor = chooseGripPoint(t, r, body, scale)
	pulls := r.Far && t.grab.FarRule == PullIn
	switch {
	case pulls:
		g.goal, g.hasGoal, g.blendTime = anchor, true, t.grab.Pull
	case r.Far:
		g.farPoint = r.Pose.Unapply(r.Point)
	}
	if g.point == noPoint {
		return g
	}
	p := &t.grab.Points[g.point]
	var place geom.Pose
	place, g.shaftFraction = p.Nearest(anchor.Position)
	switch {
	case !p.KeepOffset && t.handle == nil && (pulls || !r.Far):
		g.goal, g.hasGoal = place, true
	case pulls:
		g.goal.Position = place.Position
	}
	return g
}

// Grips appends the grips on a body to dst, the primary one first.
func (m *System) Grips(dst []Grip, body physics.BodyID) []Grip {
	t := m.record(body)
	state, err := m.World.Body(body)
	if t == nil || t.hold == nil || err != nil {
		return dst
	}
	for i := range t.hold.grips {
		g := &t.hold.grips[i]
		local := geom.Pose{Position: g.heldPoint(state.Scale).Scale(state.Scale), Rotation: g.to.Anchor.Rotation}
		dst = append(dst, Grip{Holder: g.Holder, Pose: state.Pose.Mul(local), Point: g.point})
	}
	return dst
}
