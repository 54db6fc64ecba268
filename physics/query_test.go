package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func expectHit(t *testing.T, what string, want physics.Hit) func(physics.Hit, bool) {
	t.Helper()
	return func(got physics.Hit, found bool) {
		t.Helper()
		if !found || got.Body != want.Body {
			t.Fatalf("%s found %+v (%v), want %+v", what, got, found, want)
		}
		near(t, what+": the distance", got.Distance, want.Distance, 1e-6)
		nearVec(t, what+": the point", got.Point, want.Point, 1e-5)
		nearVec(t, what+": the normal", got.Normal, want.Normal, 1e-4)
	}
}

func TestQueriesAgainstClosedForms(t *testing.T) {
	r, all, far := newRig(t), physics.Filter{}, math.Inf(1)
	floor := r.add(terrain(t, 10, 10, level), v(0, -1, 0), static, func(d *physics.BodyDef) { d.Scale = 3 })
	globe, crate := r.add(ball(1), v(5, 0, 0)), r.add(cube(2), v(-5, 0, 0), kinematic)
	r.add(cube(1), v(2, 0, 0), static, sensor)

	expectHit(t, "a ray", physics.Hit{Body: globe, Point: v(4.2, 0.6, 0), Normal: v(-0.8, 0.6, 0), Distance: 4.2})(r.CastRay(v(0, 0.6, 0), v(7, 0, 0), far, all))
	expectHit(t, "a ray down", physics.Hit{Body: floor, Point: v(12, -1, 3), Normal: up, Distance: 5})(r.CastRay(v(12, 4, 3), up.Neg(), far, all))
	expectHit(t, "a ball", physics.Hit{Body: crate, Point: v(-4, 1, 0), Normal: v(0.8, 0.6, 0), Distance: 3.6})(r.CastSphere(v(0, 1.3, 0), 0.5, xAxis.Neg(), far, all))
	expectHit(t, "the nearest", physics.Hit{Body: globe, Point: v(5, 1, 0), Normal: up, Distance: 2})(r.Nearest(v(5, 3, 0), far, all))
	diamond := physics.Probe{Shape: cube(1), Pose: geom.Pose{Rotation: geom.AxisAngle(up, math.Pi/4)}}
	hit, found, err := r.CastShape(diamond, xAxis, far, all)
	r.ok(err)
	expectHit(t, "a box", physics.Hit{Body: globe, Point: v(4, 0, 0), Normal: xAxis.Neg(), Distance: 4 - math.Sqrt2/2})(hit, found)
	near(t, "the gap", must[float64](t)(r.Gap(globe, crate, far)), 8, 1e-9)

	for name, f := range map[string]physics.Filter{
		"Except": {Except: globe}, "SkipDynamic": {SkipDynamic: true}, "Ignores": {Ignores: 1}, "Accept": {Accept: func(physics.BodyID) bool { return false }},
	} {
		if hit, found := r.CastRay(none, xAxis, far, f); found {
			t.Errorf("a filter with %s let %+v through", name, hit)
		}
	}
	if hit, _ := r.CastRay(none, xAxis, far, physics.Filter{Sensors: true}); hit.Distance != 1.5 {
		t.Errorf("the sensor was not seen: %+v", hit)
	}
	for _, direction := range []geom.Vec3{none, v(math.NaN(), 0, 0), v(far, 0, 0)} {
		if hit, found := r.CastSphere(none, 0.1, direction, far, all); found {
			t.Errorf("a cast along %v found %+v", direction, hit)
		}
	}
}

// The reference asks about one body at a time, in a world that holds nothing else.
func TestQueriesFindMovingBodiesAsAListWould(t *testing.T) {
	for seed := range scaled(12) {
		d, r := newDice(seed), newRig(t)
		jumble(r, d, false)
		for range 8 {
			r.run(0.15)
			origin, direction := d.vec(1).Abs(), d.vec(1)
			probe := physics.Probe{Shape: d.shape(0.6), Pose: geom.Pose{Position: origin, Rotation: d.rotation()}}
			ask := func(w rig) (distances [3]float64, overlaps []physics.BodyID) {
				ray, rayFound := w.CastRay(origin, direction, 9, physics.Filter{})
				nearest, nearestFound := w.Nearest(origin, 9, physics.Filter{})
				cast, castFound, err := w.CastShape(probe, direction, 9, physics.Filter{})
				r.ok(err)
				distances = [3]float64{ray.Distance, nearest.Distance, cast.Distance}
				for i, found := range []bool{rayFound, nearestFound, castFound} {
					if !found {
						distances[i] = 9
					}
				}
				return distances, must[[]physics.BodyID](t)(w.Overlap(nil, probe, physics.Filter{}))
			}
			want, wantOverlaps := [3]float64{9, 9, 9}, []physics.BodyID(nil)
			for _, id := range r.Bodies(nil) {
				alone, pose := newRig(t), r.state(id).Pose
				alone.add(must[physics.Shape](t)(r.Shape(id)), pose.Position, turned(pose.Rotation), static)
				distances, overlaps := ask(alone)
				for i := range want {
					want[i] = min(want[i], distances[i])
				}
				if len(overlaps) > 0 {
					wantOverlaps = append(wantOverlaps, id)
				}
			}
			got, overlaps := ask(r)
			nearVec(t, "the distances", geom.Vec3FromArray(got), geom.Vec3FromArray(want), 1e-6)
			if !slices.Equal(overlaps, wantOverlaps) {
				t.Errorf("seed %d: the overlaps are %v, want %v", seed, overlaps, wantOverlaps)
			}
		}
	}
}

func TestWarmStepsAndQueriesAllocateNothing(t *testing.T) {
	skipUnderRace(t)
	for _, workers := range []int{1, 2} {
		d, r := newDice(5), newRig(t, sleepless, func(s *physics.Settings) { s.Workers = workers })
		for range 25 {
			jumble(r, d, true)
		}
		r.add(cube(1), none, static, sensor)
		r.run(1)
		probe := physics.Probe{Shape: physics.Compound{Parts: []physics.Part{{Shape: cube(0.3)}, {Shape: d.convex(0.3)}}}, Pose: geom.At(up)}
		ids, found := r.Bodies(nil), make([]physics.BodyID, 0, 1000)
		if count := testing.AllocsPerRun(30, func() {
			r.Step()
			r.CastRay(up, up.Neg(), 5, physics.Filter{})
			r.CastSphere(up, 0.1, up.Neg(), 5, physics.Filter{})
			r.Nearest(up, 5, physics.Filter{})
			_, _, _ = r.CastShape(probe, up.Neg(), 5, physics.Filter{})
			_, _ = r.Overlap(found, probe, physics.Filter{})
			_, _ = r.Gap(ids[2], ids[3], 1)
		}); count > 0 {
			t.Errorf("with %d workers a step and its queries allocate %v times", workers, count)
		}
	}
}

func TestACastOfAnyLengthOrNaN(t *testing.T) {
	r := newRig(t)
	r.floor()
	if _, found := r.CastSphere(up, math.NaN(), up.Neg(), 5, physics.Filter{}); found {
		t.Error("a ball of radius NaN found something")
	}
	for _, length := range []float64{1e-200, 1e200} {
		if _, found := r.CastRay(up, v(0, -length, 0), 5, physics.Filter{}); !found {
			t.Errorf("a direction of length %g found nothing", length)
		}
	}
}

func TestQueriesFromAbsurdPlacesFindNothingFalse(t *testing.T) {
	r := newRig(t)
	r.add(terrain(t, 2, 4, level), none, static)
	r.addMany(20, ball(0.1), up, ghost)
	for _, x := range []float64{1e10, 1e39, 1e300, math.MaxFloat64, math.Inf(1), math.NaN()} {
		for _, direction := range []geom.Vec3{xAxis.Neg(), up, v(-1, -1e-40, 0)} {
			_, byRay := r.CastRay(v(x, 1, 0), direction, math.Inf(1), physics.Filter{})
			_, bySphere := r.CastSphere(v(x, 0, 0), 1, direction, math.Inf(1), physics.Filter{})
			_, byNearest := r.Nearest(v(x, 0, 0), math.Inf(1), physics.Filter{})
			if byRay || bySphere || byNearest {
				t.Errorf("from x = %v along %v, a ray, a sphere and Nearest found %v, %v and %v", x, direction, byRay, bySphere, byNearest)
			}
		}
	}
}
