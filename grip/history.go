package grip

import "github.com/heftsim/heft/geom"

// Sample is one measurement of a tracked hand, in the world.
type Sample struct {
	Time float64
	Pose geom.Pose

	// Velocity and Spin are the device's own figures, if it has any. [Heft]
	// uses them only where they agree with the poses.
	Velocity, Spin       geom.Vec3
	HasVelocity, HasSpin bool
}

// capacity is how many samples a History keeps.
const capacity = 32

// History keeps a hand's latest samples. The zero value is empty, and a copy
// is a snapshot.
//
// Add every frame in which the hand is tracked, as it was recorded and not
// interpolated. Call Reset when tracking is lost or jumps, and Carry when the
// player teleports.
type History struct {
	ring  [capacity]Sample
	next  int // where the next sample goes
	count int
}

// Add appends a sample. One that is not finite, or no later than the last, is ignored.
// Above 250 Hz the older samples are thinned, so that they still cover a swing.
func (h *History) Add(s Sample) {
	if !s.isFinite() || h.count > 0 && s.Time <= h.back(0).Time {
		return
	}
	const twoSteps = 0.008 // s, at least
	if h.count > 1 && s.Time-h.back(1).Time < twoSteps-instant {
		*h.back(0) = s
		return
	}
	h.ring[h.next] = s
	h.next = (h.next + 1) % capacity
	h.count = min(h.count+1, capacity)
}

// Reset forgets all samples, so that no estimate reaches back past this moment.
func (h *History) Reset() { h.next, h.count = 0, 0 }

// Len returns the number of samples kept.
func (h *History) Len() int { return h.count }

// Samples appends the samples to dst, oldest first.
func (h *History) Samples(dst []Sample) []Sample {
	for age := h.count - 1; age >= 0; age-- {
		dst = append(dst, *h.back(age))
	}
	return dst
}

// Carry moves the samples along with a play space that teleports or snap-turns
// between two poses. The move adds no velocity, and a swing under way goes on.
func (h *History) Carry(from, to geom.Pose) {
	move := to.Mul(from.Inverse())
	for age := range h.count {
		s := h.back(age)
		s.Pose = move.Mul(s.Pose)
		s.Pose.Rotation = s.Pose.Rotation.Unit()
		s.Velocity, s.Spin = move.Rotation.Rotate(s.Velocity), move.Rotation.Rotate(s.Spin)
	}
}

// back returns the sample that is age places before the newest.
func (h *History) back(age int) *Sample { return &h.ring[uint(h.next-1-age)%capacity] }

// locate finds the moment lead seconds before the newest sample: it is a part of
// the way back from the sample of an age to the one before. It stops
// at the oldest but one, which is the last to have a motion.
func (h *History) locate(lead float64) (age int, part float64) {
	for ; lead > 0 && age+2 < h.count; age++ {
		newer, older := h.back(0).Time-h.back(age).Time, h.back(0).Time-h.back(age+1).Time
		if lead < older-instant {
			return age, max(0, (lead-newer)/(older-newer))
		}
	}
	return age, 0
}

// rewind returns how much of a lead the samples cover, and the shift and turn that take the hand back by that.
func (h *History) rewind(lead float64) (covered float64, shift geom.Vec3, turn geom.Quat) {
	if !(lead > 0) || h.count < 2 {
		return 0, geom.Vec3{}, geom.Identity()
	}
	age, part := h.locate(lead)
	now := h.back(0)
	newer, older := h.back(age), h.back(age+1)
	shift = newer.Pose.Position.Lerp(older.Pose.Position, part).Sub(now.Pose.Position)
	turn = newer.Pose.Rotation.Slerp(older.Pose.Rotation, part).Mul(now.Pose.Rotation.Unit().Inverse())
	return geom.Lerp(now.Time-newer.Time, now.Time-older.Time, part), shift, turn
}

func (s *Sample) isFinite() bool {
	return geom.IsFinite(s.Time) && s.Pose.IsFinite() && s.Velocity.IsFinite() && s.Spin.IsFinite()
}
