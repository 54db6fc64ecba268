package clean

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/row"
)

const (
	// A tracker that misses a few frames repeats its pose and then catches up.
	stallFrames = 3
	stallTime   = 0.06  // seconds, from the last good pose to the next
	catchUp     = 1.3   // the step that ends a stall is this much faster than the next
	stallMove   = 0.002 // metres: a shorter step may be the rounding of a still hand

	// An outlier is this much further off the path than the path itself bends.
	outlierRatio = 3.0
)

// repair puts bad poses back on the path, where the path is clear on both sides.
// It takes the step into this row, and reports whether that has changed.
func (t *track) repair(out step) bool {
	if out.velocity == (geom.Vec3{}) {
		if n := t.stall(); n > 0 {
			t.interpolate(n, row.Frozen)
			return true
		}
	}
	if !t.isOutlier(out) {
		return false
	}
	t.interpolate(1, row.Outlier)
	return true
}

// stall returns how many rows, from this one, repeat the pose of a device that
// is in truth moving on. A scripted pause is no stall, since it does not catch up.
func (t *track) stall() int {
	if !t.latest.known() || t.last.Pose == t.before.Pose {
		return 0
	}
	for n := 0; n <= stallFrames; n++ {
		p, _ := t.point(n)
		if p.Pose == t.last.Pose {
			continue
		}
		if n == 0 || p.time-t.last.time > stallTime {
			return 0
		}
		resumed, after := t.step(n), t.step(n+1)
		across := stepBetween(t.last, p)
		if after.known() && resumed.speed()*resumed.duration > stallMove && resumed.speed() > catchUp*after.speed() &&
			t.continues(across) {
			return n
		}
		return 0
	}
	return 0
}

// continues reports whether a step could follow the latest that was accepted.
func (t *track) continues(s step) bool {
	return s.velocity.Dist(t.accepted[0].velocity) < leastExcess+t.accepted[0].speed()
}

// isOutlier reports whether this one pose lies off a path that goes on without it.
func (t *track) isOutlier(out step) bool {
	back := t.step(1)
	if back.velocity.Sub(out.velocity).LenSq() < leastExcess*leastExcess || !t.latest.known() || !back.known() || t.sparse(out) {
		return false
	}
	next, _ := t.point(1)
	across := stepBetween(t.last, next)
	// A late time stamp puts a good pose off the path too, so try even spacing as well.
	off := min(out.velocity.Dist(across.velocity), out.over(across.duration/2).velocity.Dist(across.velocity))
	if off < leastJump(max(out.duration, back.duration), across.speed()) {
		return false
	}
	bend := across.velocity.Dist(t.latest.velocity)
	if after := t.step(2); after.known() {
		bend = max(bend, across.velocity.Dist(after.velocity))
	}
	return off > outlierRatio*bend
}

// interpolate replaces the next n poses by the curve through the good ones around
// them: a cubic if the steps before and after are sound, else a line.
func (t *track) interpolate(n int, fault string) {
	end, _ := t.point(n)
	through := []point{t.last, end}
	if t.latest == t.accepted[0] {
		through = append(through, t.before)
	}
	if after := t.step(n + 1); after.known() && after.speed() > 0 && after.speed() < 2*stepBetween(t.last, end).speed() {
		p, _ := t.point(n + 1)
		through = append(through, p)
	}
	for i := range n {
		r := t.rows.peek(i)
		d := &r.Devices[t.device]
		repaired := geom.Pose{
			Position: curveAt(through, r.Time),
			Rotation: t.last.Rotation.Slerp(end.Rotation, (r.Time-t.last.time)/(end.time-t.last.time)),
		}
		if d.HasAim {
			d.Aim = repaired.Mul(d.Pose.Local(d.Aim))
		}
		d.Pose, d.Fault = repaired, fault
		d.HasVelocity, d.HasSpin = false, false
	}
}

// curveAt evaluates Lagrange's polynomial through some points.
func curveAt(points []point, time float64) geom.Vec3 {
	position := points[0].Position
	for i, p := range points {
		weight := 1.0
		for j, other := range points {
			if j != i {
				weight *= (time - other.time) / (p.time - other.time)
			}
		}
		position = position.AddScaled(p.Position.Sub(points[0].Position), weight)
	}
	return position
}
