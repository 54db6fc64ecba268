package scene

import (
	"image/color"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/viewer/mesh"
	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/xrinput"
)

var (
	alongX = geom.AxisAngle(geom.V(0, 0, 1), math.Pi/2)
	alongZ = geom.AxisAngle(geom.V(1, 0, 0), -math.Pi/2) // turns +Y to forward

	// A head's pose is between the eyes, and a controller's in the middle of its handle.
	skull  = mesh.Part{Mesh: mesh.Ball, Pose: geom.At(geom.V(0, 0, 0.075)), Size: geom.V(0.085, 0.11, 0.1)}
	visor  = mesh.Part{Mesh: mesh.Ball, Pose: geom.Pose{Position: geom.V(0, 0.008, -0.012), Rotation: alongX}, Size: geom.V(0.046, 0.04, 0.05), Stretch: 0.052}
	strap  = mesh.Part{Mesh: mesh.Hoop, Pose: geom.At(geom.V(0, 0.012, 0.072)), Size: geom.V(0.094, 0.12, 0.112)}
	trunk  = mesh.Part{Mesh: mesh.Ball, Size: geom.V(0.17, 0.15, 0.11), Stretch: 0.16}
	handle = mesh.Part{Mesh: mesh.Ball, Pose: geom.Pose{Rotation: alongZ}, Size: geom.V(0.02, 0.02, 0.02), Stretch: 0.04}
	nose   = mesh.Part{Mesh: mesh.Cone, Pose: geom.Pose{Position: geom.V(0, 0, -0.078), Rotation: alongZ}, Size: geom.V(0.016, 0.016, 0.016)}
)

func (b *Builder) players() {
	for i := range b.cursor.Players {
		p := &b.cursor.Players[i]
		if p.Head.Seen && !p.IsGuest && p.Name != b.Eyes {
			b.head(p)
		}
		for side := range p.Hands {
			if p.Hands[side].Seen && !p.IsPointer && (!p.IsGuest || p.Hands[side].Tracked) {
				b.hand(p, xrinput.Hand(side))
			}
		}
	}
}

// placeDevice draws a part of a device. An untracked device is transparent red, at its last pose, unless its log has
// ended.
func (b *Builder) placeDevice(owner *playback.Player, d *playback.Device, p mesh.Part, colour color.NRGBA) {
	if d.Tracked || owner.Ended {
		b.list.place(&b.list.Opaque, p, d.Pose, 1, colour)
	} else {
		b.list.place(&b.list.Transparent, p, d.Pose, 1, Faded(Red, 0.4))
	}
}

func (b *Builder) head(p *playback.Player) {
	dark := RGB(0x2b3140)
	b.placeDevice(p, &p.Head, skull, RGB(0xd5dbe6))
	b.placeDevice(p, &p.Head, visor, dark)
	b.placeDevice(p, &p.Head, strap, dark)

	// No log has a trunk. This one only helps the eye to place the head and hands.
	neck := p.Head.Pose.Apply(geom.V(0, -0.06, 0.08))
	right := p.Head.Pose.Rotation.Rotate(geom.V(1, 0, 0))
	chest := geom.Pose{Position: neck.Sub(geom.V(0, 0.4, 0)), Rotation: geom.AxisAngle(up, math.Atan2(-right.Z, right.X))}
	b.list.place(&b.list.Transparent, trunk, chest, 1, Faded(White, 0.1))
	if feet := geom.V(neck.X, 0.002, neck.Z); chest.Position.Y > 0.35 {
		pen := b.list.path(1.2, Faded(White, 0.3))
		pen.line(chest.Position.Sub(geom.V(0, 0.31, 0)), feet)
		pen.ring(feet, up, 0.2)
	}

	switch {
	case p.Status.Downed:
		b.list.label(p.Head.Pose.Position, 0.16, p.Name+": downed", Red)
	case !p.Head.Tracked && !p.Ended:
		b.list.label(p.Head.Pose.Position, 0.16, p.Name+": not tracked", Red)
	case len(b.cursor.Players) > 1 || b.Shown["names"]:
		b.list.label(p.Head.Pose.Position, 0.16, p.Name, White)
	}
}

// hand draws a controller in a hoop, which tightens with the grip and is gold once closed.
func (b *Builder) hand(p *playback.Player, side xrinput.Hand) {
	h, colour := &p.Hands[side], HandColour(p.Index, side)
	hoop := colour
	tip := colour
	radius := geom.Lerp(0.075, 0.055, geom.Clamp(h.Grip, 0, 1))
	if h.Grip >= xrinput.DefaultGripCloses || h.Held != (physics.BodyID{}) {
		hoop = Gold
	}
	if h.Trigger >= 0.5 {
		tip = White
	}
	b.placeDevice(p, &h.Device, handle, colour)
	b.placeDevice(p, &h.Device, nose, tip)
	b.placeDevice(p, &h.Device, mesh.Part{Mesh: mesh.Hoop, Pose: geom.Pose{Rotation: alongZ}, Size: geom.V(radius, radius, radius)}, hoop)
	if !h.Tracked && !p.Ended && (p.Head.Tracked || !p.Head.Seen) {
		b.list.caption(h.Pose.Position, side.String()+": not tracked", Red)
	}
}
