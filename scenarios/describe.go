package scenarios

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

// Expectation describes one entry of a scenario's `expect`.
type Expectation struct {
	// Text is the entry as its file has it now, on one line.
	Text string
	// Time is when it is judged, if Timed. Otherwise that is at the end.
	Time  float64
	Timed bool
}

// Expectations describes the scenario's expectations, in the order of [Result.Checks].
func (s *Scenario) Expectations() []Expectation {
	source, _ := fs.ReadFile(builtins, s.place.File) // Without the text, entries go by their line numbers.
	if s.replay == nil && slices.Contains(s.files, s.place.File) {
		source = nil
		if info, err := os.Stat(s.place.File); err == nil && info.Mode().IsRegular() { // A pipe could be read only once.
			source, _ = os.ReadFile(s.place.File)
		}
	}
	text, _ := yamltree.ReadText(bytes.NewReader(source), s.place.File)
	lines := strings.Split(text, "\n")
	all := make([]Expectation, len(s.expect))
	for i, e := range s.expect {
		all[i] = Expectation{Text: cmp.Or(e.text, entryAt(lines, e.place.Line)), Time: float64(e.step) / s.settings.Rate, Timed: e.timed}
	}
	return all
}

// entryAt returns the text of the list item that starts on a line, joined with the lines that are indented under it.
func entryAt(lines []string, number int) string {
	if number < 1 || number > len(lines) || !utf8.ValidString(lines[number-1]) || !strings.HasPrefix(strings.TrimSpace(lines[number-1]), "- ") {
		return fmt.Sprint("line ", number)
	}
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	var parts []string
	for i, line := range lines[number-1:] {
		if i > 0 && indent(line) <= indent(lines[number-1]) {
			break
		}
		line, _, _ = strings.Cut(line, " #")
		line = strings.Trim(line, " ,")
		if line != "" {
			parts = append(parts, line)
		}
	}
	text := strings.TrimPrefix(strings.Join(parts, ", "), "- ")
	if inner, braced := strings.CutPrefix(text, "{"); braced {
		return strings.TrimSuffix(inner, "}")
	}
	return text
}

// PlayerNames returns the names of the scenario's players.
func (s *Scenario) PlayerNames() []string {
	names := make([]string, len(s.players))
	for i := range s.players {
		names[i] = s.players[i].def.Name
	}
	return names
}

// HasSupply reports whether every hand that closes is given a body.
func (s *Scenario) HasSupply() bool { return s.supply != nil }

// ThrowProfile returns the profile that a log's player of the given name would throw with in this scene, under a run's options.
func (s *Scenario) ThrowProfile(player string, options Options) grip.Profile {
	return options.throwOf(s.throwOf(player))
}

// throwOf returns the profile of the scenario's player of that name, or else the scenario's own.
func (s *Scenario) throwOf(name string) grip.Profile {
	for i := range s.players {
		if def := &s.players[i].def; def.Name == name {
			return def.Throw
		}
	}
	return s.throw
}

// BodyDefs returns a function that looks up a body's definition by its name. It also knows the
// copies that a supply or a spawner makes. It is not promised, and may change in any release.
func (s *Scenario) BodyDefs() func(name string) (heft.BodyDef, bool) {
	index := make(map[string]int, len(s.bodies))
	for i := range s.bodies {
		index[s.bodies[i].def.Name] = i
	}
	return func(name string) (heft.BodyDef, bool) {
		if i, found := index[name]; found {
			return s.bodies[i].def, true
		}
		if t := s.templateOf(name); t != nil {
			return t.def, true
		}
		return heft.BodyDef{}, false
	}
}
