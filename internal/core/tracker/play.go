package tracker

import (
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/core/mover"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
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

	s.pressButtons(p, moment)
}

// catchUp takes a player from their last frame to a moment. Without a next frame
// to head for, they stand still.
func (s *System) catchUp(p *player, moment float64) {
	if next := p.queue.peek(); next != nil && p.posedAt < moment-instant && p.isHeard() {
		between := xrinput.Interpolate(&p.frame, next, min(moment, next.Time))
		for _, side := range bothHands {
			// A hand that is about to be lost stands still, which must not turn what both hold.
			between.Hands[side].Tracked = between.Hands[side].Tracked && next.Hands[side].Tracked
		}
		s.pose(p, &between, moves{}, moment)
	}
}

// coast takes a player to the end of the step, and loses the hands of one who has gone silent.
func (s *System) coast(p *player, end float64) {
	s.catchUp(p, end)
	if p.queue.peek() == nil && end-p.heardAt >= hands.SilenceTime-instant {
		for _, side := range bothHands {
			p.frame.Hands[side].Device = lastSeen(&p.frame.Hands[side].Device)
			s.release(p, side, event.TrackingLost, p.heardAt+hands.SilenceTime)
		}
	}
}

// press lets a player's hands push buttons, by how they have moved in this step.
func (s *System) press(p *player) {
	for _, side := range bothHands {
		h := &p.hands[side]
		if s.config.Manipulator.HasButtons() && p.isPlausible(side) && !p.unfocused && !p.settings.Pointer && s.barred(p) == "" {
			s.config.Manipulator.Press(p.holder(side), h.sweptFrom, h.pose.Position)
		}
		h.sweptFrom = h.pose.Position
	}
}

// isHeard reports whether any of the player's devices has ever been tracked.
func (p *player) isHeard() bool {
	return p.frame.Head.Valid || p.frame.Hands[xrinput.Left].Valid || p.frame.Hands[xrinput.Right].Valid
}

// pose puts a player's head and hands where a frame has them, with all that they hold.
func (s *System) pose(p *player, f *xrinput.Frame, how moves, moment float64) {
	p.posedAt = moment
	p.eye = mover.Eye{Position: f.Origin.Apply(f.Head.Pose.Position), Known: f.Head.Valid}
	if p.settings.Solid && p.eye.Known {
		p.figure.placeTrunk(s.config.World, p.eye.Position, how.head)
	}
	m := s.config.Manipulator
	var held [2]physics.BodyID
	for _, side := range bothHands {
		h := &p.hands[side]
		h.pose, h.aim = f.Origin.Mul(f.Hands[side].Pose), f.Origin.Mul(f.Hands[side].AimPose())
		if how.hands[side] != manipulation.Sweep {
			h.sweptFrom = h.pose.Position
		}
		if p.settings.Solid && f.Hands[side].Valid && !p.settings.Pointer {
			p.figure.placeHand(s.config.World, side, h.pose.Position, how.hands[side])
		}
		var holds bool
		if held[side], holds = s.config.Ledger.Held(p.holder(side)); holds {
			r := p.reach(side)
			r.Lost = !f.Hands[side].Tracked
			m.MoveHand(held[side], &r.Hand, how.hands[side], s.into)
		}
	}
	if m.IsHandle(held[0]) { // it may be on what the other hand holds
		held[0], held[1] = held[1], held[0]
	}
	if m.Follow(held[0], s.into); held[1] != held[0] {
		m.Follow(held[1], s.into)
	}
}

// expire frees what is held by hands that have been lost for too long by a moment.
func (s *System) expire(moment float64) {
	if s.config.Ledger.Len() == 0 {
		return
	}
	for _, p := range s.players {
		for _, side := range bothHands {
			if deadline := p.hands[side].lostAt + hands.LossTime; !p.frame.Hands[side].Tracked && deadline <= moment+instant {
				s.release(p, side, event.TrackingLost, min(deadline, moment))
			}
		}
	}
}
