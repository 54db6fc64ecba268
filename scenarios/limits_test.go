package scenarios_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/heftsim/heft/scenarios"
)

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func gzipped(text string) string {
	var file bytes.Buffer
	w, _ := gzip.NewWriterLevel(&file, gzip.BestSpeed) // the level is valid, and a buffer takes all
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return file.String()
}

func TestWhatIsPastALimitIsRefusedCheaply(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector changes what is allocated")
	}
	dir, repeat := t.TempDir(), strings.Repeat
	huge := check(os.Create(filepath.Join(dir, "huge.obj")))(t)
	check(0, huge.Truncate(256<<20+1))(t)
	check(0, huge.Close())(t)

	const start, ball = "heft: 1\n", "{shape: {sphere: 1}}"
	crowd := "bodies:\n" + repeat("- "+ball+"\n", 99_000)
	type refusal struct{ name, text, cause string }
	refuse := func(mostMiB uint64, c refusal) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := fault(c.text, filepath.Join(dir, "s.yaml"))
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %.200v; want %s", c.name, err, c.cause)
		}
		if mebibytes := (after.TotalAlloc - before.TotalAlloc) >> 20; mebibytes > mostMiB {
			t.Errorf("%s: %d MiB were allocated", c.name, mebibytes)
		}
	}
	for _, c := range []refusal{
		{"size", start + "description: " + repeat("x", 8<<20), "the limit is 8 MiB"},
		{"gzip", gzipped(repeat(" ", 64<<20)), "the limit is 8 MiB"},
		{"marks", start + repeat("\n", 1_000_000), "punctuation marks"},
		{"brackets", start + "a: " + repeat("[", 990_000), "64 levels"},
		{"dashes", start + "a:\n" + repeat("- ", 990_000), "64 levels"},
		{"documents", start + repeat("---\na\n", 20_000), "a file holds one"},
		{"aliases", start + "a0: &a0 [1]\n" + numbered("a%[2]d: &a%[2]d [*a%[1]d, *a%[1]d]\n", 60), "aliases make"},
		{"merges", start + "a: &a {" + numbered("k%d: %d, ", 255) + "z: 1}\nb: [" + repeat("{<<: *a}, ", 4000) + "]", "aliases make"},
		{"bodies", start + "bodies:\n" + repeat("- "+ball+"\n", 100_001), "100000 items"},
		{"hull", start + "bodies: [{shape: {hull: [" + numbered("[%d, %d, 0], ", 100_001) + "]}}]", "100000 items"},
		{"the densest list", start + "a: [[" + repeat("1,", 990_000) + "]]", "100000 items"},
		{"values", start + "a: " + repeat(`"" `, 2_000_000), "not valid YAML"},
		{"bodies by alias", start + "bodies: [&b " + ball + repeat(", *b", 100_000) + "]", "100000 items"},
		{"compound", start + "bodies: [{shape: {compound: [" + repeat(ball+", ", 4097) + "]}}]", "4096 parts"},
		{"players", start + "players: [" + repeat("{position: [0, 0, 0]}, ", 1025) + "]", "too many players"},
		{"duration", start + "duration: 360001", "at most 360000"},
		{"an event's time", start + "expect: [{event: shot, t: 1e9}]", "at most 360000"},
		{"steps", start + "rate: 1000\nduration: 100001", "at most 100000"},
		{"rate", start + "rate: 10001", "at most 10000"},
		{"mesh", start + "bodies: [{shape: {mesh: huge.obj}}]", "256 MiB"},
		{"a key's time", start + "players: [{keys: [{t: 1}, {t: 1e9}]}]", "at most 360000"},
		{"nesting by alias", start + "a0: &a0 [1]\n" + numbered("a%[2]d: &a%[2]d\n- *a%[1]d\n", 70), "64 levels"},
	} {
		refuse(128, c)
	}
	// These files are parsed whole before the limit shows.
	for _, c := range []refusal{
		{"brackets, late", start + "a:\n" + repeat("- [1, 2, 3]\n", 99_000) + "b: " + repeat("[", 64) + "1" + repeat("]", 64), "64 levels"},
		{"keys", start + numbered("k%d: %d\n", 300_000), "too many keys"},
		{"aliases, late", start + crowd + "a0: &a0 [1]\n" + numbered("a%[2]d: &a%[2]d [*a%[1]d, *a%[1]d]\n", 60), "aliases make"},
		{"players, far too many", start + "players:\n" + repeat("- {position: [0, 0, 0]}\n", 90_000), "too many players"},
		{"duration, late", start + crowd + "duration: 1e9", "at most 360000"},
		{"nesting by alias, late", start + crowd + "a0: &a0 [1]\n" + numbered("a%[2]d: &a%[2]d\n- *a%[1]d\n", 70), "64 levels"},
		{"parts, far too many", start + "bodies:\n- shape:\n    compound:\n" + repeat("    - "+ball+"\n", 99_000), "4096 parts"},
	} {
		refuse(256, c)
	}
}

// Lists are measured before parsing, which must not add one list to another or take text for a list.
func TestListsOfTheGreatestLengthAreParsed(t *testing.T) {
	flow, block := "["+strings.Repeat("1,", 100_000)+"]\n", strings.Repeat("- 1\n", 100_000)
	for name, text := range map[string]string{
		"flow":  "# [ , ,\na: " + flow + "b: " + flow,
		"block": "a:\n- - 1\n  - 2\n" + block[len("- 1\n"):] + "b:\n" + block,
	} {
		if err := fault("heft: 1\n"+text, "s.yaml"); err == nil || !strings.Contains(err.Error(), `unknown key "a"`) {
			t.Errorf("%s: got %.200v; want only the key to be refused", name, err)
		}
	}
}

func TestAScenarioCannotNameADevice(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has no such path")
	}
	wantFaults(t, "heft: 1\n%s", map[string]string{
		"players: [{log: /dev/null}]":          "a pipe or a device",
		"bodies: [{shape: {mesh: /dev/null}}]": "a pipe or a device",
		"throw: /dev/null":                     "a pipe or a device",
	})
}

func TestWhatEditorsLeaveChangesNothing(t *testing.T) {
	for _, text := range []string{
		"heft: 1\n\t\nduration: 1\n\t", "heft: 1\n \t# a comment\nduration: 1", "{\n\t\"heft\": 1,\n\t\"duration\": 1\n}\n\t\n",
		`{"$schema": "heft.schema.json", "heft": 1, "duration": 1}`,
	} {
		s := check(scenarios.Parse(strings.NewReader(text), "s.yaml"))(t)
		if result := check(s.Run(t.Context(), scenarios.Options{}))(t); result.Steps != 90 {
			t.Errorf("%q took %d steps", text, result.Steps)
		}
	}
}
