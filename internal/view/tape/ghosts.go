package tape

import (
	"cmp"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/flight"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

// ghostBytes is the room for the worlds that ghosts are yet to fly in.
const ghostBytes = 64 << 20

// Ghost is the flight that another estimator would have given a throw.
type Ghost struct {
	Estimator grip.Estimator
	Path      []geom.Vec3
	Landed    bool    // at the last point
	Distance  float64 // m, level
}

// ghosts are flown when they are first asked for.
type ghosts struct {
	release *scenarios.Release
	stage   *flight.Stage
	flown   []Ghost
}

// stageGhosts keeps the scene as it stands just after a throw, without what is held or in flight.
func (r *Record) stageGhosts(t *Throw, e *scenarios.Event) {
	t.Estimator = cmp.Or(e.Release.Profile.Estimator, grip.Heft)
	sim := r.tape.source.Sim()
	body, present := r.tape.source.BodyID(e.Body)
	saved, err := sim.World().MarshalBinary()
	if !present || err != nil {
		return
	}
	flying := map[physics.BodyID]bool{}
	for _, other := range r.flying {
		id, _ := r.tape.source.BodyID(other.Body)
		flying[id] = true
	}
	stage, err := flight.NewStage(saved, flight.ReleaseOf(e, body, sim.World()), func(id physics.BodyID) flight.Part {
		if _, isPlayer := sim.Owner(id); isPlayer || flying[id] || len(sim.Holders(nil, id)) > 0 {
			return flight.Absent
		}
		return flight.Still
	})
	if err != nil { // the throw itself is still shown
		return
	}
	t.ghosts = ghosts{release: e.Release, stage: stage}
	if r.staged+stage.Size() > ghostBytes {
		t.Ghosts() // whose paths are smaller than their world
	} else {
		r.staged += stage.Size()
	}
}

// Ghosts returns a flight for each estimator but the throw's own. A shot or a desktop player's throw has none.
func (t *Throw) Ghosts() []Ghost {
	const points = 48
	g := &t.ghosts
	for _, estimator := range grip.Estimators() {
		if g.stage == nil || estimator == t.Estimator {
			continue
		}
		profile := g.release.Profile
		profile.Estimator = estimator
		if f, err := g.stage.Fly(g.release.Launch(&profile)); err == nil {
			g.flown = append(g.flown, Ghost{estimator, f.Outline(points), f.Landed, f.Distance()})
		}
	}
	g.stage = nil
	return g.flown
}
