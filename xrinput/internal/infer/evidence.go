package infer

import (
	"errors"
	"io"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/clean"
	"github.com/heftsim/heft/xrinput/internal/formats"
	"github.com/heftsim/heft/xrinput/internal/logfile"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/table"
	"github.com/heftsim/heft/xrinput/internal/units"
)

const (
	wantedPostures = 300
	nearStride     = 4       // rows to a posture, for a look at the first seconds
	farStride      = 64      // and for one at the first minutes
	evidenceRows   = 100_000 // at most, where hands are seldom tracked
)

// posture is one row's poses, as the log has them.
type posture struct {
	poses [row.DeviceCount]geom.Pose
	forms [row.DeviceCount]units.Form
	has   [row.DeviceCount]bool // a hand counts only while it moves, since else it may be lost or lie on a table
}

// evidence is what a log's first poses show of its conventions.
type evidence struct {
	stride   int
	rows     int
	duration float64 // seconds for which some hand moves
	isWhole  bool    // no more rows could be read
	hasHand  bool
	hasSides bool     // the log says which hand is which
	ignored  []string // devices whose rows were passed over

	postures []posture
	still    []posture // the first ones, in case that nothing moves

	forms                    [units.NoRotation + 1]bool
	leastAngle, mostAngle    float64
	angleTriples, directions int // the second are those of length 1
	quaternions, notUnit     int
	speeds, spins            []float64 // in the log's units of length and angle, a second

	swing         posture   // at a hand's fastest smooth move
	swingVelocity geom.Vec3 // of that move
}

// motion follows one device from row to row.
type motion struct {
	position, velocity geom.Vec3
	time               float64
}

// gather reads rows until it has enough postures: one for every stride of those in which a hand moves.
// Without withHead the head is left out, because it is in another space than the hands.
func gather(log *formats.Log, stride int, withHead bool) (e *evidence, err error) {
	var pass logfile.Pass
	defer pass.Close()
	e = &evidence{stride: stride, hasSides: log.Tables.NamesASide()}
	rows, err := log.Rows(&pass)
	if err != nil {
		return e, err
	}
	isHandless := !log.Tables.MayHave(row.Left) && !log.Tables.MayHave(row.Right)
	var r row.Row
	var motions [row.DeviceCount]motion
	for moves := 0; len(e.postures) < wantedPostures && e.rows < evidenceRows; e.rows++ {
		if err = rows.Next(&r); err != nil {
			break
		}
		r.Time /= log.Tables.PerSecond
		r.Devices[row.Head].Tracked = r.Devices[row.Head].Tracked && withHead
		if p, headMoves := e.note(&r, &motions); p.has[row.Left] || p.has[row.Right] || isHandless && headMoves {
			if moves%stride == 0 {
				e.postures = append(e.postures, p)
			}
			moves++
			e.duration += log.Tables.Interval() / log.Tables.PerSecond
		}
	}
	if len(e.postures) == 0 {
		e.postures = e.still
	}
	e.isWhole, e.ignored = len(e.postures) < wantedPostures, pass.Ignored
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return e, err
}

// note adds a row to the statistics, and returns its posture.
func (e *evidence) note(r *row.Row, motions *[row.DeviceCount]motion) (p posture, headMoves bool) {
	var tracked [row.DeviceCount]bool
	isFastest := false
	for i := range r.Devices {
		d, m := &r.Devices[i], &motions[i]
		position := d.Pose.Position
		if !d.Tracked || position == (geom.Vec3{}) || !(position.Len()+math.Sqrt(d.Pose.Rotation.Dot(d.Pose.Rotation)) < 1e12) {
			continue
		}
		moves := position != m.position && m.position != geom.Vec3{}
		p.poses[i], p.forms[i] = d.Pose, d.Form
		p.has[i], tracked[i] = moves || i == row.Head, true
		if moves && r.Time > m.time {
			velocity := position.Sub(m.position).Scale(1 / (r.Time - m.time))
			e.speeds = append(e.speeds, velocity.Len())
			isSmooth := velocity.Dist(m.velocity) < velocity.Len()/2 // a jump is unlike the move before it
			if isSmooth && i != row.Head && velocity.LenSq() > e.swingVelocity.LenSq() {
				e.swingVelocity, isFastest = velocity, true
			}
			m.velocity = velocity
		}
		m.position, m.time = position, r.Time
		headMoves = moves && i == row.Head
		e.hasHand = e.hasHand || i != row.Head
		e.noteRotation(d)
	}
	if isFastest {
		e.swing = p
	}
	if len(e.still) < wantedPostures && tracked != [row.DeviceCount]bool{} {
		e.still = append(e.still, posture{p.poses, p.forms, tracked})
	}
	return p, headMoves
}

func (e *evidence) noteRotation(d *row.Device) {
	e.forms[d.Form] = true
	if q := d.Pose.Rotation; d.Form.IsAngles() {
		e.leastAngle = min(e.leastAngle, q.X, q.Y, q.Z)
		e.mostAngle = max(e.mostAngle, q.X, q.Y, q.Z)
		if e.angleTriples++; math.Abs(q.Vec().Len()-1) < 0.005 {
			e.directions++
		}
	} else if square := q.Dot(q); square > 0 && d.Form != units.NoRotation {
		if e.quaternions++; math.Abs(square-1) > 0.3 { // one decimal rounds by less
			e.notUnit++
		}
	}
	if d.HasSpin {
		e.spins = append(e.spins, d.Spin.Len())
	}
}

// distances returns how far apart two devices are, in each posture that has both.
func (e *evidence) distances(a, b int) (distances []float64) {
	for i := range e.postures {
		if p := &e.postures[i]; p.has[a] && p.has[b] {
			distances = append(distances, p.poses[a].Position.Dist(p.poses[b].Position))
		}
	}
	return distances
}

// reach returns the usual and the wide distance from the head to a hand, or zeros. A controller
// may lie far away on a table, so the farther hand counts only if it is not much farther.
func (e *evidence) reach() (usual, wide float64) {
	near, far := e.distances(row.Head, row.Left), e.distances(row.Head, row.Right)
	if len(near) == 0 || len(far) > 0 && table.Median(far) < table.Median(near) {
		near, far = far, near
	}
	if table.Median(far) < 2.5*table.Median(near) || len(near) < len(far)/10 {
		near = append(near, far...)
	}
	return table.Median(near), table.Quantile(near, 0.9)
}

// middle returns the median position of some devices, along each axis.
func (e *evidence) middle(devices ...int) geom.Vec3 {
	var along [3][]float64
	for i := range e.postures {
		for _, device := range devices {
			for axis := 0; axis < 3 && e.postures[i].has[device]; axis++ {
				along[axis] = append(along[axis], e.postures[i].poses[device].Position.At(axis))
			}
		}
	}
	return geom.V(table.Median(along[0]), table.Median(along[1]), table.Median(along[2]))
}

// rounding returns 0.1 or 0.01 if every position is a whole number of so many
// metres, as Unity prints them by default, and else 0.
func (e *evidence) rounding(perMetre float64) float64 {
	const fewest = 10 // postures, or it may be chance
	for _, step := range [...]float64{0.1, 0.01} {
		isFiner := func(p posture) bool {
			return slices.ContainsFunc(p.poses[:], func(pose geom.Pose) bool {
				steps := pose.Position.Scale(1 / (step * perMetre))
				return steps.Dist(geom.V(math.Round(steps.X), math.Round(steps.Y), math.Round(steps.Z))) > 1e-4
			})
		}
		if len(e.postures) >= fewest && !slices.ContainsFunc(e.postures, isFiner) {
			return step
		}
	}
	return 0
}

// tiltingDevices reports which devices tilt as those of a person do, and so are never truly level by
// chance. It also counts a hand that stays level and still while the head tilts: that one is never tracked.
func (e *evidence) tiltingDevices(c *units.Conventions) (tilts [row.DeviceCount]bool) {
	var tilted, level, movesLevel [row.DeviceCount]int
	for _, postures := range [...][]posture{e.postures, e.still} {
		for n, p := range postures {
			for i, has := range p.has {
				switch {
				case !has || p.forms[i] == units.NoRotation:
				case !clean.IsRigLevel(c.Rotation(p.poses[i].Rotation, p.forms[i]).Unit()):
					tilted[i]++
				default:
					if level[i]++; n > 0 && p.poses[i].Position != postures[n-1].poses[i].Position {
						movesLevel[i]++
					}
				}
			}
		}
	}
	for i := range tilts {
		tilts[i] = tilted[i] > movesLevel[i] || tilted[row.Head] > movesLevel[row.Head] && 10*movesLevel[i] < level[i]
	}
	return tilts
}
