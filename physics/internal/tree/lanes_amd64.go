package tree

import "github.com/heftsim/heft/physics/internal/cpu"

// useAVX2 is read by the assembly, which jumps to its portable twin if it is false.
var useAVX2 = cpu.HasAVX2 //nolint:unused // the linter does not read assembly

//go:noescape
func overlapLanes(n *node, box *corners) uint32

//go:noescape
func rayLanes(n *node, r *slabRay, reach float32, distances *[width]float32) uint32

//go:noescape
func nearLanes(n *node, box *corners, reach float32, distances *[width]float32) uint32
