package bow

import "github.com/heftsim/heft/geom"

// drawOf returns the draw, from 0 to 1, and the middle of the string, for a string hand at a point.
// Both points are in the bow's frame.
func drawOf(b *Bow, hand geom.Vec3) (drawn float64, at geom.Vec3) {
	hand.Z = max(hand.Z, b.Brace)
	// The second term keeps a hand that only goes sideways from drawing.
	past := min(hand.Len()-b.Brace, 2*(hand.Z-b.Brace))
	drawn = geom.Clamp(past/b.Draw, 0, 1)
	return drawn, hand.Unit().Scale(b.Brace + geom.Mul(drawn, b.Draw))
}

// isOffString reports whether a hand, in the bow's frame, is too far to the side, or so far ahead
// that its arrow could not reach the string.
func isOffString(b *Bow, hand geom.Vec3, arrowLength float64) bool {
	return geom.V(hand.X, hand.Y, 0).Len() >= MostAside || hand.Z < b.Brace-arrowLength-NockReach
}

// arrowPose returns the pose of an arrow whose tail is on the string at a point in the bow's frame,
// and which lies on the arrow rest. tail is the Z of the tail in the arrow's frame.
func arrowPose(bow geom.Pose, at geom.Vec3, tail float64) geom.Pose {
	back := at.Unit()
	return bow.Mul(geom.Pose{Position: at.AddScaled(back, -tail), Rotation: geom.QuatBetween(geom.V(0, 0, 1), back)})
}
