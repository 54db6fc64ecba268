package schema_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/heftsim/heft/internal/schema"
	"github.com/heftsim/heft/scenarios"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func source() []byte {
	var text bytes.Buffer
	return must(&text, schema.Write(&text)).Bytes()
}

func validator() func(text []byte) error {
	compiler := jsonschema.NewCompiler()
	must(0, compiler.AddResource(schema.FileName, must(jsonschema.UnmarshalJSON(bytes.NewReader(source())))))
	exponent := regexp.MustCompile(`"(\d+e-?\d+)"`) // a number to heft and to editors, but not to this decoder
	compiled := compiler.MustCompile(schema.FileName)
	return func(text []byte) error {
		var value any
		must(0, yaml.Unmarshal(text, &value))
		return compiled.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(exponent.ReplaceAll(must(json.Marshal(value)), []byte("$1"))))))
	}
}

func readerFault(text string) string {
	if _, err := scenarios.Parse(strings.NewReader(text), "s.yaml"); err != nil {
		return err.Error()
	}
	return ""
}

func TestEveryScenarioValidates(t *testing.T) {
	validate, paths := validator(), must(filepath.Glob("../../scenarios/*/*.yaml"))
	if len(paths) <= len(scenarios.Builtins()) {
		t.Fatalf("only %d scenarios were found", len(paths))
	}
	for _, path := range append(paths, must(filepath.Glob("../../examples/embed/*.yaml"))[0]) {
		if err := validate(must(os.ReadFile(path))); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestBadScenariosDoNot(t *testing.T) {
	validate := validator()
	for _, text := range []string{
		"rate: 90", "heft: 2", "{heft: 1, bodys: []}", "{heft: 1, rate: 0}", "{heft: 1, gravity: [0, 1]}",
		within("body", "motion: still"), within("body", "mass: -1"), within("shape", "sphere: 1, box: [1, 1, 1]"),
		within("grab", "hold: tight"), within("net", "loss: 10"), within("throw", "gain: 99"), within("throw", "estimator: centred"),
		within("script.force", "body: b"), within("deed.look", "position: [0, 0, 0]"), within("player", "script: [{t: 0, do: dance}]"),
		within("expect.body", "speed: fast"), within("expect.joint", "mass: 1"), "{heft: 1, expect: [{event: thrown}]}", "{heft: 1, expect: [{t: 1}]}",
	} {
		if validate([]byte(text)) == nil || readerFault(text) == "" {
			t.Errorf("%s\nthe schema says %v, and the reader %q", text, validate([]byte(text)), readerFault(text))
		}
	}
}

// places say how each of the schema's mappings is reached: within which other, and by what text.
var places = map[string][2]string{
	"floor": {"", "floor: {%s}"}, "supply": {"", "supply: {%s}"}, "profile": {"", "profiles: {p: {%s}}, bodies: [{shape: {sphere: 1}, grab: p}]"},
	"throw": {"", "throw: {%s}"},
	"body":  {"", "bodies: [{shape: {sphere: 1}, %s}]"}, "shape": {"", "bodies: [{shape: {%s}}]"}, "player": {"", "players: [{position: [0, 0, 0], %s}]"},
	"mesh": {"shape", "mesh: {%s}"}, "part": {"shape", "compound: [{%s}]"}, "turn": {"body", "rotation: {%s}"},
	"grab": {"body", "grab: {%s}"}, "grip_point": {"grab", "points: [{%s}]"}, "handle": {"body", "handle: {%s}"},
	"bow": {"body", "bow: {%s}"}, "dock": {"body", "dock: {%s}"}, "strike": {"body", "strike: {%s}"}, "spear": {"body", "spear: {%s}"},
	"health": {"body", "health: {%s}"}, "carry": {"body", "carry: {%s}"}, "action": {"body", "actions: [{%s}]"},
	"move": {"action", "moves_to: {%s}"}, "spawner": {"body", "spawner: {item: {shape: {sphere: 1}}, %s}"},
	"item": {"body", "spawner: {item: {%s}}"},

	"scene": {"", "bodies: [{name: b, shape: {sphere: 1}}], %s"}, "joint": {"scene", "joints: [{%s}]"},
	"drive":  {"joint", "name: j, type: drive, body: b, max_force: 1, %s"},
	"spring": {"drive", "spring: {%s}"}, "motor": {"drive", "motor: {%s}"}, "target": {"drive", "target: {%s}"},
	"script": {"scene", "script: [{t: 0, %s}]"},

	"net": {"player", "net: {%s}"}, "detector": {"player", "detector: {%s}"}, "deed": {"player", "net: {}, script: [{t: 0, %s}]"},
	"request": {"", "players: [{keys: [{t: 0}], script: [{t: 0, %s}]}]"},
	"key":     {"", "players: [{keys: [{t: 0, %s}]}]"}, "head": {"key", "head: {%s}"}, "origin": {"key", "origin: {%s}"},
	"hand": {"key", "left: {%s}"}, "aim": {"hand", "position: [0, 0, 0], aim: {%s}"},

	"expect.event": {"", "expect: [{%s}]"}, "expect.body": {"", "expect: [{body: b, %s}]"},
	"expect.joint": {"", "expect: [{joint: j, %s}]"}, "expect.player": {"", "expect: [{player: p, %s}]"},
}

// within returns a scenario that has some keys in one of the schema's mappings.
func within(name, keys string) string {
	if name == "" {
		return "{heft: 1, " + keys + "}"
	}
	if place, found := places[name]; found {
		return within(place[0], fmt.Sprintf(place[1], keys))
	}
	script, verb, found := strings.Cut(name, ".")
	if !found {
		panic("places lacks " + name)
	}
	if slices.Contains([]string{"grab", "let_go", "use", "toss"}, verb) {
		script = "request"
	}
	return within(script, "do: "+verb+", "+keys)
}

type definition struct {
	Description          string
	Enum                 []any
	AdditionalProperties any
	Properties           map[string]definition
	Definitions          map[string]definition
}

// mappings returns those that take only certain keys. The top level is "".
func mappings() map[string]definition {
	var root definition
	must(0, json.Unmarshal(source(), &root))
	all := maps.Clone(root.Definitions)
	all[""] = root
	maps.DeleteFunc(all, func(_ string, d definition) bool { return d.AdditionalProperties != false })
	return all
}

// vocabulary returns every word in quotes in some source files.
func vocabulary(patterns ...string) (words []string) {
	quoted := regexp.MustCompile(`"([a-z][a-z_]*)"`)
	for _, pattern := range patterns {
		for _, path := range must(filepath.Glob(pattern)) {
			for _, match := range quoted.FindAllSubmatch(must(os.ReadFile(path)), -1) {
				if !strings.HasSuffix(path, "_test.go") {
					words = append(words, string(match[1]))
				}
			}
		}
	}
	return set(words)
}

// Every word that the reader's source has is tried as a key, in every place. It is
// known there if the reader gets as far as the unknown key after it.
func TestKeysAreTheReaders(t *testing.T) {
	gotPast := regexp.MustCompile(`unknown key "last"|already defined|no profile named`) // the way there may use the key
	all, words := mappings(), vocabulary("*.go", "../../scenarios/*.go")
	for name, d := range all {
		probes := []string{within(name, "%s: 1, last: 1")}
		if name == "expect.event" {
			probes = nil
			for _, kind := range d.Properties["event"].Enum {
				probes = append(probes, within(name, fmt.Sprint("event: ", kind, ", %s: 1, last: 1")))
			}
		}
		for i, word := range words {
			key, inSchema := d.Properties[word]
			if testing.Short() && !inSchema && i%20 != 0 {
				continue
			}
			var fault string
			known := slices.ContainsFunc(probes, func(probe string) bool {
				fault = readerFault(fmt.Sprintf(probe, word))
				return word != "last" && gotPast.MatchString(fault)
			})
			changesSubject := strings.HasPrefix(name, "expect.") && slices.Contains([]string{"event", "joint", "body"}, word)
			isOnlyForTosses := word == "charge" && slices.Contains([]string{"deed.grab", "deed.let_go", "deed.use"}, name)
			switch {
			case inSchema && key.Description == "":
				t.Errorf("%s: %q has no description", name, word)
			case known != inSchema && !changesSubject && !isOnlyForTosses:
				t.Errorf("%s: the key %q is in the schema: %v; the reader says %q", name, word, inSchema, fault)
			}
		}
	}
}

// The reader lists the words that it takes, when it is given another.
func TestWordsAreTheReaders(t *testing.T) {
	const fake = "?"
	choices := regexp.MustCompile(`must be one of (.*), not "\?"`)
	listed := func(probes ...string) (words []string) {
		for _, probe := range probes {
			if match := choices.FindStringSubmatch(readerFault(probe)); match != nil {
				words = append(words, strings.Split(match[1], ", ")...)
			}
		}
		return words
	}
	var root definition
	must(0, json.Unmarshal(source(), &root))
	for name, d := range root.Definitions {
		for key, property := range d.Properties {
			if property.Enum == nil || key == "by" {
				continue
			}
			setting := fmt.Sprintf("%s: %q", key, fake)
			var words []string
			switch {
			case key == "estimator" || name == "expect.event" && key == "event":
				for _, word := range append(vocabulary("../../event/*.go", "../../grip/*.go"), enum(property)...) {
					fault := readerFault(within(name, key+": "+word))
					if fault == "" || strings.Contains(fault, "contacts: true") {
						words = append(words, word)
					}
				}
			case name == "expect.event":
				for _, kind := range enum(d.Properties["event"]) {
					words = append(words, listed(within(name, "event: "+kind+", "+setting))...)
				}
			case name == "player":
				words = listed("{heft: 1, players: [{log: a, " + setting + "}]}")
			case name == "deed":
				words = listed(within("request", setting))
			default:
				words = listed(within(name, setting))
			}
			if got, want := set(enum(property)), set(words); !slices.Equal(got, want) {
				t.Errorf("%s.%s: the schema has %q, and the reader %q", name, key, got, want)
			}
		}
	}
}

func enum(d definition) (words []string) {
	for _, word := range d.Enum {
		words = append(words, fmt.Sprint(word))
	}
	return words
}

func set(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }
