package xrinput

import (
	"errors"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/text"
)

const catalogueClock = "delta_time_ms"

var catalogueDevices = [deviceCount]string{"left_hand", "right_hand", "head"}

// catalogueMarks returns the columns by which a catalogue table is known.
func catalogueMarks() []string {
	return []string{catalogueClock, "head_pos_x", "left_hand_pos_x", "right_hand_pos_x"}
}

// catalogueDecoder reads a table of the XR Motion Dataset Catalogue: a row a
// frame, with columns by name. Empty cells are a lost device, and there are no buttons.
type catalogueDecoder struct {
	*pass
	file     textFile
	table    *text.Table
	clock    []int
	poses    [deviceCount][]int // nil for a device that the table lacks
	previous float64            // time
}

func newCatalogueDecoder(p *pass, file textFile, table *text.Table) (decoder, error) {
	d := &catalogueDecoder{pass: p, file: file, table: table, previous: math.Inf(-1)}
	var err error
	if d.clock, err = table.Columns(catalogueClock); err != nil {
		return nil, file.fail(err)
	}
	for i, device := range catalogueDevices {
		names := []string{"_pos_x", "_pos_y", "_pos_z", "_rot_x", "_rot_y", "_rot_z", "_rot_w"}
		for n := range names {
			names[n] = device + names[n]
		}
		if !slices.ContainsFunc(names, table.Has) {
			p.warn(file.here(), "the table has no columns for "+device)
		} else if d.poses[i], err = table.Columns(names...); err != nil {
			return nil, file.fail(err)
		}
	}
	if len(slices.Concat(d.poses[:]...)) == 0 {
		return nil, file.fail(errors.New("the header has no poses: expected columns such as head_pos_x and right_hand_rot_w"))
	}
	return d, nil
}

func (*catalogueDecoder) format() format {
	// The catalogue's notes name other axes, but its tables have these.
	return format{name: "catalogue", axes: OpenXR, length: Centimetres, time: Milliseconds, foreign: true, grip: GripPeaks}
}

func (d *catalogueDecoder) next(r *row) error {
	err := d.table.Next()
	if err == nil {
		err = d.frame(r)
	}
	if err != nil {
		return d.stop(d.file, err)
	}
	return nil
}

func (d *catalogueDecoder) frame(r *row) error {
	r.start(d.file.here())
	var v [7]float64
	if err := d.table.Numbers(d.clock, v[:]); err != nil {
		return err
	}
	// A number that lost its last digits is still a number, but not the right one.
	if d.table.MayBeCut(d.clock[0]) && v[0] <= d.previous {
		return text.ErrCutOff
	}
	r.Time, d.previous = v[0], v[0]

	for i, columns := range d.poses {
		if whole, err := readPoseCells(d.table, columns, v[:], &r.faults[i]); err != nil {
			return err
		} else if !whole {
			continue
		}
		pose := geom.Pose{Position: geom.V(v[0], v[1], v[2]), Rotation: geom.QuatFromArray([4]float64(v[3:]))}
		if !isUnit(pose.Rotation) && slices.ContainsFunc(columns, d.table.MayBeCut) {
			return text.ErrCutOff
		}
		if pose.Position == (geom.Vec3{}) { // no tracker measures exactly this
			r.faults[i] = Placeholder
			continue
		}
		*r.device(i) = TrackedAt(pose)
	}
	return nil
}
