package physics

import (
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
)

// listPairs is the plain reference for the broad phase: it tries every two parts, and every triangle.
func listPairs(w *World) (pairs []pair) {
	var parts []*part
	for _, b := range w.bodies.live() {
		for i := range b.parts {
			parts = append(parts, &b.parts[i])
		}
	}
	for _, a := range parts {
		for _, b := range parts {
			isFirst := a.motion > b.motion || a.motion == b.motion && a.serial < b.serial
			if !isFirst || !needContact(a.body, b.body) {
				continue
			}
			count := 1
			if a.Kind == collide.Triangle {
				count = a.mesh.TriangleCount()
			}
			for triangle := range int32(count) {
				if c := (contact{partA: a, partB: b, triangle: triangle}); c.near() {
					pairs = append(pairs, pair{a, b, triangle})
				}
			}
		}
	}
	return pairs
}

func TestEachOverlapOfBoundsHasOneContact(t *testing.T) {
	ok := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, place := range []geom.Vec3{{}, geom.V(5e7, 5e7, -5e7)} {
		r := rand.New(rand.NewPCG(1, 2))
		vec := func() geom.Vec3 { return geom.V(r.Float64()-0.5, r.Float64()-0.5, r.Float64()-0.5) }
		var vertices []geom.Vec3
		var triangles [][3]int32
		for i := range int32(60) {
			centre := vec().Scale(3)
			vertices = append(vertices, centre.Add(vec()), centre.Add(vec()), centre.Add(vec()))
			triangles = append(triangles, [3]int32{3 * i, 3*i + 1, 3*i + 2})
		}
		mesh, err := NewMesh(vertices, triangles)
		ok(mesh, err)
		w, err := NewWorld(DefaultSettings())
		ok(w, err)
		ok(w.AddBody(BodyDef{Shape: Plane{}, Motion: Static, Position: place.Sub(geom.V(0, 1.5, 0))}))
		ok(w.AddBody(BodyDef{Shape: mesh, Motion: Static, Position: place, Rotation: geom.QuatFromRotationVector(vec()), Scale: 1.1}))
		ball := Sphere{Radius: 0.1}
		shapes := []Shape{ball, Box{Size: geom.V(0.3, 0.1, 0.2)}, Compound{Parts: []Part{{Shape: ball}, {Shape: ball, Position: geom.V(0.15, 0, 0)}}}}

		for step := range 150 {
			ids := w.Bodies(nil)[2:]
			if len(ids) > 80 {
				ok(nil, w.RemoveBody(ids[r.IntN(len(ids))]))
			}
			def := BodyDef{Shape: shapes[step%3], Position: place.AddScaled(vec(), 3), Sensor: step%11 == 0}
			if def.Motion = Motion(max(0, r.IntN(8)-5)); def.Motion != Static {
				def.Velocity, def.Spin = vec().Scale(8), vec().Scale(8)
			}
			ok(w.AddBody(def))
			w.Step()

			counts := map[pair]int{}
			for _, c := range w.contacts.all[1:] {
				if !c.ended() {
					counts[pair{c.partA, c.partB, c.triangle}]++
				}
			}
			for _, p := range listPairs(w) {
				if counts[p] != 1 {
					t.Fatalf("at %v, step %d: bodies %d and %d have %d contacts at triangle %d", place, step, p.a.serial, p.b.serial, counts[p], p.triangle)
				}
			}
		}
	}
}
