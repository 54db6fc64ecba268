package bench

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
)

// propsAbout has a desktop player with so many static props in the box before their eyes, and others from 10 m off.
func propsAbout(b *testing.B, detector interact.DetectorKind, inBox, elsewhere int) (*heft.Sim, claim.PlayerID) {
	b.Helper()
	sim, err := heft.New(heft.DefaultSettings())
	if err != nil {
		b.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	def := heft.NewBodyDef(physics.Sphere{Radius: 0.005})
	def.Motion, def.Prop = physics.Static, &interact.Prop{Actions: []interact.Action{{Verb: "use"}}}
	for i := range inBox + elsewhere {
		unit := geom.V(random.Float64(), random.Float64(), random.Float64())
		if def.Position = unit.Mul(geom.V(0.5, 0.5, 1)).Add(geom.V(-0.25, 1.35, -1)); i >= inBox {
			def.Position = unit.Mul(geom.V(300, 3, 300)).Add(geom.V(10, 0, -150))
		}
		if _, err := sim.AddBody(def); err != nil {
			b.Fatal(err)
		}
	}
	player, err := sim.AddPlayer(heft.PlayerDef{Interaction: interact.Settings{Desktop: true, Detector: interact.Detector{Kind: detector}}})
	if err != nil {
		b.Fatal(err)
	}
	sim.Step()
	return sim, player
}

// BenchmarkPropFocus is one whole update: the detector, the line of sight, and the list of actions.
func BenchmarkPropFocus(b *testing.B) {
	for _, d := range []struct {
		name string
		kind interact.DetectorKind
	}{{"cone", interact.Cone}, {"sphere", interact.SphereSweep}} {
		for _, elsewhere := range []int{0, 100_000} {
			sim, player := propsAbout(b, d.kind, 500, elsewhere)
			b.Run(fmt.Sprintf("%s/%d-elsewhere", d.name, elsewhere), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if sim.Interaction().Refocus(player) == (physics.BodyID{}) {
						b.Fatal("nothing is in focus")
					}
				}
			})
		}
	}
}

// BenchmarkNoPropNear is a whole step of a desktop player far from all props.
func BenchmarkNoPropNear(b *testing.B) {
	sim, _ := propsAbout(b, interact.SphereSweep, 0, 100_000)
	b.Run("100000-elsewhere", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			sim.Step()
		}
	})
}
