package tracker

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Settings returns a player's, with the defaults filled in. Their lists must not be changed.
func (s *System) Settings(id claim.PlayerID) (hands.Settings, bool) {
	if p := s.find(id); p != nil {
		return p.settings, true
	}
	return hands.Settings{}, false
}

// Frame returns the last frame played, with the head and hands in the world. The hands are
// where what they hold was last taken to, which may be between that frame and the next.
func (s *System) Frame(id claim.PlayerID) (f xrinput.Frame) {
	p := s.find(id)
	if p == nil {
		return f
	}
	f = p.frame
	f.Head.Pose = f.Origin.Mul(f.Head.Pose)
	for _, side := range bothHands {
		f.Hands[side].Pose, f.Hands[side].Aim = p.hands[side].pose, p.hands[side].aim
	}
	return f
}

// Put has a hand take a body as it lies, wherever that is, and reports whether it could.
func (s *System) Put(holder claim.Holder, body physics.BodyID) bool {
	p := s.find(holder.Player)
	return p != nil && holder.Hand <= xrinput.Right && s.grab(p, &hands.Request{Holder: holder, Body: body}, true, s.now()) == ""
}
