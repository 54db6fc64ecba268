package main

import (
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/scenarios"
)

func TestTheGloveMeetsTheLevelsExpectations(t *testing.T) {
	scene, err := scenarios.Load("range.yaml")
	check(t, err)
	result, err := scene.Run(t.Context(), scenarios.Options{NewSim: newSim})
	check(t, err)
	for _, c := range result.Checks {
		if !c.Passed {
			t.Errorf("%s:%d: %s", c.File, c.Line, c.Message)
		}
	}
}

func TestARestoredGloveGoesOnInMidFlight(t *testing.T) {
	g, err := newGame()
	check(t, err)
	sim := g.Sim()
	player, err := sim.AddPlayer(heft.PlayerDef{})
	check(t, err)
	for i := range 90 {
		check(t, sim.Feed(player, calling(float64(i)/90)))
	}
	for range 20 {
		sim.Step()
	}
	snapshot, err := sim.MarshalBinary()
	check(t, err)
	restored, err := newSim(heft.DefaultSettings())
	check(t, err)
	var gloveless heft.Sim
	check(t, restored.UnmarshalBinary(snapshot))
	check(t, gloveless.UnmarshalBinary(snapshot))

	for range 60 {
		sim.Step()
		restored.Step()
		gloveless.Step()
	}
	if restored.Hash() != sim.Hash() || gloveless.Hash() == sim.Hash() {
		t.Errorf("the hash is %x; restored, %x; and without the glove, %x", sim.Hash(), restored.Hash(), gloveless.Hash())
	}
	if allocations := testing.AllocsPerRun(5, restored.Step); allocations > 0 {
		t.Errorf("a step makes %v allocations", allocations)
	}
}
