package replica

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// poseFilter checks each sample of a tracked player, in their play space. A sample that no person could have made counts as untracked.
type poseFilter struct {
	head    deviceTrack
	hands   [2]deviceTrack
	skipped bool // The Sim did not get the last frame.

	// Each press of a grip or a trigger makes events for everyone, so too many would fill the others' links.
	presses tokenBucket
	buttons [2][2]float64 // the grips and triggers of the last frame

	plausibleAt   float64 // the time of the last frame without an implausible sample
	heard, warned bool
}

// deviceTrack is a device's last good sample, and how fast it has lately moved and turned.
type deviceTrack struct {
	known       bool
	time        float64
	pose        geom.Pose
	speed, spin float64
	excess      float64 // the distance by which it has outrun the speed limit, and has yet to fall back
}

func isPlace(p geom.Vec3) bool { return p.Len() <= physics.MaxDistance/4 }

func isPose(p geom.Pose) bool {
	return isPlace(p.Position) && geom.IsFinite(p.Rotation.Dot(p.Rotation))
}

// check clears the implausible samples of a frame, and reports whether there were none.
func (g *poseFilter) check(f *xrinput.Frame, limits *Config) bool {
	isPlausible := true
	if f.Head.HasPose() && !(f.Head.Pose.Position.Len() <= limits.Roam && g.head.admit(&f.Head, f.Time, limits.HandSpeed)) {
		f.Head = xrinput.Device{}
		isPlausible = false
	}
	head, reach := g.head.pose.Position, limits.Arm
	if !g.head.known {
		reach += limits.Roam
	}
	for side := range f.Hands {
		h := &f.Hands[side]
		if !geom.IsFinite(h.Grip + h.Trigger) { // A pointer's buttons count even when its hand is not tracked.
			*h = xrinput.Controller{}
			isPlausible = false
		}
		if !h.HasPose() {
			continue
		}
		aim := h.AimPose()
		isNear := isPose(aim) && max(h.Pose.Position.Dist(head), aim.Position.Dist(head)) <= reach
		if !isNear || !g.hands[side].admit(&h.Device, f.Time, limits.HandSpeed) {
			*h = xrinput.Controller{}
			isPlausible = false
		}
	}
	return isPlausible
}

// limitButtons keeps buttons from closing further while the player is past the limit on presses. They can still open.
func (g *poseFilter) limitButtons(f *xrinput.Frame, now, rate float64) {
	isOverLimit := !g.presses.hasRoom(now, rate)
	for side := range f.Hands {
		h, last := &f.Hands[side], &g.buttons[side]
		if isOverLimit {
			h.Grip = min(h.Grip, last[0])
			h.Trigger = min(h.Trigger, last[1])
		}
		*last = [2]float64{h.Grip, h.Trigger}
	}
}

// needsWarning reports that frames have been implausible for so long that a hand would let go. It does so once each
// time that happens.
func (g *poseFilter) needsWarning(isPlausible bool, time float64) bool {
	if isPlausible || !g.heard {
		g.heard = true
		g.warned = false
		g.plausibleAt = time
	}
	isDue := !g.warned && time-g.plausibleAt >= hands.LossTime
	g.warned = g.warned || isDue
	return isDue
}

// admit reports whether a device can have reached its pose in the time. The velocity and spin that it reports, which a
// throw would use, are dropped unless its poses bear them out.
func (t *deviceTrack) admit(d *xrinput.Device, time, fastest float64) bool {
	const (
		noise                 = 0.01 // m
		memory                = 0.1  // s, since some runtimes repeat a pose
		spareSpeed, spareSpin = 3, 15
	)
	if !isPose(d.Pose) {
		return false
	}
	pose := geom.Pose{Position: d.Pose.Position, Rotation: d.Pose.Rotation.Unit()}
	if t.known {
		seconds := time - t.time
		distance := pose.Position.Dist(t.pose.Position)
		excess := max(0, t.excess+distance-geom.Mul(fastest, seconds))
		if excess > noise {
			return false
		}
		t.excess = excess
		fade := max(0, 1-seconds/memory)
		seconds = max(seconds, 0.001)
		t.speed = max(t.speed*fade, distance/seconds)
		if d.HasSpin {
			t.spin = max(t.spin*fade, pose.Rotation.Angle(t.pose.Rotation)/seconds)
		}
	}
	d.HasVelocity = d.HasVelocity && d.Velocity.Len() <= geom.Mul(2, t.speed)+spareSpeed
	d.HasSpin = d.HasSpin && d.Spin.Len() <= geom.Mul(2, t.spin)+spareSpin
	t.known = true
	t.time = time
	t.pose = pose
	return true
}
