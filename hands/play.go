package hands

import (
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// longestGap is how long, in seconds, a player's poses may be unknown before the next one counts as
// a jump. In a longer time a hand can go round something that lies on the straight line.
const longestGap = 0.1

// playFrame applies one frame at a time within the step ahead.
func (s *System) playFrame(p *player, f *xrinput.Frame, time float64) {
	if f.Event == xrinput.Recenter { // Let go first, since the change of pose is not a motion of the player.
		s.releaseBoth(p, event.Recentered, time)
	}
	wasTracked := [...]bool{p.frame.Hands[xrinput.Left].Tracked, p.frame.Hands[xrinput.Right].Tracked}
	how := p.acceptFrame(f, time, min(f.Time, s.clock(0))-p.movedTo > longestGap+timeEpsilon)
	s.applyPoses(p, f, how, time)

	switch f.Event {
	case xrinput.FocusLost:
		p.unfocused = true
		s.releaseBoth(p, event.Cancelled, time)
	case xrinput.FocusGained:
		p.unfocused = false
	}

	for _, side := range bothHands {
		if wasTracked[side] && !f.Hands[side].Tracked {
			s.throwIfLeftAlone(p, side)
		}
	}
	s.handleButtons(p, time)
}

// interpolateTo moves a player from their last frame towards the next, up to a time. If no next
// frame is queued, they stand still.
func (s *System) interpolateTo(p *player, time float64) {
	if next := p.queue.peek(); next != nil && p.posedAt < time-timeEpsilon && p.wasEverTracked() {
		between := xrinput.Interpolate(&p.frame, next, min(time, next.Time))
		for _, side := range bothHands {
			// A hand that is about to be lost stands still. It counts as lost already, or it would turn a body that both hands hold.
			between.Hands[side].Tracked = between.Hands[side].Tracked && next.Hands[side].Tracked
		}
		s.applyPoses(p, &between, moves{}, time)
	}
}

// finishStep takes a player to the end of the step. If they have sent no frame for SilenceTime,
// both hands are lost.
func (s *System) finishStep(p *player, end float64) {
	s.interpolateTo(p, end)
	if p.queue.peek() == nil && end-p.playedAt >= SilenceTime-timeEpsilon {
		for _, side := range bothHands {
			p.frame.Hands[side].Device = lastSeen(&p.frame.Hands[side].Device)
			s.release(p, side, event.TrackingLost, p.playedAt+SilenceTime)
		}
	}
}

// pushButtons lets a player's hands press the push buttons that they have met in this step.
func (s *System) pushButtons(p *player) {
	for _, side := range bothHands {
		h := &p.hands[side]
		if s.config.Manipulation.HasButtons() && p.isPlausible(side) && !p.unfocused && !p.settings.Pointer && s.blockedReason(p) == "" {
			for _, button := range s.config.Manipulation.Press(p.holder(side), h.sweptFrom, h.pose.Position) {
				p.avatar.ignore(s.config.World, button) // A solid hand would otherwise press it twice over.
			}
		}
		h.sweptFrom = h.pose.Position
	}
}

// wasEverTracked reports whether any of the player's devices has ever been tracked.
func (p *player) wasEverTracked() bool {
	return p.frame.Head.Valid || p.frame.Hands[xrinput.Left].Valid || p.frame.Hands[xrinput.Right].Valid
}

// applyPoses puts a player's head and hands where a frame has them, and moves what they hold along.
func (s *System) applyPoses(p *player, f *xrinput.Frame, how moves, time float64) {
	elapsed := max(f.Time-p.movedTo, 0)
	p.posedAt, p.movedTo = time, f.Time
	p.eye = manipulation.Eye{Position: f.Origin.Apply(f.Head.Pose.Position), Known: f.Head.Valid}
	if p.settings.Solid && p.eye.Known {
		p.avatar.placeTorso(s.config.World, p.eye.Position, how.head, elapsed)
	}
	m := s.config.Manipulation
	var held [2]physics.BodyID
	for _, side := range bothHands {
		h := &p.hands[side]
		h.pose = f.Origin.Mul(f.Hands[side].Pose)
		h.aim = f.Origin.Mul(f.Hands[side].AimPose())
		if how.hands[side] != manipulation.Sweep {
			h.sweptFrom = h.pose.Position
		}
		if p.settings.Solid && f.Hands[side].Valid && !p.settings.Pointer {
			p.avatar.placeHand(s.config.World, side, h.pose.Position, how.hands[side], elapsed)
		}
		var holds bool
		held[side], holds = s.config.Ledger.Held(p.holder(side))
		if holds {
			r := p.grabAttempt(side)
			r.Lost = !f.Hands[side].Tracked
			m.MoveHand(held[side], &r.HandState, how.hands[side], s.into)
		}
	}
	if m.IsHandle(held[0]) { // A handle follows last, since its parent may be in the other hand.
		held[0], held[1] = held[1], held[0]
	}
	m.Follow(held[0], s.into)
	if held[1] != held[0] {
		m.Follow(held[1], s.into)
	}
}

// releaseLostHands ends the grips of the hands that have been lost for LossTime by a given time.
func (s *System) releaseLostHands(time float64) {
	if s.config.Ledger.GripCount() == 0 {
		return
	}
	for _, p := range s.players {
		for _, side := range bothHands {
			if deadline := p.hands[side].lostAt + LossTime; !p.frame.Hands[side].Tracked && deadline <= time+timeEpsilon {
				s.release(p, side, event.TrackingLost, min(deadline, time))
			}
		}
	}
}
