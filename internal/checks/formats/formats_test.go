package formats

import (
	"bytes"
	"encoding/hex"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

var create = flag.Bool("create", false, "write the samples that are missing")

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// stored returns a file's content. Under -create, one that is missing is made first.
func stored(path string, content func() []byte) []byte {
	if _, err := os.Stat(path); *create && errors.Is(err, fs.ErrNotExist) {
		check(os.WriteFile(path, content(), 0o600))
	}
	return must(os.ReadFile(path))
}

func v1(name string) string { return filepath.Join("testdata", "v1", name) }

func TestSamplesOpenWhole(t *testing.T) {
	for _, sample := range []struct {
		name  string
		write func() []byte // nil for one that was written by hand
		list  func(w io.Writer, path string)
	}{
		{"log.jsonl", nil, listLog},
		{"log.csv", writeCSV, listLog},
		{"profile.json", nil, listProfile},
		{"scenario.yaml", nil, listScenario},
		{"snapshot.bin", writeSnapshot, listSnapshot},
		{"scene.room", writeSceneRecording, listRecording},
		{"snapshot.room", writeSnapshotRecording, listRecording},
		{"../v2/wire.hex", writeWire, listWire}, // Packets are not stored, so only today's are read.
	} {
		t.Run(sample.name, func(t *testing.T) {
			path := v1(sample.name)
			stored(path, sample.write)
			var found bytes.Buffer
			sample.list(&found, path)
			got, want := strings.Split(found.String(), "\n"), strings.Split(string(stored(path+".txt", found.Bytes)), "\n")
			for i := range min(len(got), len(want)) {
				if got[i] != want[i] {
					t.Fatalf("%s.txt:%d:\n got: %s\nwant: %s", path, i+1, got[i], want[i])
				}
			}
		})
	}
}

func TestAPacketOfVersion1IsRefusedForItsVersion(t *testing.T) {
	line, _, _ := strings.Cut(string(must(os.ReadFile(v1("wire.hex")))), "\n")
	_, packet, _ := strings.Cut(line, ": ")
	authority := must(replica.NewAuthority(room(), replica.Config{}))
	if err := authority.Watch().Receive(must(hex.DecodeString(packet))); !errors.Is(err, replica.ErrVersion) {
		t.Errorf("the error is %v", err)
	}
}

func eachFrame(path string, use func(*xrinput.Reader, *xrinput.Frame)) {
	log := must(xrinput.Open(path, xrinput.Options{}))
	for frame, err := log.Next(); !errors.Is(err, io.EOF); frame, err = log.Next() {
		check(err)
		use(log, &frame)
	}
	check(log.Close())
}

func listLog(w io.Writer, path string) {
	eachFrame(path, func(log *xrinput.Reader, f *xrinput.Frame) {
		fmt.Fprintf(w, "%.3f s on %q, trial %q, event %d, origin %.3f\n", f.Time, log.Report().Device, log.Trial(), f.Event, f.PlaySpace())
		for i, d := range []xrinput.Device{f.Head, f.Hands[0].Device, f.Hands[1].Device} {
			if d.Tracked {
				fmt.Fprintf(w, "  device %d at %.3f, jumped %t, velocity %.3f, spin %.3f\n", i, d.Pose, d.Jumped, d.Velocity, d.Spin)
			}
		}
		for i, c := range f.Hands {
			fmt.Fprintf(w, "  hand %d: grip %.2f, trigger %.2f, throw %.3f\n", i, c.Grip, c.Trigger, c.ThrowVelocity)
			if c.HasAim {
				fmt.Fprintf(w, "    aim %.3f\n", c.Aim)
			}
		}
	})
}

func listProfile(w io.Writer, path string) {
	p := must(scenarios.LoadProfile(path))
	fmt.Fprintln(w, p.Estimator, p.Gain, p.GainCurve, p.Lead, p.AimAssist, p.AimDegrees, p.GripOpens)
}

// listScenario has the start, and the expectations, which are loose enough for any correct physics.
func listScenario(w io.Writer, path string) {
	scenario := must(scenarios.Load(path))
	run := must(scenario.Start(scenarios.Options{}))
	defer run.Close()
	fmt.Fprintln(w, scenario.Description)
	listSim(w, run.Sim())
	for !run.Done() {
		check(run.Step())
	}
	result := must(run.Finish())
	fmt.Fprintln(w, result.Steps, "steps; joints", slices.Sorted(maps.Keys(result.Joints)))
	for _, c := range result.Checks {
		fmt.Fprintln(w, "expectation on line", c.Line, "passed:", c.Passed)
	}
}

func listSnapshot(w io.Writer, path string) {
	settings := heft.DefaultSettings()
	settings.Interaction.Spawn = func(physics.BodyID, string) (physics.BodyID, bool) { return physics.BodyID{}, false }
	sim := must(heft.New(settings))
	check(sim.UnmarshalBinary(must(os.ReadFile(path))))
	listSim(w, sim)
	for range 60 {
		sim.Step()
	}
	fmt.Fprintln(w, "goes on to step", sim.Steps())
}

func listSim(w io.Writer, sim *heft.Sim) {
	fmt.Fprintf(w, "step %d at %v Hz\n", sim.Steps(), sim.World().Settings().Rate)
	for _, id := range sim.World().Bodies(nil) {
		b := must(sim.World().Body(id))
		fmt.Fprintf(w, "%q: motion %d, at %.3f, velocity %.3f, scale %v", sim.BodyLabel(id).Name, b.Motion, b.Pose, b.Velocity, b.Scale)
		for _, holder := range sim.Holders(nil, id) {
			fmt.Fprintf(w, ", held by %q", sim.PlayerLabel(holder.Player).Name)
		}
		if reservation, is := sim.Reservation(id); is {
			fmt.Fprintf(w, ", reserved for %q", sim.BodyLabel(reservation.Link).Name)
		}
		if health, has := sim.Health(id); has {
			fmt.Fprintf(w, ", health %.2f", health.Points)
		}
		if bow, is := sim.Bow(id); is {
			fmt.Fprintf(w, ", shoots at %v", bow.Speed)
		}
		if _, is := sim.Handle(id); is {
			fmt.Fprint(w, ", a handle")
		}
		if sim.Interaction().IsProp(id) {
			fmt.Fprint(w, ", a prop")
		}
		fmt.Fprintln(w)
	}
	for _, id := range sim.Players(nil) {
		fmt.Fprintf(w, "player %q, desktop %t\n", sim.PlayerLabel(id).Name, sim.Interaction().IsDesktop(id))
	}
}

// listRecording plays to the end, and does not ask whether the replay has the same bits.
func listRecording(w io.Writer, path string) {
	p := must(journal.Open(bytes.NewReader(must(os.ReadFile(path)))))
	fmt.Fprintf(w, "room %q from %d, by heft %q, at %v Hz, after %d steps\n", p.Room, p.Started, p.Version, p.Rate, p.Steps)
	for _, file := range p.Files {
		fmt.Fprintln(w, "file", file.Name, len(file.Data))
	}
	s := must(p.Summarise())
	fmt.Fprintf(w, "%d steps, %d frames, %d requests, players %q, %s with %x\n", s.Steps, s.Frames, s.Requests, s.Players, s.Ending, s.Hash)
	run := must(must(scenarios.Load(path)).Start(scenarios.Options{}))
	defer run.Close()
	for !run.Done() {
		check(run.Step())
	}
	result := must(run.Finish())
	fmt.Fprintf(w, "plays to step %d, %s\n", result.Steps, result.Room.Ending)
}

// The stored recordings were made by the first release, so their hashes need not be this build's.
func TestARecordingOfOtherPhysicsPlaysWholeAndIsNotCalledCorrupt(t *testing.T) {
	for _, name := range []string{"scene.room", "snapshot.room"} {
		for _, options := range []scenarios.Options{{}, {NewSim: otherGravity}} {
			if name == "snapshot.room" && options.NewSim != nil {
				continue // a snapshot has its own settings
			}
			result := must(must(scenarios.Load(v1(name))).Run(t.Context(), options))
			if result.Room.Ending != journal.Closed || result.Steps < 60 || len(result.Warnings) > 0 {
				t.Errorf("%s plays %d steps: %+v, %q", name, result.Steps, result.Room, result.Warnings)
			}
			if result.Passed() && options.NewSim == nil {
				continue
			}
			if message := result.Checks[0].Message; !strings.Contains(message, "intact") || !strings.Contains(message, "a different release, with other physics") {
				t.Errorf("%s: %s", name, message)
			}
		}
	}
}

func otherGravity(settings heft.Settings) (*heft.Sim, error) {
	settings.Gravity.Y--
	return heft.New(settings)
}
