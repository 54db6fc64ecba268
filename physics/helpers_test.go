package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

const g = 9.81

var (
	v     = geom.V
	none  = geom.Vec3{}
	up    = v(0, 1, 0)
	xAxis = v(1, 0, 0)
	zAxis = v(0, 0, 1)
)

// rig is a world whose errors fail the test.
type rig struct {
	*physics.World
	t *testing.T
}

type option func(*physics.BodyDef)

func newRig(t *testing.T, changes ...func(*physics.Settings)) rig {
	t.Helper()
	settings := physics.DefaultSettings()
	for _, change := range changes {
		change(&settings)
	}
	return rig{must[*physics.World](t)(physics.NewWorld(settings)), t}
}

func sceneRig(t *testing.T, scene scenes.Scene, settings physics.Settings) rig {
	t.Helper()
	return rig{must[*physics.World](t)(scene.Build(settings)), t}
}

func must[T any](t *testing.T) func(T, error) T {
	t.Helper()
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func weightless(s *physics.Settings) { s.Gravity = none }
func sleepless(s *physics.Settings)  { s.Sleep = false }

func atRate(rate float64) func(*physics.Settings) {
	return func(s *physics.Settings) { s.Rate = rate }
}

func static(d *physics.BodyDef)    { d.Motion = physics.Static }
func kinematic(d *physics.BodyDef) { d.Motion = physics.Kinematic }
func sensor(d *physics.BodyDef)    { d.Sensor = true }

func moving(velocity geom.Vec3) option { return func(d *physics.BodyDef) { d.Velocity = velocity } }
func spinning(spin geom.Vec3) option   { return func(d *physics.BodyDef) { d.Spin = spin } }
func turned(q geom.Quat) option        { return func(d *physics.BodyDef) { d.Rotation = q } }
func mass(kg float64) option           { return func(d *physics.BodyDef) { d.Mass = kg } }
func friction(mu float64) option       { return func(d *physics.BodyDef) { d.Friction = mu } }
func bouncy(e float64) option          { return func(d *physics.BodyDef) { d.Restitution = e } }
func rolling(r float64) option         { return func(d *physics.BodyDef) { d.RollingResistance = r } }
func inAir(air physics.Air) option     { return func(d *physics.BodyDef) { d.Air = air } }

func ball(radius float64) physics.Shape { return physics.Sphere{Radius: radius} }
func box(x, y, z float64) physics.Shape { return physics.Box{Size: v(x, y, z)} }
func cube(side float64) physics.Shape   { return box(side, side, side) }

func (r rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) add(shape physics.Shape, at geom.Vec3, options ...option) physics.BodyID {
	r.t.Helper()
	def := physics.NewBodyDef(shape)
	def.Position = at
	for _, o := range options {
		o(&def)
	}
	return must[physics.BodyID](r.t)(r.AddBody(def))
}

func (r rig) floor(options ...option) physics.BodyID {
	r.t.Helper()
	return r.add(physics.Plane{}, none, append(options, static)...)
}

func (r rig) join(def physics.JointDef) physics.JointID {
	r.t.Helper()
	return must[physics.JointID](r.t)(r.AddJoint(def))
}

func (r rig) state(id physics.BodyID) physics.BodyState {
	r.t.Helper()
	return must[physics.BodyState](r.t)(r.Body(id))
}

func (r rig) joint(id physics.JointID) physics.JointState {
	r.t.Helper()
	return must[physics.JointState](r.t)(r.Joint(id))
}

func (r rig) now() float64 { return float64(r.Steps()) / r.Settings().Rate }

// run steps for so many seconds, and calls each of after when a step is done.
func (r rig) run(seconds float64, after ...func()) {
	for range int(math.Round(seconds * r.Settings().Rate)) {
		r.Step()
		for _, do := range after {
			do()
		}
	}
}

// record runs, and returns the events of the given kinds with their times on the world's clock.
func (r rig) record(seconds float64, kinds ...physics.EventKind) (events []physics.Event) {
	r.run(seconds, func() {
		for _, e := range r.Events() {
			for _, kind := range kinds {
				if e.Kind == kind {
					e.Time += r.now() - 1/r.Settings().Rate
					events = append(events, e)
				}
			}
		}
	})
	return events
}

// momentumOf returns a body's angular momentum about its centre. It finds the inertia
// as a user could: from what impulses do to a copy.
func (r rig) momentumOf(id physics.BodyID) func() geom.Vec3 {
	r.t.Helper()
	s, lab := r.state(id), newRig(r.t)
	shape := must[physics.Shape](r.t)(r.Shape(id))
	var response [3]geom.Vec3
	for i, axis := range []geom.Vec3{xAxis, up, zAxis} {
		twin := lab.add(shape, none, mass(s.Mass/(s.Scale*s.Scale*s.Scale)), func(d *physics.BodyDef) { d.Scale = s.Scale })
		lab.ok(lab.ApplyAngularImpulse(twin, axis.Scale(1e-12)))
		response[i] = lab.state(twin).Spin.Scale(1e12)
	}
	x, y, z := response[0], response[1], response[2]
	inertia, det := geom.Mat3{X: y.Cross(z), Y: z.Cross(x), Z: x.Cross(y)}, x.Dot(y.Cross(z))
	return func() geom.Vec3 {
		s := r.state(id)
		return s.Pose.Rotation.Rotate(inertia.Apply(s.Pose.Rotation.Unrotate(s.Spin))).Scale(1 / det)
	}
}

// energyMeter returns a function for the kinetic energy of the dynamic bodies, plus
// their potential energy over y = 0.
func (r rig) energyMeter() func() float64 {
	var terms []func() float64
	for _, id := range r.Bodies(nil) {
		if r.state(id).Motion == physics.Dynamic {
			momentum := r.momentumOf(id)
			terms = append(terms, func() float64 {
				s := r.state(id)
				return s.Mass*(s.Velocity.LenSq()/2-r.Settings().Gravity.Dot(s.Centre)) + momentum().Dot(s.Spin)/2
			})
		}
	}
	return func() (energy float64) {
		for _, term := range terms {
			energy += term()
		}
		return energy
	}
}

func (r rig) deepestOverlap() (depth float64) {
	for _, c := range r.Contacts(nil) {
		depth = max(depth, -must[float64](r.t)(r.Gap(c.A, c.B, 0)))
	}
	return depth
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %.6g, want %.6g ± %.2g", what, got, want, within)
	}
}

func nearVec(t *testing.T, what string, got, want geom.Vec3, within float64) {
	t.Helper()
	if !(got.Dist(want) <= within) {
		t.Errorf("%s is %.6g, want %.6g ± %.2g", what, got, want, within)
	}
}

func atMost(t *testing.T, what string, got, most float64) {
	t.Helper()
	if !(got <= most) {
		t.Errorf("%s is %.6g, want at most %.6g", what, got, most)
	}
}

// dice makes seeded random things.
type dice struct{ *rand.Rand }

func newDice(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 7))} }

func (d dice) between(low, high float64) float64 { return geom.Lerp(low, high, d.Float64()) }

func (d dice) vec(most float64) geom.Vec3 {
	return v(d.between(-most, most), d.between(-most, most), d.between(-most, most))
}

func (d dice) rotation() geom.Quat { return geom.QuatFromRotationVector(d.vec(3)) }

// shape returns one of any dynamic kind that fits in a ball of radius size.
func (d dice) shape(size float64) physics.Shape {
	if d.IntN(6) > 0 {
		return d.convex(size)
	}
	var compound physics.Compound
	for range 2 + d.IntN(2) {
		compound.Parts = append(compound.Parts, physics.Part{Shape: d.convex(size / 2), Position: d.vec(size / 4), Rotation: d.rotation()})
	}
	return compound
}

func (d dice) convex(size float64) physics.Shape {
	length := func() float64 { return d.between(size/5, size/2) }
	switch d.IntN(5) {
	case 0:
		return ball(2 * length())
	case 1:
		return box(2*length(), 2*length(), 2*length())
	case 2:
		return physics.Capsule{Radius: length(), Length: 2 * length()}
	case 3:
		return physics.Cylinder{Radius: length(), Height: 2 * length()}
	}
	var points []geom.Vec3
	for range 16 {
		points = append(points, d.vec(1).Unit().Scale(2*length()))
	}
	hull, err := physics.NewHull(points)
	if err != nil {
		panic(err)
	}
	return hull
}

// terrain is a square mesh of cells × cells quads round the origin, at the given heights.
func terrain(t *testing.T, size float64, cells int, height func(x, z float64) float64) *physics.Mesh {
	t.Helper()
	var vertices []geom.Vec3
	var triangles [][3]int32
	for i := range cells + 1 {
		for j := range cells + 1 {
			x, z := geom.Lerp(-size/2, size/2, float64(i)/float64(cells)), geom.Lerp(-size/2, size/2, float64(j)/float64(cells))
			vertices = append(vertices, v(x, height(x, z), z))
			if at, row := int32(i*(cells+1)+j), int32(cells+1); i < cells && j < cells {
				triangles = append(triangles, [3]int32{at, at + 1, at + row}, [3]int32{at + 1, at + row + 1, at + row})
			}
		}
	}
	return must[*physics.Mesh](t)(physics.NewMesh(vertices, triangles))
}

func level(_, _ float64) float64 { return 0 }
