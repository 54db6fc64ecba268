package engine

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/heftsim/heft/bench/internal/usage"
	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// terrain returns the 49,928 triangles of the scenes' terrain.
func terrain() ([]geom.Vec3, [][3]int32) {
	return scenes.MeshQueries(*seed).Bodies[0].Shape.(*physics.Mesh).Triangles()
}

// BenchmarkMesh reports how long a mesh takes to make, and the memory that it keeps.
func BenchmarkMesh(b *testing.B) {
	vertices, triangles := terrain()
	var spent least
	build := func() (any, error) { return physics.NewMesh(vertices, triangles) }
	for b.Loop() {
		spent.time(b, func() error {
			_, err := build()
			return err
		})
	}
	kept, err := usage.KeptBy(build)
	check(b, err)
	report(b, spent.ms(), "cpu-ms")
	report(b, kept/1e6, "MB")
}

// BenchmarkReadOBJ times all from the text to a mesh that is ready to collide.
func BenchmarkReadOBJ(b *testing.B) {
	var obj []byte
	vertices, triangles := terrain()
	for _, v := range vertices {
		obj = fmt.Appendf(obj, "v %f %f %f\n", v.X, v.Y, v.Z)
	}
	for _, t := range triangles {
		obj = fmt.Appendf(obj, "f %d %d %d\n", t[0]+1, t[1]+1, t[2]+1)
	}
	var spent least
	for b.Loop() {
		spent.time(b, func() error {
			_, err := physics.ReadOBJ(bytes.NewReader(obj), physics.OBJOptions{})
			return err
		})
	}
	report(b, spent.ms(), "cpu-ms")
}
