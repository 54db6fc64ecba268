package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/internal/testkit/poselogs"
	"github.com/heftsim/heft/scenarios"
)

type outcome struct{ out, errs string }

// heft runs a command line, which must exit with a code.
func heft(t *testing.T, code int, args ...string) outcome {
	t.Helper()
	var out, errs bytes.Buffer
	if got := cli.Main(t.Context(), args, &out, &errs); got != code {
		t.Fatalf("heft %q exits with %d, want %d\n%s%s", args, got, code, &out, &errs)
	}
	return outcome{out.String(), errs.String()}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// inFolder moves to a new folder with these files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		_ = os.MkdirAll(filepath.Dir(name), 0o755) // WriteFile fails too
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// toss is a synthetic log: after 0.2 s the right hand opens at 3 m/s up and 4 m/s forward, 1.6 m high.
func toss() string {
	text := `{"heft_log":1}` + "\n"
	for i := range 12 {
		t := float64(i) / 50
		text += fmt.Sprintf(`{"t":%v,"right":{"position":[0,%v,%v],"grip":%d}}`+"\n", t, 1+3*t, -4*t, 1-i/10)
	}
	return text
}

const (
	passing = "heft: 1\nbodies: [{name: b, shape: {sphere: 1}, position: [0, 1, 0]}]\nexpect: [{body: b, speed: 0}]\n"
	failing = "heft: 1\nexpect:\n  - {event: object_thrown}\n"
)

func TestReplayPrintsATable(t *testing.T) {
	inFolder(t, map[string]string{"toss.jsonl": toss()})
	// It flies for (3 + √(9 + 2 × 9.81 × 1.56)) ÷ 9.81 = 0.947 s.
	got := heft(t, 0, "replay", "toss.jsonl")
	contains(t, got.out, "toss.jsonl: heft log, 12 frames, 0.22 s at 50.0 Hz\n", `
time  hand   body    held  speed  angle   spin  flight  distance  outcome
   s                    s    m/s    deg  rev/s       s         m
0.20  right  ball-1  0.20   5.00     37    0.0    0.95      3.79  thrown, hit floor

1 hold: 1 throw, 0 drops.
`)
	if got.errs != "" {
		t.Errorf("a clean log gives %q", got.errs)
	}
}

func TestSampleSaysThatItIsSynthetic(t *testing.T) {
	contains(t, heft(t, 0, "replay").out, "synthetic", "6 holds: 5 throws, 1 drop.")
	contains(t, heft(t, 0, "replay", "--json").errs, "synthetic")
}

func TestReadmeShowsWhatReplayPrints(t *testing.T) {
	contains(t, read(t, "../../README.md"), heft(t, 0, "replay").out)
}

func TestJSONHasTheFieldsOfEachEvent(t *testing.T) {
	inFolder(t, map[string]string{"toss.jsonl": toss()})
	result := decode[struct {
		Events []map[string]any
		Bodies map[string]map[string]any
	}](t, heft(t, 0, "replay", "toss.jsonl", "--json").out)
	var got []string
	for _, object := range append(result.Events, result.Bodies["ball-1"]) {
		got = append(got, strings.Join(slices.Sorted(maps.Keys(object)), " "))
	}
	if want := []string{
		"body hand player t type",
		"body hand player t two_handed type weight",
		"body duration hand player reason strength t type",
		"body hand player reason t type",
		"body hand player position speed spin t type velocity",
		"body hand player t type",
		"body hand player t type",
		"body distance_landed hand other player position t type",
		"asleep held_by mass position rotation scale spin velocity",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachLogIsAPlayer(t *testing.T) {
	inFolder(t, map[string]string{"a/toss.jsonl": toss(), "b/toss.jsonl": toss()})
	contains(t, heft(t, 0, "replay", "a/toss.jsonl", "b/toss.jsonl").out, "player", " toss    right", " toss-2  right", "2 holds: 2 throws")
}

func TestReplayInAScene(t *testing.T) {
	inFolder(t, map[string]string{
		"toss.jsonl": toss(),
		"room.yaml":  failing + "duration: 0.1\nbodies: [{name: cup, shape: {sphere: 0.05}, position: [0, 1, 0], grab: {}}]\nplayers: [{log: absent}]",
		"test.yaml":  failing,
	})
	got := heft(t, 0, "replay", "toss.jsonl", "--scene", "room.yaml")
	contains(t, got.out, "cup", "still held")
	contains(t, got.errs, "0.12 s of the log not played", "expectations are left out")
	contains(t, heft(t, 0, "replay", "toss.jsonl", "--scene", "joints").out, "Nothing was picked up: a hand closed 1 time")
	contains(t, heft(t, 1, "replay", "toss.jsonl", "--scene", "test.yaml").errs, "failed: test.yaml:3:\n")
}

func TestReplaySaysWhenAThrowWasUnderTheFloor(t *testing.T) {
	inFolder(t, map[string]string{"toss.jsonl": toss()})
	contains(t, heft(t, 0, "replay", "toss.jsonl", "--floor", "3").out, "dropped: in a wall or the floor")
}

func TestTableSaysHowEachHoldEnded(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": `
heft: 1
floor: false
duration: 3
bodies:
  - &ball {name: 球, motion: kinematic, shape: {sphere: 0.05}, position: [0, 1, 0], grab: {}}
  - {<<: *ball, name: b, position: [1, 1, 0]}
  - {<<: *ball, name: c, position: [2, 1, 0]}
  - {<<: *ball, name: d, position: [3, 1, 0]}
players:
  - keys:
      - {t: 0, right: {position: [0, 1, 0], grip: 1}}
      - {t: 0.5, right: {position: [0, 1.5, 0], grip: 0}}
      - {t: 0.6, right: {grip: 1}}
      - {t: 1, event: recenter}
  - keys: [{t: 0, left: {position: [1, 1, 0], grip: 1}}]
  - keys: [{t: 0, left: {position: [2, 1, 0], grip: 1}}, {t: 3}]
  - keys: [{t: 0, left: {position: [3, 1, 0], grip: 1}}, {t: 2, left: {position: [5, 1, 0], grip: 0}}]
  - keys: [{t: 0.1, left: {position: [2, 1, 0], grip: 1}}]
script: [{t: 1.5, do: remove, body: c}]
`})
	contains(t, heft(t, 0, "run", "a.yaml").out, `
0.25  player-2  left   b     0.25   0.00      -      -       -         -  dropped: tracking lost
0.50  player-1  right  球    0.50   1.00     90    0.0       -         -  thrown, caught
1.00  player-1  right  球    0.40   0.00      -      -       -         -  dropped: recentered
1.50  player-3  left   c     1.50   0.00      -      -       -         -  removed
2.00  player-4  left   d     2.00   1.00      0    0.0       -         -  thrown, not landed

5 holds: 2 throws, 0 drops, 3 cut short.
1 request refused.
`)
}

func TestCutOffLogReplaysWithAWarning(t *testing.T) {
	inFolder(t, map[string]string{"cut.jsonl": toss()[:len(toss())-20]})
	got := heft(t, 0, "replay", "cut.jsonl")
	contains(t, got.out, "1 throw")
	contains(t, got.errs, "warning: cut.jsonl:13: ")
	report := decode[map[string]any](t, heft(t, 0, "inspect", "cut.jsonl", "--json").out)
	if report["format"] != "heft" || report["frames"] != 11.0 || report["duration"] != 0.2 || len(report["warnings"].([]any)) != 1 {
		t.Errorf("inspect gives %v", report)
	}
	contains(t, heft(t, 0, "inspect", "cut.jsonl").out, "50.0 Hz", "cut-off last line")
}

func TestRunExitsAsItsWorstScenario(t *testing.T) {
	inFolder(t, map[string]string{
		"good/a.yaml": passing, "good/deeper/b.json": `{"heft": 1}`, "good/result.json": `{"steps": 1}`, "good/.hidden/c.yaml": "?",
		"failing.yml": failing, "bad.yaml": "heft: 1\nrate: 0",
	})
	contains(t, heft(t, 0, "run", "good", "table-throw").out, "3 scenarios: 3 passed, 0 failed")
	got := heft(t, 1, "run", "failing.yml", "good")
	contains(t, got.out, "FAIL  failing.yml: 0 of 1", "ok    good/a.yaml")
	contains(t, got.errs, "failing.yml:3:\n  wanted:  event: object_thrown\n  got:     object_thrown: expected at least 1, found 0")
	contains(t, heft(t, 2, "run", ".").out, "4 scenarios: 2 passed, 1 failed, 1 could not be run")
	if result := decode[scenarios.Result](t, heft(t, 1, "run", "failing.yml", "--json").out); result.Passed() {
		t.Errorf("got %+v", result)
	}
	contains(t, heft(t, 0, "scenarios").out, scenarios.Builtins()...)
}

func TestBadInputExitsWithItsCauseAndLeavesOutputsAlone(t *testing.T) {
	files := map[string]string{
		"toss.jsonl": toss(), "empty": "", "a.yaml": passing, "old": `{"t":0,"bodies":{}}` + "\n", "none/x.txt": "",
		"nan.jsonl": strings.Replace(toss(), `"t":0.1,`, `"t":NaN,`, 1),
	}
	inFolder(t, files)
	for line, cause := range map[string]string{
		"rplay":                            "replay",
		"replay absent":                    "absent",
		"replay empty":                     "empty",
		"replay nan.jsonl --trace old":     "nan.jsonl:7: ",
		"replay --scene practise":          `did you mean "practice"`,
		"replay --axes maya":               "openxr, unity, unreal",
		"replay --floor NaN":               "floor",
		"replay --workers 0":               "from 1 to",
		"replay --jason":                   "heft replay --help",
		"replay --trace absent/t":          "absent/t: cannot write it",
		"run":                              "needs a scenario",
		"run empty":                        "empty:1:1: the file is empty",
		"run absent.yaml":                  "absent.yaml: no such file",
		"replay a.yaml":                    "a.yaml looks like a scenario",
		"run a.yaml --trace ./x --junit x": "a file of its own",
		"run none":                         "no scenario",
		"run a.yaml a.yaml --trace old":    "one scenario",
		"run a.yaml --trace ./a.yaml":      "this is an input",
		"inspect":                          "one log",
		"inspect nan.jsonl --json":         "nan.jsonl:7: ",
		"convert toss.jsonl":               "needs -o",
		"convert nan.jsonl -o old --force": "nan.jsonl:7: ",
		"convert toss.jsonl -o toss.jsonl": "this is an input",
	} {
		got := heft(t, 2, strings.Fields(line)...)
		if got.out != "" || !strings.Contains(got.errs, cause) {
			t.Errorf("heft %s prints %q and %q, want only %q", line, got.out, got.errs, cause)
		}
	}
	for name, text := range files {
		if read(t, name) != text {
			t.Errorf("%s has changed", name)
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) != len(files) {
		t.Errorf("the folder has %v", entries)
	}
}

func TestInterruptLeavesNoTrace(t *testing.T) {
	inFolder(t, nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out bytes.Buffer
	code := cli.Main(ctx, []string{"run", "air", "--trace", "t.jsonl"}, &out, &out)
	if entries, _ := os.ReadDir("."); code != 130 || len(entries) != 0 {
		t.Errorf("exits with %d, and leaves %v", code, entries)
	}
}

func TestTraceHasALineForEachStep(t *testing.T) {
	inFolder(t, nil)
	result := decode[scenarios.Result](t, heft(t, 0, "run", "knockdown", "--trace", "t.jsonl", "--json").out)
	if lines := strings.Count(read(t, "t.jsonl"), "\n"); lines != 450 || result.Steps != 450 {
		t.Errorf("%d lines for %d steps, want 450", lines, result.Steps)
	}
}

func TestNamesStayText(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": `{"heft": 1, "duration": 0, "bodies": [{"name": "\u001b[2J\n\"%s", "shape": {"sphere": 1}}]}`})
	contains(t, heft(t, 0, "run", "a.yaml").out, `\x1b[2J\n"%s`)
	if result := decode[scenarios.Result](t, heft(t, 0, "run", "a.yaml", "--json").out); result.Bodies["\x1b[2J\n\"%s"].Scale != 1 {
		t.Errorf("got %v", result.Bodies)
	}
}

func TestConvertInventsNoGripsUnlessTold(t *testing.T) {
	inFolder(t, map[string]string{"bare.jsonl": strings.NewReplacer(`,"grip":1`, "", `,"grip":0`, "").Replace(toss())})
	if got := heft(t, 0, "convert", "bare.jsonl", "-o", "-"); strings.Contains(got.out, "grip") || strings.Count(got.out, "\n") != 13 {
		t.Errorf("got\n%s", got.out)
	}
	contains(t, heft(t, 0, "convert", "bare.jsonl", "-o", "-", "--grip", "always").out, `"grip":1`)
}

func TestConvertedRecordingReplaysAsTheOriginal(t *testing.T) {
	for _, name := range []string{"cafe/a", "catalogue/ball_throw.csv"} {
		path, converted := poselogs.Path(t, name), filepath.Join(t.TempDir(), "log.jsonl.gz")
		contains(t, heft(t, 0, "convert", path, "-o", converted).errs, "guessed: ", "wrote: ")
		want := decode[scenarios.Result](t, heft(t, 0, "replay", path, "--json").out)
		got := decode[scenarios.Result](t, heft(t, 0, "replay", converted, "--json").out)
		if got.Hash != want.Hash || len(got.Events) != len(want.Events) {
			t.Errorf("%s: %d events and hash %s, want %d and %s", name, len(got.Events), got.Hash, len(want.Events), want.Hash)
		}
	}
}
