package soak

import (
	"github.com/heftsim/heft"
	"github.com/heftsim/heft/bow"
	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
)

const arrowLength = 0.75

// looseThings are what the host keeps one of each in the yard.
func looseThings() []heft.BodyDef {
	thing := func(name string, x, y, z float64, change func(*heft.BodyDef)) heft.BodyDef {
		def := heft.NewBodyDef(physics.Box{Size: geom.V(x, y, z)})
		def.Name, def.Grabbable = name, true
		change(&def)
		return def
	}
	return []heft.BodyDef{
		thing("ball", 0, 0, 0, func(d *heft.BodyDef) {
			d.Shape, d.AngularDamping, d.Prop = physics.Sphere{Radius: 0.05}, 10, &interact.Prop{Carry: &carry.Item{}}
		}),
		thing("crate", 0.3, 0.3, 0.3, func(d *heft.BodyDef) {
			d.Grab.Physical, d.Grab.Shared, d.Prop = true, true, &interact.Prop{Carry: &carry.Item{TwoHanded: true}}
		}),
		thing("vase", 0.15, 0.25, 0.15, func(d *heft.BodyDef) {
			d.Health, d.Prop = &strike.Health{Points: 3, Fragments: 3}, &interact.Prop{Carry: &carry.Item{}}
		}),
		thing("bow", 0.04, 0.6, 0.04, func(d *heft.BodyDef) { d.Bow = &bow.Bow{} }),
		thing("arrow", 0.02, 0.02, arrowLength, func(d *heft.BodyDef) { d.Arrow = true }),
		thing("sword", 0.04, 0.02, 0.8, func(d *heft.BodyDef) { d.Edge = &strike.Edge{To: geom.V(0, 0, -0.4)} }),
		thing("spear", 0.03, 0.03, 1, func(d *heft.BodyDef) { d.Spear = &strike.Spear{Tip: geom.V(0, 0, -0.5)} }),
		thing("cell", 0.05, 0.05, 0.1, func(d *heft.BodyDef) { d.Tags = []string{"cell"} }),
		thing("torch", 0.08, 0.06, 0.3, func(d *heft.BodyDef) {
			d.Dock = &dock.Dock{Position: geom.V(0, 0.1, 0), Accepts: []string{"cell"}, Distance: 0.25, Angle: 3}
		}),
	}
}
