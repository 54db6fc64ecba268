package hands

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// In a throw with two hands, the body often hides one of them from the headset. Its button is then not
// seen to open. Whichever comes first, the loss or the opening of the other hand, the body is thrown.

// releaseLostPartner comes as a hand opens. If that hand is throwing, and the only other one on the body is
// lost, the lost one lets go first.
func (s *System) releaseLostPartner(p *player, side xrinput.Hand, body physics.BodyID, time float64) {
	var partner claim.Holder
	partners := 0
	for holder, held := range s.config.Ledger.Grips() {
		if held == body && holder != p.holder(side) {
			partner = holder
			partners++
		}
	}
	if _, tracked := s.Hand(partner); partners == 1 && !tracked && s.isThrowing(p, side, body) {
		s.release(s.player(partner.Player), partner.Hand, event.TrackingLost, time)
	}
}

// throwIfLeftAlone comes as a hand is lost. If it was throwing, and the other hand has just opened, it opens too.
func (s *System) throwIfLeftAlone(p *player, side xrinput.Hand) {
	holder, m := p.holder(side), s.config.Manipulation
	if body, holds := s.config.Ledger.Held(holder); holds && m.HasJustParted(body, s.into) && s.isThrowing(p, side, body) {
		m.Throw(holder, s.throwSource, s.into)
	}
}

// isThrowing reports whether a hand moves as fast as a throw, with a body that can be thrown.
func (s *System) isThrowing(p *player, side xrinput.Hand, body physics.BodyID) bool {
	_, reserved := s.config.Ledger.Reservation(body)
	return !reserved && !s.config.Manipulation.IsHandle(body) && p.hands[side].history.Estimate().Velocity.Len() >= grip.ThrowSpeed
}
