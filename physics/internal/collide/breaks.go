package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// breaks has a bit for each vertex of a mesh at which the surface is not smooth: the vertex is on
// a rim, or its triangles meet at a clear angle. Contacts elsewhere need fewer checks.
type breaks []uint64

// smoothCosine is that of the widest angle between triangles that still counts as smooth, 26°.
const smoothCosine = 0.9

// findBreaks takes three indices of vertices for each triangle.
func findBreaks(vertices []geom.Vec3, corners []int32) breaks {
	found := make(breaks, len(vertices)/64+1)
	firstNormals := make([]geom.Vec3, len(vertices))
	// Round a vertex that is on no rim, each neighbouring vertex is met twice, so that their hashes cancel.
	unpaired := make([]uint64, len(vertices))
	hash := func(v int32) uint64 {
		spread := uint64(v+1) * 0x9e3779b97f4a7c15
		return spread ^ spread>>29
	}
	for i := 0; i < len(corners); i += 3 {
		a := corners[i]
		b := corners[i+1]
		c := corners[i+2]
		normal := vertices[b].Sub(vertices[a]).Cross(vertices[c].Sub(vertices[a])).Unit()
		all := hash(a) ^ hash(b) ^ hash(c)
		for _, v := range corners[i : i+3] {
			unpaired[v] ^= all ^ hash(v)
			if firstNormals[v] == (geom.Vec3{}) {
				firstNormals[v] = normal
			} else if math.Abs(normal.Dot(firstNormals[v])) < smoothCosine {
				found.add(v)
			}
		}
	}
	for v := range unpaired {
		if unpaired[v] != 0 {
			found.add(int32(v))
		}
	}
	return found
}

func (b breaks) add(v int32) { b[v>>6] |= 1 << (v & 63) }

func (b breaks) has(v int32) bool { return b[v>>6]>>(v&63)&1 != 0 }

// nearBreak reports whether the surface has a rim or a crease at any corner of the triangle.
func (f *Facet) nearBreak() bool {
	found := f.mesh.breaks
	return found.has(f.vertices[0]) || found.has(f.vertices[1]) || found.has(f.vertices[2])
}
