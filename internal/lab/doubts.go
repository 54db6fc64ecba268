package lab

import (
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/trials"
)

// doubts returns a sentence for each sign that a study was not set up as it was meant to be.
func (s *Study) doubts(r *Results) (sentences []string) {
	if s.Scene.HasPlayers() {
		sentences = append(sentences, s.Scene.Name+": its own players and expectations are left out; `heft run` plays those")
	}
	if r.aimsInTheAir() {
		sentences = append(sentences, "each target is well above its landing, but errors are level: for a target on a wall, give --upright")
	}
	switch other := r.aimsInOtherAxes(); {
	case other && r.OwnAxes:
		sentences = append(sentences, "the throws fit their targets far better in OpenXR's axes and metres than in the logs' own: leave out --own-axes")
	case other:
		sentences = append(sentences, "the throws fit their targets far better in the logs' own axes and unit than in OpenXR's and metres: give --own-axes")
	}
	if s.Trials == nil {
		if path := r.strayTrials(); path != "" {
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

// strayTrials returns one of the first unread logs that is a trials table with targets, or "".
func (r *Results) strayTrials() string {
	const most = 10
	tried := 0
	for _, log := range r.Logs {
		if log.Err == nil || tried == most {
			continue
		}
		if info, err := os.Stat(log.Path); err != nil || !info.Mode().IsRegular() { // a pipe cannot be read again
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
func (r *Results) aimsInOtherAxes() bool {
	better, aimed := 0, 0
	for _, log := range r.Logs {
		for i, t := range log.Throws {
			landing := log.Measures[i][0].Landing
			if t.Target == nil || landing == nil {
				continue
			}
			miss := func(target geom.Vec3) float64 {
				return math.Hypot(landing.Position.X-target.X, landing.Position.Z-target.Z)
			}
			other := log.Coordinates.PointFromLog(t.Target.Position)
			if r.OwnAxes {
				other = log.Coordinates.PointToLog(t.Target.Position)
			}
			if aimed++; miss(other) < miss(t.Target.Position)/2 {
				better++
			}
		}
	}
	return 2*better > aimed
}

func (r *Results) aimsInTheAir() (does bool) {
	const above = 0.5 // m
	for t, measures := range r.Throws() {
		if landing := measures[0].Landing; landing != nil && t.Target != nil {
			if does = !t.Target.Upright && t.Target.Position.Y > landing.Position.Y+above; !does {
				break
			}
		}
	}
	return does
}
