package xrinput

import (
	"slices"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// roster says which device each name in a long table stands for. Of two for one
// device, such as "LeftHand" and "LeftWrist", it keeps to the plainer, or else
// the commoner among the first rows.
type roster struct {
	devices  map[string]columns.Device // by the name as it is written
	chosen   [deviceCount]string       // the key of each device's name
	reported int
}

func (c *cursor) deviceOfRow() columns.Device {
	const mostReported = 5
	r, name := &c.roster, c.table.Cell(c.deviceColumn)
	if r.devices == nil {
		r.choose(c.plan.column(c.deviceColumn), c.mapping())
	}
	device, known := r.devices[string(name)]
	if known {
		return device
	}
	if len(r.devices) >= text.MaxColumns || len(name) > maxLabel {
		return columns.Other
	}
	device = r.admit(string(name), c.mapping())
	r.devices[string(name)] = device
	if device == columns.Other && len(name) > 0 && r.reported < mostReported && (!c.plan.only || c.plan.device == columns.Head) {
		r.reported++
		c.warn(c.file.here(), "the rows of "+text.Quote(name)+" are passed over: if that is the head or a hand, say so in a --mapping file")
	}
	return device
}

func sidedDevice(name string, m *columns.Mapping) (device columns.Device, doubt int) {
	const sideless = 100
	if device, doubt, _ = m.DeviceOf(name); device == columns.Unnamed {
		return columns.Right, doubt + sideless
	} else if device == columns.Other && columns.IsHeadset(name) && !m.Has("head.name") {
		return columns.Head, doubt + sideless
	}
	return device, doubt
}

func (r *roster) choose(sample []string, m *columns.Mapping) {
	counts, doubts := map[string]int{}, map[string]int{}
	for _, name := range sample {
		if counts[name]++; counts[name] == 1 {
			_, doubts[name] = sidedDevice(name, m)
		}
	}
	slices.SortStableFunc(sample, func(a, b string) int {
		if doubts[a] != doubts[b] {
			return doubts[a] - doubts[b]
		}
		return counts[b] - counts[a]
	})
	for _, name := range slices.Compact(sample) {
		if counts[name] > 0 {
			r.admit(name, m)
			counts[name] = 0
		}
	}
	r.devices = map[string]columns.Device{}
}

// admit gives a device to the first name that stands for it, in any case and punctuation.
func (r *roster) admit(name string, m *columns.Mapping) columns.Device {
	device, _ := sidedDevice(name, m)
	if device == columns.Other {
		return device
	}
	if r.chosen[device] == "" {
		r.chosen[device] = columns.Key(name)
	}
	if r.chosen[device] != columns.Key(name) {
		return columns.Other
	}
	return device
}
