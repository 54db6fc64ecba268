package heft_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func expectSameSim(t *testing.T, seed uint64, got, want *heft.Sim) {
	t.Helper()
	saved, err := got.MarshalBinary()
	simtest.Must(t, err)
	wanted, err := want.MarshalBinary()
	simtest.Must(t, err)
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
			r := simtest.NewWith(t, func(s *heft.Settings) { s.Workers = workers })
			r.Wall(physics.Plane{}, geom.Vec3{})
			r.Wall(physics.Box{Size: geom.V(0.02, 0.6, 2)}, geom.V(0.15, 0.3, 0))
			if random := rand.New(rand.NewPCG(seed, 6)); seed%2 == 1 {
				addArmoury(r, random, func(size float64) geom.Vec3 {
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
				simtest.Must(t, sim.Save(&ring[i]))
				histories[i] = slices.Clone(turns)
			} else {
				simtest.Must(t, sim.Restore(&ring[i]))
				turns, twin = slices.Clone(histories[i]), build(1, histories[i])
				expectSameSim(t, seed, sim, twin)
			}
		}
	}
}

func TestASimFromASnapshotIsRolledBack(t *testing.T) {
	twin := newMayhem(t, 5, 150).Sim
	saved, err := twin.MarshalBinary()
	simtest.Must(t, err)
	var sim heft.Sim
	var start heft.Savepoint
	simtest.Must(t, sim.UnmarshalBinary(saved))
	simtest.Must(t, sim.Save(&start))
	for turn := range uint64(200) {
		playTurn(t, &sim, turn+1000)
	}
	simtest.Must(t, sim.Restore(&start))
	for turn := range uint64(50) {
		playTurn(t, &sim, turn)
		playTurn(t, twin, turn)
		expectSameSim(t, 5, &sim, twin)
	}
}

func TestARollbackBringsBackARemovedBodyWithItsLabel(t *testing.T) {
	r := simtest.New(t)
	label := heft.Label{Name: "wall", Data: 7}
	wall := r.Add(simtest.Cube(1), simtest.Up, func(def *heft.BodyDef) { def.Motion, def.Label, def.Tags = physics.Static, label, []string{"stone"} })
	var before heft.Savepoint
	simtest.Must(t, r.Save(&before))
	simtest.Must(t, r.RemoveBody(wall))
	next := r.Hovering(simtest.Chest)
	simtest.Must(t, r.Restore(&before))
	if _, err := r.World().Body(next); err == nil || r.BodyLabel(wall) != label || !slices.Equal(r.BodyTags(wall), []string{"stone"}) {
		t.Errorf("the wall has %v and %v, and the later body gives %v", r.BodyLabel(wall), r.BodyTags(wall), err)
	}
}

func TestAWarmRollbackOfASimAllocatesNothing(t *testing.T) {
	sim := newMayhem(t, 3, 200).Sim
	var savepoint heft.Savepoint
	count := testing.AllocsPerRun(10, func() {
		simtest.Must(t, sim.Save(&savepoint))
		simtest.Must(t, sim.Restore(&savepoint))
	})
	if count != 0 {
		t.Errorf("it allocates %v times", count)
	}
}

// This is what a client that predicts does in every frame.
func TestReplayingFromARingAllocatesNothing(t *testing.T) {
	r := simtest.New(t)
	held := r.Thing(simtest.Cube(0.1), simtest.Chest)
	for i := range 20 {
		r.Thing(simtest.Cube(0.1), geom.V(2, 0.1+0.2*float64(i), 0))
	}
	player := r.Join(func(_ float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Grip = 1 })
	var ring [8]heft.Savepoint
	frame := player.Frame(0)
	advance := func(steps int) {
		for range steps {
			simtest.Must(t, r.Save(&ring[r.Steps()%8]))
			frame.Time = r.Time() + 0.011
			simtest.Must(t, r.Feed(player.ID, &frame))
			r.Step()
		}
	}
	predict := func() {
		simtest.Must(t, r.Restore(&ring[(r.Steps()-5)%8]))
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
	var r *simtest.Rig
	var foreign, outdated, good heft.Savepoint
	r = simtest.NewWith(t, func(s *heft.Settings) {
		s.Drivers = append(s.Drivers, simtest.DriverFunc(func(*mechanic.Tools) {
			if r.Save(&good) == nil || r.Restore(&good) == nil {
				t.Error("a step was saved or restored from inside")
			}
		}))
	})
	r.Thing(simtest.Cube(0.1), simtest.Up)
	simtest.Must(t, simtest.New(t).Save(&foreign))
	simtest.Must(t, r.Save(&outdated))
	saved, err := r.MarshalBinary()
	simtest.Must(t, err)
	simtest.Must(t, r.UnmarshalBinary(saved))
	simtest.Must(t, r.Save(&good))
	r.Step()
	before := r.Hash()
	for name, savepoint := range map[string]*heft.Savepoint{"nil": nil, "empty": {}, "foreign": &foreign, "outdated": &outdated} {
		if r.Restore(savepoint) == nil || r.Hash() != before {
			t.Errorf("a savepoint that is %s was restored", name)
		}
	}
	if r.Save(nil) == nil || new(heft.Sim).Restore(&good) == nil {
		t.Error("saving into nil, or restoring another Sim's savepoint into a zero Sim, gives no error")
	}
}
