package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func TestAHeavyBodyRestsOnALightOne(t *testing.T) {
	for _, kg := range []float64{5, 30, 100, 1e3} {
		r := newRig(t)
		r.floor()
		light, heavy := r.add(cube(0.5), v(0, 0.25, 0), mass(1)), r.add(cube(0.5), v(0, 0.85, 0), mass(kg))
		r.run(2)
		nearVec(t, fmt.Sprint("the light cube under ", kg), r.state(light).Centre, v(0, 0.25, 0), 0.005)
		nearVec(t, fmt.Sprint("the heavy cube of ", kg), r.state(heavy).Centre, v(0, 0.75, 0), 0.015)
		atMost(t, "its speed", r.state(heavy).Velocity.Len(), 0.005)
	}
}

func TestAVastLoadNeitherSinksNorIsThrown(t *testing.T) {
	for kg := 1e4; kg < 1e6; kg *= 2 {
		r := newRig(t)
		r.floor()
		light, heavy := r.add(cube(0.5), v(0, 0.25, 0), mass(1)), r.add(cube(0.5), v(0.02, 0.85, 0), mass(kg))
		r.run(3, func() { near(t, fmt.Sprint("the height of ", kg), r.state(heavy).Centre.Y, 0.775, 0.076) })
		near(t, fmt.Sprint("the height of the cube under ", kg), r.state(light).Centre.Y, 0.25, 0.002)
		near(t, fmt.Sprint("the last height of ", kg), r.state(heavy).Centre.Y, 0.75, 0.015)
	}
}

func TestThePyramidStands(t *testing.T) {
	for _, at := range []geom.Vec3{none, v(1e4, 0, -1e4)} {
		scene := scenes.Pyramid().Moved(at)
		r := sceneRig(t, scene, scenes.Awake())
		r.run(5)
		for i, id := range r.Bodies(nil) {
			nearVec(t, "a cube", r.state(id).Centre, scene.Bodies[i].Position, 0.012)
		}
	}
}

func TestATowerStands(t *testing.T) {
	for substeps, height := range map[int]int{0: 14, 8: 20} {
		d, r := newDice(height), newRig(t, sleepless, func(s *physics.Settings) { s.Substeps = substeps })
		top := r.floor()
		for i := range height {
			top = r.add(cube(0.2), v(d.between(-0.004, 0.004), 0.1+0.2*float64(i), d.between(-0.004, 0.004)))
		}
		start := r.state(top).Centre
		r.run(10)
		nearVec(t, fmt.Sprint("the top of ", height), r.state(top).Centre, start, 0.03)
	}
}

func TestScenesEndWithLittleOverlap(t *testing.T) {
	for _, scene := range scenes.All() {
		t.Run(scene.Name, func(t *testing.T) {
			t.Parallel()
			skipUnderRace(t)
			r := sceneRig(t, scene, scenes.Awake())
			r.run(5)
			atMost(t, "the deepest overlap", r.deepestOverlap(), 0.005)
			for i, id := range r.Bodies(nil) {
				if moved := r.state(id).Centre.Sub(scene.Bodies[i].Position); scene.Name == "columns" {
					atMost(t, "a cube's move out of its column", math.Hypot(moved.X, moved.Z), 0.03)
				}
			}
		})
	}
}

func TestAnUntidyStackComesToRest(t *testing.T) {
	for _, c := range []struct {
		name   string
		shape  physics.Shape
		height float64
		count  int
	}{
		{"cubes", cube(0.2), 0.2, 8}, {"planks", box(1, 0.02, 0.2), 0.02, 5},
		{"books", box(0.15, 0.03, 0.22), 0.03, 10}, {"plates", physics.Cylinder{Radius: 0.12, Height: 0.01}, 0.01, 10},
	} {
		r, d := newRig(t), newDice(1)
		r.floor()
		var top physics.BodyID
		for i := range c.count {
			at := v(d.between(-1, 1)*c.height/50, c.height*(float64(i)+0.5), 0)
			top = r.add(c.shape, at, turned(geom.AxisAngle(up, d.between(-0.1, 0.1))))
		}
		r.run(10)
		speed, spin := 0.0, 0.0
		r.run(1, func() { speed, spin = max(speed, r.state(top).Velocity.Len()), max(spin, r.state(top).Spin.Len()) })
		if !r.state(top).Asleep {
			t.Errorf("after 10 s the top of %d %s still shakes at %.3f m/s and %.2f rad/s", c.count, c.name, speed, spin)
		}
	}
}

func TestASqueezeKeepsMomentum(t *testing.T) {
	for _, kg := range []float64{100, 1000, 10000} {
		r := newRig(t, weightless)
		r.add(cube(0.2), v(-0.5, 0, 0), mass(kg), moving(v(5, 0, 0)))
		r.add(cube(0.2), none, mass(1))
		r.add(cube(0.2), v(0.21, 0, 0), mass(kg))
		r.run(2)
		momentum := 0.0
		for _, id := range r.Bodies(nil) {
			momentum += r.state(id).Mass * r.state(id).Velocity.X
		}
		near(t, fmt.Sprint("the share of momentum kept at ", kg, " kg"), momentum/5/kg, 1, 0.001)
	}
}

// loadedTray has more contacts on one body than the solver has colours.
func loadedTray(t *testing.T, change func(*physics.Settings)) rig {
	t.Helper()
	r := newRig(t, change)
	r.add(terrain(t, 4, 20, level), none, static)
	r.add(box(2, 0.1, 2), v(0, 0.05, 0), mass(5))
	for i := range 64 {
		r.add(cube(0.1), v(float64(i%8)-3.5, 0.8, float64(i/8)-3.5).Scale(0.2), mass(1))
	}
	return r
}

func TestATrayBearsMoreContactsThanThereAreColours(t *testing.T) {
	r := loadedTray(t, usual)
	r.run(2)
	force := 0.0
	for _, c := range r.Contacts(nil) {
		if c.A.Index == 0 {
			force += c.Force
		}
	}
	near(t, "the force on the floor", force, 69*g, 1)
	atMost(t, "the bodies awake", float64(r.AwakeCount()), 0)
}
