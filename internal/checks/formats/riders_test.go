package formats

import (
	"os"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// The first release saved this sample, without gravity, when all riders were kinematic. A sleeping sled, a held gun and a
// static rack, of 1 kg, each have a 2 kg cell docked 0.1 m above them, and a 1 kg cap on that. A 1 kg quiver has three
// arrows of 1 kg, which overlap.
func TestRidersOfVersion1BecomeOnePieceWithTheirCarriers(t *testing.T) {
	var sim heft.Sim
	check(sim.UnmarshalBinary(must(os.ReadFile(v1("riders.bin")))))
	world := sim.World()
	id := func(name string) physics.BodyID {
		found, _ := sim.BodyNamed(name)
		return found
	}
	state := func(name string) physics.BodyState { return must(world.Body(id(name))) }

	check(world.ApplyImpulseAt(id("sled"), geom.V(0, 0, 4), geom.V(0, 0.1, 0)))
	check(world.ApplyImpulse(id("quiver"), geom.V(0, 0, 4)))
	check(world.SetPose(id("rack"), geom.At(geom.V(6, 5, 0))))
	for range 10 {
		sim.Step()
	}
	for _, name := range []string{"sled", "sled-cell", "sled-cap", "quiver", "arrow-0", "arrow-1", "arrow-2"} {
		if velocity := state(name).Velocity; velocity.Dist(geom.V(0, 0, 1)) > 0.01 {
			t.Errorf("%s moves at %v", name, velocity)
		}
	}
	if len(sim.Holders(nil, id("gun"))) != 1 || state("gun-cap").Motion != physics.Kinematic {
		t.Errorf("the gun is not held directly, with its riders")
	}
	for _, name := range []string{"sled", "gun", "rack"} {
		support, _ := sim.DockedTo(id(name + "-cap"))
		offset := state(name).Pose.Unapply(state(name + "-cap").Pose.Position)
		if support != id(name+"-cell") || offset.Dist(geom.V(0, 0.2, 0)) > 1e-3 {
			t.Errorf("the cap of the %s is docked to %v, at %v", name, support, offset)
		}
	}
}
