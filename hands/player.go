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
	playedAt  float64 // when it was played
	posedAt   float64 // the last time for which poses were known, by a frame or between two
	unfocused bool
	focusTick float64 // the number of the last update of the focus

	eye    manipulation.Eye
	hands  [2]hand
	avatar avatar
}

type hand struct {
	pose, aim           geom.Pose // in the world
	sweptFrom           geom.Vec3 // where it was when the step began, or after a jump
	closed, triggerDown bool      // the grip and the trigger
	latched             bool      // it keeps what it holds when the grip next opens
	focus               Focus
	lastRequest         uint32

	history    grip.History
	seenAt     float64 // the time of its last tracked frame
	lostAt     float64 // when it stopped being tracked, if it is not
	regainedAt float64 // when it was last found again or jumped, or 0
}

func newPlayer(id claim.PlayerID, settings Settings) *player {
	p := &player{id: id, settings: settings, queue: newFrameQueue(), focusTick: -1}
	home := geom.At(geom.Vec3{})
	p.frame.Origin, p.frame.Head.Pose = home, home
	for _, side := range bothHands {
		p.frame.Hands[side].Pose, p.hands[side].pose, p.hands[side].aim = home, home, home
	}
	return p
}

func (p *player) holder(side xrinput.Hand) claim.Holder {
	return claim.Holder{Player: p.id, Hand: side}
}

// grabAttempt returns a hand as it is now, for manipulation.
func (p *player) grabAttempt(side xrinput.Hand) manipulation.GrabAttempt {
	h := &p.hands[side]
	return manipulation.GrabAttempt{HandState: manipulation.HandState{Holder: p.holder(side), Pose: h.pose, Eye: p.eye, Lost: !p.frame.Hands[side].Tracked, RegainedAt: h.regainedAt}}
}

// isPlausible reports whether a hand is tracked, and where a hand of that head could be.
func (p *player) isPlausible(side xrinput.Hand) bool {
	h := &p.hands[side]
	return p.frame.Hands[side].Tracked && (!p.eye.Known || max(h.pose.Position.Dist(p.eye.Position), h.aim.Position.Dist(p.eye.Position)) <= MaxArm+epsilon)
}

// moves says how the devices got from the last frame to a new one.
type moves struct {
	head  manipulation.Move
	hands [2]manipulation.Move
}

// acceptFrame makes a frame the player's last, and adds its samples to the hands' histories.
func (p *player) acceptFrame(f *xrinput.Frame, time float64, stalled bool) moves {
	all := manipulation.Sweep
	switch {
	case xrinput.IsTeleport(p.frame.Origin, f.Origin):
		all = manipulation.Teleport
	case stalled || f.Event == xrinput.Recenter:
		all = manipulation.Jump
	}

	m := moves{head: max(all, moveOf(&p.frame.Head, &f.Head))}
	if !f.Head.Tracked {
		f.Head = lastSeen(&p.frame.Head)
	}
	for _, side := range bothHands {
		h, last, next := &p.hands[side], &p.frame.Hands[side], &f.Hands[side]
		m.hands[side] = max(all, moveOf(&last.Device, &next.Device))
		if all == manipulation.Teleport {
			h.history.Carry(p.frame.Origin, f.Origin)
		}
		if f.Event == xrinput.Recenter {
			h.history.Reset()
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
	if next.Tracked && (next.Jumped || !last.Tracked) {
		return manipulation.Jump
	}
	return manipulation.Sweep
}

func lastSeen(d *xrinput.Device) xrinput.Device { return xrinput.Device{Pose: d.Pose, Valid: d.Valid} }

// sampleOf takes a device into the world. Its own figures know nothing of the
// play space's travel, so they are left out while that moves.
func sampleOf(f *xrinput.Frame, d *xrinput.Device, travelled bool) grip.Sample {
	return grip.Sample{
		Time: f.Time, Pose: f.Origin.Mul(d.Pose),
		Velocity: f.Origin.Rotation.Rotate(d.Velocity), HasVelocity: d.HasVelocity && !travelled,
		Spin: f.Origin.Rotation.Rotate(d.Spin), HasSpin: d.HasSpin && !travelled,
	}
}

func (h *hand) record(sample grip.Sample, jumped, wasLost bool) {
	if jumped || wasLost && !h.continuesMotion(sample) {
		h.history.Reset()
	}
	h.history.Add(sample)
	h.seenAt = sample.Time
}

// continuesMotion reports whether a hand that was lost is back at once, and where its
// motion was taking it. A fast swing often drops a frame, and is still a throw.
func (h *hand) continuesMotion(sample grip.Sample) bool {
	const (
		longest = 0.05  // s between the two tracked frames
		bend    = 0.3   // of the predicted way, which an arm may curve or speed up by
		slack   = 0.003 // m, for noise
	)
	gap := sample.Time - h.seenAt
	if gap > longest+timeEpsilon || h.history.Len() < 2 {
		return false
	}
	motion := h.history.Estimate()
	shift, turn := motion.Velocity.Scale(gap), motion.Spin.Scale(gap)
	const lever = 0.1 // m: turns count as the way of a point this far from the hand
	missed := sample.Pose.Position.Dist(h.pose.Position.Add(shift)) +
		geom.Mul(lever, sample.Pose.Rotation.Angle(h.pose.Rotation.Turned(turn)))
	return missed <= slack+geom.Mul(bend, shift.Len()+geom.Mul(lever, turn.Len()))
}
