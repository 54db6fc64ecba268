package physics_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/internal/testkit"
	"github.com/heftsim/heft/physics"
)

// trace returns a line for every step of the scenes, and of jumbles that use every feature.
func trace(t *testing.T, change func(*physics.Settings)) (lines []string) {
	t.Helper()
	follow := func(name string, r rig, steps int, between func()) {
		for range steps {
			r.Step()
			lines = append(lines, fmt.Sprintf("%s, step %d: %016x, %d events", name, r.Steps(), r.Hash(), len(r.Events())))
			between()
		}
	}
	for _, scene := range []scenes.Scene{scenes.Columns(4), scenes.Heap(5), scenes.Pyramid(), scenes.Room()} {
		settings := physics.DefaultSettings()
		change(&settings)
		follow(scene.Name, sceneRig(t, scene, settings), 100, func() {})
	}
	follow("tray", loadedTray(t, change), 60, func() {})
	for seed := range 6 {
		d, r := newDice(seed), newRig(t, change)
		jumble(r, d, true)
		r.add(ball(0.05), up, moving(d.vec(80)), spinning(d.vec(80)), inAir(physics.Air{Drag: 0.5, Magnus: 1, LinearDamping: 0.1, AngularDamping: 2}))
		follow(fmt.Sprint("jumble ", seed), r, 150, func() { meddle(r, d) })
	}
	return lines
}

func expectSame(t *testing.T, what string, got, want []string) {
	t.Helper()
	for i := range want {
		if i >= len(got) || got[i] != want[i] {
			t.Fatalf("%s differs from %q: %q", what, want[i], got[min(i, len(got)):min(i+1, len(got))])
		}
	}
}

func usual(*physics.Settings) {}

func TestKernelsAndWorkersGiveTheSameBits(t *testing.T) {
	want := trace(t, usual)
	expectSame(t, "3 portable workers", trace(t, func(s *physics.Settings) { s.Workers, s.Portable = 3, true }), want)
	if !underRace() { // which does not see into assembly
		expectSame(t, "the portable run", trace(t, func(s *physics.Settings) { s.Portable = true }), want)
		expectSame(t, "2 workers", trace(t, func(s *physics.Settings) { s.Workers = 2 }), want)
		expectSame(t, "7 workers", trace(t, func(s *physics.Settings) { s.Workers = 7 }), want)
	}
}

// The solver picks a kernel for eight contacts at once, and a simpler one if all have few points or
// no rolling resistance. Crates with four points and resistance bring in the general kernel.
func TestABodyMovesTheSameWhateverSharesItsKernel(t *testing.T) {
	for _, shape := range []physics.Shape{ball(0.1), physics.Capsule{Radius: 0.1, Length: 0.2}, cube(0.2)} {
		for _, resistance := range []float64{0, 0.02} {
			play := func(withCrates bool) (states []physics.BodyState) {
				r := newRig(t)
				r.floor()
				stack := func(top physics.Shape, x, resistance float64) physics.BodyID {
					rolling := func(def *physics.BodyDef) { def.RollingResistance = resistance }
					r.add(box(0.6, 0.2, 0.6), v(x, 0.1, 0), rolling)
					return r.add(top, v(x, 0.45, 0), rolling, moving(v(0.3, 0, 0.1)), spinning(v(2, 3, 1)))
				}
				id := stack(shape, 0, resistance)
				if withCrates {
					stack(cube(0.2), 10, 0.02)
				}
				for range 200 {
					r.Step()
					states = append(states, r.state(id))
				}
				return states
			}
			if !slices.Equal(play(false), play(true)) {
				t.Errorf("a %T with rolling resistance %v moves differently when there are crates 10 m away", shape, resistance)
			}
		}
	}
}

// One worker solves this world in groups of islands, two in fewer, and seven all at once.
func TestGroupsOfIslandsGiveTheSameBits(t *testing.T) {
	skipUnderRace(t)
	play := func(workers int) (hashes []string) {
		d, r := newDice(1), newRig(t, func(s *physics.Settings) { s.Workers = workers })
		r.floor()
		r.add(box(4, 0.1, 4), v(0, 0.05, 0), kinematic, spinning(up))
		var last physics.BodyID
		for _, i := range d.Perm(9000) {
			at := v(float64(i%50), 0, float64(i/50%45)).Scale(0.3).Add(v(0, float64(2*(i/2250)+1), 0).Scale(0.1))
			if at.X < 3 && at.Z < 3 {
				at.Y += 0.1
			}
			id := r.add(cube(0.2), at, moving(d.vec(0.3)))
			if i%300 == 0 {
				r.join(physics.JointDef{Kind: physics.Ball, A: last, B: id, Anchor: at})
				last = id
			}
		}
		r.run(0.1, func() { hashes = append(hashes, fmt.Sprintf("step %d: %016x", r.Steps(), r.Hash())) })
		return hashes
	}
	want := play(7)
	expectSame(t, "1 worker", play(1), want)
	expectSame(t, "2 workers", play(2), want)
}

var tracePath = flag.String("trace-to", "", "write every step's hash to this file")

func TestOtherCPUsGiveTheSameBits(t *testing.T) {
	skipUnderRace(t)
	testkit.SkipUnlessFull(t, "it builds and runs the engine for three other CPUs")
	want := trace(t, usual)
	if *tracePath != "" {
		if err := os.WriteFile(*tracePath, []byte(strings.Join(want, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		return
	}
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" || testing.Short() {
		t.Skip("other CPUs are tried from linux/amd64, without -short")
	}
	for _, target := range []string{"GOAMD64=v1", "GOAMD64=v3", "GOARCH=arm64"} {
		t.Run(target, func(t *testing.T) {
			path, runner := filepath.Join(t.TempDir(), "trace"), ""
			if target == "GOARCH=arm64" {
				runner = testkit.NeedProgram(t, "qemu-aarch64")
			}
			command := exec.Command("go", "test", "-vet=off", "-exec", runner, "-run", "^TestOtherCPUs", ".", "-trace-to", path)
			command.Env = append(os.Environ(), target, "CGO_ENABLED=0")
			if output, err := command.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
			expectSame(t, target, strings.Split(string(must[[]byte](t)(os.ReadFile(path))), "\n"), want)
		})
	}
}

func TestEarlierBodiesLeaveNoTrace(t *testing.T) {
	fresh, used, d := newRig(t), newRig(t), newDice(1)
	for range 50 {
		used.add(d.shape(0.3), d.vec(1))
	}
	used.run(0.3)
	ids := used.Bodies(nil)
	for _, i := range d.Perm(len(ids)) {
		used.ok(used.RemoveBody(ids[i]))
	}
	for _, r := range []rig{fresh, used} {
		for _, def := range scenes.Room().Bodies {
			def.RollingResistance, def.Restitution = 0.02, 0.3
			must[physics.BodyID](t)(r.AddBody(def))
		}
	}
	for step := range 1000 {
		fresh.Step()
		if used.Step(); fresh.Hash() != used.Hash() {
			t.Fatalf("the worlds differ at step %d", step)
		}
	}
}

func (r rig) save() []byte {
	r.t.Helper()
	return must[[]byte](r.t)(r.MarshalBinary())
}

func (r rig) twin() rig {
	r.t.Helper()
	twin := rig{new(physics.World), r.t}
	r.ok(twin.UnmarshalBinary(r.save()))
	return twin
}

func TestASettlingStackIsRestoredAtStep60(t *testing.T) {
	r := sceneRig(t, scenes.Columns(2), physics.DefaultSettings())
	r.run(60.0 / 90)
	twin := r.twin()
	for step := range 300 {
		r.Step()
		if twin.Step(); r.Hash() != twin.Hash() {
			t.Fatalf("the worlds differ %d steps later", step)
		}
	}
	if twin.AwakeCount() != 0 {
		t.Error("it never slept")
	}
}

func TestAWorldRestoredAtEveryStepGoesOnTheSame(t *testing.T) {
	for seed := range scaled(12) {
		r, mine, theirs := newRig(t), newDice(seed), newDice(seed)
		jumble(r, newDice(seed), true)
		twin := r.twin()
		for step := range 250 {
			meddle(r, mine)
			meddle(twin, theirs)
			twin = twin.twin()
			if !bytes.Equal(r.save(), twin.save()) {
				t.Fatalf("seed %d: the snapshots differ before step %d", seed, step)
			}
			r.Step()
			if twin.Step(); r.Hash() != twin.Hash() || !slices.Equal(r.Events(), twin.Events()) {
				t.Fatalf("seed %d: the worlds differ at step %d", seed, step)
			}
		}
	}
}

func TestAStaleIDNeverReachesTheNextBody(t *testing.T) {
	r := newRig(t)
	old := r.add(cube(1), none)
	r.ok(r.RemoveBody(old))
	if next := r.add(cube(1), none); next.Index != old.Index || next == old {
		t.Fatalf("%v took the place of %v", next, old)
	}
	for _, id := range []physics.BodyID{old, {}, {Index: 99, Generation: 1}} {
		if err := r.twin().SetVelocity(id, up, none); !errors.Is(err, physics.ErrNoBody) {
			t.Errorf("%v gives %v", id, err)
		}
	}
}
