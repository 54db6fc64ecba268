// Package sheet lays a study's results out as tidy rows, one for each throw and
// estimator, and writes them as CSV or JSON.
package sheet

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/lab/trials"
	"github.com/heftsim/heft/xrinput"
)

// own are the columns ahead of those that pass through.
var own = strings.Fields(`file trial throw hand estimator t speed elevation
	release_x release_y release_z velocity_x velocity_y velocity_z spin_x spin_y spin_z peak_speed after_peak
	landing_x landing_y landing_z distance flight_time body landed_on
	target target_x target_y target_z error range_error lateral_error height_error crossing_x crossing_y crossing_z
	axes unit note`)

// Row has a string, an int or a float64 by the name of its column. What is unknown is left out.
type Row map[string]any

// Columns returns the names of all the columns. One of the trials table's that is taken gets "table_" in front.
func Columns(r *lab.Results) []string {
	names := slices.Clone(own)
	for _, name := range r.Columns {
		for slices.Contains(names, name) {
			name = "table_" + name
		}
		names = append(names, name)
	}
	return names
}

// Rows yields the rows, log by log. A log that could not be read, or has no throw, has one.
func Rows(r *lab.Results) iter.Seq[Row] {
	passing := Columns(r)[len(own):]
	return func(yield func(Row) bool) {
		for _, log := range r.Logs {
			b := builder{log: log, passing: passing}
			if r.OwnAxes {
				b.to = log.Coordinates
			}
			for _, row := range b.rows() {
				if !yield(row) {
					return
				}
			}
		}
	}
}

// builder makes one log's rows, in some coordinates.
type builder struct {
	log     lab.Measured
	to      xrinput.Coordinates
	passing []string
}

func (b *builder) rows() (rows []Row) {
	switch log := b.log; {
	case log.Err != nil:
		return []Row{b.whole(log.Err.Error())}
	case len(log.Throws) == 0:
		return []Row{b.whole(log.Misses[0].Note)}
	}
	for i, t := range b.log.Throws {
		for _, m := range b.log.Measures[i] {
			rows = append(rows, b.measured(t, &m))
		}
	}
	for _, miss := range b.log.Misses {
		rows = append(rows, b.start(miss.Row, miss.Note))
	}
	return rows
}

// whole returns the row that stands for all of a log. It has the cells that the log's rows of the table agree on.
func (b *builder) whole(note string) Row {
	if len(b.log.Rows) == 0 {
		return b.start(nil, note)
	}
	row := b.start(b.log.Rows[0], note)
	for _, from := range b.log.Rows[1:] {
		other := b.start(from, note)
		for name, value := range row {
			if other[name] != value {
				delete(row, name)
			}
		}
	}
	return row
}

func (b *builder) start(from *trials.Row, notes ...string) Row {
	row := Row{"file": b.log.Path}
	row.text("note", strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), "; "))
	if from != nil {
		row.text("trial", from.Trial)
		for i, name := range b.passing {
			row.text(name, from.Cells[i])
		}
	}
	return row
}

func (b *builder) measured(t *lab.Throw, m *lab.Measure) Row {
	row := b.start(t.Row, append([]string{t.Note}, m.Notes...)...)
	row["throw"], row["hand"], row["estimator"], row["t"], row["body"] = t.Number, t.Hand.String(), string(m.Estimator), t.Time, t.Body
	row["axes"], row["unit"] = string(cmp.Or(b.to.Axes, xrinput.OpenXR)), string(cmp.Or(b.to.Unit, xrinput.Metres))
	row.text("trial", t.Trial)
	if t.Swing.HasPeak {
		row["peak_speed"], row["after_peak"] = b.to.LengthToLog(t.Swing.Peak), t.Swing.Delay
	}
	if l := m.Launch; l != nil {
		v := l.Velocity
		row["speed"], row["elevation"] = b.to.LengthToLog(v.Len()), geom.Degrees(geom.Atan2(v.Y, math.Hypot(v.X, v.Z)))
		row.vector("release", b.to.PointToLog(l.Centre))
		row.vector("velocity", b.to.VectorToLog(v))
		row.vector("spin", b.to.SpinToLog(l.Spin))
	}
	if l := m.Landing; l != nil {
		row["distance"], row["flight_time"] = b.to.LengthToLog(l.Distance), l.Seconds
		row.vector("landing", b.to.PointToLog(l.Position))
		row.text("landed_on", l.On)
	}
	if t.Target != nil {
		b.score(row, t.Target, m.Score)
	}
	return row
}

func (b *builder) score(row Row, target *lab.Target, s *lab.Score) {
	along := "range_error"
	if row["target"] = "floor"; target.Upright {
		row["target"], along = "upright", "height_error"
	}
	row.vector("target", b.to.PointToLog(target.Position))
	if s == nil {
		return
	}
	row["error"], row["lateral_error"], row[along] = b.to.LengthToLog(s.Error), b.to.LengthToLog(s.Lateral), b.to.LengthToLog(s.Along)
	if target.Upright {
		row.vector("crossing", b.to.PointToLog(s.At))
	}
}

func (r Row) text(name, value string) {
	if value != "" {
		r[name] = strings.ToValidUTF8(value, "\ufffd")
	}
}

func (r Row) vector(name string, v geom.Vec3) {
	r[name+"_x"], r[name+"_y"], r[name+"_z"] = v.X+0, v.Y+0, v.Z+0 // which turns −0 into 0
}
