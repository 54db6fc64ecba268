package strike_test

import (
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
)

func TestFragmentsHaveTheFrictionOfTheirBody(t *testing.T) {
	for isExact, want := range map[bool]float64{true: 0, false: 0.6} {
		var sim heft.Sim
		def := heft.BodyDef{BodyDef: physics.BodyDef{Shape: physics.Box{Size: geom.V(1, 1, 1)}, ExactMaterial: isExact}}
		def.Health = &strike.Health{Fragments: 2}
		id, _ := sim.AddBody(def)
		if err := sim.Damage(id, physics.BodyID{}, strike.DefaultPoints); err != nil {
			t.Fatal(err)
		}
		sim.Step()
		fragments := sim.World().Bodies(nil)
		if got, err := sim.World().BodyDef(fragments[0]); err != nil || len(fragments) != 2 || got.Friction != want {
			t.Errorf("%d fragments have a friction of %v, not %v (%v)", len(fragments), got.Friction, want, err)
		}
	}
}
