package mesh

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
)

func vector(a [3]float32) geom.Vec3 { return geom.V(float64(a[0]), float64(a[1]), float64(a[2])) }

// A mesh has its shape's volume only if it is closed and every triangle faces out.
func TestMeshesHaveTheirShapesVolumeAndNormals(t *testing.T) {
	for name, c := range map[string]struct {
		mesh                    *Mesh
		stretch, volume, within float64
	}{
		"ball":        {Ball, 0, 4 * math.Pi / 3, 0.02},
		"capsule":     {Ball, 2, 4*math.Pi/3 + 4*math.Pi, 0.02},
		"coarse ball": {CoarseBall, 0, 4 * math.Pi / 3, 0.12},
		"box":         {Box, 0, 8, 1e-9},
		"cylinder":    {Cylinder, 0, 2 * math.Pi, 0.01},
		"cone":        {Cone, 0, 2 * math.Pi / 3, 0.05},
		"hoop":        {Hoop, 0, 2 * math.Pi * math.Pi * 0.875 / 64, 0.12},
	} {
		volume := 0.0
		for i := 0; i < len(c.mesh.Indices); i += 3 {
			var p [3]geom.Vec3
			var normal geom.Vec3
			for j := range p {
				v := c.mesh.Vertices[c.mesh.Indices[i+j]]
				p[j], normal = vector(v.Position).Add(geom.V(0, c.stretch*float64(v.End), 0)), normal.Add(vector(v.Normal))
			}
			volume += p[0].Dot(p[1].Cross(p[2])) / 6
			if face := p[1].Sub(p[0]).Cross(p[2].Sub(p[0])); face.Len() > 1e-6 && face.Angle(normal) > 0.3 {
				t.Errorf("%s: triangle %d is %.2f rad off its normals", name, i/3, face.Angle(normal))
			}
		}
		if math.Abs(volume/c.volume-1) > c.within {
			t.Errorf("%s: the volume is %v, not %v", name, volume, c.volume)
		}
	}
}
