package bench

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/physics"
)

// hillsOBJ returns 100,000 triangles of rolling ground, 25 m by 20 m about the origin.
func hillsOBJ() []byte {
	const columns, rows, cell = 250, 200, 0.1
	var obj []byte
	for row := range rows + 1 {
		for column := range columns + 1 {
			x, z := cell*float64(column-columns/2), cell*float64(row-rows/2)
			obj = fmt.Appendf(obj, "v %f %f %f\n", x, 0.3*math.Sin(x)*math.Cos(z), z)
		}
	}
	for row := range rows {
		for column := range columns {
			near := 1 + row*(columns+1) + column
			far := near + columns + 1
			obj = fmt.Appendf(obj, "f %d %d %d\nf %d %d %d\n", near, far, near+1, near+1, far, far+1)
		}
	}
	return obj
}

func readOBJ(b *testing.B, obj []byte) *physics.Mesh {
	b.Helper()
	mesh, err := physics.ReadOBJ(bytes.NewReader(obj), physics.OBJOptions{})
	if err != nil {
		b.Fatal(err)
	}
	return mesh
}

// BenchmarkReadOBJ times all from the text to a mesh that is ready to collide.
func BenchmarkReadOBJ(b *testing.B) {
	obj := hillsOBJ()
	for b.Loop() {
		readOBJ(b, obj)
	}
	b.ReportMetric(0, "ns/op") // leaves it out
	b.ReportMetric(1000*b.Elapsed().Seconds()/float64(b.N), "ms/load")
}
