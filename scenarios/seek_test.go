package scenarios_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/scenarios"
)

// Should a run gain state that a checkpoint leaves out, this is the test that says so.
func TestRerunsRepeatEveryStepFromAnyCheckpoint(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.yaml")
	for _, name := range slices.Concat(scenarios.Builtins(), files) {
		t.Run(name, func(t *testing.T) {
			s, err := scenarios.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			if s.HasSupply() && !s.HasPlayers() {
				s = s.WithLogs(scenarios.Log{Player: "sample", Open: arm.OpenSample})
			}
			if err := checkReruns(t, s); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func checkReruns(t *testing.T, s *scenarios.Scenario) error {
	t.Helper()
	spacing, most := 97, 2000 // steps
	if testing.Short() {
		most = 300
	}
	recording, err := s.StartSeekable(scenarios.Options{})
	if err != nil {
		return err
	}
	defer recording.Close()
	var (
		checkpoints []*scenarios.Checkpoint
		hashes      []uint64
		inputs      [][]scenarios.PlayerInput
	)
	for step := 0; err == nil && step < most && (step == 0 || !recording.Done()); step++ {
		if step%spacing == 0 {
			checkpoint, err := recording.Save()
			if err != nil {
				return err
			}
			checkpoints, hashes, inputs = append(checkpoints, checkpoint), append(hashes, recording.Sim().Hash()), append(inputs, recording.Inputs(nil))
		}
		err = recording.Step()
	}
	if err != nil {
		return err
	}

	again, err := recording.Rerun(checkpoints[0])
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(checkpoints) - 1) {
		if err == nil {
			err = again.Restore(checkpoints[i])
		}
		for err == nil && again.Sim().Steps() < checkpoints[i+1].Steps {
			err = again.Step()
		}
		if err != nil {
			return err
		}
		sameFrames := slices.EqualFunc(again.Inputs(nil), inputs[i+1], func(a, b scenarios.PlayerInput) bool { return a.Frame == b.Frame })
		if again.Sim().Hash() != hashes[i+1] || !sameFrames {
			t.Errorf("from step %d to %d, the rerun differs from its recording", checkpoints[i].Steps, checkpoints[i+1].Steps)
		}
	}
	return err
}

func TestExpectationsReadAsTheyWereWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.yaml")
	text := "heft: 1\r\nbodies: [{name: b, shape: {sphere: 1}}]\r\nexpect:\r\n" +
		"  - {body: b, t: 0.5, speed: 1} # a comment\r\n  - body: b\r\n    asleep: true\r\n  - {event: object_thrown}\r\n"
	want := []scenarios.Expectation{{Text: "body: b, t: 0.5, speed: 1", Time: 0.5, Timed: true}, {Text: "body: b, asleep: true"}, {Text: "event: object_thrown"}}
	for _, saved := range []string{text, gzipped(text), "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"} {
		check(0, os.WriteFile(path, []byte(saved), 0o600))(t)
		if got := check(scenarios.Load(path))(t).Expectations(); !slices.Equal(got, want) {
			t.Errorf("%.8q: got %+v", saved, got)
		}
	}
}
