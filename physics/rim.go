package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
)

// dropSpinningRim takes out of a manifold the points that would make a cylinder's spin look
// like an approach. The rim of a tilted wheel runs downhill on one side, though its surface
// stays where it is. Only at its lowest and highest points does it run level.
func dropSpinningRim(shape *collide.Convex, spin geom.Vec3, found *collide.Manifold) {
	if shape.Kind != collide.Cylinder {
		return
	}
	const ahead = 1.0 / 90 // s
	axial := geom.Mul(spin.Dot(shape.Axes.Y), ahead)
	if math.Abs(axial) < 0.1 || found.Count < 2 {
		return
	}
	lowest := found.Points[0]
	for _, point := range found.Points[1:found.Count] {
		if point.Gap < lowest.Gap {
			lowest = point
		}
	}
	downhill := found.Normal.Cross(shape.Axes.Y).Scale(axial)
	kept := 0
	for _, point := range found.Points[:found.Count] {
		const negligible = 1e-5 // m in that time
		if 4*(math.Abs(downhill.Dot(point.Position.Sub(lowest.Position)))-negligible) < point.Gap-lowest.Gap {
			found.Points[kept] = point
			kept++
		}
	}
	found.Count = kept
}

// hasRim reports whether a body is one cylinder. A corner that is taken to move in a straight line
// only lifts off, but a rim that wobbles brings ever new points down.
func (b *body) hasRim() bool { return len(b.parts) == 1 && b.parts[0].Kind == collide.Cylinder }
