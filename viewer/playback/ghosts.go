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

// ghostBytes is the most memory that the saved worlds of throws may take.
const ghostBytes = 32 << 20

// Game is the estimator's name of the ghost that flies with the velocity that the recorded game itself gave the throw.
const Game grip.Estimator = "game"

// Ghost is the flight that another estimator, or the Game, would have given a throw.
type Ghost struct {
	Estimator grip.Estimator
	Path      []geom.Vec3
	Landed    bool    // whether the last point is a landing
	Distance  float64 // horizontal, in metres
}

// ghosts has what is needed to simulate a throw's ghosts, which is done when they are first asked for.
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

// gameThrow is a velocity of release that a game wrote into its log, and the time of that frame.
type gameThrow struct {
	time     float64
	velocity geom.Vec3
}

// gameThrowWindow is how many seconds from a release its log may have the game's velocity, as for `heft throws`.
const gameThrowWindow = 0.1

// saveForGhosts saves the world as it is just after a throw, and notes the bodies that are held or in flight, which
// ghosts pass through.
func (h *History) saveForGhosts(t *Throw, e *scenarios.Event) {
	t.Estimator = cmp.Or(e.Release.Profile.Estimator, grip.Heft)
	sim := h.run.source.Sim()
	body, present := h.run.source.BodyID(e.Body)
	saved, err := sim.World().MarshalBinary()
	if !present || err != nil { // the throw itself is still shown
		return
	}
	g := &t.ghosts
	*g = ghosts{
		release: e.Release, start: flight.ReleaseOf(e, body, sim.World()), spin: geom.Vec3FromArray(*e.Spin),
		hand: h.ensureTrack(e.Player, sideOf(e)), world: h.compress(saved),
	}
	for _, other := range h.inFlight {
		id, _ := h.run.source.BodyID(other.Body)
		g.absent = append(g.absent, id)
	}
	for _, id := range sim.World().Bodies(nil) {
		if _, isPlayer := sim.Owner(id); isPlayer || len(sim.Holders(nil, id)) > 0 {
			g.absent = append(g.absent, id)
		}
	}
	h.savedThrows = append(h.savedThrows, t)
	h.savedBytes += len(g.world)
	h.trimSavedWorlds()
}

// trimSavedWorlds keeps the saved worlds within ghostBytes. It simulates the ghosts of the earliest throws, and drops
// their worlds.
func (h *History) trimSavedWorlds() {
	for h.savedBytes > ghostBytes {
		t := h.savedThrows[0]
		h.savedThrows, h.savedBytes = h.savedThrows[1:], h.savedBytes-len(t.ghosts.world)
		t.Ghosts()
		t.ghosts.world = nil
	}
}

func (h *History) compress(data []byte) []byte {
	var packed bytes.Buffer
	if h.compressor == nil {
		h.compressor, _ = flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	}
	h.compressor.Reset(&packed)
	_, _ = h.compressor.Write(data) // a buffer takes all
	_ = h.compressor.Close()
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

// gameVelocity returns the logged velocity of release that is nearest to a time, if there is one within
// gameThrowWindow.
func (t *Track) gameVelocity(time float64) (velocity geom.Vec3, found bool) {
	near := gameThrowWindow + 1e-9
	first, _ := slices.BinarySearchFunc(t.gameThrows, time-near, func(g gameThrow, time float64) int { return cmp.Compare(g.time, time) })
	for _, g := range t.gameThrows[first:] {
		away := math.Abs(g.time - time)
		if away > near {
			break
		}
		velocity = g.velocity
		found = true
		near = away
	}
	return velocity, found
}
