package arm

import (
	"bytes"
	"io"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// SampleDevice is the name of the built-in sample's device.
const SampleDevice = "synthetic arm model"

const (
	sampleRate  = 72.0   // frames a second
	sampleNoise = 0.0003 // metres

	// Each turn of the sample has these times, in seconds from its start.
	closeAt  = 0.2 // the grip closes and the arm starts to wind up
	swingAt  = 1.3
	returnAt = 2.1
	turnTime = 3.0
)

// turn is one hand's throw in the sample.
type turn struct {
	hand  xrinput.Hand
	throw Throw
}

func sampleTurns() []turn {
	// Angles are in degrees, and the release is a part of the swing.
	swing := func(hand xrinput.Hand, heading, from, sweep, flick, duration, release float64) turn {
		return turn{hand, Throw{
			Shoulder: shoulder(hand),
			Heading:  geom.Radians(heading),
			Release:  release * duration,
			Links: []Link{
				link(0.58, geom.Radians(from), geom.Radians(sweep), 0, duration),
				link(palmLength, geom.Radians(-flick/2), geom.Radians(flick), 0.2*duration, 0.6*duration),
			},
		}}
	}
	return []turn{
		swing(xrinput.Right, 0, -35, 115, 20, 0.7, 0.56),     // a gentle toss
		swing(xrinput.Right, -12, 265, -140, -50, 0.4, 0.47), // overarm
		swing(xrinput.Left, 20, -25, 150, 30, 0.55, 0.52),    // a high lob
		swing(xrinput.Left, 0, 50, 10, 0, 0.5, 1.3),          // held out and dropped
		swing(xrinput.Right, 6, 270, -160, -70, 0.27, 0.48),  // hard and flat
		swing(xrinput.Left, 35, 260, -120, -40, 0.45, 0.46),  // overarm, to the side
	}
}

func shoulder(hand xrinput.Hand) geom.Vec3 {
	if hand == xrinput.Left {
		return geom.V(-0.2, 1.45, 0)
	}
	return geom.V(0.2, 1.45, 0)
}

// resting is the pose of a hand that waits in front of the hip.
func resting(hand xrinput.Hand) geom.Pose { return geom.At(shoulder(hand).Add(geom.V(0, -0.4, -0.3))) }

// controller returns the throwing hand at a time from the start of its turn.
func (t turn) controller(time float64) (pose geom.Pose, grip float64) {
	woundUp, _ := minimumJerk((time - closeAt) / (swingAt - closeAt))
	returned, _ := minimumJerk((time - returnAt) / (turnTime - returnAt))
	if time >= closeAt && time-swingAt < t.throw.Release {
		grip = 1
	}
	return resting(t.hand).Lerp(t.throw.At(time-swingAt).Pose, woundUp-returned), grip
}

type sample struct {
	turns []turn
	dice  *Dice
	frame int
}

// Sample returns the frames of the built-in sample: five throws and a drop, by
// both hands, with a headset's tracking noise. They are the same every time.
func Sample() xrinput.Source { return &sample{turns: sampleTurns(), dice: NewDice(1)} }

func (s *sample) Next() (xrinput.Frame, error) {
	const framesPerTurn = int(turnTime * sampleRate)
	if s.frame >= len(s.turns)*framesPerTurn {
		return xrinput.Frame{}, io.EOF
	}
	f := xrinput.Frame{
		Time:   float64(s.frame) / sampleRate,
		Head:   xrinput.TrackedAt(s.dice.Shake(geom.At(geom.V(0, 1.68, 0)), sampleNoise)),
		Origin: geom.At(geom.Vec3{}),
	}
	current := s.turns[s.frame/framesPerTurn]
	for _, hand := range []xrinput.Hand{xrinput.Left, xrinput.Right} {
		pose, grip := resting(hand), 0.0
		if hand == current.hand {
			pose, grip = current.controller(float64(s.frame%framesPerTurn) / sampleRate)
		}
		f.Hands[hand] = xrinput.Controller{Device: xrinput.TrackedAt(s.dice.Shake(pose, sampleNoise)), Grip: grip}
	}
	s.frame++
	return f, nil
}

// OpenSample returns the sample as a log that has been written and read back,
// so that it takes the same options and gives the same report as any other.
func OpenSample(options xrinput.Options) (*xrinput.Reader, error) {
	var log bytes.Buffer
	if err := xrinput.NewWriter(&log, SampleDevice).WriteAll(Sample()); err != nil {
		return nil, err
	}
	return xrinput.NewReader(bytes.NewReader(log.Bytes()), "sample", options)
}
