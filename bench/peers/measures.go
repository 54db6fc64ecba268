package main

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/geom"
)

// samples are repeated measurements of one thing.
type samples []float64

func (s samples) span() string { return fmt.Sprintf("%.3f–%.3f", slices.Min(s), slices.Max(s)) }

// flips counts how often a body's own Y axis passes the horizon.
func flips(track []state) int {
	count, upright := 0, true
	for _, s := range track {
		if now := s.Rotation.Rotate(geom.V(0, 1, 0)).Y > 0; now != upright {
			count, upright = count+1, now
		}
	}
	return count
}

// tumbleErrors returns how far a free box's energy and angular momentum have
// changed, as fractions. A momentum that has only turned has changed too.
func tumbleErrors(size geom.Vec3, first, last state) (energy, momentum float64) {
	squares := size.Mul(size)
	moments := geom.V(squares.Y+squares.Z, squares.X+squares.Z, squares.X+squares.Y) // to a common factor
	momentumOf := func(s state) geom.Vec3 { return s.Rotation.Rotate(moments.Mul(s.Rotation.Unrotate(s.spin))) }
	before, after := momentumOf(first), momentumOf(last)
	return after.Dot(last.spin)/before.Dot(first.spin) - 1, after.Dist(before) / before.Len()
}

// firstApex returns the height to which a body climbs after its fall, or 0 if it never does.
func firstApex(track []state) float64 {
	apex, rising := 0.0, false
	for i := 1; i < len(track); i++ {
		if height := track[i].Position.Y; height > track[i-1].Position.Y {
			apex, rising = height, true
		} else if rising {
			break
		}
	}
	return apex
}
