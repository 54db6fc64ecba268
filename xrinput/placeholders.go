package xrinput

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// placeholders finds the poses that a game logs for a device that it has lost.
type placeholders struct {
	// zero is set for all foreign logs: no tracker measures exactly the origin.
	zero bool

	// A lost device may fall back to its place in the rig. That point moves
	// and turns with the rig, but stays exactly level, or pitched by a
	// controller's 60°. In a format that is known for it, any such pose is
	// lost; elsewhere only one that jumps or stays put, in a device that is
	// otherwise held by a person.
	always bool
	held   [deviceCount]bool

	last     [deviceCount]geom.Vec3
	wasFound [deviceCount]bool // in the previous row, and not as a placeholder
}

func (p *placeholders) finds(device int, pose *geom.Pose, fault DefectKind) bool {
	const leap = 0.2 // metres
	if !p.zero {
		return false
	}
	// A head may well start at an eye-level origin, but not also unturned or with a false quaternion.
	lost := pose.Position == geom.Vec3{} && (device != headDevice || fault != "" || pose.Rotation.Vec() == geom.Vec3{})
	if !lost && (p.always || p.held[device]) && isRigLevel(pose.Rotation) {
		moved := pose.Position.Dist(p.last[device])
		lost = p.always || !p.wasFound[device] || moved > leap
	}
	p.last[device], p.wasFound[device] = pose.Position, !lost
	return lost
}

// isRigLevel reports whether a rotation has no roll, and a pitch of 0 or 60°
// down, but for single precision's rounding.
func isRigLevel(q geom.Quat) bool {
	const rounding, sin60 = 3.5e-6, 0.8660254037844386
	if rightUp := geom.Mul(q.X, q.Y) + geom.Mul(q.W, q.Z); math.Abs(rightUp) > rounding/2 {
		return false
	}
	down := q.Rotate(geom.Vec3{Z: 1}).Y
	return math.Abs(down) < rounding || math.Abs(down-sin60) < rounding
}
