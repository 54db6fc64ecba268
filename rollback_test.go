package heft_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func expectSameSim(t *testing.T, seed uint64, got, want *heft.Sim) {
	t.Helper()
	saved, err := got.MarshalBinary()
	must(t, err)
	wanted, err := want.MarshalBinary()
	must(t, err)
	if !bytes.Equal(saved, wanted) || got.Hash() != want.Hash() || !slices.Equal(got.Events(), want.Events()) {
		t.Fatalf("seed %d: at step %d, it differs from a Sim that was never rolled back", seed, want.Steps())
	}
}

// playTurn is a step, and then the host's calls. They depend only on the turn's number and the Sim's state.
func playTurn(t *testing.T, sim *heft.Sim, turn uint64) {
	t.Helper()
	sim.Step()
	mayhem(t, sim, turn)
	bodies := sim.World().Bodies(nil)
	switch id := bodies[turn/16%uint64(len(bodies))]; turn % 16 {
	case 0:
		_ = sim.SetBodyLabel(id, heft.Label{Name: string(rune('a' + turn%26))}) // It may be part of a player.
	case 1:
		_ = sim.Damage(id, physics.BodyID{}, 4) // It may have no health.
	}
}

func TestARolledBackSimIsOneThatNeverWentAstray(t *testing.T) {
	for seed := range uint64(10) {
		build := func(workers int, turns []uint64) *heft.Sim {
			r := newRigWith(t, func(s *heft.Settings) { s.Workers = workers })
			r.wall(physics.Plane{}, geom.Vec3{})
			r.wall(physics.Box{Size: geom.V(0.02, 0.6, 2)}, geom.V(0.15, 0.3, 0))
			if random := rand.New(rand.NewPCG(seed, 6)); seed%2 == 1 {
				r.armoury(random, func(size float64) geom.Vec3 {
					return geom.V(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Scale(size)
				})
			}
			for _, turn := range turns {
				playTurn(t, r.Sim, turn)
			}
			return r.Sim
		}
		dice, sim, twin := rand.New(rand.NewPCG(seed, 2)), build(1+int(seed%3), nil), build(1, nil)
		var ring [3]heft.Savepoint
		var histories [len(ring)][]uint64
		var turns []uint64
		for range 16 {
			for range 1 + dice.IntN(40) {
				turns = append(turns, dice.Uint64())
				playTurn(t, sim, turns[len(turns)-1])
				playTurn(t, twin, turns[len(turns)-1])
				if !slices.Equal(sim.Events(), twin.Events()) {
					t.Fatalf("seed %d: the events differ at step %d", seed, sim.Steps())
				}
			}
			expectSameSim(t, seed, sim, twin)
			if i := dice.IntN(len(ring)); histories[i] == nil || dice.IntN(2) == 0 {
				must(t, sim.Save(&ring[i]))
				histories[i] = slices.Clone(turns)
			} else {
				must(t, sim.Restore(&ring[i]))
				turns, twin = slices.Clone(histories[i]), build(1, histories[i])
				expectSameSim(t, seed, sim, twin)
			}
		}
	}
}

func TestASimFromASnapshotIsRolledBack(t *testing.T) {
	twin := newMayhem(t, 5, 150).Sim
	saved, err := twin.MarshalBinary()
	must(t, err)
	var sim heft.Sim
	var start heft.Savepoint
	must(t, sim.UnmarshalBinary(saved))
	must(t, sim.Save(&start))
	for turn := range uint64(200) {
		playTurn(t, &sim, turn+1000)
	}
	must(t, sim.Restore(&start))
	for turn := range uint64(50) {
		playTurn(t, &sim, turn)
		playTurn(t, twin, turn)
		expectSameSim(t, 5, &sim, twin)
	}
}

func TestARollbackBringsBackARemovedBodyWithItsLabel(t *testing.T) {
	r := newRig(t)
	label := heft.Label{Name: "wall", Data: 7}
	wall := r.add(cube(1), up, func(def *heft.BodyDef) { def.Motion, def.Label, def.Tags = physics.Static, label, []string{"stone"} })
	var before heft.Savepoint
	must(t, r.Save(&before))
	must(t, r.RemoveBody(wall))
	next := r.hovering(chest)
	must(t, r.Restore(&before))
	if _, err := r.World().Body(next); err == nil || r.BodyLabel(wall) != label || !slices.Equal(r.BodyTags(wall), []string{"stone"}) {
		t.Errorf("the wall has %v and %v, and the later body gives %v", r.BodyLabel(wall), r.BodyTags(wall), err)
	}
}

func TestAWarmRollbackOfASimAllocatesNothing(t *testing.T) {
	sim := newMayhem(t, 3, 200).Sim
	var savepoint heft.Savepoint
	count := testing.AllocsPerRun(10, func() {
		must(t, sim.Save(&savepoint))
		must(t, sim.Restore(&savepoint))
	})
	if count != 0 {
		t.Errorf("it allocates %v times", count)
	}
}

// This is what a client that predicts does in every frame.
func TestReplayingFromARingAllocatesNothing(t *testing.T) {
	r := newRig(t)
	held := r.thing(cube(0.1), chest)
	for i := range 20 {
		r.thing(cube(0.1), geom.V(2, 0.1+0.2*float64(i), 0))
	}
	player := r.join(func(_ float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Grip = 1 })
	var ring [8]heft.Savepoint
	frame := player.frame(0)
	advance := func(steps int) {
		for range steps {
			must(t, r.Save(&ring[r.Steps()%8]))
			frame.Time = r.Time() + 0.011
			must(t, r.Feed(player.id, &frame))
			r.Step()
		}
	}
	predict := func() {
		must(t, r.Restore(&ring[(r.Steps()-5)%8]))
		advance(6)
	}
	advance(8)
	for range 200 {
		predict()
	}
	if count := testing.AllocsPerRun(50, predict); count != 0 || len(r.Holders(nil, held)) != 1 {
		t.Errorf("a frame allocates %v times, and the cube is held by %v", count, r.Holders(nil, held))
	}
}

func TestAWrongSavepointLeavesTheSimAsItWas(t *testing.T) {
	var r *rig
	var foreign, outdated, good heft.Savepoint
	r = newRigWith(t, func(s *heft.Settings) {
		s.Drivers = append(s.Drivers, driverFunc(func(*mechanic.Tools) {
			if r.Save(&good) == nil || r.Restore(&good) == nil {
				t.Error("a step was saved or restored from inside")
			}
		}))
	})
	r.thing(cube(0.1), up)
	must(t, newRig(t).Save(&foreign))
	must(t, r.Save(&outdated))
	saved, err := r.MarshalBinary()
	must(t, err)
	must(t, r.UnmarshalBinary(saved))
	must(t, r.Save(&good))
	r.Step()
	before := r.Hash()
	for name, savepoint := range map[string]*heft.Savepoint{"nil": nil, "empty": {}, "foreign": &foreign, "outdated": &outdated} {
		if r.Restore(savepoint) == nil || r.Hash() != before {
			t.Errorf("a savepoint that is %s was restored", name)
		}
	}
	if r.Save(nil) == nil || new(heft.Sim).Save(&good) == nil || new(heft.Sim).Restore(&good) == nil {
		t.Error("a nil savepoint or a zero Sim gives no error")
	}
}
