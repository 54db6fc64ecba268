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
			link(d.Between(0.45, 0.65), geom.Radians(260), -geom.Radians(d.Between(80, 150)), 0, duration),
			link(palmLength, geom.Radians(25), -geom.Radians(d.Between(20, 60)), 0.25*duration, 0.6*duration),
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
			link(d.Between(0.27, 0.34), geom.Radians(190), -geom.Radians(d.Between(70, 120)), 0, duration),
			link(d.Between(0.23, 0.29), geom.Radians(100), -geom.Radians(d.Between(60, 95)), 0.25*duration, 0.65*duration),
			link(palmLength, geom.Radians(30), -geom.Radians(d.Between(30, 70)), 0.4*duration, 0.45*duration),
		},
	}
}

// Underarm returns a random toss, as in bowls: a slow pendulum whose speed peaks late.
func Underarm(d *Dice) Throw {
	duration := d.Between(0.45, 0.8)
	shoulder := link(d.Between(0.27, 0.34), geom.Radians(-45), geom.Radians(d.Between(90, 140)), 0, duration)
	elbow := link(d.Between(0.3, 0.37), 0, geom.Radians(d.Between(15, 45)), 0.3*duration, 0.6*duration)
	shoulder.Skew = d.Between(-0.4, 0)
	return Throw{Shoulder: geom.V(0.2, 1.45, 0), Heading: d.Between(-math.Pi, math.Pi), Release: duration * d.Between(0.5, 0.68), Links: []Link{shoulder, elbow}}
}

// Sidearm returns a random throw in a leaning plane, led by a twist of the trunk. Its path is not flat.
func Sidearm(d *Dice) Throw {
	duration := d.Between(0.35, 0.6)
	return Throw{
		Shoulder: geom.V(0, 1.45, 0),
		Heading:  d.Between(-math.Pi, math.Pi),
		Release:  duration * d.Between(0.5, 0.7),
		Tilt:     geom.Radians(d.Between(40, 80)),
		Trunk:    link(0.2, geom.Radians(-40), geom.Radians(d.Between(50, 90)), 0, 0.8*duration),
		Links: []Link{
			link(d.Between(0.27, 0.34), geom.Radians(-40), geom.Radians(d.Between(60, 100)), 0.1*duration, 0.9*duration),
			link(d.Between(0.23, 0.29), geom.Radians(-70), geom.Radians(d.Between(40, 70)), 0.3*duration, 0.65*duration),
			link(palmLength, geom.Radians(-30), geom.Radians(d.Between(30, 70)), 0.4*duration, 0.5*duration),
		},
	}
}

// Push returns a random put from the chest. The shoulder rises as the elbow
// straightens, so the path is nearly straight, and its speed peaks early.
func Push(d *Dice) Throw {
	duration := d.Between(0.22, 0.4)
	shoulder := link(d.Between(0.27, 0.34), geom.Radians(-10), geom.Radians(d.Between(100, 130)), 0, duration)
	elbow := link(d.Between(0.3, 0.37), geom.Radians(150), -geom.Radians(d.Between(120, 145)), 0.05*duration, 0.95*duration)
	shoulder.Skew, elbow.Skew = d.Between(0, 0.4), d.Between(0, 0.3)
	return Throw{Shoulder: geom.V(0.2, 1.45, 0), Heading: d.Between(-math.Pi, math.Pi), Release: duration * d.Between(0.3, 0.52), Links: []Link{shoulder, elbow}}
}

// Dart returns a random quick throw from the elbow, whose joints move on cycloids.
func Dart(d *Dice) Throw {
	duration := d.Between(0.2, 0.35)
	links := []Link{
		link(d.Between(0.27, 0.34), geom.Radians(80), geom.Radians(d.Between(5, 20)), 0, duration),
		link(d.Between(0.23, 0.29), geom.Radians(130), -geom.Radians(d.Between(90, 125)), 0, duration),
		link(palmLength, geom.Radians(35), -geom.Radians(d.Between(40, 80)), 0.2*duration, 0.75*duration),
	}
	for i := range links {
		links[i].Cycloid = true
	}
	return Throw{Shoulder: geom.V(0.2, 1.45, 0), Heading: d.Between(-math.Pi, math.Pi), Release: duration * d.Between(0.4, 0.6), Links: links}
}

// Style is a kind of random throw.
type Style struct {
	Name  string
	Throw func(*Dice) Throw
}

// Styles returns them all. The estimator's constants were chosen without the sidearm.
func Styles() []Style {
	return []Style{{"straight", Straight}, {"whip", Whip}, {"underarm", Underarm}, {"push", Push}, {"sidearm", Sidearm}, {"dart", Dart}}
}

func link(length, from, sweep, start, duration float64) Link {
	return Link{Length: length, From: from, Sweep: sweep, Start: start, Duration: duration}
}
