package physics

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
)

// Hull is a convex polyhedron. Make one with [NewHull].
type Hull struct {
	points []geom.Vec3 // as given: a snapshot rebuilds the hull from them
	solid  *collide.Hull

	// These are for scale 1. They take longer to work out than all the rest of adding a body.
	inertia                inertia // for a mass of 1
	volume, boundingRadius float64
}

// NewHull wraps points, which must not all lie in one plane. If the hull has
// more than [MaxHullCorners] corners, those that stand out most are kept.
func NewHull(points []geom.Vec3) (*Hull, error) {
	if len(points) > MaxHullPoints {
		return nil, fmt.Errorf("hull has %d points; the limit is %d", len(points), MaxHullPoints)
	}
	for i, point := range points {
		if err := checkVector("it", point, MaxSize); err != nil {
			return nil, fmt.Errorf("hull point %d: %w", i+1, err)
		}
	}
	solid, err := collide.NewHull(points, MaxHullCorners, MinSize)
	if err != nil {
		return nil, err
	}
	h := &Hull{points: slices.Clone(points), solid: solid}
	pieces, _ := flatten(nil, h, geom.At(geom.Vec3{}), 1, 0) // A body may have it at a scale at which its size is allowed.
	h.inertia, h.volume = weigh(pieces)
	h.boundingRadius = pieces[0].Reach(geom.Vec3{})
	return h, nil
}

// Faces returns a copy of the hull's faces, each anticlockwise from outside.
func (h *Hull) Faces() [][]geom.Vec3 {
	if h == nil || h.solid == nil {
		return nil
	}
	return h.solid.Polygons()
}

// Corners returns the hull's corners, each once, in the order in which its faces first have them.
//
// It is not promised, and may change in any release.
func (h *Hull) Corners() (corners []geom.Vec3) {
	for _, corner := range slices.Concat(h.Faces()...) {
		if !slices.Contains(corners, corner) {
			corners = append(corners, corner)
		}
	}
	return corners
}

func (*Hull) dimensions() []float64 { return nil }

func (h *Hull) support(direction geom.Vec3) float64 { return h.solid.Support(direction) }
