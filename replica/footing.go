package replica

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/xrinput"
)

// footing is where a player stands, which is the host's to say.
//
// A tracked client's origins count only as moves: origin = shift × claimed. So a
// veto or a placing holds without the client's help, whatever it has in flight.
type footing struct {
	origin, claimed, shift geom.Pose
	movedAt                float64
	paidUpAt               float64 // when the way so far would have been covered at the speed limit
	overruled              int32
	// placedIn is the snapshot that tells a desktop client of its new place. Until
	// it has that, its moves are from the old one.
	placedIn uint32
}

func newFooting(now float64) footing {
	home := geom.At(geom.Vec3{})
	return footing{origin: home, claimed: home, shift: home, movedAt: now}
}

// shifted keeps the bits of an origin that has never been overruled.
func shifted(shift, claimed geom.Pose) geom.Pose {
	if shift == geom.At(geom.Vec3{}) {
		return claimed
	}
	return shift.Mul(claimed)
}

// settleOrigin gives a frame the origin that the host allows, and reports whether its own made sense.
func (p *Peer) settleOrigin(frame *xrinput.Frame, time float64) bool {
	f, claimed := &p.footing, frame.PlaySpace()
	isSound := isPose(claimed)
	if claimed.Rotation = claimed.Rotation.Unit(); isSound && claimed != f.claimed {
		if f.claimed = claimed; !p.move(shifted(f.shift, claimed), time) {
			f.shift = f.origin.Mul(claimed.Inverse())
		}
	}
	frame.Origin = f.origin
	return isSound
}

// settleFeet returns where the host lets a desktop player go.
func (p *Peer) settleFeet(wanted geom.Vec3, time float64) geom.Vec3 {
	f := &p.footing
	if isAware := p.downlink == nil || p.downlink.confirmed() >= f.placedIn; !isAware {
		f.overruled++
	} else if wanted != f.origin.Position {
		p.move(geom.At(wanted), time)
	}
	return f.origin.Position
}

// move puts a move to the host, and reports whether it ended where it was meant to.
func (p *Peer) move(to geom.Pose, time float64) bool {
	const saved = 1 // s
	f, config := &p.footing, &p.authority.config
	time, got := max(time, f.movedAt), f.origin
	if config.Move != nil {
		if said := config.Move(Move{p.player, f.origin, to, time - f.movedAt}); isPose(said) {
			got = said
		}
	} else if paidUpAt := max(f.paidUpAt, time) + to.Position.Dist(f.origin.Position)/config.Speed; paidUpAt <= time+saved+instant && isPose(to) {
		got, f.paidUpAt = to, paidUpAt
	}
	if got != f.origin {
		f.origin, f.movedAt = got, time
	}
	if got != to {
		f.origin.Rotation = f.origin.Rotation.Unit()
		f.overruled++
		p.stats.Vetoed++
	}
	return got == to
}

// Place puts a player somewhere: their origin from the next frame on, or a desktop
// player's feet. A pose that is not within the world is ignored.
func (p *Peer) Place(origin geom.Pose) {
	if !isPose(origin) || p.err != nil || p.player == (claim.PlayerID{}) {
		return
	}
	if p.desktop {
		p.authority.input = Input{Kind: Control, Control: interact.Control{Player: p.player, Time: p.endOfStep(), Kind: interact.Move, Point: origin.Position}}
		_ = p.apply() // if it fails, the next step shows where they really are
	}
	origin.Rotation = origin.Rotation.Unit()
	p.placed(origin)
}

func (p *Peer) endOfStep() float64 { return p.authority.now() + 1/p.authority.rate }

func (p *Peer) placed(origin geom.Pose) {
	f := &p.footing
	f.origin, f.shift, f.movedAt = origin, origin.Mul(f.claimed.Inverse()), p.authority.now()
	f.overruled, f.placedIn = f.overruled+1, p.authority.scene.snapshot+1
}

// noticeMoves follows a desktop player whom the game itself has moved.
func (p *Peer) noticeMoves() {
	if !p.desktop {
		return
	}
	if status, present := p.authority.sim.Interaction().Status(p.player); present && status.Feet != p.footing.origin.Position {
		p.placed(geom.At(status.Feet))
	}
}
