package arm

import (
	"math"
	"math/rand/v2"

	"github.com/heftsim/heft/geom"
)

const palmLength = 0.08 // metres from the wrist to the middle of the hand

// Dice are seeded random numbers with the same bits on every CPU.
type Dice struct{ source rand.PCG }

// NewDice returns the dice of a seed.
func NewDice(seed uint64) *Dice { return &Dice{*rand.NewPCG(seed, 0x68656674)} }

// Between returns a number that is spread evenly over [low, high).
func (d *Dice) Between(low, high float64) float64 {
	return geom.Lerp(low, high, geom.Mul(float64(d.source.Uint64()>>11), 0x1p-53))
}

// Normal returns a nearly Gaussian number of mean 0: the sum of twelve even ones.
func (d *Dice) Normal(deviation float64) float64 {
	sum := 0.0
	for range 12 {
		sum += d.Between(-0.5, 0.5)
	}
	return geom.Mul(sum, deviation)
}

// Shake adds tracking noise to a pose: a deviation in metres on each axis, and
// as much turning as would move a point 0.1 m away by that.
func (d *Dice) Shake(pose geom.Pose, noise float64) geom.Pose {
	vector := func(deviation float64) geom.Vec3 {
		return geom.V(d.Normal(deviation), d.Normal(deviation), d.Normal(deviation))
	}
	return geom.Pose{Position: pose.Position.Add(vector(noise)), Rotation: pose.Rotation.Turned(vector(noise / 0.1))}
}

// Straight returns a random overarm throw with a stiff elbow: 0.45 to 0.65 m of
// arm sweep 80° to 150° in 0.25 to 0.6 s, with a flick of the wrist, and let go
// at 40 to 65% of the swing.
func Straight(d *Dice) Throw {
	duration := d.Between(0.25, 0.6)
	return Throw{
		Shoulder: geom.V(0.2, 1.45, 0),
		Heading:  d.Between(-math.Pi, math.Pi),
		Release:  duration * d.Between(0.4, 0.65),
		Links: []Link{
			{d.Between(0.45, 0.65), geom.Radians(260), -geom.Radians(d.Between(80, 150)), 0, duration},
			{palmLength, geom.Radians(25), -geom.Radians(d.Between(20, 60)), 0.25 * duration, 0.6 * duration},
		},
	}
}

// Whip returns a random overarm throw in which shoulder, elbow and wrist start
// one after another, so that its speed peaks more sharply than [Straight]'s.
func Whip(d *Dice) Throw {
	duration := d.Between(0.35, 0.6)
	return Throw{
		Shoulder: geom.V(0.2, 1.45, 0),
		Heading:  d.Between(-math.Pi, math.Pi),
		Release:  duration * d.Between(0.5, 0.65),
		Links: []Link{
			{d.Between(0.27, 0.34), geom.Radians(190), -geom.Radians(d.Between(70, 120)), 0, duration},
			{d.Between(0.23, 0.29), geom.Radians(100), -geom.Radians(d.Between(60, 95)), 0.25 * duration, 0.65 * duration},
			{palmLength, geom.Radians(30), -geom.Radians(d.Between(30, 70)), 0.4 * duration, 0.45 * duration},
		},
	}
}
