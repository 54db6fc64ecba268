package bows

import (
	"cmp"

	"github.com/heftsim/heft/bow"
	"github.com/heftsim/heft/geom"
)

func withDefaults(b bow.Bow) bow.Bow {
	return bow.Bow{Brace: cmp.Or(b.Brace, bow.DefaultBrace), Draw: cmp.Or(b.Draw, bow.DefaultDraw), Speed: cmp.Or(b.Speed, bow.DefaultSpeed)}
}

// pull returns the draw and the string's place for a hand, all in the bow's frame.
func pull(b *bow.Bow, hand geom.Vec3) (drawn float64, at geom.Vec3) {
	hand.Z = max(hand.Z, b.Brace)
	// The second term keeps a hand that only goes sideways from drawing.
	past := min(hand.Len()-b.Brace, 2*(hand.Z-b.Brace))
	drawn = geom.Clamp(past/b.Draw, 0, 1)
	return drawn, hand.Unit().Scale(b.Brace + geom.Mul(drawn, b.Draw))
}

// isAstray reports whether a hand, in the bow's frame, is too far to the side, or
// so far ahead that its arrow could not reach the string.
func isAstray(b *bow.Bow, hand geom.Vec3, arrowLength float64) bool {
	return geom.V(hand.X, hand.Y, 0).Len() >= bow.MostAside || hand.Z < b.Brace-arrowLength-bow.NockReach
}

// arrowPose returns the pose of an arrow whose tail, so far along its +Z, is on the string.
func arrowPose(bow geom.Pose, at geom.Vec3, tail float64) geom.Pose {
	back := at.Unit()
	return bow.Mul(geom.Pose{Position: at.AddScaled(back, -tail), Rotation: geom.QuatBetween(geom.V(0, 0, 1), back)})
}
