package cli_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// lob is a synthetic table of one hand without a clock: two trials at 100 Hz, each let go at 2 m/s.
func lob() string {
	text := "Wurf;A;B;C;Druck\n"
	for row := range 100 {
		text += fmt.Sprintf("=%d;0,2;1,5;%.3f;%v\n", row/50, 0.0201*float64(row%50), map[bool]string{true: "0,5", false: "0"}[row%50 < 30])
	}
	return strings.ReplaceAll(text, ".", ",")
}

const lobMapping = "trial: Wurf\nrate: 100\nlength_unit: m\nright.position: [A, B, C]\nright.grip: Druck\n"

func zipped(t *testing.T, text string) string {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, text)
	if err = errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// pipeIn makes a short text the standard input.
func pipeIn(t *testing.T, text string) {
	t.Helper()
	r, w, err := os.Pipe()
	if err == nil {
		_, err = io.WriteString(w, text)
	}
	if err = errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	own := os.Stdin
	os.Stdin = r
	t.Cleanup(func() {
		os.Stdin = own
		_ = r.Close()
	})
}

func throws(t *testing.T, args ...string) int {
	t.Helper()
	return strings.Count(heft(t, 0, append(args, "--json")...).out, `"object_thrown"`)
}

func TestEachMessageLeadsToTheNextFlag(t *testing.T) {
	inFolder(t, map[string]string{
		"lob.csv": lob(), "map.yaml": lobMapping,
		"a.yaml": "heft: 1\nsupply: {shape: {sphere: 0.04}}\nplayers: [{name: a, log: lob.csv, mapping: map.yaml, axes: unity, trial: '=1', grip_closes: 0.4, grip_opens: 0.3}]",
	})
	contains(t, heft(t, 2, "inspect", "lob.csv").errs, `no poses among "Wurf", "A"`, "--mapping")
	contains(t, heft(t, 2, "inspect", "lob.csv", "--mapping", "map.yaml").errs, "give --axes")
	contains(t, heft(t, 0, "inspect", "lob.csv", "--mapping", "map.yaml", "--axes", "unity").out, "trials", "try --grip-closes 0.4")
	replay := []string{"replay", "lob.csv", "--mapping", "map.yaml", "--axes", "unity"}
	if weak, set := throws(t, replay...), throws(t, append(replay, "--grip-closes", "0.4")...); weak != 0 || set != 2 {
		t.Errorf("%d throws, and %d with a lower threshold; want 0 and 2", weak, set)
	}
	if got := throws(t, append(replay, "--grip", "peaks", "--swing-speed", "1.5")...); got != 2 {
		t.Errorf("%d gentle swings, want 2", got)
	}
	if got := throws(t, "run", "a.yaml"); got != 1 {
		t.Errorf("%d throws in the scenario's one trial", got)
	}
}

func TestConvertLosesNothingOnARoundTrip(t *testing.T) {
	inFolder(t, map[string]string{"lob.csv": lob(), "map.yaml": lobMapping})
	heft(t, 0, "convert", "lob.csv", "--mapping", "map.yaml", "--axes", "unity", "-o", "first.jsonl")
	heft(t, 0, "convert", "first.jsonl", "-o", "table.csv")
	heft(t, 0, "convert", "table.csv", "-o", "table.CSV.gz")
	if got := heft(t, 0, "convert", "table.CSV.gz", "-o", "-").out; got != read(t, "first.jsonl") {
		t.Errorf("the log came back as\n%s", got)
	}
	contains(t, read(t, "first.jsonl"), `"trial":"=1"`, `"event":"recenter"`)
	contains(t, read(t, "table.csv"), ",recenter,'=1,")
}

func TestConvertTrims(t *testing.T) {
	inFolder(t, map[string]string{"toss.jsonl": toss()})
	whole := strings.SplitAfter(heft(t, 0, "convert", "toss.jsonl", "-o", "-").out, "\n")
	if got := heft(t, 0, "convert", "toss.jsonl", "-o", "-", "--from", "0.04", "--to", "0.1").out; got != whole[0]+strings.Join(whole[3:7], "") {
		t.Errorf("the part is\n%s", got)
	}
	contains(t, heft(t, 2, "convert", "toss.jsonl", "-o", "late.jsonl", "--from", "9").errs, "no frame lies between")
	contains(t, heft(t, 2, "convert", "toss.jsonl", "-o", "-", "--from", "2", "--to", "1").errs, "no later than --to")
}

func TestInspectGoesThroughAFolderPastBadFiles(t *testing.T) {
	files := map[string]string{"study/notes.txt": "Ran late.", "study/07/bad.jsonl": strings.Replace(toss(), `"t":0.1,`, `"t":NaN,`, 1), "bad/a.csv": "", "bad/b.csv": ""}
	for i := range 40 {
		files[fmt.Sprintf("study/%02d/toss.jsonl", i)] = toss()
	}
	inFolder(t, files)
	got := heft(t, 0, "inspect", "study")
	contains(t, got.out, "bad.jsonl:7: ", "notes.txt:1: not a pose log", "40 logs read", "1 could not be read, and 1 passed over")
	if strings.Contains(got.errs, "of 42") {
		t.Errorf("what is no terminal got progress: %q", got.errs)
	}
	frames, faults := 0, 0
	for line := range strings.Lines(heft(t, 0, "inspect", "study", "--json").out) {
		frames += decode[xrinput.Report](t, line).Frames
		faults += strings.Count(line, `"error":`)
	}
	if frames != 40*12 || faults != 2 {
		t.Errorf("%d frames and %d errors", frames, faults)
	}
	contains(t, heft(t, 2, "inspect", "bad").errs, "no log could be read")
}

func TestInspectPlots(t *testing.T) {
	inFolder(t, map[string]string{"gap.jsonl": toss() + `{"t":2}` + "\n"})
	heft(t, 0, "inspect", "gap.jsonl", "--plot", "a.svg")
	contains(t, read(t, "a.svg"), "log: gap", "right: closed")
	heft(t, 0, "inspect", "gap.jsonl", "--plot", "a.png")
	if _, err := png.Decode(strings.NewReader(read(t, "a.png"))); err != nil {
		t.Error(err)
	}
	contains(t, heft(t, 2, "inspect", "gap.jsonl", "--plot", "a.bmp").errs, ".png, .svg or .pdf")
}

func TestLogsAndScenariosComeZippedOrPiped(t *testing.T) {
	inFolder(t, map[string]string{"toss.jsonl": toss(), "a.yaml": passing, "zipped/a.yaml.gz": zipped(t, "\ufeff"+strings.ReplaceAll(passing, "\n", "\r\n"))})
	hash := func(args ...string) string {
		return decode[scenarios.Result](t, heft(t, 0, append(args, "--json")...).out).Hash
	}
	pipeIn(t, zipped(t, toss()))
	if piped, want := hash("replay", "-"), hash("replay", "toss.jsonl"); piped != want {
		t.Errorf("the piped log gives %s, want %s", piped, want)
	}
	pipeIn(t, passing)
	if piped, unzipped, want := hash("run", "-"), hash("run", "zipped"), hash("run", "a.yaml"); piped != want || unzipped != want {
		t.Errorf("the scenario gives %s and %s, want %s", piped, unzipped, want)
	}
}

func TestInspectWritesAMappingThatIsThenUsedWithoutAFlag(t *testing.T) {
	inFolder(t, map[string]string{"lob.csv": lob(), "m.txt": lobMapping})
	contains(t, heft(t, 0, "inspect", "lob.csv", "--mapping", "m.txt", "--write-mapping", "heft.map").errs, "marked OPEN")
	contains(t, heft(t, 2, "inspect", "lob.csv").errs, "--axes unity")
	if err := os.WriteFile("heft.map", []byte(strings.Replace(read(t, "heft.map"), "# axes: unity", "axes: unity", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	contains(t, heft(t, 0, "inspect", "lob.csv").out, "heft.map, as it lies beside the log")
	heft(t, 2, "inspect", "lob.csv", "--write-mapping", "heft.map")
	contains(t, read(t, "heft.map"), "\naxes: unity") // the edit is not lost
}
