package grip

import (
	"encoding/binary"
	"errors"

	"github.com/heftsim/heft/geom"
)

// Sample is one measurement of a tracked hand, in the world.
type Sample struct {
	Time float64
	Pose geom.Pose

	// Velocity and Spin are the device's own figures, if it has any. They are
	// used only where they agree with the poses.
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
func (h *History) Add(s Sample) {
	if !s.isFinite() || h.count > 0 && s.Time <= h.back(0).Time {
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

// Carry moves the samples along with a play space that teleports or snap-turns
// between two poses. The move adds no velocity, and a swing under way goes on.
func (h *History) Carry(from, to geom.Pose) {
	move := to.Mul(from.Inverse())
	for age := range h.count {
		s := h.back(age)
		s.Pose = unit(move.Mul(s.Pose))
		s.Velocity, s.Spin = move.Rotation.Rotate(s.Velocity), move.Rotation.Rotate(s.Spin)
	}
}

// back returns the sample that is age places before the newest.
func (h *History) back(age int) *Sample { return &h.ring[(h.next-1-age+capacity)%capacity] }

func (s *Sample) isFinite() bool {
	return geom.IsFinite(s.Time) && s.Pose.IsFinite() && s.Velocity.IsFinite() && s.Spin.IsFinite()
}

// AppendBinary appends the samples to b. Equal histories give equal bytes.
func (h *History) AppendBinary(b []byte) ([]byte, error) {
	var err error
	for age := h.count - 1; age >= 0 && err == nil; age-- {
		b, err = binary.Append(b, binary.LittleEndian, h.back(age))
	}
	return b, err
}

// UnmarshalBinary restores a history from exactly the bytes that AppendBinary added.
func (h *History) UnmarshalBinary(data []byte) error {
	var restored History
	for len(data) > 0 {
		var s Sample
		size, err := binary.Decode(data, binary.LittleEndian, &s)
		before := restored.count
		restored.Add(s)
		if err != nil || restored.count == before {
			return errors.New("grip: the bytes are not a history of samples")
		}
		data = data[size:]
	}
	*h = restored
	return nil
}
