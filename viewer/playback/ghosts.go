package playback

import (
	"bytes"
	"cmp"
	"compress/flate"
	"io"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/flight"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

// ghostBytes is the room for the worlds that ghosts are yet to fly in.
const ghostBytes = 32 << 20

// Game stands for the velocity that a log says its own game gave a throw.
const Game grip.Estimator = "game"

// Ghost is the flight that another estimator, or the Game, would have given a throw.
type Ghost struct {
	Estimator grip.Estimator
	Path      []geom.Vec3
	Landed    bool    // at the last point
	Distance  float64 // m, level
}

// ghosts are flown when they are first asked for.
type ghosts struct {
	release *scenarios.Release
	start   flight.Release
	spin    geom.Vec3
	hand    *Track
	world   []byte // just after the throw, compressed; nil once there is no room for it
	absent  []physics.BodyID

	flown   []Ghost
	hasGame bool
}

// gameThrow is the velocity that a log has for a hand's throw at about a time.
type gameThrow struct {
	time     float64
	velocity geom.Vec3
}

// gameReach is how many seconds before or after a release its log may have the game's velocity, as for `heft throws`.
const gameReach = 0.1

// stageGhosts keeps the scene as it stands just after a throw, and notes what is held or in flight.
func (r *Record) stageGhosts(t *Throw, e *scenarios.Event) {
	t.Estimator = cmp.Or(e.Release.Profile.Estimator, grip.Heft)
	sim := r.tape.source.Sim()
	body, present := r.tape.source.BodyID(e.Body)
	saved, err := sim.World().MarshalBinary()
	if !present || err != nil { // the throw itself is still shown
		return
	}
	g := &t.ghosts
	*g = ghosts{
		release: e.Release, start: flight.ReleaseOf(e, body, sim.World()), spin: geom.Vec3FromArray(*e.Spin),
		hand: r.enrol(e.Player, sideOf(e)), world: r.compress(saved),
	}
	for _, other := range r.flying {
		id, _ := r.tape.source.BodyID(other.Body)
		g.absent = append(g.absent, id)
	}
	for _, id := range sim.World().Bodies(nil) {
		if _, isPlayer := sim.Owner(id); isPlayer || len(sim.Holders(nil, id)) > 0 {
			g.absent = append(g.absent, id)
		}
	}
	r.staged, r.stagedBytes = append(r.staged, t), r.stagedBytes+len(g.world)
	r.flyEarliest()
}

// flyEarliest keeps the staged worlds within their room. Ghosts' paths are smaller than a large world.
func (r *Record) flyEarliest() {
	for r.stagedBytes > ghostBytes {
		t := r.staged[0]
		r.staged, r.stagedBytes = r.staged[1:], r.stagedBytes-len(t.ghosts.world)
		t.Ghosts()
		t.ghosts.world = nil
	}
}

func (r *Record) compress(data []byte) []byte {
	var packed bytes.Buffer
	if r.packer == nil {
		r.packer, _ = flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	}
	r.packer.Reset(&packed)
	_, _ = r.packer.Write(data) // a buffer takes all
	_ = r.packer.Close()
	return bytes.Clone(packed.Bytes())
}

// Ghosts returns a flight for each estimator but the throw's own, and then the Game's
// if the log has that. A shot or a desktop player's throw has none.
func (t *Throw) Ghosts() []Ghost {
	g := &t.ghosts
	if g.world == nil {
		return g.flown
	}
	game, isLogged := g.hand.gameVelocity(t.Start())
	if g.flown != nil && isLogged == g.hasGame { // the log's figure can come some steps after the throw
		return g.flown
	}
	g.flown, g.hasGame = []Ghost{}, isLogged
	stage, err := g.stage()
	if err != nil {
		return nil
	}
	fly := func(name grip.Estimator, launch grip.Launch) {
		const points = 48
		if f, err := stage.Fly(launch); err == nil {
			g.flown = append(g.flown, Ghost{name, f.Outline(points), f.Landed, f.Distance()})
		}
	}
	profile := g.release.Profile
	for _, profile.Estimator = range grip.Estimators() {
		if profile.Estimator != t.Estimator {
			fly(profile.Estimator, g.release.Launch(&profile))
		}
	}
	if isLogged {
		fly(Game, grip.Launch{Centre: g.release.Centre, Motion: grip.Motion{Velocity: game, Spin: g.spin}})
	}
	return g.flown
}

func (g *ghosts) stage() (*flight.Scene, error) {
	saved, err := io.ReadAll(flate.NewReader(bytes.NewReader(g.world)))
	if err != nil {
		return nil, err
	}
	return flight.NewScene(saved, g.start, func(id physics.BodyID) flight.Role {
		if slices.Contains(g.absent, id) {
			return flight.Removed
		}
		return flight.Static
	})
}

// gameVelocity returns the one that is nearest to a time, if any is within reach.
func (t *Track) gameVelocity(time float64) (velocity geom.Vec3, found bool) {
	near := gameReach + 1e-9
	first, _ := slices.BinarySearchFunc(t.gameThrows, time-near, func(g gameThrow, time float64) int { return cmp.Compare(g.time, time) })
	for _, g := range t.gameThrows[first:] {
		away := math.Abs(g.time - time)
		if away > near {
			break
		}
		velocity, found, near = g.velocity, true, away
	}
	return velocity, found
}
