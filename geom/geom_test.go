package geom_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/geom"
)

func randomVec(r *rand.Rand) geom.Vec3 {
	return geom.V(r.NormFloat64(), r.NormFloat64(), r.NormFloat64())
}

func randomPose(r *rand.Rand) geom.Pose {
	return geom.Pose{Position: randomVec(r), Rotation: geom.QuatFromRotationVector(randomVec(r).Scale(2))}
}

func TestFunctionsMatchTheMathPackage(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		x, y, unit := r.NormFloat64()*math.Pow(10, r.Float64()*8-4), r.NormFloat64(), 2*r.Float64()-1
		for _, c := range []struct {
			name      string
			got, want float64
		}{
			{"Sin", geom.Sin(x), math.Sin(x)},
			{"Cos", geom.Cos(x), math.Cos(x)},
			{"Atan2", geom.Atan2(y, x), math.Atan2(y, x)},
			{"Sin(Asin)", math.Sin(geom.Asin(unit)), unit},
			{"Cos(Acos)", math.Cos(geom.Acos(unit)), unit},
			{"Exp", geom.Exp(50*y) / math.Exp(50*y), 1},
		} {
			if !(math.Abs(c.got-c.want) < 2e-15) {
				t.Fatalf("%s at x=%v y=%v unit=%v: got %v, want %v", c.name, x, y, unit, c.got, c.want)
			}
		}
	}
}

func TestRotationsAgreeWithRodrigues(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		axis, v, angle := randomVec(r).Unit(), randomVec(r), math.Pi*math.Pow(r.Float64(), 4)
		want := v.Scale(math.Cos(angle)).AddScaled(axis.Cross(v), math.Sin(angle)).AddScaled(axis, axis.Dot(v)*(1-math.Cos(angle)))
		q := geom.AxisAngle(axis, angle)
		m := q.Mat()
		for name, miss := range map[string]float64{
			"Rotate":            q.Rotate(v).Dist(want),
			"Unrotate":          q.Unrotate(want).Dist(v),
			"Apply":             m.Apply(v).Dist(want),
			"ApplyTransposed":   m.ApplyTransposed(want).Dist(v),
			"RotationVector":    q.RotationVector().Dist(axis.Scale(angle)),
			"Slerp":             geom.Identity().Slerp(q, 0.25).Angle(geom.AxisAngle(axis, angle/4)),
			"QuatBetween":       geom.QuatBetween(axis, v).Rotate(axis).Dist(v.Unit()),
			"QuatBetween, back": geom.QuatBetween(axis, axis.Neg()).Rotate(axis).Dist(axis.Neg()),
			"Perpendicular":     math.Abs(v.Perpendicular().Dot(v)) + math.Abs(v.Perpendicular().Len()-1),
		} {
			if !(miss < 1e-12) {
				t.Fatalf("%s is off by %v for %v about %v", name, miss, angle, axis)
			}
		}
	}
}

func TestPosesComposeAndInvert(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 1000 {
		p, q, v := randomPose(r), randomPose(r), randomVec(r)
		for name, miss := range map[string]float64{
			"Mul":     p.Mul(q).Apply(v).Dist(p.Apply(q.Apply(v))),
			"Local":   p.Mul(p.Local(q)).Apply(v).Dist(q.Apply(v)),
			"Inverse": p.Inverse().Apply(p.Apply(v)).Dist(v),
			"Lerp":    p.Lerp(q, 1).Apply(v).Dist(q.Apply(v)),
		} {
			if !(miss < 1e-12) {
				t.Fatalf("%s is off by %v", name, miss)
			}
		}
	}
}

func ExamplePose_Apply() {
	hand := geom.Pose{Position: geom.V(0, 1, 0), Rotation: geom.AxisAngle(geom.V(0, 1, 0), geom.Radians(60))}
	fmt.Printf("%.2f\n", hand.Apply(geom.V(0, 0, -1)))
	// Output: {-0.87 1.00 -0.50}
}
