package heft_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// mayhem does random things to a Sim: all that a host and its players can. Its
// choices depend only on the seed and the step, so two Sims can be driven alike.
func mayhem(t *testing.T, sim *heft.Sim, seed uint64) {
	t.Helper()
	dice := rand.New(rand.NewPCG(seed, sim.Steps()))
	oneIn := func(n int) bool { return dice.IntN(n) == 0 }
	spot := func(size float64) geom.Vec3 {
		return geom.V(dice.Float64()-0.5, dice.Float64(), dice.Float64()-0.5).Scale(size)
	}

	bodies, players := sim.World().Bodies(nil)[2:], sim.Players(nil)
	var err error
	switch {
	case len(bodies) < 4 || oneIn(60):
		def := heft.NewBodyDef([]physics.Shape{simtest.Cube(0.15), physics.Sphere{Radius: 0.1}}[dice.IntN(2)])
		def.Position, def.Grabbable, def.ReportContacts = spot(0.5).AddScaled(simtest.Up, 0.2), true, oneIn(2)
		err = addAnyKind(sim, def, dice, bodies)
	case len(players) < 2 || oneIn(100):
		_, err = sim.AddPlayer(heft.PlayerDef{Settings: hands.Settings{Solid: oneIn(3), Grips: hands.GripMode(dice.IntN(5) % 3), Pointer: oneIn(8)}})
	case oneIn(80):
		err = sim.RemovePlayer(players[dice.IntN(len(players))])
	case oneIn(50):
		err = sim.RemoveBody(bodies[dice.IntN(len(bodies))])
	case oneIn(100):
		err = sim.World().RemoveBody(bodies[dice.IntN(len(bodies))])
	case oneIn(5):
		err = sim.Request(hands.Request{
			ID: uint32(sim.Steps()) + 1 + uint32(dice.IntN(30)), Holder: claim.Holder{Player: players[dice.IntN(len(players))], Hand: xrinput.Hand(dice.IntN(2))},
			Verb: hands.Verb(dice.IntN(6) % 4), Body: bodies[dice.IntN(len(bodies))], Time: sim.Time() + 0.03*dice.Float64(), Charge: 0.1,
		})
	case oneIn(60):
		sim.Drop(bodies[dice.IntN(len(bodies))])
	}
	simtest.Must(t, err)

	for _, id := range sim.Players(nil) {
		f := xrinput.Frame{Time: sim.Time() + 0.01 + 0.01*dice.Float64(), Head: xrinput.TrackedAt(geom.At(simtest.Eyes))}
		if oneIn(40) {
			f.Event = []xrinput.Event{xrinput.Recenter, xrinput.FocusLost, xrinput.FocusGained, xrinput.FocusGained}[dice.IntN(4)]
		}
		if oneIn(100) {
			f.Origin.Position.X = 0.6
		}
		for side := range f.Hands {
			angle := 3*f.Time + float64(2*id.Index) + float64(side)
			pose := geom.Pose{Position: geom.V(geom.Sin(angle), 1+geom.Cos(2*angle), geom.Cos(angle)).Scale(0.2), Rotation: geom.AxisAngle(geom.V(1, 1, 0), angle)}
			f.Hands[side] = xrinput.Controller{Device: xrinput.TrackedAt(pose), Grip: 0.55 + 0.4*dice.Float64()}
			f.Hands[side].Tracked = !oneIn(20) && geom.Sin(angle) < 0.9
		}
		simtest.Must(t, sim.Feed(id, &f))
	}
}

// addAnyKind adds a body with random settings, which may be a handle on another.
func addAnyKind(sim *heft.Sim, def heft.BodyDef, dice *rand.Rand, others []physics.BodyID) error {
	kind := manipulation.HandleKind(dice.IntN(12))
	def.Grabbable = kind != manipulation.Button
	def.Grab = manipulation.Grab{Shared: dice.IntN(2) == 0, Pivot: grip.Pivot(dice.IntN(2)), Toggle: dice.IntN(5) == 0}
	if kind > manipulation.Button {
		def.Grab.Physical, def.Grab.FarRule = dice.IntN(2) == 0, manipulation.FarRule(dice.IntN(3))
		def.Grab.Points = []grip.Point{{Shaft: geom.V(0.1, 0, 0)}, {Pose: geom.At(geom.V(0, 0.1, 0))}}[:dice.IntN(3)]
		if dice.IntN(3) == 0 {
			def.Grab.LeastScale, def.Grab.MostScale = 0.5, 2
		}
	}
	id, err := sim.AddBody(def)
	if err != nil || kind > manipulation.Button {
		return err
	}
	handle := manipulation.Handle{Kind: kind, Axis: simtest.Up, SecondAxis: geom.V(1, 0, 0)}
	handle.Travel = grip.Travel{Limited: true, High: 0.3, Friction: 1, Hertz: float64(dice.IntN(2)), Detents: []float64{0.1}}
	if len(others) > 0 && dice.IntN(3) > 0 {
		handle.Parent = others[dice.IntN(len(others))]
	}
	return sim.AddHandle(id, handle)
}

func newMayhem(t *testing.T, seed uint64, steps int) *simtest.Rig {
	t.Helper()
	r := simtest.New(t)
	r.Wall(physics.Box{Size: geom.V(0.02, 0.6, 2)}, geom.V(0.15, 0.3, 0))
	for range steps {
		mayhem(t, r.Sim, seed)
		r.Advance()
	}
	return r
}

func TestRandomPlayLeavesNoClaimWithoutAHolderAndNoBodyFrozen(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(20) {
		r := newMayhem(t, seed, 0)
		holding := map[claim.Holder]physics.BodyID{} // as the events tell it
		for range 400 {
			mayhem(t, r.Sim, seed)
			r.Step()
			for _, e := range r.Events() {
				seen[string(e.Type)]++
				seen[string(e.Reason)]++
				holder := claim.Holder{Player: e.Player, Hand: e.Hand}
				switch body, holds := holding[holder]; {
				case e.Type == event.GripStarted && !holds:
					holding[holder] = e.Body
				case e.Type == event.GripEnded && body == e.Body:
					delete(holding, holder)
				case e.Type == event.GripStarted || e.Type == event.GripEnded:
					t.Fatalf("seed %d: %+v, though the hand holds %v", seed, e, body)
				}
			}
			checkHolds(r, holding)
		}
	}
	for _, name := range strings.Fields("object_thrown object_landed tracking_lost cancelled recentered target_invalid occupied handle_changed superseded not_yours") {
		if seen[name] == 0 {
			t.Errorf("the runs never gave %s", name)
		}
	}
}

func checkHolds(r *simtest.Rig, holding map[claim.Holder]physics.BodyID) {
	claims, joints := 0, 0
	for _, id := range r.World().Bodies(nil)[2:] {
		state, holders := r.State(id), r.Holders(nil, id)
		_, isPart := r.Owner(id)
		handle, isHandle := r.Handle(id)
		grab := r.Grab(id)
		parent, err := r.World().Body(handle.Parent)
		if len(holders) > 0 && (grab.Physical || err == nil && parent.Motion != physics.Static) {
			joints++
		}
		if isHandle {
			joints++
		}
		if !state.Pose.IsFinite() || (state.Motion == physics.Kinematic) != (isPart || !isHandle && len(holders) > 0 && !grab.Physical) {
			r.T.Fatalf("step %d: %+v is held by %v", r.Steps(), state, holders)
		}
		for _, holder := range holders {
			if claims++; holding[holder] != id || holder.Player != holders[0].Player && !grab.Shared || !slices.Contains(r.Players(nil), holder.Player) {
				r.T.Fatalf("step %d: %v is held by %v, but the events say %v", r.Steps(), id, holders, holding)
			}
		}
	}
	if claims != len(holding) || joints != len(r.World().Joints(nil)) {
		r.T.Fatalf("step %d: %d claims, but the events say %v", r.Steps(), claims, holding)
	}
}

func TestRestoredSimContinuesBitForBit(t *testing.T) {
	for seed := range uint64(12) {
		original := newMayhem(t, seed, 40+15*int(seed)).Sim
		mayhem(t, original, seed) // so that the host's calls and their events are pending
		saved, err := original.MarshalBinary()
		simtest.Must(t, err)
		restored := new(heft.Sim)
		if seed%2 == 0 {
			restored = newMayhem(t, 99, 30).Sim
		}
		simtest.Must(t, restored.UnmarshalBinary(saved))
		if again, _ := restored.MarshalBinary(); !bytes.Equal(again, saved) {
			t.Fatalf("seed %d: saving again gives other bytes", seed)
		}
		for range 200 {
			for _, sim := range []*heft.Sim{original, restored} {
				sim.Step()
				mayhem(t, sim, seed)
			}
			if original.Hash() != restored.Hash() || !slices.Equal(original.Events(), restored.Events()) {
				t.Fatalf("seed %d: they part at step %d", seed, original.Steps())
			}
		}
	}
}

func TestDamagedSnapshotLeavesTheSimAsItWas(t *testing.T) {
	saved, err := newMayhem(t, 1, 100).MarshalBinary()
	simtest.Must(t, err)
	r := newMayhem(t, 2, 50)
	before, err := r.MarshalBinary()
	simtest.Must(t, err)
	world, err := r.World().MarshalBinary()
	simtest.Must(t, err)

	damaged := [][]byte{nil, world, append(slices.Clone(saved), 0)}
	for at := 0; at < len(saved); at += 97 {
		flipped := slices.Clone(saved)
		flipped[at] ^= 4
		damaged = append(damaged, saved[:at], flipped)
	}
	for i, data := range damaged {
		if r.UnmarshalBinary(data) == nil {
			t.Fatalf("damage %d was not noticed", i)
		}
	}
	if after, _ := r.MarshalBinary(); !bytes.Equal(before, after) {
		t.Error("the Sim has changed")
	}
}

// A checksum stops accidents. This is for bytes that were wrong before it was taken.
func TestResealedDamageIsRefusedOrHarmless(t *testing.T) {
	r := newMayhem(t, 3, 100)
	saved, err := r.MarshalBinary()
	simtest.Must(t, err)
	world, err := r.World().MarshalBinary()
	simtest.Must(t, err)
	dice, refused := rand.New(rand.NewPCG(1, 1)), 0
	for range 1500 {
		data := slices.Clone(saved[:len(saved)-4])
		span := min(len(data)-len(world), []int{100, 1000, len(data)}[dice.IntN(3)])
		at := len(world) + dice.IntN(span)
		if dice.IntN(3) == 0 {
			at = len(data) - 1 - dice.IntN(200)
		}
		data[at] ^= 1 << dice.IntN(8)
		var sim heft.Sim
		if sim.UnmarshalBinary(binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))) != nil {
			refused++
			continue
		}
		sim.Step()
		for _, id := range sim.Players(nil) {
			simtest.Must(t, sim.RemovePlayer(id))
		}
		sim.Step()
	}
	if refused == 0 {
		t.Error("nothing was refused")
	}
}

func TestHashCoversHandsButNotLabels(t *testing.T) {
	hash := func(name string, grip float64) uint64 {
		r := simtest.New(t)
		r.JoinAs(heft.PlayerDef{Label: heft.Label{Name: name}}, func(_ float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Grip = grip })
		r.RunTo(0.1)
		return r.Hash()
	}
	if hash("a", 0) != hash("b", 0) || hash("a", 0) == hash("a", 1) {
		t.Error("the hash follows a name, or misses a closed hand")
	}
}

func TestLabelsSurviveARestore(t *testing.T) {
	r := simtest.New(t)
	kept, renamed := r.Hovering(simtest.Chest), r.Hovering(simtest.Eyes)
	simtest.Must(t, r.SetBodyLabel(kept, heft.Label{Name: "kept", Data: 1}))
	player := r.JoinAs(heft.PlayerDef{Label: heft.Label{Name: "a", Data: 2}}, simtest.Squeeze).ID
	saved, err := r.MarshalBinary()
	simtest.Must(t, err)
	simtest.Must(t, r.SetBodyLabel(renamed, heft.Label{Name: "new", Data: 3}))
	simtest.Must(t, r.SetPlayerLabel(player, heft.Label{Name: "a", Data: 4}))

	var fresh heft.Sim
	simtest.Must(t, fresh.UnmarshalBinary(saved))
	simtest.Must(t, r.UnmarshalBinary(saved))
	got := []heft.Label{r.BodyLabel(kept), r.BodyLabel(renamed), r.PlayerLabel(player), fresh.BodyLabel(kept), fresh.PlayerLabel(player)}
	if want := []heft.Label{{Name: "kept", Data: 1}, {}, {Name: "a", Data: 4}, {Name: "kept"}, {Name: "a"}}; !slices.Equal(got, want) {
		t.Errorf("labels are %v, want %v", got, want)
	}
}

func TestASnapshotThatNeedsTheHostsCodeIsNotCalledDamaged(t *testing.T) {
	for cause, change := range map[string]func(*heft.BodyDef){
		"no Spawn": func(def *heft.BodyDef) {
			def.Prop = &interact.Prop{Actions: []interact.Action{{Verb: "take", Gives: "cup"}}}
		},
		`no hold named "level"`: func(def *heft.BodyDef) { def.Grabbable, def.Grab.Custom = true, "level" },
	} {
		r := simtest.NewWith(t, func(s *heft.Settings) {
			s.Holds = map[string]manipulation.Hold{"level": struct{ manipulation.Hold }{}} // nobody takes the body
			s.Interaction.Spawn = func(physics.BodyID, string) (physics.BodyID, bool) { return physics.BodyID{}, false }
		})
		def := heft.NewBodyDef(simtest.Cube(0.1))
		change(&def)
		_, errBody := r.AddBody(def)
		saved, err := r.MarshalBinary()
		simtest.Must(t, errors.Join(errBody, err))
		if said := fmt.Sprint(new(heft.Sim).UnmarshalBinary(saved)); !strings.Contains(said, cause) || strings.Contains(said, "damaged") {
			t.Errorf("with %s, the error is %q", cause, said)
		}
	}
}
