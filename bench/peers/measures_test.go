package main

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-6) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func atHeights(heights ...float64) (states []state) {
	for _, y := range heights {
		states = append(states, state{Pose: geom.At(geom.V(0, y, 0))})
	}
	return states
}

func TestFlipsAreCounted(t *testing.T) {
	var track []state
	for _, degrees := range []float64{0, 80, 100, 170, 100, 80, 10, 120} {
		track = append(track, state{Pose: geom.Pose{Rotation: geom.AxisAngle(geom.V(1, 0, 0), geom.Radians(degrees))}})
	}
	if got := flips(track); got != 3 {
		t.Errorf("%d flips, want 3", got)
	}
}

func TestTumbleErrors(t *testing.T) {
	size, first := geom.V(1, 2, 3), state{geom.At(origin), geom.V(0, 10, 0)}
	energy, momentum := tumbleErrors(size, first, state{first.Pose, geom.V(0, 9, 0)})
	near(t, "a slowed box's change of energy", energy, -0.19)
	near(t, "its change of momentum", momentum, 0.1)

	// On its side it spins about its own X, whose moment is 13 where Y's is 10.
	onSide := geom.Pose{Rotation: geom.AxisAngle(geom.V(0, 0, 1), math.Pi/2)}
	energy, momentum = tumbleErrors(size, first, state{onSide, first.spin})
	near(t, "a turned box's change of energy", energy, 0.3)
	near(t, "its change of momentum", momentum, 0.3)
}

func TestOnlyTheFirstApexCounts(t *testing.T) {
	near(t, "the apex", firstApex(atHeights(1, 0.5, 0, 0.4, 0.6, 0.5, 0, 0.9)), 0.6)
	near(t, "that of a dead fall", firstApex(atHeights(1, 0.5, 0, 0)), 0)
}
