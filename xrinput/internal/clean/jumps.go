package clean

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/row"
)

// What counts as a jump in any log. A script may start, stop or turn at once,
// so there a step is false only if it is unlike the steps on both its sides.
const (
	topSpeed = 150.0 // m/s: any faster step is false. It is six times the cap on a throw.

	// A false step differs from its neighbours by more than each of these.
	leastExcess = 2.0  // m/s
	leastShift  = 0.02 // metres, which is more than noise
	topTurnRate = 50.0 // rad/s: what the peak of a hard throw would differ by, if it turned at this rate
	spikeRatio  = 0.6  // times the neighbours' speed

	burstExcess = 15.0  // m/s by which two steps together must stand out
	topAccel    = 300.0 // m/s² that a script may have, where a step has only one neighbour
	sparseStep  = 0.07  // seconds: a longer step can hold a whole swing

	// A turn in one step is a jump if it passes each of these.
	flipAngle = math.Pi / 4
	flipSpin  = 30.0 // rad/s
	flipRatio = 4.0  // times its neighbours' turn
)

// What a real arm cannot do.
const (
	ArmSpeed = 40.0  // m/s
	ArmReach = 1.5   // metres from the head
	armAccel = 100.0 // m/s² on top of doubling or halving its speed in one step, and leastExcess
)

// A tracker that finds a device again eases its pose to the true place. That
// glide starts at full speed and dies away, while a swing builds up.
const (
	glideSpeed    = 1.5  // m/s: anything slower does no harm
	glideTime     = 0.15 // seconds
	swingingSpeed = 5.0  // m/s: a hand that was lost or jumped at this speed comes back still swinging
	swingingTime  = 0.06 // seconds for which that swing may go on
	longLoss      = 0.25 // seconds, after which any quick move is taken for a glide
)

// faultOf returns why the step into this row is not motion, or "" if it is.
func (t *track) faultOf(r *row.Row, s step) string {
	switch {
	case t.outOfReach(r):
		t.regained = true
		return row.OutOfReach
	case t.jumps(s) || t.flips(r, s):
		t.regained = true
		return row.Jump
	case t.glides(r.Time, s):
		return row.Glide
	}
	return ""
}

func (t *track) outOfReach(r *row.Row) bool {
	return t.human && r.Devices[row.Head].Tracked && r.Devices[t.device].Pose.Position.Sub(r.Devices[row.Head].Pose.Position).LenSq() > ArmReach*ArmReach
}

// leastJump returns by how many m/s a step must differ from its neighbours to be false, given its
// duration and their speed (pace). The slower a log, the more the peak of a true swing
// differs from them: by pace·(topTurnRate·duration)²/2.
func leastJump(duration, pace float64) float64 {
	turn := topTurnRate * duration
	return max(leastExcess, leastShift/duration, pace*turn*turn/2)
}

// sparse reports whether the log is too slow here for a step's neighbours to say anything about it.
func (t *track) sparse(s step) bool {
	return s.duration > sparseStep && (!t.latest.known() || t.latest.duration > sparseStep)
}

// jumps reports whether a step is too fast, or too unlike its neighbours, to be motion.
func (t *track) jumps(s step) bool {
	speed := s.speed()
	if speed < leastExcess {
		return false
	}
	before, after := t.accepted[0], t.step(1)
	// If the next pose is frozen, the fault is there and not here.
	inhuman := speed > ArmSpeed || surges(t.latest, s) || after.speed() > 0 && surges(after, s)
	if speed > topSpeed || t.human && inhuman {
		return true
	}
	if t.sparse(s) {
		return false
	}
	if earlier := t.accepted[1]; earlier.known() { // a steady gain in speed is motion, whatever follows
		trend := before.velocity.Add(before.velocity.Sub(earlier.velocity))
		if s.velocity.Dist(trend) < leastExcess {
			return false
		}
	}
	// An uneven clock makes even steps look uneven, so try even spacing as well.
	even := max(s.duration, before.duration, after.duration)
	if t.standsOut(before, s, after) && t.standsOut(before.over(even), s.over(even), after.over(even)) {
		return true
	}
	// A jump may be spread over two frames.
	last := t.step(2)
	pace := max(before.speed(), last.speed())
	return before.known() && after.known() && last.known() && pace < speed/4 &&
		min(speed, after.speed()) > max(burstExcess, leastJump(s.duration, pace))+pace
}

// surges reports whether a step is so much faster than its neighbour that no arm could accelerate between them.
func surges(neighbour, s step) bool {
	duration := max(s.duration, neighbour.duration)
	return neighbour.known() && s.over(duration).speed() > geom.Mul(2, neighbour.speed())+leastExcess+geom.Mul(armAccel, duration)
}

// standsOut reports whether a step's velocity is far from any blend of its neighbours'.
func (t *track) standsOut(before, s, after step) bool {
	pace := max(before.speed(), after.speed())
	least, accel := leastJump(s.duration, pace), topAccel
	if t.human {
		accel = armAccel
	}
	switch {
	case !before.known() && !after.known():
		return s.speed() > max(least, burstExcess)
	case !before.known():
		before, least = after, max(least, accel*s.duration)
	case !after.known():
		after, least = before, max(least, accel*s.duration)
	}
	nearest := before.velocity
	if span := after.velocity.Sub(before.velocity); span.LenSq() > 0 {
		nearest = nearest.AddScaled(span, geom.Clamp(s.velocity.Sub(nearest).Dot(span)/span.LenSq(), 0, 1))
	}
	return s.velocity.Dist(nearest) > max(least, spikeRatio*pace)
}

// flips reports whether the device turns far in this step, but not in the step before.
// In the step after, it must be calm too, or turn straight back.
func (t *track) flips(r *row.Row, s step) bool {
	const cosHalfFlip = 0.9238795325112867 // spares most rows the trigonometry
	if !t.latest.known() || math.Abs(r.Devices[t.device].Pose.Rotation.Dot(t.last.Rotation)) > cosHalfFlip {
		return false
	}
	here, _ := t.point(0)
	angle := t.last.Rotation.Angle(here.Rotation)
	if angle < max(flipAngle, flipSpin*s.duration) {
		return false
	}
	calm := func(a, b point) bool { return a.Rotation.Angle(b.Rotation) < angle/flipRatio }
	next, more := t.point(1)
	return (calm(t.before, t.last) || calm(t.before, here)) && (!more || calm(here, next) || calm(t.last, next))
}

// glides reports whether a step is part of a tracker's glide to the true pose.
func (t *track) glides(now float64, s step) bool {
	speed := s.speed()
	if speed == 0 { // a glide may start with a few frozen frames
		t.regained = t.regained && t.human
		return false
	}
	regained := t.regained && now > t.swingUntil
	t.regained = false
	switch {
	case speed < glideSpeed:
		t.glideUntil = 0
		return false
	case now <= t.settleUntil || now <= t.glideUntil && speed <= t.glideCeiling:
		return true
	case regained && speed > glideSpeed+geom.Mul(1.5, t.accepted[0].speed()) && t.diesAway(speed):
		t.glideUntil, t.glideCeiling = now+glideTime, 1.2*speed
		return true
	}
	return false
}

// diesAway reports whether the steps after this one soon fall to half its speed,
// without first building up. In a script they must fall from the very first.
func (t *track) diesAway(speed float64) bool {
	elapsed := 0.0
	for n := 1; elapsed < glideTime/2; n++ {
		s := t.step(n)
		switch {
		case !s.known():
			return t.human
		case s.speed() > 1.15*speed, !t.human && n == 1 && (s.speed() > 0.9*speed || s.speed() == 0):
			return false
		case s.speed() < speed/2:
			return true
		}
		elapsed += s.duration
	}
	return false
}
