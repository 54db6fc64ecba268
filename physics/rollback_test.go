package physics_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// upset is meddle with every other edit too. Half of the bodies that it adds are static.
func upset(r rig, d dice) {
	meddle(r, d)
	ids, joints := r.Bodies(nil), r.Joints(nil)
	id, other := ids[d.IntN(len(ids))], ids[d.IntN(len(ids))]
	var joint physics.JointID
	if len(joints) > 0 {
		joint = joints[d.IntN(len(joints))]
	}
	switch d.IntN(24) {
	case 0, 1:
		r.add(d.shape(0.4), d.vec(1), static, func(def *physics.BodyDef) { def.Sensor = d.IntN(4) == 0 })
	case 2:
		r.add(d.shape(0.2), d.vec(1).Abs(), bouncy(0.5), func(def *physics.BodyDef) { def.Motion = physics.Motion(d.IntN(4) / 3) })
	case 3:
		if id != ids[0] {
			r.ok(r.RemoveBody(id))
		}
	case 4:
		r.ok(r.SetAir(id, physics.Air{Drag: d.between(0, 1)}))
	case 5:
		r.ok(r.SetMaterial(id, physics.Material{Friction: d.between(0, 1)}))
	case 6:
		_ = r.SetVelocity(id, d.vec(2).Scale(float64(d.IntN(2))), none) // A static body may get a negative zero.
	case 7:
		r.ok(r.ApplyImpulseAt(id, d.vec(1), d.vec(1)))
		r.ok(r.SetDelay(id, 0.005))
	case 8:
		r.ok(r.Wake(id))
	case 9:
		_, _ = r.AddJoint(physics.JointDef{Kind: physics.JointKind(d.IntN(6)), A: other, B: id, Anchor: r.state(id).Centre, Axis: up, Collide: d.IntN(2) == 0})
	case 10:
		_ = r.RemoveJoint(joint)
	case 11:
		_ = r.SetJointSettings(joint, physics.JointSettings{Spring: physics.Spring{Hertz: d.between(1, 5)}})
		_ = r.SetDriveTarget(joint, physics.DriveTarget{Pose: geom.At(d.vec(1).Abs())})
	case 12:
		r.ok(r.SetCollision(id, other, false))
	case 13:
		_ = r.SetMotion(id, physics.Motion(d.IntN(3)))
	case 14:
		r.ok(r.SetPose(id, geom.At(r.state(id).Pose.Position.Add(d.vec(0.05)))))
	}
}

// move is one seeded thing that is done to a world: an edit or a step.
type move int

func (m move) play(r rig) {
	if m%2 == 0 {
		r.Step()
	} else {
		upset(r, newDice(int(m)))
	}
}

// moment is a savepoint, with the moves that led to it.
type moment struct {
	physics.Savepoint
	moves  []move
	fields fieldHashes
}

func expectTwins(t *testing.T, when string, r, twin rig, d dice) {
	t.Helper()
	if r.Hash() != twin.Hash() || !slices.Equal(r.Events(), twin.Events()) || !slices.Equal(r.Crowded(nil), twin.Crowded(nil)) {
		t.Fatalf("%s: the hashes, events or crowds differ", when)
	}
	if !bytes.Equal(r.save(), twin.save()) {
		t.Fatalf("%s: the snapshots differ", when)
	}
	from, way := d.vec(2), d.vec(1)
	got, _ := r.CastRay(from, way, 10, physics.Filter{Sensors: true})
	if want, _ := twin.CastRay(from, way, 10, physics.Filter{Sensors: true}); got != want {
		t.Fatalf("%s: a ray hits %+v, want %+v", when, got, want)
	}
}

// playWithRollbacks jumps about a tree of histories. After each jump, a new twin gets there without one.
func playWithRollbacks(t *testing.T, seed, workers, rounds int, build func(rig)) {
	t.Helper()
	d, r, twin := newDice(seed), newRig(t, func(s *physics.Settings) { s.Workers = workers }), newRig(t)
	build(r)
	build(twin)
	var ring [4]moment
	var moves []move
	for round := range rounds {
		when := fmt.Sprintf("seed %d, round %d", seed, round)
		switch m := &ring[d.IntN(len(ring))]; {
		case m.fields == nil || d.IntN(2) == 0:
			r.ok(r.Save(&m.Savepoint))
			m.moves, m.fields = slices.Clone(moves), hashFields(r.World)
		default:
			r.ok(r.Restore(&m.Savepoint))
			m.fields.expect(t, when, r.World)
			moves, twin = slices.Clone(m.moves), newRig(t)
			build(twin)
			for _, m := range moves {
				m.play(twin)
			}
		}
		for range d.IntN(4) * d.IntN(20) {
			m := move(d.IntN(1 << 30))
			moves = append(moves, m)
			m.play(r)
			m.play(twin)
			if !slices.Equal(r.Events(), twin.Events()) {
				t.Fatalf("%s: the events differ", when)
			}
		}
		if d.IntN(3) > 0 { // Looking tidies lists and trees, so some saves must do without it.
			expectTwins(t, when, r, twin, d)
		}
	}
}

func TestARolledBackWorldIsOneThatNeverWentAstray(t *testing.T) {
	for seed := range scaled(8) {
		playWithRollbacks(t, seed, 1, 30, func(r rig) {
			d := newDice(seed)
			jumble(r, d, true)
			for range seed % 3 * 30 {
				r.add(cube(0.3), d.vec(3), static)
			}
			r.run(float64(seed % 2 * 2)) // so that some sleep
		})
	}
}

func TestRollbackWithWorkers(t *testing.T) {
	for _, workers := range []int{2, 5} {
		playWithRollbacks(t, workers, workers, 10, func(r rig) {
			for _, def := range scenes.Heap(6).Bodies {
				must[physics.BodyID](t)(r.AddBody(def))
			}
		})
	}
}

func TestACrowdIsRolledBack(t *testing.T) {
	skipUnderRace(t)
	r, d := newRig(t), newDice(1)
	jumble(r, d, true)
	var calm, crowded physics.Savepoint
	r.ok(r.Save(&calm))
	calmTwin := r.twin()
	crowd := r.addMany(600, ball(0.1), v(9, 1, 0))
	r.Step()
	r.ok(r.Save(&crowded))
	crowdedTwin, fields := r.twin(), hashFields(r.World)
	if len(r.Crowded(nil)) == 0 {
		t.Fatal("nothing was set aside")
	}
	for _, id := range crowd[3:] {
		r.ok(r.RemoveBody(id))
	}
	r.run(0.4)

	goOn := func(from *physics.Savepoint, twin rig) {
		r.ok(r.Restore(from))
		for range 34 {
			r.Step()
			twin.Step()
		}
		expectTwins(t, "after a crowd", r, twin, d)
	}
	goOn(&crowded, crowdedTwin)
	goOn(&calm, calmTwin)
	r.ok(r.Restore(&crowded))
	fields.expect(t, "the second restore", r.World)
}

func TestAWarmRollbackAllocatesNothing(t *testing.T) {
	skipUnderRace(t)
	r := sceneRig(t, scenes.Heap(4), physics.DefaultSettings())
	wall := r.add(cube(1), v(9, 0, 0), static)
	r.run(0.5)
	var ring [3]physics.Savepoint
	round := func() {
		for i := range ring {
			r.ok(r.Save(&ring[i]))
			r.ok(r.SetPose(wall, geom.At(v(9, float64(i), 0))))
			r.Step()
		}
		r.ok(r.Restore(&ring[0]))
	}
	for range 5 {
		round()
	}
	if count := testing.AllocsPerRun(20, round); count != 0 {
		t.Errorf("a round allocates %v times", count)
	}
}

func TestAWrongSavepointIsRefusedAndChangesNothing(t *testing.T) {
	r, other := sceneRig(t, scenes.Heap(2), physics.DefaultSettings()), newRig(t)
	var foreign, outdated, original physics.Savepoint
	r.ok(other.Save(&foreign))
	r.ok(r.Save(&outdated))
	r.ok(r.UnmarshalBinary(r.save()))
	r.ok(r.Save(&original))
	copied := original
	r.ok(r.Save(&original))
	r.Step()
	before := hashFields(r.World)
	for name, savepoint := range map[string]*physics.Savepoint{"nil": nil, "empty": {}, "foreign": &foreign, "outdated": &outdated, "overwritten": &copied} {
		if r.Restore(savepoint) == nil {
			t.Errorf("a savepoint that is %s was restored", name)
		}
		before.expect(t, name, r.World)
	}
	if r.Save(nil) == nil || new(physics.World).Save(&foreign) == nil || new(physics.World).Restore(&original) == nil {
		t.Error("a nil savepoint or a zero world gives no error")
	}
	r.ok(r.Save(&foreign)) // It may be given to another world.
	r.ok(r.Restore(&foreign))
}
