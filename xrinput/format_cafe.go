package xrinput

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path/filepath"
	"strings"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/text"
)

const (
	cafeClock = "timeStampNs"
	cafeGrabs = "HandGrabLog.csv"

	// cafeSlack is how far the devices' times for one frame may differ, in seconds.
	cafeSlack = 0.003
)

var cafeDevices = [deviceCount]string{"LeftHand.csv", "RightHand.csv", "Head.csv"}

// cafeDecoder reads a recording of the Dine In or Take Out Café Dataset: a
// folder with a table for each device, and one with a row for each frame in
// which a hand holds something. It merges them by their clocks.
type cafeDecoder struct {
	*pass
	devices   [deviceCount]cafeTable
	grabs     cafeTable
	perSecond float64 // ticks of the clock
}

// cafeTable is one of the folder's tables, standing at a row not yet used.
type cafeTable struct {
	file    textFile
	table   *text.Table // nil after the last row, or if there is no such file
	columns []int       // the clock's first
	run     int         // how often the clock has restarted
	time    float64
	cutOff  bool
}

func newCafeDecoder(p *pass, log location) (decoder, error) {
	d := &cafeDecoder{pass: p}
	d.perSecond = cmp.Or(p.options.TimeUnit, d.format().time).perSecond()
	entries, err := fs.ReadDir(log.dir, ".")
	if err != nil {
		return nil, fileError(log.name, err)
	}
	folder := place{file: log.name}
	var missing []string
	for i, name := range cafeDevices {
		if name = findEntry(entries, name); name == "" {
			missing = append(missing, cafeDevices[i])
		} else if err := d.open(&d.devices[i], log, name, "posX", "posY", "posZ", "rotX", "rotY", "rotZ"); err != nil {
			return nil, err
		} else if d.devices[i].table == nil {
			p.warn(place{file: d.devices[i].file.name}, "the table has no rows")
		}
	}
	if len(missing) == deviceCount {
		return nil, folder.fail(errors.New("the folder is not a recording: expected Head.csv, LeftHand.csv and RightHand.csv in it"))
	}
	for _, name := range missing {
		p.warn(folder, "the folder has no "+name)
	}

	if name := findEntry(entries, cafeGrabs); name != "" {
		return d, d.open(&d.grabs, log, name, "hand")
	}
	if p.options.Grip == "" {
		p.guess("grip: nothing is held, as a cafe recording has no " + cafeGrabs + " when nothing was picked up (--grip)")
	}
	return d, nil
}

// findEntry returns a file's name as the folder spells it, plain or gzipped, or "".
func findEntry(entries []fs.DirEntry, name string) string {
	for _, entry := range entries {
		if strings.EqualFold(strings.TrimSuffix(entry.Name(), ".gz"), name) {
			return entry.Name()
		}
	}
	return ""
}

func (*cafeDecoder) format() format {
	return format{name: "cafe", axes: Unity, length: Metres, time: Nanoseconds, foreign: true, grip: GripButton}
}

func (d *cafeDecoder) open(t *cafeTable, log location, name string, columns ...string) (err error) {
	t.file, err = d.openText(filepath.Join(log.name, name), func() (io.Reader, error) {
		file, err := log.dir.Open(name)
		if err == nil {
			d.files = append(d.files, file)
		}
		return file, err
	})
	if err != nil {
		return err
	}
	t.table, err = text.NewTable(t.file.Lines, cafeClock)
	if errors.Is(err, text.ErrNoHeader) {
		return place{t.file.name, 1}.fail(errors.New("expected a header with the column " + cafeClock))
	}
	if err == nil {
		t.columns, err = t.table.Columns(append([]string{cafeClock}, columns...)...)
	}
	if err != nil {
		return t.file.fail(err)
	}
	t.time = math.Inf(-1)
	return d.advance(t)
}

// advance moves a table to its next row and reads the time there.
func (d *cafeDecoder) advance(t *cafeTable) error {
	var time [1]float64
	err := t.table.Next()
	if err == nil {
		err = t.table.Numbers(t.columns[:1], time[:])
	}
	if err != nil {
		return d.end(t, err)
	}
	if (t.time-time[0])/d.perSecond > restartStep {
		t.run++
	}
	t.time = time[0]
	return nil
}

// end stops reading one table. The others go on, unless it was for an error.
func (d *cafeDecoder) end(t *cafeTable, err error) error {
	t.table, t.cutOff = nil, errors.Is(err, text.ErrCutOff)
	if err = d.stop(t.file, err); errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// reached reports whether a table's row is no later than another's, give or take some seconds.
func (d *cafeDecoder) reached(t, other *cafeTable, slack float64) bool {
	if t.table == nil || t.run != other.run {
		return t.table != nil && t.run < other.run
	}
	return (t.time-other.time)/d.perSecond <= slack
}

// earliest returns the device whose row comes first. Its table is nil after the last row.
func (d *cafeDecoder) earliest() (first cafeTable) {
	for i := range d.devices { // the head comes last, and so wins a tie
		if t := &d.devices[i]; first.table == nil || d.reached(t, &first, 0) {
			first = *t
		}
	}
	return first
}

func (d *cafeDecoder) next(r *row) error {
	earliest := d.earliest()
	if earliest.table == nil {
		return io.EOF
	}
	r.start(earliest.file.here())
	r.Time = earliest.time

	for i := range d.devices {
		if t := &d.devices[i]; d.reached(t, &earliest, cafeSlack) {
			if err := d.use(t, readCafePose(t, r, i)); err != nil {
				return err
			}
		}
	}
	return d.readGrabs(r, &earliest)
}

// readGrabs closes the hands of each grab that is nearer to this frame than to the next.
func (d *cafeDecoder) readGrabs(r *row, frame *cafeTable) error {
	if d.grabs.cutOff { // any hold ends here because the file does, so it is no throw
		d.grabs.cutOff = false
		r.Hands[Left].Jumped, r.Hands[Right].Jumped = true, true
	}
	slack := cafeSlack
	if next := d.earliest(); next.table != nil && next.run == frame.run {
		slack = max(0, next.time-frame.time) / d.perSecond / 2
	}
	for d.reached(&d.grabs, frame, slack) {
		at := d.grabs.file.here()
		hand, fault := readCafeGrab(&d.grabs)
		if fault == nil {
			if r.Hands[hand].Grip = 1; !r.Hands[hand].Tracked {
				d.note(HeldWhileLost, hand.String(), at, d.now)
			}
		}
		if err := d.use(&d.grabs, fault); err != nil {
			return err
		}
	}
	return nil
}

// use moves on from a row that has been read, with or without a fault.
func (d *cafeDecoder) use(t *cafeTable, fault error) error {
	if fault != nil {
		return d.end(t, fault)
	}
	return d.advance(t)
}

func readCafePose(t *cafeTable, r *row, device int) error {
	r.deviceAt[device] = t.file.here()
	var v [6]float64
	if whole, err := readPoseCells(t.table, t.columns[1:], v[:], &r.faults[device]); !whole {
		return err
	}
	pitch, yaw, roll := v[3], v[4], v[5]

	// A lost device falls back to its place in the rig. That point moves and
	// turns with the rig, but stays exactly level, or pitched by a controller's 60°.
	if isAngle(roll, 0) && (isAngle(pitch, 0) || isAngle(pitch, 60)) {
		r.faults[device] = Placeholder
		return nil
	}
	*r.device(device) = TrackedAt(geom.Pose{Position: geom.V(v[0], v[1], v[2]), Rotation: unityEuler(pitch, yaw, roll)})
	return nil
}

// isAngle reports whether two angles in degrees are one, but for single precision's rounding.
func isAngle(a, b float64) bool {
	const rounding = 2e-4
	apart := math.Abs(a - b)
	return apart < rounding || math.Abs(apart-360) < rounding
}

// unityEuler composes Unity's angles, in degrees: about Z, then X, then Y.
func unityEuler(x, y, z float64) geom.Quat {
	sinX, cosX := geom.SinCos(geom.Radians(x / 2))
	sinY, cosY := geom.SinCos(geom.Radians(y / 2))
	sinZ, cosZ := geom.SinCos(geom.Radians(z / 2))
	return geom.Quat{Y: sinY, W: cosY}.Mul(geom.Quat{X: sinX, W: cosX}).Mul(geom.Quat{Z: sinZ, W: cosZ})
}

func readCafeGrab(t *cafeTable) (Hand, error) {
	name := t.table.Cell(t.columns[1])
	for _, hand := range [...]Hand{Left, Right} {
		if bytes.EqualFold(name, []byte(hand.String())) {
			return hand, nil
		}
	}
	if t.table.MayBeCut(t.columns[1]) {
		return 0, text.ErrCutOff
	}
	return 0, fmt.Errorf("the hand is %s, but must be left or right", text.Quote(name))
}
