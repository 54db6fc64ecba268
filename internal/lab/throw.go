package lab

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/flight"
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
	// Missing lists the trials and the rows of the tables that have no throw. If a log has neither, nor any throw, it lists the log.
	Missing []MissingThrow
	Trials  []string // of the log, in order
	// Err says why the log could not be replayed. It then has no throws.
	Err error
}

// ReleaseSource says where the moment of a release came from.
type ReleaseSource string

// The sources of a release.
const (
	Button  ReleaseSource = "button"  // A grip, trigger or pinch opened.
	Marked  ReleaseSource = "marked"  // The log or a table gives the moment.
	Guessed ReleaseSource = "guessed" // It was put at the hand's peak speed.
)

// sourceOf returns the source of a throw's release, given what closes the hands of its log.
func sourceOf(t *Throw, hands xrinput.GripSource) ReleaseSource {
	switch {
	case t.MarkedByTable || hands == xrinput.GripRelease:
		return Marked
	case hands == xrinput.GripButton || hands == xrinput.GripTrigger:
		return Button
	}
	return Guessed
}

// Throw is a body that a hand let go on purpose at 0.5 m/s or more. Its vectors are in the world.
type Throw struct {
	Labels
	Number int // from 1, in its log
	Hand   xrinput.Hand
	Body   string
	Time   float64 // from the log's first frame
	Source ReleaseSource
	// MarkedByTable is true if a table chose the moment of release, whatever the log's grip did.
	MarkedByTable bool

	// Release is everything that decided the throw, with the profile that it was made with.
	Release *scenarios.Release
	// Profile is the one that the throw is measured with. HasOwnProfile says that its body has one, which came before the player's.
	Profile       grip.Profile
	HasOwnProfile bool
	// Frames are the hand's frames around the release, as far as they follow on without a
	// jump, a teleport or a long loss of tracking. Opened is the index of the one that let go.
	Frames []HandFrame
	Opened int
	Swing  Swing

	Game   *geom.Vec3 // the velocity that the log's own game gave it, or nil
	Target *Target    // or nil
	Note   string

	replayed grip.Motion // what the body got in the replay
	scene    *flight.Scene
	names    map[physics.BodyID]string
}

// HandFrame is one tracked frame of a hand. Grip is the log's own, whatever a trials table says.
type HandFrame struct {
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

func swingOf(frames []HandFrame, released float64) (s Swing) {
	const (
		near  = 0.3  // s: a peak further off is that of another move
		alike = 1e-6 // m/s
	)
	top := -1
	for i := 1; i+1 < len(frames); i++ {
		from, to := &frames[i-1], &frames[i+1]
		time := (from.Time+to.Time)/2 - released
		speed := to.Pose.Position.Dist(from.Pose.Position) / (to.Time - from.Time)
		if math.Abs(time) <= near && (top < 0 || speed > s.Speeds[top]) {
			top = len(s.Speeds)
		}
		s.Times = append(s.Times, time)
		s.Speeds = append(s.Speeds, speed)
	}
	if top < 1 || top+1 == len(s.Speeds) {
		return s
	}
	t, v := s.Times[top-1:top+2], s.Speeds[top-1:top+2]
	equals := slices.DeleteFunc(slices.Clone(s.Speeds), func(speed float64) bool { return math.Abs(speed-v[1]) > alike })
	if slices.Max(v) > v[1] || len(equals) > 2 {
		return s
	}
	// The peak is the vertex of the parabola through the three speeds.
	rise, fall := (v[1]-v[0])/(t[1]-t[0]), (v[2]-v[1])/(t[2]-t[1])
	at, curvature := t[1], (fall-rise)/(t[2]-t[0])
	if curvature < 0 {
		at = (t[0]+t[1])/2 - rise/(2*curvature)
	}
	s.HasPeak = true
	s.Peak = v[1] - curvature*(at-t[1])*(at-t[1])
	s.Delay = -at
	return s
}
