package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/team"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// World is a set of bodies and joints. Make one with [NewWorld].
//
// Wherever order matters inside it, that is the order in which things were added.
// Neither ids nor the things that it held before change a result.
type World struct {
	settings Settings
	dt       float64 // s, of a step
	margin   float64 // m: the gap within which bodies at rest get a manifold
	// leastSubsteps is the number for an island that needs no more, and restSteps the number
	// of steps for which one must be still to sleep.
	leastSubsteps, restSteps int32

	steps  uint64
	large  bool
	serial uint64 // counts the bodies ever added

	bodies  registry[body]
	joints  registry[joint]
	awake   []*body   // awake[i] has row i+1 in the solver
	effects []effects // of this step, by row

	activeJoints []*joint // those with a dynamic body awake, during a step
	proxies      []*body  // the awake bodies of limited strength, during a step
	drives       []joint  // of those
	fusions      fusions

	broad      broadPhase
	queries    queries
	contacts   contactSet
	solver     *solver.Solver
	islands    islandSet
	checkpoint checkpoint
	walk       walk
	touches    []touch // since the last step
	events     []Event

	continuous continuous

	eventOrder []eventKey

	team    *team.Team
	workers []worker
	jobs    jobs
}

// worker is one goroutine's scratch memory. The first also serves queries.
type worker struct {
	collide.Collider
	searcher
	facet      collide.Facet
	movers     [2]collide.Mover
	separation collide.Separation
	toi        collide.TimeOfImpact
	probe      collide.TimeOfImpact
	manifold   collide.Manifold
	pieces     []piece

	// What it found in a job, for the stepping goroutine to act on.
	sunk                                   []int32 // contacts that the solver left too deep
	touchdowns                             []touchdown
	pairs                                  []pair
	toWake, outgrown, overflowed, standing []*body
	proxies                                []*body
	sawFast, sawRest                       bool
	_                                      [64]byte
}

// NewWorld returns a world with nothing in it.
func NewWorld(settings Settings) (*World, error) {
	settings = settings.withExactGravity()
	if err := settings.check(); err != nil {
		return nil, err
	}
	w := &World{settings: settings, dt: 1 / settings.Rate, team: team.New(settings.Workers)}
	w.margin = tuning.SpeculativeDistance + geom.Mul(settings.Gravity.Len()/2, w.dt*w.dt)
	w.workers = make([]worker, w.team.Size())
	w.solver = solver.New(w.dt, orDefault(settings.BounceSpeed, defaultBounceSpeed), settings.Portable, w.team)
	w.solver.Up = settings.Gravity.Neg().Unit()
	w.leastSubsteps = int32(max(2, settings.Substeps, int(math.Ceil(tuning.SubstepRate/settings.Rate))))
	w.islands.all = make([]island, 1)
	w.contacts.all = make([]contact, 1)
	w.restSteps = int32(math.Ceil(tuning.SleepTime * settings.Rate))
	w.bindJobs()
	return w, nil
}

// Settings returns the settings that the world was made with. Their Gravity is exact.
func (w *World) Settings() Settings { return w.settings }

// Steps returns how many steps have been taken.
func (w *World) Steps() uint64 { return w.steps }

// Events returns what the last step did, in order of time. The next step reuses the slice.
func (w *World) Events() []Event { return w.events }

// AwakeCount returns the number of bodies that the next step will move.
func (w *World) AwakeCount() int { return len(w.awake) }

// Awake appends the bodies that the next step will move to dst, in an order that must not
// be relied on.
func (w *World) Awake(dst []BodyID) []BodyID {
	for _, b := range w.awake {
		dst = append(dst, b.id)
	}
	return dst
}

// Bodies appends the id of every body to dst, oldest first.
func (w *World) Bodies(dst []BodyID) []BodyID {
	for _, b := range w.bodies.live() {
		dst = append(dst, b.id)
	}
	return dst
}

// Hash sums up the bits of every body's pose and motion. Ids and the number of steps
// are left out, so worlds that hold the same things agree however they came by them.
// It is the same on every CPU, but not between releases.
func (w *World) Hash() uint64 {
	hash := uint64(w.bodies.count())
	mix := func(values ...float64) {
		for _, value := range values {
			hash = (hash ^ math.Float64bits(value)) * 0x9e3779b97f4a7c15
			hash ^= hash >> 29
		}
	}
	for _, b := range w.bodies.live() {
		p := b.pose.Position
		q := b.pose.Rotation
		v := b.velocity
		s := b.spin
		mix(p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W, v.X, v.Y, v.Z, s.X, s.Y, s.Z, b.scale, float64(b.motion), float64(min(b.row, 1)))
	}
	return hash
}
