package manipulation

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// While a physically held body waits for frames, it runs on past its drive's target and stops. If the target then set
// off again at once, the spring would overshoot the hand's speed to catch up. So a body that can jump is put back
// in motion as it jumps, and the target of one that cannot gathers speed gently.

// driveWait is what a physical hold needs to set off again after waiting for frames.
type driveWait struct {
	// lag is the body's pose in the frame of its drive's target, after the last step in which it did not wait
	// for frames or for a lost hand.
	lag geom.Pose
	// idle is the share of the last step for which the target stood still, or by which it was slowed.
	idle float64
}

// paceDrive is [System.Pace] for a physical hold, up to a time within the step ahead.
func (m *System) paceDrive(rec *record, into float64) {
	h, r := rec.hold, &rec.hold.route
	waited, idle := r.End()-into, h.wait.idle
	h.wait.idle = 0
	if !r.needsPacing(into) || !m.World.HasBody(h.body) {
		return
	}
	var skipped float64
	h.driveTarget, skipped = m.catchUp(h.body, r, h.driveTarget, into)
	if skipped > 0 {
		m.restoreLag(h)
		m.restoreMotion(rec, waited)
	} else if r.isBehind {
		m.easeIn(rec, idle, into)
	}
}

// easeIn slows a drive's target for some seconds, by less than in the step before. A critically damped spring of
// angular frequency ω does not overshoot a target whose speed settles with the time constant 2/ω.
func (m *System) easeIn(rec *record, idle, seconds float64) {
	h, r := rec.hold, &rec.hold.route
	spring := m.driveSettings(rec, m.PieceMass(rec.id)).Spring
	settling := spring.DampingRatio / geom.Mul(math.Pi, spring.Hertz)
	h.wait.idle = idle * settling / (settling + seconds)
	r.sent = r.at(seconds - geom.Mul(seconds, h.wait.idle))
	r.delay(geom.Mul(seconds, h.wait.idle))
}

// restoreMotion gives a body that has jumped as much of the hands' motion as their strength could have in some seconds.
func (m *System) restoreMotion(rec *record, seconds float64) {
	h := rec.hold
	state, _ := m.World.Body(h.body) // It has just jumped.
	hands := h.motionAfterJump(m.StepTime())
	centre := h.centreAt(state.Pose)
	own := state.VelocityAt(centre)
	change := hands.Velocity.Sub(own)
	most := geom.Mul(m.driveSettings(rec, m.PieceMass(rec.id)).MaxForce/m.PieceMass(h.body), seconds)
	share := min(1, most/max(change.Len(), timeEpsilon))
	m.setPieceMotion(h.body, centre, grip.Motion{Velocity: own.AddScaled(change, share), Spin: state.Spin.Lerp(hands.Spin, share)})
}

// restoreLag makes a physically held body jump to where it lay against its drive's target before it had to wait,
// unless something is in the way.
func (m *System) restoreLag(h *hold) {
	state, _ := m.World.Body(h.body) // It has just jumped.
	wanted := h.driveTarget.Mul(h.wait.lag)
	way := &m.obstacles.way
	way.Clear()
	way.Add(0, state.Pose)
	way.Add(1, wanted)
	if m.timeToObstacle(way, 1) == 1 {
		m.jumpWithCargo(h.body, wanted.Mul(state.Pose.Inverse()))
	}
}

// motionAfterJump returns the motion that the route gives the body's centre of mass in the next step, of
// some seconds. If the route ends sooner, that is the motion of its last step.
func (h *hold) motionAfterJump(dt float64) grip.Motion {
	r := &h.route
	end := min(dt, r.End())
	start := max(end-dt, r.points[0].Into)
	from, to := r.at(start), r.at(end)
	return grip.Motion{
		Velocity: h.centreAt(to).Sub(h.centreAt(from)).Scale(1 / (end - start)),
		Spin:     from.Rotation.TurnTo(to.Rotation).Scale(1 / (end - start)),
	}
}

// noteWait comes after a step, and notes for how much of it a physical hold has had no route to follow.
func (m *System) noteWait(h *hold) {
	if h.drive == (physics.JointID{}) {
		return
	}
	if dt := m.StepTime(); h.route.End() < dt-leastInterval {
		h.wait.idle = 1 - h.route.End()/dt
	} else if state, err := m.World.Body(h.body); err == nil && !h.jumped {
		h.wait.lag = h.driveTarget.Local(state.Pose)
	}
}

// absorbJump comes when tracking has made a hand jump. A body that is tied to the world cannot jump with it, and its
// drive would fling it after the hand. So the hand holds it from the new place, and the offset then eases out.
func (m *System) absorbJump(rec *record, now float64) {
	const (
		easing = 0.2 // m/s, on average
		lever  = 0.1 // m: a turn counts as the motion of a point this far from the hand
	)
	h := rec.hold
	if _, anchored := m.World.JoinedMass(h.body); !anchored {
		return
	}
	for i := range h.grips {
		g := &h.grips[i]
		from := grip.Attach(g.Pose, h.target, h.scale)
		offset := geom.Mul(travel(from.Anchor, g.to.Anchor, lever/h.scale), h.scale)
		if wallSlop < offset && offset <= rec.grab.BreakDistance { // Past that distance the grip breaks.
			g.from = from
			g.blendStart = now
			g.blendTime = offset / easing
		}
	}
}
