package recorder_test

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

func TestFramesAreInTheFileBeforeTheyAreConfirmed(t *testing.T) {
	r := start(t, "practice", false)
	p := r.connect("a", nil)
	p.save(swing(1, 60)...)
	if _, lines := r.linesOf(r.output); len(lines) != 60 || lines[0].T != 7 {
		t.Fatalf("the file has %d frames", len(lines))
	}
	r.await(`0\.50 s  right  ball-1 thrown at 6\.71 m/s, 27°`)
	p.hangUp()
	r.stop()
	r.await(`(?s)ball-1 hit floor, 5\.68 m away.*ended at 100 Hz; 60 frames, 0 dropped`)
}

func TestThePageIsAskedFor72HzAndAnotherRateIsReported(t *testing.T) {
	for rate, warns := range map[float64]bool{72: false, 120: true} {
		r := start(t, "practice", false)
		p := r.connect("a", nil)
		p.save(object{"n": 1, "t": 1, "rate": rate})
		p.hangUp()
		r.stop()
		if p.answer.FrameRate != 72 || strings.Contains(r.terminal.String(), "ran at 120 Hz, not the 72") != warns {
			t.Errorf("the page is asked for %v Hz, and runs at %v", p.answer.FrameRate, rate)
		}
	}
}

func TestEndWaitsForTheLastFrames(t *testing.T) {
	r := start(t, "practice", false)
	p := r.connect("a", nil)
	p.save(swing(1, 10)...)
	go r.stop()
	p.readUntil(func(m message) bool { return m.Type == "bye" })
	p.send(swing(11, 20)...)
	p.must(p.socket.Close(1000, ""))
	if takes := r.stop(); takes[0].Frames != 20 {
		t.Errorf("the take has %d frames", takes[0].Frames)
	}
}

// The reader mends a stray pose by the frames that follow it, so the live run must wait for those, wherever the link breaks.
func TestDirtyFramesOverABrokenLinkReplayAlike(t *testing.T) {
	for seed := range uint64(4) {
		dice := rand.New(rand.NewPCG(seed, 1))
		frames := swing(1, 800)
		for _, frame := range frames {
			switch right := frame["right"].(object); dice.IntN(40) {
			case 0:
				right["position"].([]float64)[0] += 0.3
			case 1:
				delete(frame, "right")
			case 2:
				frame["t"] = frame["t"].(float64) - 0.01
			}
		}
		frames[420]["event"], frames[425]["event"] = "focus_lost", "focus_gained"

		r := start(t, "practice", false)
		for saved := 0; saved < len(frames); {
			p := r.connect("a", nil)
			if p.answer.Saved < saved {
				t.Fatalf("%d frames were confirmed, but now only %d", saved, p.answer.Saved)
			}
			from := max(0, p.answer.Saved-dice.IntN(5)) // some come twice
			p.send(frames[from:min(len(frames), p.answer.Saved+1+dice.IntN(200))]...)
			p.readUntil(func(m message) bool { return m.Saved > p.answer.Saved || p.answer.Saved == len(frames) })
			// Frames may be under way at a break, and the old socket may still be open when the page is back.
			if saved = p.answer.Saved; saved == len(frames) || dice.IntN(2) == 0 {
				p.hangUp()
			}
		}
		take := r.stop()[0]
		if take.Frames != len(frames) || len(take.Result.Logs[0].Defects) < 2 {
			t.Fatalf("seed %d: %d frames, with the defects %v", seed, take.Frames, take.Result.Logs[0].Defects)
		}
		if got := endings(r.replays(take)); got != "released released cancelled released" {
			t.Errorf("seed %d: the grips end as: %s", seed, got)
		}
	}
}

func writeScene(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte("heft: 1\n"+text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSavingTheSceneStartsATake(t *testing.T) {
	const supply = "supply: {shape: {sphere: 0.04}}\n"
	scene := writeScene(t, filepath.Join(t.TempDir(), "room.yaml"), supply)
	r := start(t, scene, false)
	taken := strings.Replace(r.output, ".jsonl", "-2.jsonl", 1)
	r.must(os.WriteFile(taken, []byte("mine"), 0o666))
	p := r.connect("a", nil)
	p.save(swing(1, 100)...)

	writeScene(t, scene, supply+"gravty: [0, -1, 0]")
	p.readUntil(func(m message) bool { return m.Board != nil && strings.Contains(m.Board.Warning, "gravity") })
	p.save(swing(101, 200)...)

	writeScene(t, scene, supply+"gravity: [0, -20, 0]\n")
	r.await("reloaded")
	p.send(swing(201, 400)...)
	p.readUntil(func(m message) bool {
		return m.Board != nil && m.Board.Title == "Take 2 · room.yaml" && m.Board.Warning == ""
	})
	p.save(swing(401, 401)...)
	p.hangUp()

	takes := r.stop()
	if len(takes) != 2 || takes[0].Frames != 200 || takes[1].Frames != 201 || filepath.Base(takes[1].Log) != "log-3.jsonl" {
		t.Fatalf("the takes are %+v", takes)
	}
	if kept, _ := os.ReadFile(taken); string(kept) != "mine" {
		t.Errorf("a file that was in the way now has %q", kept)
	}
	second := only(r.replays(takes[1]), event.ObjectLanded)[0]
	first := only(r.replays(takes[0], "--scene", takes[0].Copies[scene]), event.ObjectLanded)[0]
	for gravity, distance := range map[float64]float64{9.81: *first.Distance, 20: *second.Distance} {
		if want := 6 * (3 + math.Sqrt(9+2*gravity*(1.6-0.04))) / gravity; math.Abs(distance-want) > 0.01 {
			t.Errorf("at %v m/s² the ball goes %v m, and not %v", gravity, distance, want)
		}
	}
}

func TestATakesCopyOfItsSceneFindsWhatThatNames(t *testing.T) {
	folder := t.TempDir()
	profile := filepath.Join(folder, "arm.json")
	if err := cmp.Or(os.Mkdir(filepath.Join(folder, "rooms"), 0o777), os.WriteFile(profile, []byte(`{"heft_profile":1,"gain":1.5}`), 0o666)); err != nil {
		t.Fatal(err)
	}
	scene := writeScene(t, filepath.Join(folder, "rooms", "room.yaml"), "supply: {shape: {sphere: 0.04}}\nthrow: ../arm.json\n")
	r := start(t, scene, false)
	mine := strings.TrimSuffix(r.output, ".jsonl") + "-2.scene"
	r.must(os.Mkdir(mine, 0o777))
	p := r.connect("a", nil)
	p.save(swing(1, 200)...)
	r.must(os.WriteFile(profile, []byte(`{"heft_profile":1}`), 0o666))
	r.await("reloaded")
	p.save(swing(201, 202)...)
	p.hangUp()

	takes := r.stop()
	r.must(os.RemoveAll(folder))
	if thrown := only(r.replays(takes[0], "--scene", takes[0].Copies[scene]), event.ObjectThrown); len(thrown) != 1 {
		t.Errorf("the throws are %v", thrown)
	}
	r.await("no copy of the scene is kept for .*log-2.jsonl")
	if files, _ := os.ReadDir(mine); len(files) > 0 || takes[1].Copies != nil {
		t.Errorf("a folder that was in the way now has %v", files)
	}
}

func TestLongPauseStartsATakeAndAnotherClockIsJoinedOn(t *testing.T) {
	r := start(t, "practice", false)
	frames := swing(1, 260)
	for i, frame := range frames {
		if i >= 200 {
			frame["t"] = frame["t"].(float64) + 2*3600
		} else if i >= 20 {
			frame["t"] = frame["t"].(float64) - 5
		}
	}
	p := r.connect("a", nil)
	p.save(frames...)
	p.hangUp()
	takes := r.stop()
	if len(takes) != 2 || takes[1].Frames != 60 {
		t.Fatalf("the takes are %+v", takes)
	}
	if first, second := endings(r.replays(takes[0])), endings(r.replays(takes[1])); first != "recentered" || second != "released" {
		t.Errorf("the grips end as %q and %q", first, second)
	}
}

func TestSceneGoesOnPastItsDuration(t *testing.T) {
	r := start(t, writeScene(t, filepath.Join(t.TempDir(), "short.yaml"), "duration: 0.2\nsupply: {shape: {sphere: 0.04}}"), false)
	p := r.connect("a", nil)
	p.save(swing(1, 60)...)
	p.hangUp()
	if got := endings(r.replays(r.stop()[0], "--whole")); got != "released" {
		t.Errorf("the grips end as: %s", got)
	}
}

func TestHeldBodyKeepsItsPlaceInTheHand(t *testing.T) {
	r := start(t, writeScene(t, filepath.Join(t.TempDir(), "bat.yaml"), `bodies:
  - {shape: {box: [0.1, 0.1, 0.1]}, motion: kinematic, position: [0.3, 1, 0.5], grab: {}}
  - {shape: {box: [4, 4, 0.1]}, motion: static, position: [0, 2, -2]}`), false)
	p, shown, held, stopsShort := r.connect("a", nil), 0.0, 0, false
	for _, frame := range swing(1, 90) {
		n := frame["n"].(int)
		now := frame["t"].(float64)
		if p.send(frame); n < 34 || shown > now-0.065 { // the reader wants 4 KiB to start with, and then looks ahead
			continue
		}
		p.readUntil(func(m message) bool {
			if m.Scene == nil {
				return false
			}
			for _, body := range m.Scene.Bodies {
				place := geom.Vec3FromArray([3]float64(body.Pose[:3]))
				if body.Hand == int(xrinput.Right) {
					if held++; place.Dist(geom.V(0.1, 0, 0)) > 1e-4 {
						t.Fatalf("at %v s the box is at %v in the hand", m.Scene.T, place)
					}
				} else if reach := place.Z - 6*body.Lead; body.Lead > 0 && body.Lead < 0.1 {
					if stopsShort = true; reach < -1.91 {
						t.Fatalf("at %v s the box may be drawn at z = %v, in the wall", m.Scene.T, reach)
					}
				}
			}
			shown = m.Scene.T
			return shown > now-0.065
		})
	}
	if held == 0 || !stopsShort {
		t.Errorf("it was held in %d pictures; it stopped short of the wall: %v", held, stopsShort)
	}
}

func TestBuiltinScenesCanBeShown(t *testing.T) {
	for _, name := range []string{"archery", "docking", "interaction-lab", "shapes", "vr-lab"} {
		r := start(t, name, false)
		p := r.connect("a", nil)
		p.send(swing(1, 60)...)
		scene := p.readUntil(func(m message) bool { return m.Scene != nil }).Scene
		if len(scene.Bodies) == 0 || len(scene.Looks) != len(scene.Bodies) {
			t.Errorf("%s: %d bodies come with %d looks", name, len(scene.Bodies), len(scene.Looks))
		}
		p.hangUp()
	}
}

func TestImpossiblePoseIsUntrackedAndBadMessageEndsOnlyItsConnection(t *testing.T) {
	r := start(t, "practice", false)
	p := r.connect("a", nil)
	p.save(
		object{"n": 1, "t": 1, "head": at(0, 1e300, 0), "right": object{"position": []any{0, 1}, "rotation": []int{0, 0, 0, 1}}},
		object{"n": 2, "t": 1.01, "left": object{"position": []int{0, 1, 0}, "rotation": []int{0, 0, 0, 0}}},
	)
	p.hangUp()
	for want, bad := range map[string]object{
		"no time": {"n": 3}, "no usable time": {"n": 3, "t": 1e11},
		"no number": {"t": 2}, "unknown event": {"n": 3, "t": 2, "event": "\x1b[2J"}, "no frame": {"n": "3"},
	} {
		p := r.connect("a", nil)
		if p.send(bad); !strings.Contains(p.farewell(), want) {
			t.Errorf("%v is not refused for %q", bad, want)
		}
	}
	_, lines := r.linesOf(r.output)
	if len(lines) != 2 || lines[0] != (line{T: 1}) || lines[1] != (line{T: 1.01}) || strings.Contains(r.terminal.String(), "\x1b") {
		t.Errorf("the log has %+v, and the terminal %q", lines, r.terminal.String())
	}
	r.replays(r.stop()[0])
}

func TestNoFrameLeavesNoFile(t *testing.T) {
	r := start(t, "practice", false)
	r.connect("a", nil).hangUp()
	takes := r.stop()
	if _, err := os.Stat(r.output); len(takes) > 0 || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("there are %d takes, and the file gives %v", len(takes), err)
	}
}
