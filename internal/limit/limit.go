// Package limit checks that settings lie within their ranges.
package limit

import (
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Within returns an error that names a value, unless it lies from low to high.
func Within(what string, value, low, high float64) error {
	if low <= value && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be from %v to %v", what, value, low, high)
}

// IsPlace reports whether a point is finite, and leaves room in the world for what is added to it.
func IsPlace(p geom.Vec3) bool { return p.Len() <= physics.MaxDistance/4 }
