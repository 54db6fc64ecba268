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
	aims []aim // by moment
}

// newAttempt works out how a profile, but for its gain and lead, would have aimed a throw at each moment.
func newAttempt(t *lab.Throw, profile grip.Profile) (*attempt, error) {
	goal, err := goalOf(t)
	if err != nil {
		return nil, err
	}
	a := &attempt{Throw: t, aims: make([]aim, len(t.Moments))}
	profile.Gain, profile.Lead, profile.AimAssist = 1, 0, 0
	var release grip.Release
	for i := range t.Moments {
		a.advance(&release, i)
		a.aims[i] = goal.aimOf(release.Launch(&profile))
	}
	return a, nil
}

// advance takes a release on to the next moment, with the body still in the hand.
func (a *attempt) advance(r *grip.Release, moment int) {
	sample, made := a.Moments[moment].Sample, a.Release
	turn := sample.Pose.Rotation.Mul(a.Moments[a.Opened].Pose.Rotation.Inverse())
	r.Hand.Add(sample)
	r.Offset, r.Gravity = turn.Rotate(made.Offset), made.Gravity
	r.Centre = sample.Pose.Position.Add(r.Offset)
}

// opening returns the moment at which the grip opens under a threshold. It is false if the
// throw would be lost: the grip is not seen to close past the threshold, or to open past it.
func (a *attempt) opening(threshold float64) (moment int, ok bool) {
	made := a.Release.Profile
	if _, own := thresholdsOf(made); a.Timed || threshold == own {
		return a.Opened, true
	}
	made.GripOpens = threshold
	closes, _ := thresholdsOf(made)
	isClosed := func(i int) bool { return a.Moments[i].Grip >= closes }
	for moment = a.Opened; moment >= 0 && !isClosed(moment); {
		moment--
	}
	for ; moment >= 0 && moment < len(a.Moments); moment++ {
		if a.Moments[moment].Grip <= threshold {
			return moment, true
		}
	}
	return a.Opened, false
}

func thresholdsOf(p grip.Profile) (closes, opens float64) {
	return p.Thresholds(xrinput.DefaultGripCloses, xrinput.DefaultGripOpens)
}

// aimAt returns the aim at a time, which lies straight between those of two frames.
func (a *attempt) aimAt(time float64) aim {
	after := sort.Search(len(a.Moments)-1, func(i int) bool { return a.Moments[i].Time >= time })
	if after == 0 {
		return a.aims[0]
	}
	from, to := a.Moments[after-1].Time, a.Moments[after].Time
	part := min((time-from)/(to-from), 1)
	return a.aims[after-1].mix(1-part, a.aims[after], part)
}

// score simulates the throw under a profile. It is nil if the flight misses in a way that cannot be measured.
func (a *attempt) score(profile grip.Profile) (*lab.Score, error) {
	launch := a.Launch(&profile)
	_, threshold := thresholdsOf(profile)
	if moment, ok := a.opening(threshold); !ok {
		return nil, nil
	} else if moment != a.Opened {
		release := grip.Release{Targets: append([]geom.Vec3{a.Target.Position}, a.Release.Targets...)}
		for i := range moment + 1 {
			a.advance(&release, i)
		}
		launch = release.Launch(&profile)
	}
	m, err := a.Measure(launch)
	return m.Score, err
}

// missOf returns a score's miss in metres. No score is worse than any.
func missOf(s *lab.Score) float64 {
	if s == nil {
		return math.Inf(1)
	}
	return s.Error
}
