package hands

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/xrinput"
)

var bothHands = [...]xrinput.Hand{xrinput.Left, xrinput.Right}

type player struct {
	id       claim.PlayerID
	settings Settings
	queue    frameQueue

	// frame is the last one played. Its untracked devices are as they were last seen.
	frame     xrinput.Frame
	playedAt  float64 // when that frame was played
	posedAt   float64 // the last time for which poses were known, by a frame or between two
	movedTo   float64 // the time of those poses by the frames' own clock, which is earlier if they came late
	unfocused bool
	focusTick float64 // counts the updates of the focus

	eye    manipulation.Eye
	hands  [2]hand
	avatar avatar
}

type hand struct {
	pose, aim           geom.Pose // in the world
	sweptFrom           geom.Vec3 // where it was when the step began, or after a jump
	closed, triggerDown bool      // whether the grip and the trigger are down
	latched             bool      // it toggles, and so keeps what it holds when the grip next opens
	catchesUntil        float64   // the end of the CatchTime after it last closed on nothing, or 0
	focus               Focus
	lastRequest         uint32

	history    grip.History
	seenAt     float64 // the time of the newest sample in the history
	lostAt     float64 // when it was last lost
	regainedAt float64 // when tracking last found it again or made it jump, or 0
}

func newPlayer(id claim.PlayerID, settings Settings) *player {
	p := &player{id: id, settings: settings, queue: newFrameQueue(), focusTick: -1}
	home := geom.At(geom.Vec3{})
	p.frame.Origin = home
	p.frame.Head.Pose = home
	for _, side := range bothHands {
		p.frame.Hands[side].Pose = home
		p.hands[side].pose = home
		p.hands[side].aim = home
	}
	return p
}

func (p *player) holder(side xrinput.Hand) claim.Holder {
	return claim.Holder{Player: p.id, Hand: side}
}

// grabAttempt returns a hand as it is now, in the form that the manipulation system takes.
func (p *player) grabAttempt(side xrinput.Hand) manipulation.GrabAttempt {
	h := &p.hands[side]
	return manipulation.GrabAttempt{HandState: manipulation.HandState{
		Holder: p.holder(side), Pose: h.pose, Eye: p.eye, FrameTime: p.movedTo, Lost: !p.frame.Hands[side].Tracked, RegainedAt: h.regainedAt,
	}}
}

// isPlausible reports whether a hand is tracked, and within MaxArm of the head.
func (p *player) isPlausible(side xrinput.Hand) bool {
	h := &p.hands[side]
	return p.frame.Hands[side].Tracked && (!p.eye.Known || max(h.pose.Position.Dist(p.eye.Position), h.aim.Position.Dist(p.eye.Position)) <= MaxArm+epsilon)
}

// moves says how the devices got from the last frame to a new one.
type moves struct {
	head  manipulation.Move
	hands [2]manipulation.Move
}

// acceptFrame makes a frame the player's latest, adds its samples to the hands' histories, and
// returns how each device moved. Untracked devices keep their last poses and buttons.
func (p *player) acceptFrame(f *xrinput.Frame, time float64, afterGap bool) moves {
	all := manipulation.Sweep
	switch {
	case xrinput.IsTeleport(p.frame.Origin, f.Origin):
		all = manipulation.Teleport
	case afterGap || f.Event == xrinput.Recenter:
		all = manipulation.Jump
	}

	m := moves{head: max(all, moveOf(&p.frame.Head, &f.Head))}
	if !f.Head.Tracked {
		f.Head = lastSeen(&p.frame.Head)
	}
	for _, side := range bothHands {
		h := &p.hands[side]
		last := &p.frame.Hands[side]
		next := &f.Hands[side]
		m.hands[side] = max(all, moveOf(&last.Device, &next.Device))
		snaps := last.SnapsTo(&next.Device)
		if last.Tracked && !snaps && h.seenAt < p.frame.Time {
			// The last frame was a snap, and the motion after it is now known.
			h.record(sampleOf(&p.frame, &last.Device, true), true, false)
		}
		if all == manipulation.Teleport {
			h.history.Carry(p.frame.Origin, f.Origin)
		}
		if f.Event == xrinput.Recenter {
			h.history.Reset()
		}
		if snaps {
			h.bridgeSnap(f.Time)
			continue
		}
		if last.Valid && moveOf(&last.Device, &next.Device) == manipulation.Jump {
			h.regainedAt = time
		}
		if next.Tracked {
			travelled := f.Origin != p.frame.Origin && all != manipulation.Teleport
			h.record(sampleOf(f, &next.Device, travelled), next.Jumped, !last.Tracked)
			continue
		}
		if last.Tracked {
			h.lostAt = time
		}
		*next = *last
		next.Device = lastSeen(&last.Device)
	}
	p.frame, p.playedAt = *f, time
	return m
}

func moveOf(last, next *xrinput.Device) manipulation.Move {
	if next.Tracked && (next.Jumped || !last.Tracked || last.SnapsTo(next)) {
		return manipulation.Jump
	}
	return manipulation.Sweep
}

func lastSeen(d *xrinput.Device) xrinput.Device { return xrinput.Device{Pose: d.Pose, Valid: d.Valid} }

// sampleOf returns a device's sample in world axes. The velocities that a device reports leave out
// the travel of the play space, so they are dropped while that moves.
func sampleOf(f *xrinput.Frame, d *xrinput.Device, travelled bool) grip.Sample {
	return grip.Sample{
		Time: f.Time, Pose: f.Origin.Mul(d.Pose),
		Velocity: f.Origin.Rotation.Rotate(d.Velocity), HasVelocity: d.HasVelocity && !travelled,
		Spin: f.Origin.Rotation.Rotate(d.Spin), HasSpin: d.HasSpin && !travelled,
	}
}

// record adds a sample to a hand's history. After a jump or a real loss of tracking, the history
// starts afresh.
func (h *hand) record(sample grip.Sample, jumped, wasLost bool) {
	if jumped || wasLost && !h.continuesMotion(sample) {
		h.history.Reset()
	}
	h.history.Add(sample)
	h.seenAt = sample.Time
}

// bridgeSnap comes in place of record for the frame in which a pose snaps between inferred and
// measured. The history stays as it was, so a hand that opens in this very frame throws with the
// motion that it had just before. The snap itself is never in the history.
func (h *hand) bridgeSnap(time float64) {
	const longest = 0.1 // s for which that motion still counts
	if time-h.seenAt > longest+timeEpsilon {
		h.history.Reset()
	}
}

// continuesMotion reports whether a hand that was lost has come back at once, and where its motion
// was taking it. Tracking often drops a frame of a fast swing, which is still a throw.
func (h *hand) continuesMotion(sample grip.Sample) bool {
	const (
		longest = 0.05  // s between the two tracked frames
		bend    = 0.3   // the fraction of the predicted motion by which an arm may curve or speed up
		slack   = 0.003 // m, for noise
	)
	gap := sample.Time - h.seenAt
	if gap > longest+timeEpsilon || h.history.Len() < 2 {
		return false
	}
	motion := h.history.Estimate()
	shift := motion.Velocity.Scale(gap)
	turn := motion.Spin.Scale(gap)
	const lever = 0.1 // m: a turn counts as the motion of a point this far from the hand
	missed := sample.Pose.Position.Dist(h.pose.Position.Add(shift)) +
		geom.Mul(lever, sample.Pose.Rotation.Angle(h.pose.Rotation.Turned(turn)))
	return missed <= slack+geom.Mul(bend, shift.Len()+geom.Mul(lever, turn.Len()))
}
