// Package practice models a person who throws at targets, in a game whose right
// settings are known. Its synthetic logs are the sample of `heft tune`, and its tests.
package practice

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/xrinput"
)

const (
	gravity    = 9.81
	ballRadius = 0.04 // m, in the scene practice
	rate       = 90.0 // frames a second
	noise      = 0.0003

	// Each throw has these times, in seconds from the start of its turn.
	closeAt  = 0.1
	swingAt  = 0.7
	returnAt = 1.7
	turnTime = 2.2
)

// Session is some throws by one person.
type Session struct {
	Seed   uint64
	Throws int
	// Styles are taken in turn. Alike repeats one swing of each, at the pace that each target on the floor needs.
	Styles []func(*arm.Dice) arm.Throw
	Alike  bool

	// Gain is the one that the person throws for, and Delay is the mean of the seconds
	// from the release that they mean to the frame in which the grip is open.
	Gain, Delay float64
	// Ramp is how many seconds the grip takes from 1 to 0, and RampSpread the part by which that varies either way.
	Ramp, RampSpread float64
	Scatter          Scatter
	// Wild is the part of the throws that have ten times the scatter.
	Wild float64

	// Target, if not nil, is that of all throws. Otherwise each has its own.
	Target  *geom.Vec3
	Upright bool
}

// Scatter is the deviations of a person's speed (as a part), direction (radians) and timing (seconds).
type Scatter struct{ Speed, Direction, Timing float64 }

// Human is the scatter of a fair thrower.
func Human() Scatter { return Scatter{0.03, geom.Radians(1.5), 0.005} }

// Sample is the session that `heft tune` shows when it has no log.
func Sample() Session {
	return Session{
		Seed: 1, Throws: 60, Styles: []func(*arm.Dice) arm.Throw{arm.Whip, arm.Underarm},
		Gain: 1.25, Delay: 0.04, Ramp: 0.06, Scatter: Human(), Wild: 0.05, Target: &geom.Vec3{Z: -5},
	}
}

// turn is one throw, as it was made.
type turn struct {
	swing       arm.Throw
	target      geom.Vec3
	opens, ramp float64 // when the grip starts to open, in the swing's time, and for how long
}

func (s Session) turns() []turn {
	dice, turns := arm.NewDice(s.Seed), make([]turn, s.Throws)
	for i := range turns {
		source := dice
		if s.Alike {
			source = arm.NewDice(s.Seed)
		}
		swing, target := s.plan(s.Styles[i%len(s.Styles)], source)
		if s.Alike && s.Target == nil && !s.Upright {
			target = s.target(dice)
			swing = s.aim(swing, target)
		}
		size := 1.0
		if dice.Between(0, 1) < s.Wild {
			size = 10
		}
		swing = spedUp(swing, math.Exp(dice.Normal(size*s.Scatter.Speed)))
		swing.Heading += dice.Normal(size * s.Scatter.Direction)
		swing.Links[0].From += dice.Normal(size * s.Scatter.Direction)

		late := s.Delay - 0.5/rate - s.Ramp*(1-xrinput.DefaultGripOpens) + dice.Normal(size*s.Scatter.Timing)
		turns[i] = turn{swing, target, swing.Release + late, s.Ramp * (1 + dice.Between(-s.RampSpread, s.RampSpread))}
	}
	return turns
}

// plan returns a swing that would hit its target, and that target.
func (s Session) plan(style func(*arm.Dice) arm.Throw, dice *arm.Dice) (arm.Throw, geom.Vec3) {
	const (
		steepest         = 0.8      // the sine of a throw's elevation
		slowest, fastest = 0.7, 1.6 // factors by which a swing may be sped up
	)
	for {
		swing, target := style(dice), s.target(dice)
		swing.Release *= dice.Between(0.8, 1.1)
		aimed := s.aim(swing, target)
		rise := swing.At(swing.Release).Velocity.Unit().Y
		speedUp := swing.Release / aimed.Release
		if rise > 0 && rise < steepest && speedUp > slowest && speedUp < fastest && aimed.Duration() < returnAt-swingAt {
			return aimed, target
		}
	}
}

func (s Session) target(dice *arm.Dice) geom.Vec3 {
	target := geom.V(dice.Between(-2, 2), 0, -dice.Between(2.5, 9))
	if s.Upright {
		target.Y = dice.Between(1, 2)
	}
	if s.Target != nil {
		return *s.Target
	}
	return target
}

// aim turns a swing and sets its pace, so that it hits a target.
func (s Session) aim(swing arm.Throw, target geom.Vec3) arm.Throw {
	var way, velocity geom.Vec3
	for range 8 { // turning moves the hand, so the heading is found by steps
		state := swing.At(swing.Release)
		way, velocity = target.Sub(state.Pose.Position), state.Velocity.Scale(s.Gain)
		swing.Heading += math.Atan2(way.X, way.Z) - math.Atan2(velocity.X, velocity.Z)
	}
	if !s.Upright {
		way.Y += ballRadius
	}
	seconds := math.Hypot(way.X, way.Z) / math.Hypot(velocity.X, velocity.Z)
	return spedUp(swing, math.Sqrt(gravity*seconds*seconds/2/(velocity.Y*seconds-way.Y)))
}

// spedUp returns the same swing, so many times as fast.
func spedUp(swing arm.Throw, speedUp float64) arm.Throw {
	swing.Release, swing.Links = swing.Release/speedUp, slices.Clone(swing.Links)
	swing.Trunk.Start /= speedUp
	swing.Trunk.Duration /= speedUp
	for i := range swing.Links {
		swing.Links[i].Start /= speedUp
		swing.Links[i].Duration /= speedUp
	}
	return swing
}

// hand returns the throwing hand at a time from the start of its turn.
func (t *turn) hand(time float64) (pose geom.Pose, grip float64) {
	ease := func(from, to float64) float64 {
		return (1 - math.Cos(math.Pi*geom.Clamp((time-from)/(to-from), 0, 1))) / 2
	}
	if time >= closeAt {
		grip = geom.Clamp(1-(time-swingAt-t.opens)/max(t.ramp, 1e-9), 0, 1)
	}
	resting := geom.At(geom.V(0.2, 1.05, -0.3))
	return resting.Lerp(t.swing.At(time-swingAt).Pose, ease(0, swingAt)-ease(returnAt, turnTime)), grip
}

// WriteLog writes the session as one log in heft's format, with a trial for each throw.
func (s Session) WriteLog(w io.Writer) error {
	const frames = int(turnTime * rate)
	log, dice := xrinput.NewWriter(w, arm.SampleDevice), arm.NewDice(^s.Seed)
	for number, t := range s.turns() {
		log.Trial = fmt.Sprint(number + 1)
		for i := range frames {
			f := xrinput.Frame{Time: float64(i) / rate, Head: xrinput.TrackedAt(geom.At(geom.V(0, 1.68, 0)))}
			pose, grip := t.hand(f.Time)
			f.Hands[xrinput.Right] = xrinput.Controller{Device: xrinput.TrackedAt(dice.Shake(pose, noise)), Grip: grip}
			if err := log.Write(&f); err != nil {
				return err
			}
		}
	}
	return nil
}

// Open returns the session's log under a name, as [xrinput.Open] does a file.
func (s Session) Open(name string, options xrinput.Options) (*xrinput.Reader, error) {
	var log bytes.Buffer
	if err := s.WriteLog(&log); err != nil {
		return nil, err
	}
	return xrinput.NewReader(&log, name, options)
}

// Trials returns a trials table with the target of each throw of the log in a file.
func (s Session) Trials(file string) string {
	table := []byte("file,trial,target_x,target_y,target_z,upright\n")
	for i, t := range s.turns() {
		table = fmt.Appendf(table, "%s,%d,%.4f,%.4f,%.4f,%t\n", file, i+1, t.target.X, t.target.Y, t.target.Z, s.Upright)
	}
	return string(table)
}
