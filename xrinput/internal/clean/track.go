package clean

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/row"
)

// NewQueue returns the cleaned rows of a source. It judges each step of each device by the steps
// around it. A few bad poses inside a good path are put back on it (repair.go), and any other false
// step is marked as Jumped (jumps.go). A device that is tracked stays tracked, so no grip is lost.
//
// Human says that the log is of a real arm, and not a script. If releases is not nil, it replaces the grips.
func NewQueue(source row.Stream, human bool, releases *Releases) *Queue {
	rows := &Queue{window: &window{source: source}}
	var tracks [row.DeviceCount]track
	for i := range tracks {
		tracks[i] = track{rows: rows, device: i, human: human}
	}
	rows.work = func(first *row.Row) {
		for i := range tracks {
			tracks[i].judge(first)
		}
	}
	if releases != nil {
		return releases.addStages(rows, human).then(nil)
	}
	return rows.then(nil)
}

// point is a tracked pose at a time.
type point struct {
	time float64
	geom.Pose
}

// step is the move between two points.
type step struct {
	velocity geom.Vec3
	duration float64 // 0 if there is no such step
}

func stepBetween(from, to point) step {
	duration := to.time - from.time
	return step{to.Position.Sub(from.Position).Scale(1 / duration), duration}
}

func (s step) known() bool    { return s.duration > 0 }
func (s step) speed() float64 { return s.velocity.Len() }

// over returns the same displacement, made in another time.
func (s step) over(duration float64) step {
	if !s.known() {
		return s
	}
	return step{s.velocity.Scale(s.duration / duration), duration}
}

// track follows one device. The row being judged is 0 places ahead.
type track struct {
	rows   *Queue
	device int
	human  bool // the log is of a real arm, which cannot start or stop at once

	tracked      bool    // the device was tracked in the previous row
	inferred     bool    // its pose there was inferred
	last, before point   // its latest two points; before is valid only if latest is known
	latest       step    // the step into last, whether or not it was accepted as motion
	accepted     [2]step // the latest steps that were motion, the newest first

	regained     bool    // tracking has just come back or jumped, so a glide may start
	settleUntil  float64 // time until which a hand that was long lost is still settling
	swingUntil   float64 // time until which fast motion is the rest of a swing
	glideUntil   float64
	glideCeiling float64 // m/s: anything faster is no longer that glide
}

// point returns the device's point n rows ahead, if it is tracked there; −1 is the last.
func (t *track) point(n int) (point, bool) {
	if n < 0 {
		return t.last, t.tracked
	}
	r := t.rows.peek(n)
	if r == nil || !r.Devices[t.device].Tracked {
		return point{}, false
	}
	return point{r.Time, r.Devices[t.device].Pose}, true
}

// step returns the step into the row n ahead. There is none across a loss, a jump that the
// log itself declares, or a change between measured and inferred poses.
func (t *track) step(n int) step {
	r := t.rows.peek(n)
	if r == nil {
		return step{}
	}
	from, since := &t.last.Position, t.last.time
	tracked, inferred := t.tracked, t.inferred
	if n > 0 {
		before := t.rows.peek(n - 1)
		d := &before.Devices[t.device]
		from, since = &d.Pose.Position, before.Time
		tracked, inferred = d.Tracked, d.Inferred
	}
	to, duration := &r.Devices[t.device], r.Time-since
	if !tracked || !to.Tracked || to.Jumped || to.Inferred != inferred || r.Event == row.Recenter {
		return step{}
	}
	return step{to.Pose.Position.Sub(*from).Scale(1 / duration), duration}
}

// judge repairs or marks the device's step into a row, and moves the track on to that row.
func (t *track) judge(r *row.Row) {
	d := &r.Devices[t.device]
	if !d.Tracked {
		t.tracked = false
		return
	}
	s := t.step(0)
	if !s.known() {
		t.begin(r)
		return
	}
	if t.repair(s) {
		s = t.step(0)
	}
	if fault := t.faultOf(r, s); fault != "" {
		d.Jumped, d.Fault = true, fault
	} else {
		t.accepted = [2]step{s, t.accepted[0]}
		if s.velocity.LenSq() > swingingSpeed*swingingSpeed {
			t.swingUntil = r.Time + swingingTime
		}
	}
	if t.human && !d.Inferred && d.Pose == t.last.Pose {
		d.Fault = row.Frozen
	}
	t.latest = s
	t.before, t.last = t.last, point{r.Time, d.Pose}
}

// begin starts a new path, which nothing joins to the old one.
func (t *track) begin(r *row.Row) {
	d := &r.Devices[t.device]
	// Whoever marked a jump has marked any glide after it too, so a cleaned log comes back unchanged.
	// No glide follows the snap to or from an inferred pose, which often comes in the midst of a swing.
	snaps := t.tracked && d.Inferred != t.inferred
	t.regained = r.Time > 0 && (!d.Jumped && !snaps || r.Event == row.Recenter)
	t.inferred = d.Inferred
	d.Jumped = d.Jumped || t.tracked
	if t.human && r.Time-t.last.time >= longLoss {
		t.settleUntil = r.Time + glideTime
	}
	t.tracked, t.last = true, point{r.Time, d.Pose}
	t.latest, t.accepted = step{}, [2]step{}
}
