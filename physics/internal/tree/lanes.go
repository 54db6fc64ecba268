package tree

import "math"

// These functions test all the children of a node, and return a bit for each lane that passes.
// The bits of unused lanes mean nothing. Their twins in assembly give the same results.

// relative measures a point from the node's origin.
func (n *node) relative(point *[4]float64) (x, y, z float32) {
	return float32(point[0] - n.origin.X), float32(point[1] - n.origin.Y), float32(point[2] - n.origin.Z)
}

// overlapLanesPortable passes the children that overlap a box.
func overlapLanesPortable(n *node, box *corners) (hits uint32) {
	lowX, lowY, lowZ := n.relative(&box.low)
	highX, highY, highZ := n.relative(&box.high)
	p := &n.planes
	for lane := range min(int(n.count), width) {
		overlaps := Bit(p[0][lane] <= highX) & Bit(p[1][lane] <= highY) & Bit(p[2][lane] <= highZ) &
			Bit(lowX <= p[3][lane]) & Bit(lowY <= p[4][lane]) & Bit(lowZ <= p[5][lane])
		hits |= uint32(overlaps) << lane
	}
	return hits
}

// rayLanesPortable passes the children that a ray enters within reach, and sets the distances to them.
func rayLanesPortable(n *node, r *slabRay, reach float32, distances *[width]float32) (hits uint32) {
	frontX, frontY, frontZ := n.relative(&r.front)
	backX, backY, backZ := n.relative(&r.back)
	nearX := &n.planes[r.nearRow[0]]
	nearY := &n.planes[r.nearRow[1]]
	nearZ := &n.planes[r.nearRow[2]]
	farX := &n.planes[r.farRow[0]]
	farY := &n.planes[r.farRow[1]]
	farZ := &n.planes[r.farRow[2]]
	for lane := range min(int(n.count), width) {
		enter := max(0,
			(nearX[lane]-frontX)*r.enterScale[0],
			(nearY[lane]-frontY)*r.enterScale[1],
			(nearZ[lane]-frontZ)*r.enterScale[2])
		exit := min(reach,
			(farX[lane]-backX)*r.exitScale[0],
			(farY[lane]-backY)*r.exitScale[1],
			(farZ[lane]-backZ)*r.exitScale[2])
		distances[lane] = enter
		hits |= uint32(Bit(enter <= exit)) << lane
	}
	return hits
}

// nearLanesPortable passes the children that are within reach of a box, and sets the distances to them.
func nearLanesPortable(n *node, box *corners, reach float32, distances *[width]float32) (hits uint32) {
	lowX, lowY, lowZ := n.relative(&box.low)
	highX, highY, highZ := n.relative(&box.high)
	p := &n.planes
	for lane := range min(int(n.count), width) {
		x := max(0, p[0][lane]-highX, lowX-p[3][lane])
		y := max(0, p[1][lane]-highY, lowY-p[4][lane])
		z := max(0, p[2][lane]-highZ, lowZ-p[5][lane])
		distances[lane] = float32(math.Sqrt(float64(float32(x*x) + float32(y*y) + float32(z*z))))
		hits |= uint32(Bit(distances[lane] <= reach)) << lane
	}
	return hits
}
