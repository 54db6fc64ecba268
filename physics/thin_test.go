package physics_test

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

var throws = flag.Int("throws", 0, "throw this many thin things in closed rooms, and slide this many off tables")

// throwCount returns how many seeds to try: those of the flag, or else a quick number.
func throwCount(quick int) int {
	if *throws > 0 {
		return *throws
	}
	return scaled(quick)
}

// meshBox returns the closed surface of a box round the origin, with cells × cells quads on each side.
func meshBox(t *testing.T, size geom.Vec3, cells int) *physics.Mesh {
	t.Helper()
	var vertices []geom.Vec3
	var triangles [][3]int32
	row := int32(cells + 1)
	for side := range 6 {
		for i := range cells + 1 {
			for j := range cells + 1 {
				var corner [3]float64
				corner[side%3] = float64(side/3) - 0.5
				corner[(side+1)%3] = float64(i)/float64(cells) - 0.5
				corner[(side+2)%3] = float64(j)/float64(cells) - 0.5
				if at := int32(len(vertices)); i < cells && j < cells {
					triangles = append(triangles, [3]int32{at, at + 1, at + row}, [3]int32{at + 1, at + row + 1, at + row})
				}
				vertices = append(vertices, geom.Vec3FromArray(corner).Mul(size))
			}
		}
	}
	return must[*physics.Mesh](t)(physics.NewMesh(vertices, triangles))
}

// thinThing lies flat, with its length along X and its thickness along Y.
type thinThing struct {
	name              string
	shape             physics.Shape
	length, thickness float64
}

func thinThings(t *testing.T) []thinThing {
	t.Helper()
	lying := func(shape physics.Shape) physics.Shape {
		return physics.Compound{Parts: []physics.Part{{Shape: shape, Rotation: geom.AxisAngle(zAxis, math.Pi/2)}}}
	}
	blade := must[*physics.Hull](t)(physics.NewHull([]geom.Vec3{
		v(0.15, 0, 0), v(-0.1, 0.002, 0.015), v(-0.1, -0.002, 0.015), v(-0.1, 0.002, -0.015), v(-0.1, -0.002, -0.015),
	}))
	rake := physics.Compound{Parts: []physics.Part{{Shape: box(0.5, 0.01, 0.01)}, {Shape: box(0.01, 0.01, 0.2), Position: v(0.25, 0, 0)}}}
	return []thinThing{
		{"ruler", box(0.25, 0.01, 0.03), 0.25, 0.01},
		{"steel ruler", box(0.3, 0.001, 0.025), 0.3, 0.001},
		{"pencil", lying(physics.Cylinder{Radius: 0.004, Height: 0.18}), 0.18, 0.008},
		{"card", box(0.089, 0.0003, 0.064), 0.089, 0.0003},
		{"coin", physics.Cylinder{Radius: 0.012, Height: 0.002}, 0.024, 0.002},
		{"plank", box(0.8, 0.02, 0.1), 0.8, 0.02},
		{"rod", lying(physics.Capsule{Radius: 0.005, Length: 0.7}), 0.7, 0.01},
		{"blade", blade, 0.25, 0.004},
		{"rake", rake, 0.5, 0.01},
		{"pin", box(0.005, 0.0005, 0.0005), 0.005, 0.0005},
		{"beam", box(5, 0.05, 0.1), 5, 0.05},
	}
}

// stallWatch returns a function to call after each step, and the longest run of steps in which
// a body went less than a tenth as far as its velocity should have taken it.
func (r rig) stallWatch(id physics.BodyID) (watch func(), longest *int) {
	last, run, longest := r.state(id), 0, new(int)
	return func() {
		now := r.state(id)
		speed := min(now.Velocity.Len(), last.Velocity.Len())
		run++
		if speed < 0.3 || now.Centre.Dist(last.Centre) > 0.1*speed/r.Settings().Rate {
			run = 0
		}
		*longest = max(*longest, run)
		last = now
	}, longest
}

func TestThinThingsNeitherLeaveAMeshRoomNorHangInIt(t *testing.T) {
	things := thinThings(t)
	var rooms []*physics.Mesh
	for _, cells := range []int{1, 8, 32} {
		rooms = append(rooms, meshBox(t, v(4, 4, 4), cells))
	}
	for seed := range throwCount(132) {
		d, r, thing := newDice(seed), newRig(t), things[seed%len(things)]
		scale := max(1, thing.length)
		r.add(rooms[seed%len(rooms)], v(0, 2*scale, 0), static, func(def *physics.BodyDef) { def.Scale = scale })
		id := r.add(thing.shape, v(0, 2*scale, 0).Add(d.vec(1)), turned(d.rotation()), bouncy(0.3*float64(d.IntN(3))),
			moving(d.vec(1).Unit().Scale(d.between(5, 25))), spinning(d.vec(30/scale)))
		what := fmt.Sprintf("seed %d: the %s", seed, thing.name)
		watch, stalled := r.stallWatch(id)
		energy := r.energyMeter()
		first, least, gain := energy(), math.Inf(1), 0.0
		for landed := 0; landed < 30; {
			r.Step()
			watch()
			least = min(least, first, energy())
			gain = max(gain, energy()-least)
			centre := r.state(id).Centre
			if at := centre.Sub(v(0, 2*scale, 0)).Abs(); max(at.X, at.Y, at.Z) > 2*scale {
				t.Errorf("%s left the room at %.3f s, at %.4f", what, r.now(), centre)
				break
			}
			if r.now() > 20 {
				t.Errorf("%s hangs at %.4f", what, centre)
				break
			}
			if centre.Y < thing.length {
				landed++
			}
		}
		atMost(t, what+"'s longest stall, in steps,", float64(*stalled), 3)
		atMost(t, what+"'s greatest gain, as a share of its first energy,", gain/first, 0.005)
	}
}

func TestThinThingsSlideOffAMeshTableWithoutASnag(t *testing.T) {
	things := thinThings(t)
	tops := []struct {
		mesh   *physics.Mesh
		height float64
	}{
		{terrain(t, 2, 1, level), 0}, {terrain(t, 2, 10, level), 0}, {terrain(t, 2, 40, level), 0},
		{meshBox(t, v(2, 0.04, 2), 10), 0.02}, {meshBox(t, v(2, 2, 2), 10), 1}, {meshBox(t, v(2, 0.5, 2), 40), 0.25},
	}
	for seed := range throwCount(132) {
		d, r, thing, top := newDice(seed), newRig(t), things[seed%len(things)], tops[seed%len(tops)]
		scale := max(1, thing.length)
		r.add(top.mesh, v(0, -top.height*scale, 0), static, func(def *physics.BodyDef) { def.Scale = scale })
		// Without friction the rim can only push it outwards, so nothing may slow it.
		velocity := v(d.between(-0.3, 0.3), 0, d.between(0.2, 1.5))
		id := r.add(thing.shape, v(d.between(-0.2, 0.2), thing.thickness/2, scale-thing.length/4-0.03),
			turned(geom.AxisAngle(up, d.between(-math.Pi, math.Pi))), moving(velocity), friction(0), rolling(0))
		slowest := velocity.Z
		for r.state(id).Centre.Y > -thing.length-0.1 && r.now() < 12 {
			r.Step()
			slowest = min(slowest, r.state(id).Velocity.Z)
		}
		what := fmt.Sprintf("seed %d: the %s", seed, thing.name)
		atMost(t, what+"'s height at the end", r.state(id).Centre.Y, -thing.length)
		atMost(t, what+"'s loss of speed", velocity.Z-slowest, 0.1*velocity.Z)
	}
}
