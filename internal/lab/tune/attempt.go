package tune

import (
	"math"
	"sort"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/xrinput"
)

// attempt is a throw at a target, with how it was aimed at each frame around its release.
type attempt struct {
	*lab.Throw
	aims []aim // by frame
}

// newAttempt works out how a profile, without its gain and lead, would have aimed a throw in each frame.
func newAttempt(t *lab.Throw, profile grip.Profile) (*attempt, error) {
	goal, err := goalOf(t)
	if err != nil {
		return nil, err
	}
	a := &attempt{Throw: t, aims: make([]aim, len(t.Frames))}
	profile.Gain = 1
	profile.Lead = 0
	profile.AimAssist = 0
	var release grip.Release
	for i := range t.Frames {
		a.advance(&release, i)
		a.aims[i] = goal.aimOf(release.Launch(&profile))
	}
	return a, nil
}

// advance takes a release on to the next frame, with the body still in the hand.
func (a *attempt) advance(r *grip.Release, frame int) {
	sample := a.Frames[frame].Sample
	turn := sample.Pose.Rotation.Mul(a.Frames[a.Opened].Pose.Rotation.Inverse())
	r.Hand.Add(sample)
	r.Offset, r.Gravity = turn.Rotate(a.Release.Offset), a.Release.Gravity
	r.Centre = sample.Pose.Position.Add(r.Offset)
}

// opening returns the frame in which the grip opens under a threshold. It is false if the
// throw would be lost: the grip is not seen to close past the threshold, or to open past it.
func (a *attempt) opening(threshold float64) (frame int, ok bool) {
	profile := a.Profile
	if _, own := thresholdsOf(profile); a.MarkedByTable || threshold == own {
		return a.Opened, true
	}
	profile.GripOpens = threshold
	closes, _ := thresholdsOf(profile)
	isClosed := func(i int) bool { return a.Frames[i].Grip >= closes }
	for frame = a.Opened; frame >= 0 && !isClosed(frame); {
		frame--
	}
	for ; frame >= 0 && frame < len(a.Frames); frame++ {
		if a.Frames[frame].Grip <= threshold {
			return frame, true
		}
	}
	return a.Opened, false
}

func thresholdsOf(p grip.Profile) (closes, opens float64) {
	return p.Thresholds(xrinput.DefaultGripCloses, xrinput.DefaultGripOpens)
}

// aimAt returns the aim at a time, interpolated between two frames.
func (a *attempt) aimAt(time float64) aim {
	after := sort.Search(len(a.Frames)-1, func(i int) bool { return a.Frames[i].Time >= time })
	if after == 0 {
		return a.aims[0]
	}
	from, to := a.Frames[after-1].Time, a.Frames[after].Time
	part := min((time-from)/(to-from), 1)
	return a.aims[after-1].mix(1-part, a.aims[after], part)
}

// score simulates the throw under a profile. It is nil if the flight misses in a way that cannot be measured.
func (a *attempt) score(profile grip.Profile) (*lab.Score, error) {
	launch := a.Launch(&profile)
	_, threshold := thresholdsOf(profile)
	if frame, ok := a.opening(threshold); !ok {
		return nil, nil
	} else if frame != a.Opened {
		release := grip.Release{Targets: append([]geom.Vec3{a.Target.Position}, a.Release.Targets...)}
		for i := range frame + 1 {
			a.advance(&release, i)
		}
		launch = release.Launch(&profile)
	}
	m, err := a.Measure(launch)
	return m.Score, err
}

// missOf returns a score's miss in metres. A throw without a score misses by more than any other.
func missOf(s *lab.Score) float64 {
	if s == nil {
		return math.Inf(1)
	}
	return s.Error
}
