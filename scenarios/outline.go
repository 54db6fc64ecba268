package scenarios

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"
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
	source, _ := fs.ReadFile(builtins, s.place.File) // without it, lines go by their numbers
	if s.replay == nil && slices.Contains(s.files, s.place.File) {
		source = nil
		if info, err := os.Stat(s.place.File); err == nil && info.Mode().IsRegular() { // a pipe can be read only once
			source, _ = os.ReadFile(s.place.File)
		}
	}
	lines := strings.Split(string(source), "\n")
	all := make([]Expectation, len(s.expect))
	for i, e := range s.expect {
		all[i] = Expectation{Text: cmp.Or(e.text, entryAt(lines, e.place.Line)), Time: float64(e.step) / s.settings.Rate, Timed: e.timed}
	}
	return all
}

// entryAt returns the item of a list that starts on a line, with its deeper lines.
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
		if line = strings.Trim(line, " ,\r"); line != "" {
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
