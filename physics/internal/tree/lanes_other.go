//go:build !amd64

package tree

func overlapLanes(n *node, box *corners) uint32 { return overlapLanesPortable(n, box) }

func rayLanes(n *node, r *slabRay, reach float32, distances *[width]float32) uint32 {
	return rayLanesPortable(n, r, reach, distances)
}

func nearLanes(n *node, box *corners, reach float32, distances *[width]float32) uint32 {
	return nearLanesPortable(n, box, reach, distances)
}
