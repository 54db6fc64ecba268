package wire

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// Sample is a frame as the bit patterns of its numbers: the time's in double precision, and the rest in single.
type Sample [67]int32

// The flags, the two halves of the time, the origin, three devices, and two aims with their buttons.
var sampleGroups = [...]uint8{1, 1, 1, 3, 4, 3, 4, 3, 3, 3, 4, 3, 3, 3, 4, 3, 3, 3, 4, 2, 3, 4, 2}

const eventShift = 17 // after five flags for each device, and one for each aim

// sampler copies between a frame and its sample, in either direction.
type sampler struct {
	sample    *Sample
	unpacking bool
	at, bit   int
}

func (s *sampler) flags(fields ...*bool) {
	for _, field := range fields {
		if s.unpacking {
			*field = s.sample[0]>>s.bit&1 == 1
		} else if *field {
			s.sample[0] |= 1 << s.bit
		}
		s.bit++
	}
}

// floats leaves figures that are absent at 0.
func (s *sampler) floats(present bool, fields ...*float64) {
	for _, field := range fields {
		if present && s.unpacking {
			*field = floatOf(s.sample[s.at])
		} else if present {
			s.sample[s.at] = floatBits(*field)
		}
		s.at++
	}
}

func (s *sampler) vec(present bool, v *geom.Vec3) { s.floats(present, &v.X, &v.Y, &v.Z) }

func (s *sampler) pose(present bool, p *geom.Pose) {
	s.vec(present, &p.Position)
	s.floats(present, &p.Rotation.X, &p.Rotation.Y, &p.Rotation.Z, &p.Rotation.W)
}

func (s *sampler) frame(f *xrinput.Frame) {
	s.at = 3
	s.pose(true, &f.Origin)
	for _, d := range [...]*xrinput.Device{&f.Hands[0].Device, &f.Hands[1].Device, &f.Head} {
		s.flags(&d.Tracked, &d.Inferred, &d.Jumped, &d.HasVelocity, &d.HasSpin)
		s.pose(d.HasPose(), &d.Pose)
		s.vec(d.HasPose() && d.HasVelocity, &d.Velocity)
		s.vec(d.HasPose() && d.HasSpin, &d.Spin)
		if s.unpacking {
			d.Tracked = d.HasPose()
			d.Valid = d.Tracked
		}
	}
	for side := range f.Hands {
		h := &f.Hands[side]
		s.flags(&h.HasAim)
		s.pose(h.HasPose() && h.HasAim, &h.Aim)
		s.floats(true, &h.Grip, &h.Trigger) // a pointer has them without a tracked hand
	}
}

// SampleOf rounds a frame to what the wire carries.
func SampleOf(f *xrinput.Frame) (sample Sample) {
	time := math.Float64bits(f.Time)
	sample[0] = int32(f.Event) << eventShift
	sample[1] = int32(time >> 32)
	sample[2] = int32(time)
	(&sampler{sample: &sample}).frame(f)
	for side := range f.Hands {
		buttons := sample[len(sample)-11+9*side:]
		buttons[0], buttons[1] = buttonBits(f.Hands[side].Grip, buttons[0]), buttonBits(f.Hands[side].Trigger, buttons[1])
	}
	return sample
}

// buttonBits keeps a value on its side of the default thresholds. The nearest
// single to 0.6 is above it, and so would keep a grip closed.
func buttonBits(value float64, rounded int32) int32 {
	if value <= xrinput.DefaultGripOpens && floatOf(rounded) > xrinput.DefaultGripOpens {
		return rounded - 1
	}
	return rounded
}

// Frame returns the frame that a sample stands for.
func (s *Sample) Frame() (f xrinput.Frame) {
	f.Time = math.Float64frombits(uint64(uint32(s[1]))<<32 | uint64(uint32(s[2])))
	f.Event = xrinput.Event(s[0] >> eventShift)
	(&sampler{sample: s, unpacking: true}).frame(&f)
	return f
}
