package physics

import (
	"math"

	"github.com/heftsim/heft/physics/internal/collide"
)

// dropSpinningRim takes out of a manifold the points that would make a cylinder's spin look
// like an approach. The rim of a tilted wheel runs downhill on one side, though its surface
// stays where it is. Only at its lowest and highest points does it run level.
func (p *part) dropSpinningRim(found *collide.Manifold) {
	turn := p.body.plan.Turn.Dot(p.Axes.Y)
	if math.Abs(turn) < 0.1 || found.Count < 2 {
		return
	}
	lowest := found.Points[0]
	for _, point := range found.Points[1:found.Count] {
		if point.Gap < lowest.Gap {
			lowest = point
		}
	}
	downhill := found.Normal.Cross(p.Axes.Y).Scale(turn)
	kept := 0
	for _, point := range found.Points[:found.Count] {
		const negligible = 1e-5 // m in a step
		if 4*(math.Abs(downhill.Dot(point.Position.Sub(lowest.Position)))-negligible) < point.Gap-lowest.Gap {
			found.Points[kept] = point
			kept++
		}
	}
	found.Count = kept
}
