package lab

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/flight"
	"github.com/heftsim/heft/internal/lab/trials"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// The seconds of a hand's motion that are kept on each side of a release.
const (
	Before = 0.6
	After  = 0.4
)

// Recording is a log that has been replayed.
type Recording struct {
	Log
	Report      xrinput.Report
	Coordinates xrinput.Coordinates
	Throws      []*Throw
	// Misses are the rows of the trials table that found no throw or, if there is none at all, the whole log.
	Misses []Miss
	// Err says why the log could not be replayed. It then has no throws.
	Err error
}

// Miss is a throw that was not found.
type Miss struct {
	Row  *trials.Row // or nil
	Note string
}

// Throw is a body that a hand let go on purpose at 0.5 m/s or more. All of it is in the world.
type Throw struct {
	Number int // from 1, in its log
	Trial  string
	Hand   xrinput.Hand
	Body   string
	Time   float64 // from the log's first frame

	// Release is all that decided it, with the profile that it was made with.
	Release *scenarios.Release
	// Moments are the hand's frames around it, as far as they follow on without a
	// jump, a teleport or a long loss. Opened indexes the one that let go.
	Moments []Moment
	Opened  int
	Swing   Swing

	Game   *geom.Vec3  // the velocity that the log's own game gave it, or nil
	Target *Target     // or nil
	Row    *trials.Row // or nil
	// Timed says that the trials table chose the release, and not the grip.
	Timed bool
	Note  string

	made  grip.Motion // in the replay
	stage *flight.Stage
	names map[physics.BodyID]string
}

// Moment is one tracked frame of a hand. Grip is the log's own, whatever a trials table says.
type Moment struct {
	grip.Sample
	Grip float64
}

// Swing is how fast a hand moved around a release.
type Swing struct {
	// Times are seconds from the release, and Speeds are over the frames on both sides of each.
	Times, Speeds []float64
	// HasPeak is false for a steady speed, and if the log stops or the hand is lost while it still speeds up.
	HasPeak bool
	// Peak is the highest speed, and Delay how long after it the grip opened.
	Peak, Delay float64
}

func swingOf(moments []Moment, released float64) (s Swing) {
	const (
		near  = 0.3  // s: a peak further off is that of another move
		alike = 1e-6 // m/s
	)
	top := -1
	for i := 1; i+1 < len(moments); i++ {
		from, to := &moments[i-1], &moments[i+1]
		time, speed := (from.Time+to.Time)/2-released, to.Pose.Position.Dist(from.Pose.Position)/(to.Time-from.Time)
		if math.Abs(time) <= near && (top < 0 || speed > s.Speeds[top]) {
			top = len(s.Speeds)
		}
		s.Times, s.Speeds = append(s.Times, time), append(s.Speeds, speed)
	}
	if top < 1 || top+1 == len(s.Speeds) {
		return s
	}
	t, v := s.Times[top-1:top+2], s.Speeds[top-1:top+2]
	equals := slices.DeleteFunc(slices.Clone(s.Speeds), func(speed float64) bool { return math.Abs(speed-v[1]) > alike })
	if slices.Max(v) > v[1] || len(equals) > 2 {
		return s
	}
	// The top of the parabola through three speeds lies where its slope, which is straight, is 0.
	rise, fall := (v[1]-v[0])/(t[1]-t[0]), (v[2]-v[1])/(t[2]-t[1])
	at, bend := t[1], (fall-rise)/(t[2]-t[0])
	if bend < 0 {
		at = (t[0]+t[1])/2 - rise/(2*bend)
	}
	s.HasPeak, s.Peak, s.Delay = true, v[1]-bend*(at-t[1])*(at-t[1]), -at
	return s
}
