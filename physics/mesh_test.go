package physics_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func hills(x, z float64) float64 { return 0.3 * math.Sin(3*x) * math.Cos(2*z) }

// The reference is a world at the origin, in which each triangle is a mesh of its own.
func TestQueriesOfAMeshAnywhereAgreeWithItsTriangles(t *testing.T) {
	d, mesh, all := newDice(1), terrain(t, 2, 12, hills), physics.Filter{}
	placed := []option{static, turned(d.rotation()), func(def *physics.BodyDef) { def.Scale = 0.7 }}
	loose := newRig(t)
	vertices, triangles := mesh.Triangles()
	for i := range triangles {
		loose.add(must[*physics.Mesh](t)(physics.NewMesh(vertices, triangles[i:i+1])), none, placed...)
	}
	ask := func(r rig, probe physics.Probe, direction geom.Vec3) (answers [6]float64) {
		origin := probe.Pose.Position
		note := func(i int) func(physics.Hit, bool) {
			return func(hit physics.Hit, found bool) {
				if answers[i] = -1; found {
					answers[i] = hit.Distance
				}
			}
		}
		note(0)(r.CastRay(origin, direction, 3, all))
		note(1)(r.CastSphere(origin, 0.1, direction, 3, all))
		note(2)(r.Nearest(origin, 1, all))
		hit, found, err := r.CastShape(probe, direction, 3, all)
		r.ok(err)
		note(3)(hit, found)
		answers[4] = float64(min(1, len(must[[]physics.BodyID](t)(r.Overlap(nil, probe, all)))))
		probe.Shape = ball(0.3)
		answers[5] = float64(min(1, len(must[[]physics.BodyID](t)(r.Overlap(nil, probe, all)))))
		return answers
	}
	for _, place := range []geom.Vec3{none, v(5e7, -5e7, 5e7)} {
		whole := newRig(t)
		whole.add(mesh, place, placed...)
		for range scaled(400) {
			origin, direction := place.Add(d.vec(1)), d.vec(1)
			probe := physics.Probe{Shape: d.convex(0.3), Pose: geom.Pose{Position: origin, Rotation: d.rotation()}}
			got := ask(whole, probe, direction)
			probe.Pose.Position = origin.Sub(place)
			want := ask(loose, probe, direction)
			if !slices.EqualFunc(got[:], want[:], func(a, b float64) bool { return math.Abs(a-b) < 1e-5 }) {
				t.Fatalf("at %v, %+v along %v gives %v; want %v", place, probe, direction, got, want)
			}
		}
	}
}

func TestNoRaySlipsThroughAnEdgeOrACornerOfAMesh(t *testing.T) {
	d, mesh := newDice(2), terrain(t, 2, 20, hills)
	vertices, triangles := mesh.Triangles()
	for _, place := range []geom.Vec3{none, v(5e7, -5e7, 5e7)} {
		r := newRig(t)
		r.add(mesh, place, static)
		for _, triangle := range triangles {
			corner := vertices[triangle[0]]
			for _, target := range []geom.Vec3{corner, corner.Lerp(vertices[triangle[1]], 0.5)} {
				if max(math.Abs(target.X), math.Abs(target.Z)) > 0.9 {
					continue
				}
				for _, from := range []geom.Vec3{up, up.Add(d.vec(0.2)).Scale(1000)} {
					if _, found := r.CastRay(place.Add(target).Add(from), from.Neg(), math.Inf(1), physics.Filter{}); !found {
						t.Fatalf("at %v, a ray from %v went through %v", place, from, target)
					}
				}
			}
		}
	}
}

func TestAMeshIsSmallAndKeepsItsTriangles(t *testing.T) {
	vertices, triangles := terrain(t, 20, 158, hills).Triangles()
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // The second frees what pools held.
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before := heap()
	mesh := must[*physics.Mesh](t)(physics.NewMesh(vertices, triangles))
	atMost(t, "the MB that 49,928 triangles take", (heap()-before)/1e6, 2)
	if again, sameTriangles := mesh.Triangles(); !slices.Equal(again, vertices) || !slices.Equal(sameTriangles, triangles) {
		t.Error("the mesh came back changed")
	}
}
