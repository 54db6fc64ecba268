package xrinput

import (
	"github.com/heftsim/heft/xrinput/internal/row"
)

// Interpolate returns the input at time t, between the frames a and b.
//
// Poses move evenly from a to b. All else is a's until t reaches b, because a
// button's edge belongs to the first frame that shows it; only the event and a
// throw's velocity are left out. Nothing glides where it did not really move: a device that jumped,
// snapped or is untracked at either end, and an origin that teleports, stay as in a.
func Interpolate(a, b *Frame, t float64) Frame {
	if t >= b.Time {
		return *b
	}
	if t <= a.Time {
		return *a
	}
	f := *a
	f.Time, f.Event = t, NoEvent
	for i := range row.DeviceCount {
		f.device(i).Jumped = false
	}
	f.Hands[Left].HasThrowVelocity, f.Hands[Right].HasThrowVelocity = false, false
	from, to := a.PlaySpace(), b.PlaySpace()
	if b.Event == Recenter || IsTeleport(from, to) {
		return f
	}

	part := (t - a.Time) / (b.Time - a.Time)
	if from != to {
		f.Origin = from.Lerp(to, part)
	}
	for i := range row.DeviceCount {
		d, next := f.device(i), b.device(i)
		if !d.HasPose() || !next.HasPose() || next.Jumped || d.SnapsTo(next) {
			continue
		}
		if i != row.Head && f.Hands[i].HasAim {
			f.Hands[i].Aim = f.Hands[i].Aim.Lerp(b.Hands[i].AimPose(), part)
		}
		if d.Pose != next.Pose {
			d.Pose = d.Pose.Lerp(next.Pose, part)
		}
	}
	return f
}
