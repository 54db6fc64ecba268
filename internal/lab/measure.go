package lab

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/flight"
)

// Measure is one flight of a throw, in the world.
type Measure struct {
	Estimator grip.Estimator
	// Launch is nil if the estimator could give none. The note then says why.
	Launch  *grip.Launch
	Landing *Landing // or nil
	Score   *Score   // or nil
	Arc     []geom.Vec3
	Notes   []string
}

// Landing is a flight's first touch.
type Landing struct {
	Position geom.Vec3 // of the centre of mass
	Seconds  float64   // from the release
	Distance float64   // horizontal, from the release
	On       string
}

// Launch returns how a profile would have thrown. Its aim assist sees the throw's target too.
func (t *Throw) Launch(p *grip.Profile) grip.Launch {
	release := t.Release.Release
	if t.Target != nil {
		release.Targets = append(slices.Clip(release.Targets), t.Target.Position)
	}
	return release.Launch(p)
}

// Fly simulates a launch in the scene as it was at the release, to its first touch.
// Any number of goroutines may call it at once.
func (t *Throw) Fly(launch grip.Launch) (flight.Flight, error) { return t.scene.Fly(launch) }

// Measure flies a launch, and judges it against the throw's target.
func (t *Throw) Measure(launch grip.Launch) (Measure, error) {
	const points = 24 // of an arc
	f, err := t.Fly(launch)
	if err != nil {
		return Measure{}, fmt.Errorf("the throw at %.2f s: %w", t.Time, err)
	}
	launch.Centre = f.Start().Position
	m := Measure{Launch: &launch, Arc: f.Outline(points)}
	if f.Landed {
		m.Landing = &Landing{f.End().Position, f.End().Time - t.Time, f.Distance(), t.names[f.Other]}
	} else {
		m.Notes = append(m.Notes, fmt.Sprintf("it touched nothing within %d s", flight.Longest))
	}
	if t.Target != nil {
		var note string
		m.Score, note = t.Target.Judge(&f)
		if note != "" {
			m.Notes = append(m.Notes, note)
		}
	}
	return m, nil
}

// measureBy measures a throw with its own profile and another estimator.
func (t *Throw) measureBy(estimator grip.Estimator) (Measure, error) {
	asked := t.Release.Launch(&t.Release.Profile)
	isHindered := asked.Motion != t.replayed // The weight of a physical hold can do that.

	var launch grip.Launch
	var notes []string
	profile := t.Profile
	profile.Estimator = estimator
	switch {
	case estimator == Game:
		launch = grip.Launch{Centre: t.Release.Centre, Motion: grip.Motion{Velocity: *t.Game, Spin: t.replayed.Spin}}
	case estimator == grip.Centred && !t.hasBothSides():
		return Measure{Estimator: estimator, Notes: []string{"the centred fit needs two tracked frames on each side of the release"}}, nil
	case isHindered && t.Release.Launch(&profile) == asked:
		launch = grip.Launch{Centre: asked.Centre, Motion: t.replayed}
	default:
		launch = t.Launch(&profile)
		if isHindered && asked.Velocity.Dist(t.replayed.Velocity) > asked.Velocity.Len()/100 {
			notes = append(notes, "this is what the hand asked for; the body's weight held the replay's own throw back")
		}
	}
	m, err := t.Measure(launch)
	m.Estimator = estimator
	m.Notes = append(notes, m.Notes...)
	return m, err
}

func (t *Throw) hasBothSides() bool {
	_, has := grip.CentredFit(append(t.Release.Hand.Samples(nil), t.Release.After...), t.Time-t.Profile.Lead)
	return has
}
