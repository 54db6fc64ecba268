package scenarios_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/scenarios"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func schemaText() []byte {
	var text bytes.Buffer
	return must(&text, scenarios.WriteSchema(&text)).Bytes()
}

func validator() func(text []byte) error {
	compiler := jsonschema.NewCompiler()
	must(0, compiler.AddResource(scenarios.SchemaFile, must(jsonschema.UnmarshalJSON(bytes.NewReader(schemaText())))))
	compiled := compiler.MustCompile(scenarios.SchemaFile)
	return func(text []byte) error {
		var value any
		must(0, yaml.Unmarshal(text, &value))
		return compiled.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(must(json.Marshal(value))))))
	}
}

func readerFault(text string) string {
	if _, err := scenarios.Parse(strings.NewReader(text), "s.yaml"); err != nil {
		return err.Error()
	}
	return ""
}

func TestEveryScenarioValidates(t *testing.T) {
	validate, paths := validator(), must(filepath.Glob("*/*.yaml"))
	if len(paths) <= len(scenarios.Builtins()) {
		t.Fatalf("only %d scenarios were found", len(paths))
	}
	for _, path := range append(paths, must(filepath.Glob("../examples/embed/*.yaml"))[0]) {
		if err := validate(must(os.ReadFile(path))); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestBadScenariosDoNot(t *testing.T) {
	validate := validator()
	scene := func(keys string) string { return "{heft: 1, bodies: [{name: b, shape: {sphere: 1}}], " + keys + "}" }
	body := func(keys string) string { return "{heft: 1, bodies: [{shape: {sphere: 1}, " + keys + "}]}" }
	player := func(keys string) string { return scene("players: [{position: [0, 0, 0], " + keys + "}]") }
	for _, text := range []string{
		"rate: 90", "heft: 2", "{heft: 1, bodys: []}", "{heft: 1, rate: 0}", "{heft: 1, gravity: [0, 1]}",
		"{heft: 1, bodies: [{shape: {sphere: 1, box: [1, 1, 1]}}]}", "{heft: 1, bodies: [{shape: {compound: [{shape: {spere: 1}}]}}]}",
		body("motion: still"), body("mass: -1"), body("grab: {hold: tight}"), body("dock: {}"), body("health: {fragments: 0.5}"),
		player("net: {loss: 10}"), player("script: [{t: 0, do: dance}]"), player("script: [{t: 0, do: look, position: [0, 0, 0]}]"),
		scene("throw: {gain: 99}"), scene("throw: {estimator: centred}"), scene("script: [{t: 0, do: force, body: b}]"),
		scene("expect: [{body: b, speed: fast}]"), scene("expect: [{joint: j, mass: 1}]"), scene("expect: [{event: thrown}]"), scene("expect: [{t: 1}]"),
	} {
		if validate([]byte(text)) == nil || readerFault(text) == "" {
			t.Errorf("%s\nthe schema says %v, and the reader %q", text, validate([]byte(text)), readerFault(text))
		}
	}
}

// An event's keys are listed in package event. Each must be one that an expectation reads.
func TestEveryKeyOfAnEventCanBeExpected(t *testing.T) {
	var schema struct {
		Definitions map[string]struct{ Properties map[string]any }
	}
	must(0, json.Unmarshal(schemaText(), &schema))
	for _, kind := range append(event.Types(), "game.own") {
		for _, key := range kind.Keys() {
			if schema.Definitions["expect.event"].Properties[key] == nil {
				t.Errorf("the key %q of %s has no property", key, kind)
			}
		}
	}
}

func TestALogsKeysTakeWhatTheFlagsDo(t *testing.T) {
	const text = "{heft: 1, players: [{log: a.csv, axes: blender, length_unit: 0.1, euler: zyx}]}"
	if err, fault := validator()([]byte(text)), readerFault(text); err != nil || fault != "" {
		t.Errorf("the schema says %v, and the reader %q", err, fault)
	}
}
