package heft_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/bow"
	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
	"github.com/heftsim/heft/xrinput"
)

// addArmoury adds a crowd of bodies that each have a random mix of mechanics.
func addArmoury(r *simtest.Rig, random *rand.Rand, around func(float64) geom.Vec3) (all []physics.BodyID) {
	for i := range 24 {
		all = append(all, r.Add(physics.Box{Size: geom.V(0.05, 0.05, 0.3)}, simtest.Chest.Add(around(0.4)), func(def *heft.BodyDef) {
			def.Grabbable, def.Grab.Physical, def.Tags, def.Velocity = true, i%5 == 0, []string{"part"}, around(4)
			def.Arrow = i%2 == 0
			if !def.Arrow {
				def.Bow, def.Motion, def.Velocity = &bow.Bow{}, physics.Kinematic, geom.Vec3{}
			}
			if random.IntN(3) == 0 {
				def.Dock = &dock.Dock{Position: around(0.1), Accepts: def.Tags, Distance: 0.2, Angle: 2}
			}
			if random.IntN(3) == 0 {
				def.Edge, def.Health = &strike.Edge{To: geom.V(0, 0, -0.3)}, &strike.Health{Points: 6, Fragments: i % 3}
			}
		}))
	}
	return all
}

func flail(seed uint64) simtest.Gesture {
	return func(t float64, f *xrinput.Frame, _ *xrinput.Controller) {
		for side := range f.Hands {
			phase := float64(seed) + 2*float64(side)
			at := simtest.Chest.AddScaled(geom.V(geom.Sin(5*t+phase), geom.Sin(3*t+2*phase), geom.Sin(7*t+3*phase)), 0.25)
			f.Hands[side] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(at)), Grip: min(1, max(0, 2+3*geom.Sin(6*t+phase)))}
			f.Hands[side].Tracked = geom.Sin(2*t+phase) < 0.98
		}
	}
}

func TestRandomPlayKeepsTheMechanicsConsistent(t *testing.T) {
	seen := map[event.Type]int{}
	kinds := []event.Type{event.Nocked, event.Shot, event.Docked, event.Undocked, event.Struck, event.Embedded, event.Destroyed}
	unseen := func(kind event.Type) bool { return seen[kind] == 0 }
	// A shot is rare, so the play goes on until it has had every kind of event.
	for seed := uint64(0); seed < 12 || seed < 100 && slices.ContainsFunc(kinds, unseen); seed++ {
		random := rand.New(rand.NewPCG(seed, 6))
		around := func(size float64) geom.Vec3 {
			return geom.V(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Scale(2 * size)
		}
		r := simtest.New(t)
		all := addArmoury(r, random, around)
		r.JoinAs(heft.PlayerDef{}, flail(seed))
		r.Join(flail(seed + 40))
		for step := range 270 {
			if step%30 == 29 {
				_ = r.RemoveBody(all[random.IntN(len(all))]) // it may be gone
			}
			r.Advance()
			checkLinks(r, all)
		}
		saved, err := r.MarshalBinary()
		simtest.Must(t, err)
		var twin heft.Sim
		simtest.Must(t, twin.UnmarshalBinary(saved))
		for range 60 {
			r.Step()
			twin.Step()
		}
		if r.Hash() != twin.Hash() {
			t.Errorf("seed %d: the restored Sim went another way", seed)
		}
		for _, e := range r.Seen {
			seen[e.Type]++
		}
	}
	for _, kind := range kinds {
		if unseen(kind) {
			t.Errorf("nothing was ever %s", kind)
		}
	}
}

// checkLinks checks that a body is kinematic while reserved, unless it rides a dynamic one, and that bows and docks agree with the ledger.
func checkLinks(r *simtest.Rig, all []physics.BodyID) {
	r.T.Helper()
	for _, id := range all {
		claim, reserved := r.Reservation(id)
		if !reserved {
			continue
		}
		strung, _ := r.Bow(claim.Link)
		socket, _ := r.Dock(claim.Link)
		_, stuck := r.StuckIn(id)
		want := physics.Kinematic
		if r.State(claim.Link).Motion == physics.Dynamic && strung.Arrow != id {
			want = physics.Dynamic
		}
		if r.State(id).Motion != want || !stuck && strung.Arrow != id && socket.Part != id {
			r.T.Fatalf("at %v s, %v is %v and reserved as %+v", r.Time(), id, r.State(id).Motion, claim)
		}
	}
}
