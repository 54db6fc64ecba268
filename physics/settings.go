package physics

import "github.com/heftsim/heft/geom"

// Limits on what a World accepts. They keep every number finite in the solver's
// float32 lanes.
const (
	MinSize     = 1e-4      // m: the least radius, side or height of a shape, after scaling
	MaxSize     = 1e5       // m: the greatest
	MaxDistance = 1e8       // m from the origin
	MinMass     = 1e-9      // kg, of a dynamic body
	MaxMass     = 1e12      // kg
	MaxSpeed    = 1e4       // m/s; dynamic bodies are also held to it
	MaxSpin     = 1e4       // rad/s; likewise
	MinRate     = 1         // steps a second
	MaxRate     = 1e4       // steps a second
	MaxSubsteps = 1000      // that Settings may ask for
	MaxWorkers  = 64        // goroutines
	MaxBodies   = 1_000_000 // in one world

	MinBounceSpeed = 0.01 // m/s, that Settings may ask for
)

// AirDensity is that of the air that drags on bodies, in kg/m³.
const AirDensity = 1.204

// Settings are fixed for the life of a World. Start from [DefaultSettings].
type Settings struct {
	// Rate is the number of steps a second (90). Each step is cut into substeps of at most
	// 1/450 s, and into shorter ones for the bodies that need them.
	Rate float64
	// Substeps is the least number of substeps in a step (0). Stacks, chains and fast joints
	// get more by themselves, so it is only for checking that a result has converged.
	Substeps int
	// BounceSpeed is the least closing speed, in m/s, at which bodies bounce (0.1; 0 means
	// that too). Slower impacts have no restitution, which lets bouncing things come to rest.
	BounceSpeed float64
	// Gravity is in m/s² (0, −9.81, 0).
	Gravity geom.Vec3
	// ExactGravity says that a zero Gravity means none (true). Without it, a zero Gravity means the
	// default, so that a literal such as Settings{Rate: 60} is not weightless by mistake.
	ExactGravity bool
	// Sleep lets groups of bodies that have come to rest stop costing time (true). A literal that
	// leaves it out has it off, which costs only time.
	Sleep bool
	// Workers is the number of goroutines that share a step (1; 0 means 1 too).
	// Results do not depend on it. It pays from some hundreds of awake bodies.
	// The extra goroutines live only during a step, and busy-wait.
	Workers int
	// Portable turns the assembly kernels off (false). Results do not depend on it.
	Portable bool
}

const defaultBounceSpeed = 0.1

// DefaultSettings returns the defaults that [Settings] gives in brackets.
func DefaultSettings() Settings {
	return Settings{Rate: 90, BounceSpeed: defaultBounceSpeed, Gravity: geom.V(0, -9.81, 0), ExactGravity: true, Sleep: true, Workers: 1}
}

// withExactGravity returns the settings with the gravity that they mean.
func (s *Settings) withExactGravity() Settings {
	exact := *s
	if !s.ExactGravity && s.Gravity == (geom.Vec3{}) {
		exact.Gravity = DefaultSettings().Gravity
	}
	exact.ExactGravity = true
	return exact
}

func (s *Settings) check() error {
	return firstError(
		checkRange("rate", s.Rate, MinRate, MaxRate),
		checkRange("substeps", float64(s.Substeps), 0, MaxSubsteps),
		checkRange("bounce speed", orDefault(s.BounceSpeed, defaultBounceSpeed), MinBounceSpeed, MaxSpeed),
		checkVector("gravity", s.Gravity, MaxSpeed),
		checkRange("workers", float64(s.Workers), 0, MaxWorkers),
	)
}
