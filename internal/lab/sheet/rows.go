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
	"github.com/heftsim/heft/xrinput"
)

// own are heft's own columns. Those of the tables follow.
var own = strings.Fields(`file trial throw hand estimator t speed elevation
	release_x release_y release_z velocity_x velocity_y velocity_z spin_x spin_y spin_z peak_speed after_peak
	landing_x landing_y landing_z distance flight_time body landed_on
	target target_x target_y target_z error range_error lateral_error height_error crossing_x crossing_y crossing_z
	axes unit note release`)

// Row has a string, an int or a float64 by the name of its column. What is unknown is left out.
type Row map[string]any

// Columns returns the names of all the columns. A table's column whose name is taken gets "table_" in front.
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

// Rows yields the rows, log by log. A trial or a log without a throw has one too.
func Rows(r *lab.Results) iter.Seq[Row] {
	names := Columns(r)[len(own):]
	return func(yield func(Row) bool) {
		for _, log := range r.Logs {
			b := builder{log: log, columns: r.Columns, names: names}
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
	columns []string // of the tables
	names   []string // that those have in the rows
}

func (b *builder) rows() (rows []Row) {
	for _, e := range b.log.Entries() {
		if e.Throw == nil {
			rows = append(rows, b.labelled(&e))
		}
		for _, m := range e.Measures {
			rows = append(rows, b.measured(&e, &m))
		}
	}
	return rows
}

// labelled returns a row that has only an entry's labels and notes.
func (b *builder) labelled(e *lab.Entry, notes ...string) Row {
	if e.Note != "" {
		notes = append([]string{e.Note}, notes...)
	}
	row := Row{"file": b.log.Path}
	row.text("trial", e.Trial)
	row.text("note", strings.Join(notes, "; "))
	for i, column := range b.columns {
		row.text(b.names[i], e.Cell(column))
	}
	return row
}

func (b *builder) measured(e *lab.Entry, m *lab.Measure) Row {
	t := e.Throw
	row := b.labelled(e, m.Notes...)
	row["throw"] = t.Number
	row["hand"] = t.Hand.String()
	row["estimator"] = string(m.Estimator)
	row["t"] = t.Time
	row["release"] = string(t.Source)
	row["body"] = t.Body
	row["axes"] = string(cmp.Or(b.to.Axes, xrinput.OpenXR))
	row["unit"] = string(cmp.Or(b.to.Unit, xrinput.Metres))
	if t.Swing.HasPeak {
		row["peak_speed"], row["after_peak"] = b.to.LengthToLog(t.Swing.Peak), t.Swing.Delay
	}
	if l := m.Launch; l != nil {
		v := l.Velocity
		row["speed"] = b.to.LengthToLog(v.Len())
		row["elevation"] = geom.Degrees(geom.Atan2(v.Y, math.Hypot(v.X, v.Z)))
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
	kind, along := "floor", "range_error"
	if target.Upright {
		kind, along = "upright", "height_error"
	}
	row["target"] = kind
	row.vector("target", b.to.PointToLog(target.Position))
	if s == nil {
		return
	}
	row["error"] = b.to.LengthToLog(s.Error)
	row["lateral_error"] = b.to.LengthToLog(s.Lateral)
	row[along] = b.to.LengthToLog(s.Along)
	if s.Below > 0 {
		row["height_error"] = b.to.LengthToLog(-s.Below)
	}
	if target.Upright || s.Crossed {
		row.vector("crossing", b.to.PointToLog(s.At))
	}
}

func (r Row) text(name, value string) {
	if value != "" {
		r[name] = strings.ToValidUTF8(value, "\ufffd")
	}
}

func (r Row) vector(name string, v geom.Vec3) {
	for i, axis := range []string{"_x", "_y", "_z"} {
		r[name+axis] = v.Array()[i] + 0 // Adding 0 turns −0 into 0.
	}
}
