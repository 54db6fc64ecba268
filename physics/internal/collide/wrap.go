package collide

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tree"
)

// Hulls are wrapped by Quickhull (Barber, Dobkin and Huhdanpaa), on points snapped
// to a grid. Which side of a face a point is on is then a matter of whole numbers,
// so points in one plane cannot tear the surface.

// gridCells across the widest side keep each determinant within an int64.
const gridCells = 1 << 19

var errFlat = errors.New("hull is flat: its points lie in one plane, or nearly, so it has no volume")

type gridPoint [3]int64

type wrapFace struct {
	corners [3]int32
	normal  gridPoint
	length  float64 // of normal
	outside []int32 // the points that wait beyond this face
	top     int32   // the farthest of them,
	height  float64 // and how far, in cells
}

type wrapping struct {
	points []gridPoint
	cell   float64 // m
	faces  []wrapFace
}

func wrap(points []geom.Vec3, maxCorners int) (*wrapping, error) {
	if len(points) < 4 {
		return nil, fmt.Errorf("hull has %d points; it needs at least 4, not all in one plane", len(points))
	}
	bounds := tree.Nowhere()
	for _, p := range points {
		bounds = bounds.Union(tree.Box{Min: p, Max: p})
	}
	size := bounds.Max.Sub(bounds.Min)
	w := &wrapping{cell: max(size.X, size.Y, size.Z, 1e-9) / gridCells}
	all := make([]int32, len(points))
	for i, p := range points {
		p = p.Sub(bounds.Min).Scale(1 / w.cell)
		w.points = append(w.points, gridPoint{int64(math.Round(p.X)), int64(math.Round(p.Y)), int64(math.Round(p.Z))})
		all[i] = int32(i)
	}

	// Start from a wide triangle, as two faces back to back.
	a := farthest(points, size)
	b := widest(points, func(p geom.Vec3) geom.Vec3 { return p.Sub(points[a]) })
	c := widest(points, func(p geom.Vec3) geom.Vec3 { return p.Sub(points[a]).Cross(points[b].Sub(points[a])) })
	w.addFace(int32(a), int32(b), int32(c))
	w.addFace(int32(a), int32(c), int32(b))
	w.assign(all, w.faces)
	for corners := 3; corners < maxCorners; corners++ {
		tallest := slices.MaxFunc(w.faces, func(f, g wrapFace) int { return cmp.Compare(f.height, g.height) })
		if len(tallest.outside) == 0 {
			break
		}
		w.addCorner(tallest.top)
		if corners == 3 {
			// Points in the plane of the triangle were over neither of its faces.
			for i := range w.faces {
				w.faces[i].outside, w.faces[i].height = nil, 0
			}
			w.assign(all, w.faces)
		}
	}
	if len(w.faces) < 4 {
		return nil, errFlat
	}
	return w, nil
}

func widest(points []geom.Vec3, measure func(geom.Vec3) geom.Vec3) int {
	best, most := 0, 0.0
	for i, p := range points {
		if width := measure(p).LenSq(); width > most {
			best, most = i, width
		}
	}
	return best
}

func (w *wrapping) addFace(a, b, c int32) {
	var u, v, n gridPoint
	for i := range n {
		u[i], v[i] = w.points[b][i]-w.points[a][i], w.points[c][i]-w.points[a][i]
	}
	for i := range n {
		n[i] = u[(i+1)%3]*v[(i+2)%3] - u[(i+2)%3]*v[(i+1)%3]
	}
	length := geom.V(float64(n[0]), float64(n[1]), float64(n[2])).Len()
	w.faces = append(w.faces, wrapFace{corners: [3]int32{a, b, c}, normal: n, length: length})
}

// above returns the point's height over the face, times the length of its normal.
func (w *wrapping) above(f *wrapFace, point int32) int64 {
	p, q := w.points[point], w.points[f.corners[0]]
	return f.normal[0]*(p[0]-q[0]) + f.normal[1]*(p[1]-q[1]) + f.normal[2]*(p[2]-q[2])
}

// assign gives each point to the face that it is highest over, or drops it if
// snapping could explain its height.
func (w *wrapping) assign(points []int32, faces []wrapFace) {
	for _, point := range points {
		var owner *wrapFace
		most := 2.0
		for i := range faces {
			if height := float64(w.above(&faces[i], point)) / faces[i].length; height > most {
				owner, most = &faces[i], height
			}
		}
		if owner != nil {
			owner.outside = append(owner.outside, point)
			if most > owner.height {
				owner.top, owner.height = point, most
			}
		}
	}
}

func (w *wrapping) addCorner(corner int32) {
	var rim [][2]int32
	var orphans []int32
	w.faces = slices.DeleteFunc(w.faces, func(f wrapFace) bool {
		seen := w.above(&f, corner) > 0
		if seen {
			rim = addToRim(rim, f.corners)
			orphans = append(orphans, f.outside...)
		}
		return seen
	})
	kept := len(w.faces)
	for _, edge := range rim {
		w.addFace(edge[0], edge[1], corner)
	}
	w.assign(orphans, w.faces[kept:])
}
