package lab

import (
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/trials"
)

// setupWarnings returns a sentence for each sign that a study was not set up as it was meant to be.
func (s *Study) setupWarnings(r *Results) (sentences []string) {
	if s.Scene.HasPlayers() {
		sentences = append(sentences, s.Scene.Name+": its own players and expectations are left out; `heft run` plays those")
	}
	for t := range r.Throws() {
		if t.HasOwnProfile && s.Options.Profile != nil && s.Body == "" {
			sentences = append(sentences, fmt.Sprintf("%s has a throw profile of its own, which --profile replaces only with --body", t.Body))
			break
		}
	}
	if r.targetsLookUpright() {
		sentences = append(sentences, "many throws stay below their target or pass it almost level, but it is judged as horizontal, like a hoop: for a target on a wall, give --upright")
	}
	switch other := s.aimsInOtherAxes(r); {
	case other && r.OwnAxes:
		sentences = append(sentences, "the throws fit their targets far better in OpenXR's axes and metres than in the logs' own: leave out --own-axes")
	case other:
		sentences = append(sentences, "the throws fit their targets far better in the logs' own axes and unit than in OpenXR's and metres: give --own-axes")
	}
	if s.Trials == nil {
		if path := r.unusedTrialsTable(); path != "" {
			sentences = append(sentences, path+" looks like a trials table: to use its targets, give it with --trials")
		}
	}
	for _, c := range []struct {
		flag string
		of   func(*Recording) string
	}{
		{"--axes", func(log *Recording) string { return string(log.Coordinates.Axes) }},
		{"--length-unit", func(log *Recording) string { return string(log.Coordinates.Unit) }},
	} {
		if a, b := r.disagreement(c.of); a != nil {
			sentences = append(sentences, fmt.Sprintf("%s was read as %s, but %s as %s: if one game recorded both, give %s", a.Path, c.of(a), b.Path, c.of(b), c.flag))
		}
	}
	return sentences
}

// disagreement returns two logs of one format that differ in a convention, or nil.
func (r *Results) disagreement(of func(*Recording) string) (first, other *Recording) {
	firsts := map[string]*Recording{}
	for _, log := range r.Logs {
		switch first = firsts[log.Report.Format]; {
		case log.Err != nil:
		case first == nil:
			firsts[log.Report.Format] = log.Recording
		case of(first) != of(log.Recording):
			return first, log.Recording
		}
	}
	return nil, nil
}

// unusedTrialsTable returns one of the first unread logs that is a trials table with targets, or "".
func (r *Results) unusedTrialsTable() string {
	const most = 10
	tried := 0
	for _, log := range r.Logs {
		if log.Err == nil || tried == most {
			continue
		}
		if info, err := os.Stat(log.Path); err != nil || !info.Mode().IsRegular() { // A pipe cannot be read again.
			continue
		}
		tried++
		if table, err := trials.Load(log.Path); err == nil && slices.ContainsFunc(table.Rows, func(row *trials.Row) bool { return row.Target != nil }) {
			return log.Path
		}
	}
	return ""
}

// aimsInOtherAxes reports whether most throws would miss by less than half, had their targets been meant the other way.
func (s *Study) aimsInOtherAxes(r *Results) bool {
	// A target from a session's own results is known to be in the log's axes.
	isGiven := func(t *Throw) bool { return s.Target != nil || t.Row != nil && t.Row.Target != nil }
	better, aimed := 0, 0
	for _, log := range r.Logs {
		for i, t := range log.Throws {
			landing := log.Measures[i][0].Landing
			if t.Target == nil || landing == nil || !isGiven(t) {
				continue
			}
			miss := func(target geom.Vec3) float64 {
				return math.Hypot(landing.Position.X-target.X, landing.Position.Z-target.Z)
			}
			other := log.Coordinates.PointFromLog(t.Target.Position)
			if r.OwnAxes {
				other = log.Coordinates.PointToLog(t.Target.Position)
			}
			aimed++
			if miss(other) < miss(t.Target.Position)/2 {
				better++
			}
		}
	}
	return 2*better > aimed
}

// targetsLookUpright reports whether over a third of the throws meet a raised, horizontal target as they would a dartboard.
func (r *Results) targetsLookUpright() bool {
	const shallow = 0.3 // radians
	var odd, scored int
	for t, measures := range r.Throws() {
		if s := measures[0].Score; s != nil && !t.Target.Upright {
			scored++
			if s.Below > 0 || s.Crossed && s.Descent < shallow {
				odd++
			}
		}
	}
	return 3*odd > scored
}
