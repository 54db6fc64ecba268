package cli_test

import (
	"encoding/xml"
	"os"
	"strings"
	"testing"

	"github.com/heftsim/heft/scenarios"
)

func TestEveryBuiltinIsListedAndCopiesOutWhole(t *testing.T) {
	inFolder(t, nil)
	for line := range strings.Lines(heft(t, 0, "scenarios", "--json").out) {
		listed := decode[struct{ Name, Description string }](t, line)
		heft(t, 0, "scenarios", listed.Name, "-o", "tests/")
		path := "tests/" + listed.Name + ".yaml"
		if read(t, path) != "# yaml-language-server: $schema=heft.schema.json\n"+heft(t, 0, "scenarios", listed.Name).out {
			t.Errorf("%s is not the built-in with a line for editors", path)
		}
		if s, err := scenarios.Load(path); err != nil || s.Description != listed.Description || s.Description == "" {
			t.Errorf("%s does not load as %+v: %v", path, listed, err)
		}
	}
	if read(t, "tests/heft.schema.json") != heft(t, 0, "schema").out {
		t.Error("the schema beside the copies is another")
	}
	heft(t, 0, "scenarios", "table-throw", "-o", "own/mine.yml")
	contains(t, heft(t, 0, "run", "own").out, "mine.yml: 3 of 3 expectations met") // and the schema is no scenario
}

func TestCopyReplacesNothing(t *testing.T) {
	files := map[string]string{"mine.yaml": "mine", "ramp.obj": "mine", "heft.schema.json": "mine"}
	inFolder(t, files)
	contains(t, heft(t, 2, "scenarios", "air", "-o", "mine.yaml").errs, "mine.yaml is there already")
	contains(t, heft(t, 2, "scenarios", "shapes", "-o", ".").errs, "ramp.obj is another file")
	contains(t, heft(t, 2, "scenarios", "air", "-o", "air.json").errs, "must end in .yaml")
	if entries, _ := os.ReadDir("."); len(entries) != len(files) {
		t.Errorf("a refused copy left %v", entries)
	}
	contains(t, heft(t, 0, "scenarios", "air", "-o", ".").errs, "heft.schema.json is not this heft's, and is kept")
	for name := range files {
		if read(t, name) != "mine" {
			t.Errorf("%s was replaced", name)
		}
	}
}

func TestJUnitHasACaseForEachScenario(t *testing.T) {
	inFolder(t, map[string]string{
		"tests/a&b.yaml": "heft: 1",
		"tests/bad.yaml": "heft: 1\n\"]]><\\e\": 1",
		"tests/fails.yaml": `heft: 1
bodies: [{name: "<b>\0", shape: {sphere: 1}, position: [0, 1, 0]}]
expect:
  - {body: "<b>\0", speed: 3}
  - {event: object_thrown}
`})
	heft(t, 2, "run", "tests", "table-throw", "--junit", "report.xml")
	type fault struct {
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
	var report struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Cases    []struct {
			Name    string `xml:"name,attr"`
			Failure *fault `xml:"failure"`
			Error   *fault `xml:"error"`
		} `xml:"testsuite>testcase"`
	}
	err := xml.Unmarshal([]byte(read(t, "report.xml")), &report)
	cases := report.Cases
	if err != nil || report.Tests != 4 || report.Failures != 1 || report.Errors != 1 || len(cases) != 4 || cases[1].Error == nil || cases[2].Failure == nil {
		t.Fatalf("%v in %s", err, read(t, "report.xml"))
	}
	contains(t, cases[0].Name, "a&b.yaml")
	contains(t, cases[1].Error.Message, `bad.yaml:2:1: unknown key "]]><\x1b"`)
	contains(t, cases[2].Failure.Message, `fails.yaml:4: "<b>\x00" at`)
	contains(t, cases[2].Failure.Text, "fails.yaml:4:\n", "fails.yaml:5:\n  wanted:  event: object_thrown\n")

	contains(t, heft(t, 2, "run", "--junit", "tests/a&b.yaml", "tests/fails.yaml").errs, "looks like a scenario")
	contains(t, heft(t, 2, "run", "air", "--junit", "nowhere/report.xml").errs, "cannot write it")
}

func TestMistakesGetAHint(t *testing.T) {
	inFolder(t, map[string]string{"log.csv": ""})
	for line, hint := range map[string]string{
		"repaly":                 `did you mean "replay"?`,
		"thorws a.csv --json":    `did you mean "throws"?`,
		"help rnu":               `did you mean "run"?`,
		"completion bsah":        `did you mean "bash"?`,
		"version":                "--version",
		"log.csv":                "a command comes first",
		"--nonsense":             "unknown flag",
		"run air --juint a.xml":  `did you mean "--junit"?`,
		"replay --floor 1,5":     `--floor is "1,5"; it must be a number`,
		"scenarios table-throww": `did you mean "table-throw"?`,
	} {
		got := heft(t, 2, strings.Fields(line)...)
		if contains(t, got.errs, hint); got.out != "" {
			t.Errorf("heft %s prints %q", line, got.out)
		}
	}
}

func TestCompletion(t *testing.T) {
	inFolder(t, map[string]string{"table.yaml": ""})
	for line, offered := range map[string]string{
		"run ta":                 "table-throw\ntable.yaml\n:0\n",
		"serve vr":               "vr-lab\n:0\n",
		"replay --scene pra":     "practice\n:0\n",
		"scenarios ta":           "table-throw\n:4\n",
		"throws --estimator ce":  "centred\n:4\n",
		"run --estimator ce":     ":4\n",
		"inspect --axes un":      "unity\nunreal\n:4\n",
		"convert --time-unit ti": "ticks\n:4\n",
		"replay lo":              ":0\n",
	} {
		if got := heft(t, 0, strings.Fields("__complete "+line)...).out; got != offered {
			t.Errorf("heft %s completes to %q, want %q", line, got, offered)
		}
	}
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		contains(t, heft(t, 0, "completion", shell).out, "__complete")
	}
}

func TestEachScenarioThatCannotRunIsReported(t *testing.T) {
	inFolder(t, map[string]string{"none/x.txt": ""})
	lines := strings.Split(heft(t, 2, "run", "none", "table-throw", "gone.yaml", "--json", "--junit", "r.xml").out, "\n")
	if len(lines) != 4 {
		t.Fatalf("there are %d lines", len(lines)-1)
	}
	contains(t, lines[0], `"name":"none"`, `"error":"none: the folder has no scenario`)
	contains(t, lines[1], `"name":"table-throw"`, `"hash"`)
	contains(t, lines[2], `"name":"gone.yaml"`, `"error"`)
	if report, _ := os.ReadFile("r.xml"); strings.Count(string(report), "<error") != 2 {
		t.Errorf("the report is %s", report)
	}
}
