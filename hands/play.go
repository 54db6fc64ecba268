package hands

import (
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/xrinput"
)

// stallTime is how long, in seconds, poses may be unknown before the next one
// is a jump. Making up for a longer wait within one step would bat things away.
const stallTime = 0.1

// play applies one frame at a moment of the step ahead.
func (s *System) play(p *player, f *xrinput.Frame, moment float64) {
	if f.Event == xrinput.Recenter { // before the move, which is no move of the player's
		s.cancel(p, event.Recentered, moment)
	}
	how := p.track(f, moment, s.clock(0)-p.posedAt > stallTime)
	s.pose(p, f, how, moment)

	switch f.Event {
	case xrinput.FocusLost:
		p.unfocused = true
		s.cancel(p, event.Cancelled, moment)
	case xrinput.FocusGained:
		p.unfocused = false
	}

	// Hands close before they open, so that a pass within one frame drops nothing.
	for _, side := range bothHands {
		if h, c := &p.hands[side], &f.Hands[side]; !h.closed && c.Grip >= p.settings.GripCloses {
			h.closed = true
			if !p.unfocused {
				s.grab(p, side, moment)
			}
		}
	}
	for _, side := range bothHands {
		if h, c := &p.hands[side], &f.Hands[side]; h.closed && c.Grip <= p.settings.GripOpens {
			h.closed = false
			s.release(p, side, event.Released, moment)
		}
	}
}

// coast takes a player from their last frame to the end of the step. Without a
// next frame to head for, they stand still.
func (s *System) coast(p *player, end float64) {
	next := p.queue.peek()
	switch {
	case next != nil && p.frame.Time < end && p.isHeard():
		between := xrinput.Interpolate(&p.frame, next, end)
		s.pose(p, &between, moves{}, end)
	case next == nil && end-p.heardAt >= SilenceTime-instant:
		for _, side := range bothHands {
			p.frame.Hands[side].Device = lastSeen(&p.frame.Hands[side].Device)
			s.release(p, side, event.TrackingLost, p.heardAt+SilenceTime)
		}
	}
}

// isHeard reports whether any of the player's devices has ever been tracked.
func (p *player) isHeard() bool {
	return p.frame.Head.Valid || p.frame.Hands[xrinput.Left].Valid || p.frame.Hands[xrinput.Right].Valid
}

// pose puts a player's head and hands where a frame has them, with all that they hold.
func (s *System) pose(p *player, f *xrinput.Frame, how moves, moment float64) {
	p.posedAt = moment
	p.eye = manipulation.Eye{Position: f.Origin.Apply(f.Head.Pose.Position), Known: f.Head.Valid}
	if p.settings.Solid && p.eye.Known {
		p.figure.placeTrunk(s.config.World, p.eye.Position, how.head)
	}
	for _, side := range bothHands {
		h := &p.hands[side]
		h.pose = f.Origin.Mul(f.Hands[side].Pose)
		if p.settings.Solid && f.Hands[side].Valid {
			p.figure.placeHand(s.config.World, side, h.pose.Position, how.hands[side])
		}
		if body, steers := s.config.Ledger.Steered(p.holder(side)); steers {
			s.config.Manipulator.Follow(body, h.pose, how.hands[side])
		}
	}
}

// expire frees what is held by hands that have been lost for too long by a moment.
func (s *System) expire(moment float64) {
	if s.config.Ledger.Len() == 0 {
		return
	}
	for _, p := range s.players {
		for _, side := range bothHands {
			if deadline := p.hands[side].lostAt + LossTime; !p.frame.Hands[side].Tracked && deadline <= moment+instant {
				s.release(p, side, event.TrackingLost, min(deadline, moment))
			}
		}
	}
}
