package table

import (
	"cmp"
	"errors"
	"slices"

	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// roster says which device each name in a long table stands for. Of two names for one device,
// such as "LeftHand" and "LeftWrist", it keeps to the plainer, or else the commoner among the first rows.
type roster struct {
	mapping columns.Mapping
	devices map[string]columns.Device // by the name as it is written
	chosen  [row.DeviceCount]string
}

func (c *cursor) deviceOfRow() (columns.Device, error) {
	const mostReported = 5
	r, name := &c.roster, c.table.Cell(c.deviceColumn)
	if r.devices == nil {
		r.mapping, r.devices = c.mapping, map[string]columns.Device{}
		r.choose(c.plan.sample.column(c.deviceColumn))
	}
	device, known := r.devices[string(name)]
	if known {
		return device, nil
	}
	if len(r.devices) >= text.MaxColumns || len(name) > row.MaxLabel {
		return columns.Other, nil
	}
	device, rival := r.admit(string(name))
	if rival != "" {
		return 0, errors.Unwrap(askWhichIsWhich(row.Place{}, c.plan.deviceColumn, []string{rival, string(name)}))
	}
	r.devices[string(name)] = device
	if device == columns.Other && len(name) > 0 && len(c.Ignored) < mostReported && c.plan.reports() && c.plan.events == noEvents {
		c.Ignored = append(c.Ignored, string(name))
		c.Warn(c.file.Here(), "the rows of %s are passed over: if that is the head or a hand, say so in a --mapping file", text.Quote(name))
	}
	return device, nil
}

// deviceOf takes a hand of no side for the right one, and a headset's product name for the head.
func (r *roster) deviceOf(name string) (device columns.Device, doubt int, rest string) {
	const guessed = 100
	switch device, doubt, rest = r.mapping.DeviceOf(name); {
	case device == columns.Unnamed && r.mapping.Has("right.name"):
		return columns.Other, doubt, rest
	case device == columns.Unnamed:
		return columns.Right, doubt + guessed, rest
	case device == columns.Other && columns.IsHeadset(name) && !r.mapping.Has("head.name"):
		return columns.Head, doubt + guessed, rest
	}
	return device, doubt, rest
}

// choose admits the names among the first rows, the best for each device first.
func (r *roster) choose(cells []string) {
	counts, doubts := map[string]int{}, map[string]int{}
	var names []string
	for _, name := range cells {
		if counts[name]++; counts[name] == 1 {
			_, doubts[name], _ = r.deviceOf(name)
			names = append(names, name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Or(doubts[a]-doubts[b], counts[b]-counts[a]) })
	for _, name := range names {
		r.admit(name)
	}
}

// admit gives a device to the first name that stands for it, in any case and punctuation. If that
// name differs from this one only as "Controller 1" does from "Controller 2", it is returned as a rival.
func (r *roster) admit(name string) (device columns.Device, rival string) {
	device, doubt, rest := r.deviceOf(name)
	if device == columns.Other {
		return device, ""
	}
	chosen := cmp.Or(r.chosen[device], name)
	if r.chosen[device] = chosen; spelling.Key(chosen) == spelling.Key(name) {
		return device, ""
	}
	if _, chosenDoubt, chosenRest := r.deviceOf(chosen); chosenDoubt == doubt && chosenRest != rest && chosenRest != "" {
		return columns.Other, chosen
	}
	return columns.Other, ""
}
