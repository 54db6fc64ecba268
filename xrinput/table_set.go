package xrinput

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// tableSet is the tables of one recording.
type tableSet struct {
	plans   []*tablePlan
	grabs   *tablePlan // a row for each frame in which a hand holds something
	profile profile

	perSecond float64 // of the clock
}

// fileRecording plans the reading of a log that is one table.
func (p *pass) fileRecording(plan *tablePlan) (*recording, error) {
	set := &tableSet{plans: []*tablePlan{plan}}
	if plan.deviceColumn == "" && plan.layout.HasPose(columns.Unnamed) {
		if err := p.nameLoneDevice(plan); err != nil {
			return nil, err
		}
	}
	if plan.deviceColumn != "" && !plan.inStep(p.mapping()) {
		set.plans = nil
		for device := range columns.Unnamed {
			one := *plan
			one.device, one.only = device, true
			set.plans = append(set.plans, &one)
		}
	}
	return p.tableRecording(set)
}

// nameLoneDevice decides whose the columns are that name no device.
func (p *pass) nameLoneDevice(plan *tablePlan) error {
	l, file := plan.layout, plan.files[0].name
	device, _, _ := p.mapping().DeviceOf(stemOf(file))
	switch {
	case l.Named() > 0 && !l.IsHand && !l.Devices[columns.Unnamed][columns.Position].Mapped, l.HasPose(columns.Left) && l.HasPose(columns.Right):
		return nil // they are some prop's
	case l.Named() == 0 && plan.devicesAlternate() && len(l.Devices[columns.Unnamed][columns.Position].Columns) == 3:
		return plan.header.fail(errors.New(`the rows seem to be of several devices: name the column that says which in a --mapping file, as in "device: Object"`))
	case device < columns.Unnamed && !l.HasPose(device) && (device != columns.Head || !l.IsHand):
		plan.device = device
		if l.Named() == 0 {
			p.warn(place{file: file}, "the table has only "+device.String()+": if other devices have their own, give the folder")
		}
	default:
		if plan.device = columns.Right; l.HasPose(columns.Right) {
			plan.device = columns.Left
		}
		p.guess(fmt.Sprintf("device: the %s hand, as the columns do not say (--mapping)", plan.device))
	}
	return nil
}

// stemOf returns a file's name without its folder and endings.
func stemOf(file string) string {
	name := filepath.Base(file)
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// inStep reports whether a long table's devices take turns. If they come in
// blocks, or at different rates, each is read by itself.
func (t *tablePlan) inStep(m *columns.Mapping) bool {
	var counts [columns.Other + 1]int
	names, turns := t.column(columns.Index(t.names, t.deviceColumn)), 0
	devices := map[string]columns.Device{}
	for i, name := range names {
		if _, known := devices[name]; !known {
			devices[name], _, _ = m.DeviceOf(name)
		}
		if counts[devices[name]]++; i > 0 && name != names[i-1] {
			turns++
		}
	}
	most := slices.Max(counts[:columns.Unnamed])
	return 2*turns >= len(names)-1 && !slices.ContainsFunc(counts[:columns.Unnamed], func(n int) bool { return n > 0 && 10*(n+1) < 9*most })
}

// tableRecording finds what a set of tables has in common.
func (p *pass) tableRecording(set *tableSet) (*recording, error) {
	first := set.plans[0]
	set.profile = profileOf(set)
	if err := set.checkMapping(p.mapping()); err != nil {
		return nil, err
	}
	preferred := set.profile.clock
	for _, plan := range set.plans {
		if err := p.chooseClock(plan, preferred); err != nil {
			return nil, err
		}
		preferred = cmp.Or(preferred, plan.clock.name)
		if plan.clock.kind != first.clock.kind && len(plan.rows) > 0 {
			return nil, plan.header.fail(fmt.Errorf("its clock is not of the same kind as that of %s: name one in a --mapping file", first.header.file))
		}
	}
	if set.grabs != nil && first.clock.kind == noClock {
		return nil, set.grabs.header.fail(errors.New("without a clock, its rows cannot be matched to frames: leave out --rate, or this file"))
	} else if set.grabs != nil {
		set.grabs.clock = first.clock
	}
	if first.only {
		if err := set.measureApart(p.options); err != nil {
			return nil, err
		}
	}
	shortest := set.interval()
	for _, plan := range set.plans {
		plan.sparse = plan.clock.interval > 1.15*shortest
	}

	f := set.profile.format
	f.rate, f.headless = p.options.Rate, !set.mayHave(columns.Head)
	if set.grabs != nil {
		f.grip = GripButton
	}
	if m := p.mapping(); m.Has("release") || m.Has("left.release") || m.Has("right.release") {
		f.grip = GripRelease
	}
	p.describe(set)
	return &recording{format: f, tables: set, cursors: len(set.plans), rows: func(p *pass) (stage, error) { return newTableDecoder(p, set) }}, nil
}

// measureApart finds each device's own interval, where one table has them all.
func (s *tableSet) measureApart(options Options) error {
	p := pass{options: options}
	for _, plan := range s.plans {
		c := cursor{pass: &p, plan: plan}
		var steps []float64
		// A fault is left for the main pass.
		for err := c.advance(); err == nil && c.table != nil && len(steps) < sampleRows; {
			before := c.time
			if err = c.advance(); c.time > before {
				steps = append(steps, c.time-before)
			}
		}
		plan.clock.interval = median(steps)
	}
	return p.close()
}

// interval returns the shortest time between two rows of a device, in the clock's unit, or 0.
func (s *tableSet) interval() (shortest float64) {
	for _, plan := range s.plans {
		if interval := plan.clock.interval; interval > 0 && (shortest == 0 || interval < shortest) {
			shortest = interval
		}
	}
	return shortest
}

func (s *tableSet) mayHave(device columns.Device) bool {
	return slices.ContainsFunc(s.plans, func(t *tablePlan) bool {
		return t.device == device || t.layout.HasPose(device) || t.deviceColumn != "" || t.files[0].kind != delimitedFile
	})
}

// checkMapping makes sure that some table has each column that a mapping names.
// JSON is checked at its end, since a key may show late.
func (s *tableSet) checkMapping(m *columns.Mapping) error {
	var names []string
	for _, plan := range s.plans {
		if names = append(names, plan.names...); plan.files[0].kind != delimitedFile && len(plan.rows) == sampleRows {
			return nil
		}
	}
	if err := m.Check(names); err != nil {
		return s.plans[0].header.fail(err)
	}
	return nil
}

// describe says which columns were taken, unless the format is a known one, and which devices are missing.
func (p *pass) describe(set *tableSet) {
	first := set.plans[0]
	for device := range columns.Unnamed {
		if !set.mayHave(device) && set.profile.format.foreign && (len(set.plans) > 1 || first.layout.Named() > 0) {
			p.warn(place{file: first.recording}, "there are no columns for "+device.String())
		}
	}
	if set.profile.marks != nil {
		return
	}
	if l := first.layout; l.HasPose(columns.Left) && l.HasPose(columns.Right) {
		for _, button := range [...]columns.Quantity{columns.Grip, columns.Trigger} {
			if at := l.Devices[columns.Unnamed][button].Columns; len(at) > 0 {
				name := text.Quote([]byte(first.names[at[0]]))
				p.warn(first.header, fmt.Sprintf(`%s does not say whose it is, so it is passed over: name it as right.%s or left.%[2]s in a --mapping file`, name, button))
			}
		}
	}
	if set.grabs == nil && p.options.Grip == "" && !slices.ContainsFunc(set.plans, func(t *tablePlan) bool { return t.layout.HasButtons }) {
		if i := slices.IndexFunc(first.names, columns.SpeaksOfHolding); i >= 0 {
			p.warn(first.header, text.Quote([]byte(first.names[i]))+" is passed over: if it shows a hold or a release, name it as right.grip, left.grip or release in a --mapping file")
		}
	}
	if set.grabs != nil && p.options.Grip == "" {
		p.guess("grip: a hand is closed in each frame that has a row in " + filepath.Base(set.grabs.header.file) + " (--grip)")
	}
	var parts []string
	if first.clock.kind != noClock {
		parts = append(parts, "time is "+text.Quote([]byte(first.clock.name)))
	}
	if first.deviceColumn != "" {
		parts = append(parts, "device is "+text.Quote([]byte(first.deviceColumn)))
	}
	if first.layout.Trial >= 0 {
		parts = append(parts, "trial is "+text.Quote([]byte(first.names[first.layout.Trial])))
	}
	for _, plan := range set.plans {
		if plan == first || !plan.only {
			parts = append(parts, plan.describe()...)
		}
	}
	p.guess("columns: " + strings.Join(parts, "; ") + " (--mapping)")
}

func (t *tablePlan) describe() (parts []string) {
	for device := range columns.Unnamed + 1 {
		var taken []string
		for quantity, f := range &t.layout.Devices[device] {
			isNobodys := device == columns.Unnamed && t.layout.HasPose(columns.Left) && t.layout.HasPose(columns.Right)
			if f.Form != columns.Absent && (!isNobodys || columns.Quantity(quantity) == columns.Release) {
				taken = append(taken, text.Quote([]byte(t.names[f.Columns[0]]))+strings.Repeat("…", min(1, len(f.Columns)-1)))
			}
		}
		who := device.String()
		switch {
		case device != columns.Unnamed:
		case t.deviceColumn != "":
			who = "each"
		case t.device != columns.Unnamed:
			who = t.device.String()
		case t.layout.HasPose(device):
			continue
		default:
			who = "the hand"
		}
		if len(taken) > 0 {
			parts = append(parts, who+" has "+strings.Join(taken, ", "))
		}
	}
	return parts
}
