package collide

import (
	"cmp"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
)

// Hull is a convex polyhedron at scale 1.
type Hull struct {
	corners   []geom.Vec3
	faces     []hullFace
	facesAt   [][]int32 // for each corner, the faces that it is on
	atlas     atlas
	mass      Mass
	thickness float64
	flat      float64 // a point this near a face is on it
}

type hullFace struct {
	corners []geom.Vec3 // anticlockwise
	outline []geom.Vec3 // the corners that manifolds are clipped with: all, or maxOutline of them
	normal  geom.Vec3
	offset  float64 // of its plane from the origin
}

// NewHull wraps points, keeping at most maxCorners of them. It refuses a hull that
// is thinner than minSize.
func NewHull(points []geom.Vec3, maxCorners int, minSize float64) (*Hull, error) {
	w, err := wrap(points, min(maxCorners, maxAtlasCorners))
	if err != nil {
		return nil, err
	}
	h := &Hull{flat: geom.Mul(8, w.cell)}
	var triangles [][3]geom.Vec3
	var used []int32
	for _, f := range w.faces {
		triangles = append(triangles, [3]geom.Vec3{points[f.corners[0]], points[f.corners[1]], points[f.corners[2]]})
		used = append(used, f.corners[:]...)
	}
	slices.Sort(used)
	for _, i := range slices.Compact(used) {
		h.corners = append(h.corners, points[i])
	}
	h.mass = polyhedronMass(triangles)

	// Large triangles have the truest normals, so they go first and absorb the
	// others in their plane.
	order := make([]int, len(triangles))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(w.faces[j].length, w.faces[i].length) })
	for _, i := range order {
		t := triangles[i]
		if !slices.ContainsFunc(h.faces, func(f hullFace) bool { return h.on(&f, t[0]) && h.on(&f, t[1]) && h.on(&f, t[2]) }) {
			h.addFace(t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Unit())
		}
	}

	h.thickness = math.Inf(1)
	for _, f := range h.faces {
		h.thickness = min(h.thickness, f.offset-f.normal.Dot(h.mass.Centre))
	}
	if len(h.faces) < 4 || !(4*h.thickness >= minSize) {
		return nil, errFlat
	}

	h.atlas = newAtlas(h.corners)
	h.facesAt = make([][]int32, len(h.corners))
	for i, corner := range h.corners {
		for j := range h.faces {
			if h.on(&h.faces[j], corner) {
				h.facesAt[i] = append(h.facesAt[i], int32(j))
			}
		}
	}
	return h, nil
}

func (h *Hull) on(f *hullFace, point geom.Vec3) bool { return point.Dot(f.normal) > f.offset-h.flat }

// addFace adds the outline of the corners that lie farthest along normal.
func (h *Hull) addFace(normal geom.Vec3) {
	f := hullFace{normal: normal, offset: h.corners[farthest(h.corners, normal)].Dot(normal)}
	var level []geom.Vec3
	for _, corner := range h.corners {
		if h.on(&f, corner) {
			level = append(level, corner)
		}
	}
	if normal == (geom.Vec3{}) || len(level) < 3 {
		return
	}
	// Andrew's monotone chain: out along the lower side, and back along the upper.
	u := normal.Perpendicular()
	v := normal.Cross(u)
	slices.SortStableFunc(level, func(p, q geom.Vec3) int {
		return cmp.Or(cmp.Compare(p.Dot(u), q.Dot(u)), cmp.Compare(p.Dot(v), q.Dot(v)))
	})
	for range 2 {
		start := len(f.corners)
		for _, p := range level {
			for n := len(f.corners); n >= start+2 && f.corners[n-1].Sub(f.corners[n-2]).Cross(p.Sub(f.corners[n-1])).Dot(normal) <= 0; n-- {
				f.corners = f.corners[:n-1]
			}
			f.corners = append(f.corners, p)
		}
		f.corners = f.corners[:len(f.corners)-1]
		slices.Reverse(level)
	}
	if len(f.corners) >= 3 {
		f.outline = simplified(f.corners)
		h.faces = append(h.faces, f)
	}
}

// maxOutline bounds the cost of clipping two faces, which is the product of their corners.
// An outline of a round face is then at most about 1% of its radius inside it.
const maxOutline = 32

// simplified returns at most maxOutline corners of a convex polygon. Again and again, it drops
// the corner that takes the least area with it (Visvalingam and Whyatt).
func simplified(corners []geom.Vec3) []geom.Vec3 {
	if len(corners) <= maxOutline {
		return corners
	}
	corners = slices.Clone(corners)
	for n := len(corners); n > maxOutline; n-- {
		drop, least := 0, math.Inf(1)
		for i, corner := range corners {
			if area := corners[(i+n-1)%n].Sub(corner).Cross(corners[(i+1)%n].Sub(corner)).LenSq(); area < least {
				drop, least = i, area
			}
		}
		corners = slices.Delete(corners, drop, drop+1)
	}
	return corners
}

// faceTowards returns, of the faces at the corner farthest along a unit direction, the
// one that most nearly faces that way.
func (h *Hull) faceTowards(direction geom.Vec3) *hullFace {
	faces := h.facesAt[h.farthestCorner(direction)]
	// The faces are ranked with their index in the lowest bits, which needs no branch.
	const indexBits = 1<<16 - 1
	best := int64(0)
	for _, i := range faces {
		best = max(best, int64(math.Float64bits(2+h.faces[i].normal.Dot(direction)))&^indexBits|int64(i))
	}
	return &h.faces[best&indexBits]
}

// span returns the least and greatest heights of the corners along a direction.
func (h *Hull) span(direction geom.Vec3) (low, high float64) {
	return h.corners[h.farthestCorner(direction.Neg())].Dot(direction), h.corners[h.farthestCorner(direction)].Dot(direction)
}

// Support returns how far the hull reaches from its origin along a unit direction.
func (h *Hull) Support(direction geom.Vec3) float64 {
	return h.corners[farthest(h.corners, direction)].Dot(direction)
}

// Polygons returns a copy of the faces.
func (h *Hull) Polygons() [][]geom.Vec3 {
	polygons := make([][]geom.Vec3, len(h.faces))
	for i := range h.faces {
		polygons[i] = slices.Clone(h.faces[i].corners)
	}
	return polygons
}
