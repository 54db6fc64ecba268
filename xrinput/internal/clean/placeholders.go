package clean

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/row"
)

// Placeholders finds the poses that a game logs for a device that it has lost.
type Placeholders struct {
	// Zero takes a position of exactly 0 for a placeholder, since no tracker measures that.
	Zero bool

	// A lost device may also fall back to its place in the rig. That point moves and turns with the
	// rig, but stays exactly level, or pitched by a controller's 60°. With Level, any such pose is
	// lost. Otherwise it is lost only if the device leaps to it, and is one that a person Tilts.
	Level bool
	Tilts [row.DeviceCount]bool

	last     [row.DeviceCount]geom.Vec3
	wasFound [row.DeviceCount]bool // the device had a true pose in the previous row
}

func (p *Placeholders) finds(device int, pose *geom.Pose, fault string) bool {
	const leap = 0.2 // metres
	if !p.Zero {
		return false
	}
	// A head may well start at an eye-level origin, but not also unturned or with a false quaternion.
	lost := pose.Position == geom.Vec3{} && (device != row.Head || fault != "" || pose.Rotation.Vec() == geom.Vec3{})
	if !lost && (p.Level || p.Tilts[device]) && IsRigLevel(pose.Rotation) {
		moved := pose.Position.Dist(p.last[device])
		lost = p.Level || !p.wasFound[device] || moved > leap
	}
	p.last[device], p.wasFound[device] = pose.Position, !lost
	return lost
}

// IsRigLevel reports whether a rotation has no roll, and a pitch of 0 or 60°
// down, but for single precision's rounding.
func IsRigLevel(q geom.Quat) bool {
	const rounding, sin60 = 3.5e-6, 0.8660254037844386
	if rightUp := geom.Mul(q.X, q.Y) + geom.Mul(q.W, q.Z); math.Abs(rightUp) > rounding/2 {
		return false
	}
	down := q.Rotate(geom.Vec3{Z: 1}).Y
	return math.Abs(down) < rounding || math.Abs(down-sin60) < rounding
}
