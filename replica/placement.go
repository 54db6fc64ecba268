package replica

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/xrinput"
)

// placement is where a player stands, which the host decides.
//
// The origins that a tracked client claims count only as relative moves: origin = shift × claimed. So when
// the host vetoes a move or places the player, that holds without the client's help, whatever it has already sent.
type placement struct {
	origin, claimed, shift geom.Pose
	movedAt                float64
	coveredAt              float64 // when the distance so far would have been covered at the speed limit
	overruled              int32   // how often the host has vetoed a move, or placed the player
	// placedIn is the snapshot that tells a desktop client of its new place. Until the client
	// has that, its moves start from the old place, and are ignored.
	placedIn uint32
}

func newPlacement(now float64) placement {
	home := geom.At(geom.Vec3{})
	return placement{origin: home, claimed: home, shift: home, movedAt: now}
}

// shifted returns shift × claimed. Without a shift it returns the claimed origin bit for bit.
func shifted(shift, claimed geom.Pose) geom.Pose {
	if shift == geom.At(geom.Vec3{}) {
		return claimed
	}
	return shift.Mul(claimed)
}

// limitOrigin gives a frame the origin that the host allows, and reports whether the one that it claimed was a valid
// pose.
func (p *Peer) limitOrigin(frame *xrinput.Frame, time float64) bool {
	f, claimed := &p.placement, frame.PlaySpace()
	isPlausible := isPose(claimed)
	claimed.Rotation = claimed.Rotation.Unit()
	if isPlausible && claimed != f.claimed {
		f.claimed = claimed
		if !p.move(shifted(f.shift, claimed), time) {
			f.shift = f.origin.Mul(claimed.Inverse())
		}
	}
	frame.Origin = f.origin
	return isPlausible
}

// limitFeet returns where the host lets a desktop player go.
func (p *Peer) limitFeet(wanted geom.Vec3, time float64) geom.Vec3 {
	f := &p.placement
	if isAware := p.downlink == nil || p.downlink.confirmed() >= f.placedIn; !isAware {
		f.overruled++
	} else if wanted != f.origin.Position {
		p.move(geom.At(wanted), time)
	}
	return f.origin.Position
}

// move asks the host's rule about a move, and reports whether the player ended up where they asked.
func (p *Peer) move(to geom.Pose, time float64) bool {
	const saved = 1 // s
	f, config := &p.placement, &p.authority.config
	time, got := max(time, f.movedAt), f.origin
	if config.Move != nil {
		if said := config.Move(Move{p.player, f.origin, to, time - f.movedAt}); isPose(said) {
			got = said
		}
	} else if coveredAt := max(f.coveredAt, time) + to.Position.Dist(f.origin.Position)/config.Speed; coveredAt <= time+saved+instant && isPose(to) {
		got, f.coveredAt = to, coveredAt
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
		_ = p.apply() // If it fails, the next step shows where they really are.
	}
	origin.Rotation = origin.Rotation.Unit()
	p.placed(origin)
}

func (p *Peer) endOfStep() float64 { return p.authority.now() + 1/p.authority.rate }

// placed notes that the host has put the player somewhere.
func (p *Peer) placed(origin geom.Pose) {
	f := &p.placement
	f.origin = origin
	f.shift = origin.Mul(f.claimed.Inverse())
	f.movedAt = p.authority.now()
	f.overruled++
	f.placedIn = p.authority.scene.snapshot + 1
}

// followGameMoves follows a desktop player whom the game itself has moved.
func (p *Peer) followGameMoves() {
	if !p.desktop {
		return
	}
	if status, present := p.authority.sim.Interaction().Status(p.player); present && status.Feet != p.placement.origin.Position {
		p.placed(geom.At(status.Feet))
	}
}
