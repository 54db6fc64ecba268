package replica

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica/internal/wire"
	"github.com/heftsim/heft/xrinput"
)

// Authority serves one game to its peers: it checks their inputs, applies them, and sends snapshots. An authority and
// its peers are for one goroutine at a time. The Sim must not be restored while it is served.
type Authority struct {
	game   Game
	sim    *heft.Sim
	config Config
	rate   float64 // steps a second
	peers  []*Peer
	scene  scene
	tick   float64 // the number of the last snapshot interval that has begun

	// These are reused, so that a step allocates nothing.
	input  Input
	item   wire.Item
	packet []byte
	dirty  []rowID
}

// NewAuthority returns an authority for a game, with no peers yet.
func NewAuthority(game Game, config Config) (*Authority, error) {
	if err := config.complete(); err != nil {
		return nil, err
	}
	a := &Authority{game: game, sim: game.Sim(), config: config, tick: -1}
	a.rate = a.sim.World().Settings().Rate
	a.config.SnapshotRate = min(config.SnapshotRate, a.rate)
	a.scene = scene{sim: a.sim, note: config.Note}
	a.scene.capture()
	if a.scene.err != nil {
		return nil, a.scene.err
	}
	return a, nil
}

// Join adds a player to the game, and returns their peer.
func (a *Authority) Join(name string, desktop bool) (*Peer, error) {
	a.input = Input{Kind: Join, Name: name, Desktop: desktop}
	player, err := a.game.Apply(&a.input)
	if err != nil {
		return nil, err
	}
	p, err := a.Adopt(player)
	if err == nil {
		p.joined = true
	}
	return p, err
}

// Adopt returns a peer for a player whom the game has added itself. Closing that peer does not remove the player.
func (a *Authority) Adopt(player claim.PlayerID) (*Peer, error) {
	status, present := a.sim.Interaction().Status(player)
	if !present {
		return nil, hands.ErrNoPlayer
	}
	if slices.ContainsFunc(a.peers, func(p *Peer) bool { return p.player == player }) {
		return nil, errors.New("the player has a peer already")
	}
	p := a.Watch()
	p.player, p.desktop = player, status.Desktop
	if p.desktop {
		p.placement.origin = geom.At(status.Feet)
	}
	return p, nil
}

// Watch returns a peer for a spectator, who has no player.
func (a *Authority) Watch() *Peer {
	p := newPeer(a)
	a.peers = append(a.peers, p)
	return p
}

// Peers returns the peers that have not been closed, oldest first. The list must not be changed, but peers may be
// closed while it is ranged over.
func (a *Authority) Peers() []*Peer { return a.peers }

// Step steps the game, and calls [Authority.Stepped].
func (a *Authority) Step() error {
	if err := a.game.Step(); err != nil {
		return err
	}
	a.Stepped()
	return nil
}

// Stepped must follow each step of a game that the host steps itself. It hands out the
// step's events, takes a snapshot if one is due, and applies the inputs for the step ahead.
func (a *Authority) Stepped() {
	tick := math.Floor(geom.Mul(a.sim.Time()+instant, a.config.SnapshotRate))
	isDue := tick != a.tick && slices.ContainsFunc(a.peers, func(p *Peer) bool { return p.downlink != nil })
	a.tick = tick
	if isDue {
		a.scene.capture()
	}
	for _, p := range a.peers {
		if p.err != nil {
			continue
		}
		p.collectEvents(a.sim.Events())
		p.followGameMoves()
		if isDue && p.downlink != nil {
			p.fail(a.scene.err)
			p.prepare()
		}
		p.checkSilence()
		p.advanceInputQueue()
	}
}

// Players appends every player of the game to dst, as they are now.
func (a *Authority) Players(dst []Player) []Player {
	a.scene.playerIDs = a.sim.Players(a.scene.playerIDs[:0])
	for _, id := range a.scene.playerIDs {
		p, _ := playerIn(a.sim, id)
		dst = append(dst, p)
	}
	return dst
}

// playerIn returns a player as they are in a Sim, with the record of what they are doing.
func playerIn(sim *heft.Sim, id claim.PlayerID) (Player, interact.PlayerRecord) {
	f := sim.Frame(id)
	record := sim.Systems().Interaction.PlayerRecord(id)
	seen := func(d *xrinput.Device) xrinput.Device {
		return xrinput.Device{Pose: d.Pose, Valid: d.Valid, Tracked: d.Tracked, Inferred: d.Inferred}
	}
	p := Player{
		ID: id, Name: sim.PlayerLabel(id).Name, Desktop: sim.Interaction().IsDesktop(id), Downed: record.Downed,
		Origin: f.Origin, Head: seen(&f.Head), Hands: [2]xrinput.Device{seen(&f.Hands[0].Device), seen(&f.Hands[1].Device)},
	}
	if p.Progress, _ = sim.Interaction().Progress(id); p.Desktop {
		p.Origin = record.Feet
	}
	return p, record
}

func (a *Authority) now() float64 { return a.sim.Time() }

var errTooManyBodies = fmt.Errorf("the world has had over %d bodies at once, which is the most that can be served", MaxBodies)

// Skip tells the authority that the host has stalled, and has left out some seconds of steps. The clients' clocks ran
// on meanwhile. Without this call their inputs would seem early, and would pile up until the clients were dropped for
// flooding.
func (a *Authority) Skip(seconds float64) {
	if !(seconds > 0 && isTime(seconds)) {
		return
	}
	for _, p := range a.peers {
		p.inputQueue.clockSync.offset -= seconds
		p.inputQueue.clockSync.lag -= seconds
	}
}
