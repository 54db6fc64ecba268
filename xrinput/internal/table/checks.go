package table

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/logfile"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// checkMapping makes sure that some table has each column that a mapping names.
// Long JSON is checked at its end, since a key may show late.
func (s *Set) checkMapping(m columns.Mapping) error {
	var names []string
	for _, t := range slices.Concat(s.plans, s.events) {
		if names = append(names, t.names...); t.isJSON() && len(t.sample) == sampleRows {
			return nil
		}
	}
	if err := m.Check(names); err != nil {
		return s.plans[0].header.Fail(err)
	}
	return nil
}

// unused returns the names of the columns that no field has, and that pass a test.
func (t *plan) unused(test func(column int, name string) bool) (names []string) {
	for column, name := range t.names {
		if !t.layout.Uses(column) && test(column, name) {
			names = append(names, name)
		}
	}
	return names
}

// checkHands refuses a log that lacks a hand, and has columns that could be that hand's.
func (s *Set) checkHands() error {
	hasNone := !s.has(columns.Left) && !s.has(columns.Right)
	for _, t := range s.plans {
		isPassedOver := func(hand columns.Device) bool { return t.layout.Devices[hand][columns.Position].Mapped }
		names := t.unused(func(column int, name string) bool {
			hand, looks := columns.LooksLikePlace(name, t.sample.MayBeTuple(column) && !t.sample.IsBlank(column))
			if hand == columns.Unnamed {
				return looks && hasNone && !isPassedOver(columns.Right) && len(s.plans) == 1
			}
			return looks && !s.has(hand) && !isPassedOver(hand)
		})
		if at := t.layout.Devices[columns.Unnamed][columns.Position].Columns; hasNone && t.device == columns.Unnamed && len(at) > 0 && !isPassedOver(columns.Right) {
			names = append(names, t.names[at[0]])
		}
		if names != nil {
			return t.header.Ask(`whether a hand is in %s: name its columns as left.position or right.position in a --mapping file, or give those keys "none"`, text.QuoteSome(names))
		}
	}
	return nil
}

// checkButtons refuses a log in which no button is read, though some column looks like one.
func (s *Set) checkButtons(r reader) error {
	const advice = "in a --mapping file, or give --grip peaks to go by the swings"
	var names []string
	for _, t := range slices.Concat(s.events, s.plans) {
		isShared := t.layout.HasPose(columns.Left) && t.layout.HasPose(columns.Right) || t.events != noEvents && !t.ownsUnsided && len(s.events) == row.HandCount && !s.events[1].ownsUnsided
		for device := range columns.Unnamed + 1 {
			for _, button := range columns.Buttons {
				switch f := &t.layout.Devices[device][button]; {
				case f.Form != columns.Absent && device == columns.Unnamed && isShared && button != columns.Release:
					names = append(names, t.names[f.Columns[0]])
				case f.Form != columns.Absent && device != columns.Head || f.Mapped:
					return nil
				}
			}
		}
		if names != nil {
			return t.header.Ask("whose button %s is: name it as left.grip or right.grip %s", text.QuoteSome(names), advice)
		}
	}
	for _, t := range s.plans {
		if names := t.unused(func(_ int, name string) bool { return columns.LooksLikeButton(name) }); names != nil {
			return t.header.Ask("whether %s shows a hold: name it as left.grip, right.grip or release %s", text.QuoteSome(names), advice)
		}
		if column, word, button := t.findButtonWord(); word != "" {
			key := map[columns.Quantity]string{columns.Grip: "right.grip", columns.Release: "release"}[button]
			return t.header.Ask("whether %s in the column %s tells of a throw: give %s %s", text.Quote(word), text.Quote(column), fmt.Sprintf("%q", key+": "+columns.Plain(column)+"="+word), advice)
		}
	}
	for _, file := range s.buttonFiles {
		t, err := r.readSample(file, func(names []string) (may, sure bool) {
			return slices.ContainsFunc(names, columns.LooksLikeButton), false
		})
		if err == nil && slices.ContainsFunc(t.names, columns.LooksLikeButton) { // any other file is none of the log's
			return t.header.Ask("whether this table shows the holds: give %s and its buttons %s", text.Quote("events: "+stemOf(file.Name)), advice)
		}
	}
	return nil
}

// findButtonWord searches the table's start for a column of text that turns to a word for a release, or else for a hold.
func (t *plan) findButtonWord() (column, word string, button columns.Quantity) {
	const mostRows, mostWords = 5000, 256
	watched := t.unused(func(column int, name string) bool {
		cells := t.sample.column(column)
		isText := len(cells) == 0 || !strings.ContainsAny(cells[0], "0123456789")
		return isText && name != t.deviceColumn && name != text.ListColumn && column != t.layout.Trial
	})
	if watched == nil {
		return "", "", 0
	}
	r := reader{&logfile.Pass{}, t.mapping}
	defer r.Close()
	_, table, err := r.openTable(t.files[0], r.isPoseHeader)
	seen := map[[2]string]bool{}
	for rows := 0; err == nil && rows < mostRows && len(seen) < mostWords && table.Next() == nil; rows++ { // a fault is left for the main pass
		for _, name := range watched {
			at := slices.Index(table.Names, name)
			if at < 0 || seen[[2]string{name, string(table.Cell(at))}] {
				continue
			}
			cell := string(table.Cell(at))
			seen[[2]string{name, cell}] = true
			if found, tells := columns.ButtonOf(cell); tells && rows > 0 && (word == "" || found > button) {
				column, word, button = name, cell, found
			}
		}
	}
	return column, word, button
}

// describe says which devices are missing and, unless the format is a known one, which columns were taken.
func (s *Set) describe(p *logfile.Pass, isKnown bool) {
	first := s.plans[0]
	for device, name := range row.DeviceNames {
		if !s.MayHave(device) && !s.isOwn && (len(s.plans) > 1 || first.layout.Named() > 0) {
			p.Warn(s.log.Whole(), "there are no columns for %s", name)
		}
	}
	if isKnown {
		return
	}
	if s.HasGrabs() && !first.mapping.Has("closed_by") {
		p.Guess("grip: a hand is closed in each frame that has a row in %s (--grip)", filepath.Base(s.events[0].header.File))
	}
	var parts []string
	for _, e := range s.Entries() {
		parts = append(parts, e.Key+" is "+text.Quote(e.Values[0])+strings.Repeat("…", min(1, len(e.Values)-1)))
	}
	if parts != nil {
		p.Guess("columns: %s (--mapping)", strings.Join(parts, "; "))
	}
}

// Entries returns what a mapping would say to get the columns that were found by their names.
func (s *Set) Entries() (entries columns.Mapping) {
	add := func(key, value string) {
		if value != "" && !s.plans[0].mapping.Has(key) {
			entries = entries.Over(columns.Mapping{{Key: key, Values: []string{columns.Plain(value)}}})
		}
	}
	first := s.plans[0]
	add("time", first.clock.Name)
	add("device", first.deviceColumn)
	if first.layout.Trial >= 0 {
		add("trial", first.names[first.layout.Trial])
	}
	for _, t := range s.plans {
		if s.log.Folder != nil && len(t.files) == 1 {
			add(t.device.String()+".name", stemOf(t.header.File))
		}
		isShared := t.layout.HasPose(columns.Left) && t.layout.HasPose(columns.Right)
		for device := range columns.Unnamed + 1 {
			prefix := device.String() + "."
			if device == columns.Unnamed {
				prefix = ""
			}
			for quantity, f := range t.layout.Devices[device] {
				quantity := columns.Quantity(quantity)
				isUnread := device == columns.Unnamed && t.device == columns.Unnamed && t.deviceColumn == "" &&
					(quantity <= columns.Spin || isShared && quantity != columns.Release && quantity != columns.ThrowVelocity)
				if f.Form != columns.Absent && !f.Mapped && !isUnread {
					entries = entries.Over(columns.Mapping{f.Entry(prefix+quantity.String(), t.names)})
				}
			}
		}
	}
	return entries
}
