package physics

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/tree"
)

// Penetration is how a probe overlaps a body. Moving the probe by Depth, in metres, along Normal is the
// shortest way to part the two convex pieces or triangles that overlap most.
type Penetration struct {
	Body   BodyID
	Normal geom.Vec3
	Depth  float64
}

// Penetration returns the deepest overlap of a probe with any body. Its Depth is 0 if there is none.
// Of equally deep bodies, the oldest is found.
func (w *World) Penetration(probe Probe, f Filter) (Penetration, error) {
	pieces, err := w.placeProbe(&probe)
	k := &w.workers[0]
	var deepest Penetration
	var deepestPart *part
	for i := range pieces {
		bounds := pieces[i].Bounds().Grown(collide.Slack)
		ray := tree.Ray{Origin: bounds.Centre(), Extent: bounds.Extent()}
		if !w.startCast(ray.Origin, geom.Vec3{}, ray.Extent, 0) {
			continue
		}
		for p := w.nextAlong(0, &f); p != nil; p = w.nextAlong(0, &f) {
			for shape := k.firstShape(p, &ray, 0); shape != nil; shape = k.nextShape(p, 0) {
				separation, _ := k.Distance(shape, &pieces[i].Convex)
				depth := -separation.Gap
				if depth > deepest.Depth || depth == deepest.Depth && deepestPart != nil && p.isOlderThan(deepestPart) {
					deepest = Penetration{Body: p.id, Normal: separation.Normal, Depth: depth}
					deepestPart = p
				}
			}
		}
	}
	return deepest, err
}
