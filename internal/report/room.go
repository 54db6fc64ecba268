package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
)

// RoomFacts describe a room's recording. As JSON, they are what `heft inspect --json` prints.
type RoomFacts struct {
	File   string `json:"file"`
	Format string `json:"format"`
	journal.Label
	Scene    string         `json:"scene,omitempty"` // absent for a room that was made in Go
	Files    []string       `json:"files"`
	Rate     float64        `json:"rate"`
	Steps    uint64         `json:"steps"`
	Duration float64        `json:"duration"`
	Players  []string       `json:"players"`
	Frames   int            `json:"frames"`
	Requests int            `json:"requests"`
	Ending   journal.Ending `json:"ending"`
	Hash     string         `json:"hash"`
	HashStep uint64         `json:"hash_step"`
	Warnings []string       `json:"warnings"`
}

// FactsOf returns the facts about a room's recording.
func FactsOf(file string, h *journal.Header, s *journal.Summary) *RoomFacts {
	facts := &RoomFacts{
		File: file, Format: "heft room", Label: h.Label, Scene: h.Name, Files: []string{},
		Rate: h.Rate, Steps: s.Steps, Duration: float64(s.Steps) / h.Rate,
		Players: append([]string{}, s.Players...), Frames: s.Frames, Requests: s.Requests,
		Ending: s.Ending, Hash: fmt.Sprintf("%016x", s.Hash), HashStep: s.HashStep, Warnings: []string{},
	}
	for _, f := range h.Files {
		facts.Files = append(facts.Files, f.Name)
	}
	if s.Caveat != "" {
		facts.Warnings = append(facts.Warnings, file+": "+s.Caveat)
	}
	return facts
}

// Room writes all that is known of a room's recording.
func Room(w io.Writer, f *RoomFacts) {
	const most = 20
	players := strings.Join(f.Players[:min(len(f.Players), most)], ", ")
	if len(f.Players) > most {
		players += fmt.Sprintf(" and %d more", len(f.Players)-most)
	}
	var rows [][]string
	for _, row := range [][]string{
		{"file", f.File}, {"format", f.Format}, {"room", f.Room}, {"started", startOf(f.Label)}, {"recorded by", f.Version},
		{"scene", cmp.Or(f.Scene, snapshotScene)}, {"files", strings.Join(f.Files, ", ")},
		{"duration", fmt.Sprintf("%.2f s: %s at %v Hz", f.Duration, count(int(f.Steps), "step"), f.Rate)},
		{"players", cmp.Or(players, "none")}, {"inputs", count(f.Frames, "frame") + ", " + count(f.Requests, "other")},
		{"ending", string(f.Ending)}, {"last hash", fmt.Sprintf("%s, at step %d", f.Hash, f.HashStep)},
	} {
		if row[1] != "" {
			rows = append(rows, row)
		}
	}
	table(w, make([]column, 2), rows)
	list(w, "Warnings:", f.Warnings)
}

const snapshotScene = "a snapshot"

func startOf(label journal.Label) string {
	if label.Started == 0 {
		return ""
	}
	return time.Unix(label.Started, 0).UTC().Format(time.DateTime + " UTC")
}

// writeRoomHeading says which room a result is a replay of.
func writeRoomHeading(w io.Writer, result *scenarios.Result) {
	room, text := result.Room, result.Name+": a recording"
	if room.Room != "" {
		text += " of the room " + room.Room
	}
	if start := startOf(room.Label); start != "" {
		text += ", from " + start
	}
	line(w, "%s", text)
	line(w, "scene %s: %s, %.2f s", cmp.Or(room.Scene, "from "+snapshotScene), count(int(result.Steps), "step"), result.Time)
}

func writeRoomVerdict(w io.Writer, result *scenarios.Result) {
	fmt.Fprintln(w)
	if step := result.Room.DiffersAt; step != nil {
		line(w, "The replay differs from the recording from step %d on, and is played to its end.", *step)
		if other := result.Room.OtherRelease; other != "" {
			line(w, "%s.", other)
		}
	} else {
		line(w, "The replay did what the room did, and ends with the hash %s.", result.Hash)
	}
}
