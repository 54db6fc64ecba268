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
	// FrameTime is the time of that pose by the frames' own clock. It is earlier than the world's if they come late.
	FrameTime float64
	// Lost is true if the hand is not tracked. Pose is then where it was last seen.
	Lost bool
	// RegainedAt is when tracking last found the hand again or made it jump, or 0 if it never has.
	RegainedAt float64
}

// GrabAttempt is a hand that tries to grab a body, and how it reaches that body.
//
// It is not promised, and may change in any release.
type GrabAttempt struct {
	HandState
	// Far is true if only the hand's ray reaches the body. Point is then where the ray hits.
	Far   bool
	Point geom.Vec3
}

// noPoint is the index of a grip that is on no grip point.
const noPoint = -1

// handGrip is one hand's part in a hold.
type handGrip struct {
	HandState
	posedAt  float64   // the time of its pose
	reached  float64   // the time on the hold's route that it has reached
	farPoint geom.Vec3 // the point that it holds from afar, in the hand's frame, or zero

	// The attachment blends from one value to the other, in blendTime seconds from blendStart.
	from, to              grip.Attachment
	blendStart, blendTime float64

	point         int       // the index of its grip point, or noPoint
	shaftFraction float64   // how far along that point's shaft it is, from 0 to 1
	goal          geom.Pose // the anchor that it is to blend to, if hasGoal
	hasGoal       bool

	// On a handle, local is the hand's last pose in the mount's frame. On any other body it is the
	// body's pose in the hand's frame.
	local geom.Pose
	// superseded is true if another hand has moved the handle since this one was lost. Its next pose is
	// then no motion.
	superseded bool
}

func (g *handGrip) attachment(now float64) grip.Attachment {
	return g.from.Toward(g.to, (now-g.blendStart)/g.blendTime)
}

func (g *handGrip) isBlending(now float64) bool {
	return g.from != g.to && now < g.blendStart+g.blendTime
}

// heldPoint returns the point that the hand holds, in the body's frame at scale 1.
func (g *handGrip) heldPoint(scale float64) geom.Vec3 {
	return g.to.Anchor.Apply(g.farPoint.Scale(1 / scale))
}

// chooseGripPoint returns the index of the grip point that suits a hand best, or noPoint, and the
// hand's pose in the body's frame. A point that another hand has comes last, but can be chosen, so
// that a body can always be passed from hand to hand.
func chooseGripPoint(rec *record, r *GrabAttempt, body geom.Pose, scale float64) (best int, anchor geom.Pose) {
	hand, reach := r.Pose, grip.PointReach+timeEpsilon
	if r.Far {
		hand.Position = r.Point
		if rec.grab.FarRule == PullIn {
			reach = math.Inf(1)
		}
	}
	anchor = grip.Attach(hand, body, scale).Anchor
	best, bestCost := noPoint, math.Inf(1)
	for i := range rec.grab.Points {
		p := &rec.grab.Points[i]
		distance, cost := p.Cost(anchor, scale)
		if rec.hold != nil && p.Shaft == (geom.Vec3{}) && rec.hold.usesPoint(i) {
			cost += physics.MaxSize
		}
		if rec.grab.PointRule != IgnorePoints && p.Side.Fits(r.Hand) && distance <= reach && cost < bestCost {
			best, bestCost = i, cost
		}
	}
	return best, anchor
}

// newGrip returns a hand's grip on a body, with the goal that it will blend to if it has a grip
// point or pulls the body in.
func newGrip(rec *record, r *GrabAttempt, body geom.Pose, scale, now float64) handGrip {
	g := handGrip{HandState: r.HandState, posedAt: now, blendStart: now, blendTime: rec.grab.Blend}
	var anchor geom.Pose
	g.point, anchor = chooseGripPoint(rec, r, body, scale)
	pulls := r.Far && rec.grab.FarRule == PullIn
	switch {
	case pulls:
		g.goal = anchor
		g.hasGoal = true
		g.blendTime = rec.grab.Pull
	case r.Far:
		g.farPoint = r.Pose.Unapply(r.Point)
	}
	if g.point == noPoint {
		return g
	}
	p := &rec.grab.Points[g.point]
	var place geom.Pose
	place, g.shaftFraction = p.Nearest(anchor.Position)
	switch {
	case !p.KeepOffset && rec.handle == nil && (pulls || !r.Far):
		g.goal, g.hasGoal = place, true
	case pulls:
		g.goal.Position = place.Position
	}
	return g
}

// Grips appends the grips on a body to dst, the primary one first.
func (m *System) Grips(dst []Grip, body physics.BodyID) []Grip {
	rec := m.record(body)
	state, err := m.World.Body(body)
	if rec == nil || rec.hold == nil || err != nil {
		return dst
	}
	for i := range rec.hold.grips {
		g := &rec.hold.grips[i]
		local := geom.Pose{Position: g.heldPoint(state.Scale).Scale(state.Scale), Rotation: g.to.Anchor.Rotation}
		dst = append(dst, Grip{Holder: g.Holder, Pose: state.Pose.Mul(local), Point: g.point})
	}
	return dst
}
