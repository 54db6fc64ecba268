package main

import (
	"errors"
	"io"
	"testing"

	"github.com/heftsim/heft/physics"
)

// ghost is an engine with known faults: Euler's method, and no turning or collisions.
var ghost = engine{"ghost", func(t trial) (outcome, error) {
	var o outcome
	h := 1 / defaults.Rate
	for frame := range t.frames {
		steps := float64((frame + 1) * t.stepsPerFrame)
		states := make([]state, len(t.Bodies))
		for i, def := range t.Bodies {
			states[i].Position, states[i].Rotation.W, states[i].spin = def.Position, 1, def.Spin
			if def.Motion == physics.Dynamic {
				states[i].Position = def.Position.AddScaled(def.Velocity, steps*h).AddScaled(t.gravity, h*h*steps*(steps+1)/2)
			}
		}
		o.frames = append(o.frames, states)
	}
	return o, nil
}}

func TestChecksFindAnEnginesFaults(t *testing.T) {
	checks := []check{flightCheck(), tunnelCheck(physics.Static), tumbleCheck(), reboundCheck(1, 2), driftCheck("drift", origin)}
	const want = `| accuracy at default settings | exact | ghost |
|---|--:|--:|
| error after 1 s of free flight, mm | 0 | 54.5 |
| shots through a static wall, of 20 | 0 | 20 |
| tumbling box: flips; change of energy, of angular momentum | 5; 0%, 0% | 0; +0.00%, 0.00% |
| rebound ÷ drop, from 1 to 2 m | 0.64 | 0.000–0.000 |
| drift | 0 | 122897.5 |
`
	if got, err := accuracyTable([]engine{ghost}, checks, io.Discard); err != nil || got.String() != want {
		t.Errorf("got %v and\n%vwant\n%s", err, got, want)
	}
}

func TestChecksPassASoundEngine(t *testing.T) {
	for want, c := range map[string]check{"0.0": flightCheck(), "0": tunnelCheck(physics.Dynamic)} {
		if got, err := c.on(heft); got != want || err != nil {
			t.Errorf("%s: got %q and %v, want %q", c.name, got, err, want)
		}
	}
}

func TestAFailureNamesItsEngineAndCheck(t *testing.T) {
	broken := engine{"broken", func(trial) (outcome, error) { return outcome{}, errors.New("no answer") }}
	_, err := accuracyTable([]engine{broken}, []check{flightCheck()}, io.Discard)
	wantError(t, err, "broken: error after 1 s of free flight, mm: no answer")
}
