package table

import (
	"cmp"
	"math"
	"slices"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/logfile"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// Set is the tables of one recording, and the plan for reading them.
type Set struct {
	// PerSecond is how many units of the clock make a second. It must be set before [Set.Rows] is called.
	PerSecond float64

	log    logfile.Location
	plans  []*plan // for poses
	events []*plan // for buttons that have rows of their own, one for each hand
	isOwn  bool    // heft wrote the table

	buttonFiles []source // of a folder: those that may have buttons, and are not read
}

// PlanFile plans the reading of a log that is one table.
func PlanFile(p *logfile.Pass, log logfile.Location, kind logfile.Kind, m columns.Mapping) (*Set, error) {
	r := reader{p, m}
	t, err := r.planTable(source{Location: log, kind: kind, index: text.Index{}})
	if err != nil {
		return nil, err
	}
	if t.deviceColumn == "" && t.layout.HasPose(columns.Unnamed) {
		if err := r.nameLoneDevice(t); err != nil {
			return nil, err
		}
	}
	s := &Set{log: log, plans: []*plan{t}}
	if t.deviceColumn != "" && !t.devicesTakeTurns() {
		s.plans = nil
		for device := range columns.Unnamed {
			one := *t
			one.device, one.onlyDevice = device, true
			s.plans = append(s.plans, &one)
		}
	}
	return s, nil
}

// Names returns the columns of the first table.
func (s *Set) Names() []string { return s.plans[0].names }

// FirstFile returns the name of the first table's file.
func (s *Set) FirstFile() string { return s.plans[0].header.File }

// IsJSON reports whether the tables are JSON.
func (s *Set) IsJSON() bool { return s.plans[0].isJSON() }

// HasFilePerDevice reports whether each table has one device.
func (s *Set) HasFilePerDevice() bool {
	return s.plans[0].deviceColumn == "" && (s.plans[0].layout.Named() <= 1 || len(s.plans) > 1)
}

// HasGrabs reports whether a table of grabs gives the grips.
func (s *Set) HasGrabs() bool { return len(s.events) > 0 && s.events[0].events == grabFile }

// Openings returns how many times a pass opens the log's files.
func (s *Set) Openings() int {
	return max(1, len(s.plans[0].files[0].lists)) * (len(s.plans) + len(s.events))
}

// SaysUnity reports whether a column has a name of Unity's own.
func (s *Set) SaysUnity() bool { return s.plans[0].layout.SaysUnity }

// NamesASide reports whether some column, row or file says of a hand that it is the left or the right one.
func (s *Set) NamesASide() bool {
	return slices.ContainsFunc(s.plans, func(t *plan) bool {
		labels := append(t.sample.values(columns.Index(t.names, t.deviceColumn)), stemOf(t.header.File))
		return t.layout.HasPose(columns.Left) || t.layout.HasPose(columns.Right) || slices.ContainsFunc(labels, func(label string) bool {
			device, _, _ := t.mapping.DeviceOf(label)
			return device < columns.Head
		})
	})
}

// Prepare chooses the clocks, and makes sure that nothing is left out. The mapping is the one that the set was planned by,
// with a known format's entries added. IsKnown says that there is such a format, so that other columns need no question.
func (s *Set) Prepare(p *logfile.Pass, m columns.Mapping, isKnown bool) error {
	first := s.plans[0]
	s.isOwn = m.Value("time") == OwnClock
	if err := s.checkMapping(m); err != nil {
		return err
	}
	preferred := ""
	if !m.Given("time") {
		preferred = m.Value("time")
	}
	for _, t := range s.plans {
		if err := t.chooseClock(preferred); err != nil {
			return err
		}
		preferred = cmp.Or(preferred, t.clock.Name)
		if t.clock.kind != first.clock.kind && len(t.sample) > 0 {
			return t.header.Errorf("its clock is not of the same kind as that of %s: name one in a --mapping file", first.header.File)
		}
	}
	if first.onlyDevice {
		s.measureEachDevice()
	}
	shortest := s.Interval()
	for _, t := range s.plans {
		t.sparse = t.clock.Interval > 1.15*shortest
	}
	if err := cmp.Or(s.planEvents(), s.checkHands()); err != nil {
		return err
	}
	if !isKnown && !m.Has("closed_by") {
		if err := s.checkButtons(reader{Pass: p}); err != nil {
			return err
		}
	}
	s.describe(p, isKnown)
	return nil
}

// measureEachDevice finds each device's own interval, where one table has them all.
func (s *Set) measureEachDevice() {
	var p logfile.Pass
	defer p.Close()
	for _, t := range s.plans {
		c := newCursor(&p, t, math.Inf(1))
		var steps []float64
		for err := c.advance(); err == nil && c.table != nil && len(steps) < sampleRows; { // a fault is left for the main pass
			before := c.time
			if err = c.advance(); c.time > before {
				steps = append(steps, c.time-before)
			}
		}
		t.clock.Interval = Median(steps)
	}
}

// Clock returns the clock of the first table, with the shortest interval of any.
func (s *Set) Clock() Clock {
	clock := s.plans[0].clock
	clock.Interval = s.Interval()
	return clock
}

// Interval returns the shortest time between two rows of a device, in the clock's unit, or 0.
func (s *Set) Interval() (shortest float64) {
	for _, t := range s.plans {
		if interval := t.clock.Interval; interval > 0 && (shortest == 0 || interval < shortest) {
			shortest = interval
		}
	}
	return shortest
}

// has reports whether some table has columns for a device, or rows that name their devices.
func (s *Set) has(device columns.Device) bool {
	return slices.ContainsFunc(s.plans, func(t *plan) bool { return t.device == device || t.layout.HasPose(device) || t.deviceColumn != "" })
}

// MayHave reports whether a device may show anywhere in the log. In JSON, any may.
func (s *Set) MayHave(device int) bool { return s.has(columns.Device(device)) || s.IsJSON() }

// field returns a device's columns for a quantity, or an absent field.
func (s *Set) field(device columns.Device, quantity columns.Quantity) columns.Field {
	for _, t := range s.plans {
		if t.layout.HasPose(device) {
			return t.layout.Devices[device][quantity]
		} else if t.device == device || t.deviceColumn != "" {
			return t.layout.Devices[columns.Unnamed][quantity]
		}
	}
	return columns.Field{}
}

// UnitInNames returns the unit that the names of some quantity's columns give, or "".
func (s *Set) UnitInNames(quantity columns.Quantity) (unit string) {
	for device := range columns.Unnamed {
		unit = cmp.Or(unit, s.field(device, quantity).Unit)
	}
	return unit
}

// HasLocalHands reports whether the names say that the hands are relative to something, and the head is not.
func (s *Set) HasLocalHands() bool {
	head := s.field(columns.Head, columns.Position)
	return head.Form != columns.Absent && !head.IsLocal && (s.field(columns.Left, columns.Position).IsLocal || s.field(columns.Right, columns.Position).IsLocal)
}
