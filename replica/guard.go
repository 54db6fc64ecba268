package replica

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// guard judges each sample of a tracked player, in their play space. One that no body could give counts as untracked.
type guard struct {
	head    trail
	hands   [2]trail
	skipped bool // the Sim did not get the last frame

	// Each squeeze makes events for everyone, so too many would fill the others' links.
	squeezes bucket
	buttons  [2][2]float64 // the grips and triggers of the last frame

	soundAt       float64 // the time of the last frame without an implausible sample
	heard, warned bool
}

// trail is a device's last good sample, and how fast it has lately moved and turned.
type trail struct {
	known       bool
	time        float64
	pose        geom.Pose
	speed, spin float64
	excess      float64 // the way that it has gone beyond the speed limit, and has yet to make up for
}

func isPlace(p geom.Vec3) bool { return p.Len() <= physics.MaxDistance/4 }

func isPose(p geom.Pose) bool {
	return isPlace(p.Position) && geom.IsFinite(p.Rotation.Dot(p.Rotation))
}

// check clears the implausible samples of a frame, and reports whether there were none.
func (g *guard) check(f *xrinput.Frame, limits *Config) bool {
	isSound := true
	if f.Head.Tracked && !(f.Head.Pose.Position.Len() <= limits.Roam && g.head.admit(&f.Head, f.Time, limits.HandSpeed)) {
		f.Head, isSound = xrinput.Device{}, false
	}
	head, reach := g.head.pose.Position, limits.Arm
	if !g.head.known {
		reach += limits.Roam
	}
	for side := range f.Hands {
		h := &f.Hands[side]
		if !geom.IsFinite(h.Grip + h.Trigger) { // a pointer's count even without a hand
			*h, isSound = xrinput.Controller{}, false
		}
		if !h.Tracked {
			continue
		}
		aim := h.AimPose()
		isNear := isPose(aim) && max(h.Pose.Position.Dist(head), aim.Position.Dist(head)) <= reach
		if !isNear || !g.hands[side].admit(&h.Device, f.Time, limits.HandSpeed) {
			*h, isSound = xrinput.Controller{}, false
		}
	}
	return isSound
}

// limitButtons lets buttons only open, while the player is past the limit on squeezes.
func (g *guard) limitButtons(f *xrinput.Frame, now, rate float64) {
	isJammed := !g.squeezes.hasRoom(now, rate)
	for side := range f.Hands {
		h, last := &f.Hands[side], &g.buttons[side]
		if isJammed {
			h.Grip, h.Trigger = min(h.Grip, last[0]), min(h.Trigger, last[1])
		}
		*last = [2]float64{h.Grip, h.Trigger}
	}
}

// needsWarning reports, once for each spell, that frames have been implausible for so long that a hand would let go.
func (g *guard) needsWarning(isSound bool, time float64) bool {
	if isSound || !g.heard {
		g.heard, g.warned, g.soundAt = true, false, time
	}
	isDue := !g.warned && time-g.soundAt >= hands.LossTime
	g.warned = g.warned || isDue
	return isDue
}

// admit reports whether a device can have got to its pose. Its own velocity and spin,
// which a throw would use, are kept only as far as its poses bear them out.
func (t *trail) admit(d *xrinput.Device, time, fastest float64) bool {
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
		seconds, way := time-t.time, pose.Position.Dist(t.pose.Position)
		excess := max(0, t.excess+way-geom.Mul(fastest, seconds))
		if excess > noise {
			return false
		}
		t.excess = excess
		fade, seconds := max(0, 1-seconds/memory), max(seconds, 0.001)
		if t.speed = max(t.speed*fade, way/seconds); d.HasSpin {
			t.spin = max(t.spin*fade, pose.Rotation.Angle(t.pose.Rotation)/seconds)
		}
	}
	d.HasVelocity = d.HasVelocity && d.Velocity.Len() <= geom.Mul(2, t.speed)+spareSpeed
	d.HasSpin = d.HasSpin && d.Spin.Len() <= geom.Mul(2, t.spin)+spareSpin
	t.known, t.time, t.pose = true, time, pose
	return true
}
