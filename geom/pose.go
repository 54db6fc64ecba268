package geom

// Pose places a frame in its parent: a point is rotated and then moved. The zero value
// has no valid rotation; start from [At].
type Pose struct {
	Position Vec3
	Rotation Quat
}

// At returns the unrotated pose at a position.
func At(position Vec3) Pose { return Pose{position, Identity()} }

// Apply takes a point from p's frame to its parent's.
func (p Pose) Apply(point Vec3) Vec3 { return p.Position.Add(p.Rotation.Rotate(point)) }

// Unapply takes a point from the parent's frame to p's.
func (p Pose) Unapply(point Vec3) Vec3 { return p.Rotation.Unrotate(point.Sub(p.Position)) }

// Mul takes a pose from p's frame to its parent's.
func (p Pose) Mul(local Pose) Pose {
	return Pose{p.Apply(local.Position), p.Rotation.Mul(local.Rotation)}
}

// Local takes a pose from the parent's frame to p's: p.Mul(p.Local(q)) is q.
func (p Pose) Local(q Pose) Pose {
	return Pose{p.Unapply(q.Position), p.Rotation.Inverse().Mul(q.Rotation)}
}

// Inverse returns the pose of the parent in p's frame.
func (p Pose) Inverse() Pose { return Pose{p.Unapply(Vec3{}), p.Rotation.Inverse()} }

// Lerp moves and turns evenly from p at t = 0 to q at t = 1.
func (p Pose) Lerp(q Pose, t float64) Pose {
	return Pose{p.Position.Lerp(q.Position, t), p.Rotation.Slerp(q.Rotation, t)}
}

// Forward returns the direction of p's −Z axis.
func (p Pose) Forward() Vec3 { return p.Rotation.Rotate(Vec3{Z: -1}) }

// IsFinite reports whether no component is NaN or infinite.
func (p Pose) IsFinite() bool { return p.Position.IsFinite() && p.Rotation.IsFinite() }
