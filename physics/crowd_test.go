package physics_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func ghost(d *physics.BodyDef) { d.Layer, d.Ignores = 1, 1<<1 }

func (r rig) addMany(count int, shape physics.Shape, at geom.Vec3, options ...option) (ids []physics.BodyID) {
	for range count {
		ids = append(ids, r.add(shape, at, options...))
	}
	return ids
}

// clump is a compound whose parts are all in one place.
func clump(parts int) physics.Shape {
	return physics.Compound{Parts: slices.Repeat([]physics.Part{{Shape: cube(0.2)}}, parts)}
}

// crowds add too many pairs around (0, 1, 0), and return the bodies that cause them.
var crowds = map[string]func(t *testing.T, r rig) []physics.BodyID{
	"boxes":  func(_ *testing.T, r rig) []physics.BodyID { return r.addMany(2000, cube(0.2), up) },
	"ghosts": func(_ *testing.T, r rig) []physics.BodyID { return r.addMany(5000, cube(0.2), up, ghost) },
	"kinematic": func(_ *testing.T, r rig) []physics.BodyID {
		return r.addMany(5000, ball(0.1), up, kinematic, moving(v(0, 0, 1)))
	},
	"compounds": func(_ *testing.T, r rig) []physics.BodyID { return r.addMany(2, clump(1000), up) },
	"sensors": func(_ *testing.T, r rig) []physics.BodyID {
		return append(r.addMany(5000, cube(1), up, static, sensor), r.addMany(100, ball(0.1), up, ghost)...)
	},
	"a slab on meshes": func(t *testing.T, r rig) []physics.BodyID {
		t.Helper()
		return append(r.addMany(20, terrain(t, 2, 100, level), up, static), r.add(box(5, 0.1, 5), v(0, 1.05, 0)))
	},
}

// bystanders adds things that are far from a crowd, and move: a deck of cards that has many pairs itself, and a ball.
func bystanders(r rig) (ids []physics.BodyID) {
	r.floor()
	for i := range 150 {
		ids = append(ids, r.add(box(0.09, 0.0001, 0.06), v(20, 0.5+0.00011*float64(i), 0)))
	}
	return append(ids, r.add(ball(0.1), v(-20, 0.2, 0), moving(v(1, 0, 0)), bouncy(0.5)))
}

func TestACrowdIsSetAsideAndTheRestGoOn(t *testing.T) {
	for name, addCrowd := range crowds {
		t.Run(name, func(t *testing.T) {
			r, calm := newRig(t), newRig(t)
			others := bystanders(r)
			bystanders(calm)
			crowd := addCrowd(t, r)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			faults := r.record(3.0/90, physics.Crowded)
			runtime.ReadMemStats(&after)
			calm.run(3.0 / 90)
			atMost(t, "the MiB that three steps allocate", float64((after.TotalAlloc-before.TotalAlloc)>>20), 128)

			aside := r.Crowded(nil)
			if len(faults) != 1 || !slices.Contains(aside, faults[0].A) || !slices.Contains(crowd, faults[0].B) {
				t.Fatalf("the faults are %+v, and %d bodies are set aside", faults, len(aside))
			}
			for _, id := range others {
				if slices.Contains(aside, id) || r.state(id) != calm.state(id) {
					t.Fatalf("a bystander is %+v, but without the crowd %+v", r.state(id), calm.state(id))
				}
			}
			state := r.state(faults[0].A)
			if state.Motion == physics.Dynamic && state.Pose.Position.Y < 1-1e-9 {
				t.Errorf("a body that is set aside fell to %v", state.Pose.Position)
			}
			only := physics.Filter{Accept: func(id physics.BodyID) bool { return id == faults[0].A }}
			if _, found := r.CastRay(state.Pose.Position.Add(v(0, 5, 0.09)), up.Neg(), 9, only); !found {
				t.Error("a ray missed a body that is set aside")
			}
		})
	}
}

func TestAWorldRecoversWhenItsCrowdGoes(t *testing.T) {
	r := newRig(t)
	r.floor()
	crowd := r.addMany(5000, cube(0.2), up, ghost)
	if faults := r.record(0.5, physics.Crowded); len(faults) != 1 {
		t.Fatalf("a crowd that stayed gave %d faults", len(faults))
	}
	for _, id := range crowd[:4990] {
		r.ok(r.RemoveBody(id))
	}
	if faults := r.record(1.5, physics.Crowded); len(faults) > 0 || len(r.Crowded(nil)) > 0 {
		t.Fatalf("there were %d more faults, and %d bodies are still set aside", len(faults), len(r.Crowded(nil)))
	}
	for _, id := range crowd[4990:] {
		near(t, "the height of a body that came back", r.state(id).Pose.Position.Y, 0.1, 1e-3)
	}
}

// The balls start apart, and all fly into a stack of sensors. So the limit is passed in a running world, with contacts under way.
func TestACrowdIsTheSameWithAnyWorkersAndAfterARestore(t *testing.T) {
	build := func(workers int) rig {
		d, r := newDice(3), newRig(t, weightless, func(s *physics.Settings) { s.Workers = workers })
		r.addMany(1500, cube(1), none, static, sensor)
		r.add(cube(0.3), none)
		for range 120 {
			from := d.vec(1).Unit().Scale(d.between(2, 2.5))
			r.add(ball(0.02), from, moving(from.Scale(-9)), ghost)
		}
		return r
	}
	one, many, restored := build(1), build(3), build(1)
	faults := 0
	for step := range 40 {
		if step%5 == 0 {
			restored.ok(restored.UnmarshalBinary(must[[]byte](t)(restored.MarshalBinary())))
		}
		for _, r := range []rig{one, many, restored} {
			r.Step()
			if r.Hash() != one.Hash() || !slices.Equal(r.Events(), one.Events()) || !slices.Equal(r.Crowded(nil), one.Crowded(nil)) {
				t.Fatalf("the worlds differ after step %d", step+1)
			}
		}
		if slices.ContainsFunc(one.Events(), func(e physics.Event) bool { return e.Kind == physics.Crowded }) {
			faults++
		}
	}
	if faults == 0 {
		t.Error("there was no crowd")
	}
}

func TestWhatIsOnlyLargeOrDenseIsNoCrowd(t *testing.T) {
	skipUnderRace(t)
	block := func(r rig, shape physics.Shape, side int, apart float64) {
		for i := range side * side * side {
			r.add(shape, v(float64(i%side), 0.5+float64(i/side%side), float64(i/side/side)).Scale(apart))
		}
	}
	for name, build := range map[string]func(rig){
		"a pile of 15,625 boxes in a sensor": func(r rig) {
			block(r, cube(0.2), 25, 0.2)
			r.add(cube(20), none, kinematic, sensor)
		},
		"a compound whose parts all overlap": func(r rig) { r.add(clump(2500), up) },
		"such a compound that touches a smaller body and a larger": func(r rig) {
			r.add(clump(2500), up)
			r.add(cube(1), v(0, 1.6, 0))
			r.add(ball(0.05), v(0.15, 1, 0))
		},
		"8,000 beads of 5 mm": func(r rig) { block(r, ball(0.0025), 20, 0.005) },
		"100 decks of cards": func(r rig) {
			for i := range 5200 {
				r.add(box(0.09, 0.0003, 0.06), v(float64(i/52), 0.0003*(0.5+float64(i%52)), 0))
			}
		},
		"a slab on 125,000 triangles": func(r rig) {
			r.add(terrain(t, 2, 250, level), up, static)
			r.add(box(5, 0.1, 5), v(0, 1.05, 0))
		},
	} {
		r := newRig(t)
		r.floor()
		build(r)
		if faults := r.record(1.0/90, physics.Crowded); len(faults) > 0 {
			t.Errorf("%s: %d bodies were set aside", name, len(r.Crowded(nil)))
		}
	}
}

func TestBodiesAtTheWorldsEdgeAreNoCrowd(t *testing.T) {
	r, edge := newRig(t, weightless), physics.MaxDistance/math.Sqrt(3)-100
	for i := range 8000 {
		r.add(ball(0.05), v(edge+float64(i%20)/5, edge+float64(i/20%20)/5, edge+float64(i/400)/5))
	}
	if events := r.record(1.0/90, physics.Crowded, physics.ContactBegin); len(events) > 0 {
		t.Errorf("the first event is %+v", events[0])
	}
}
