package grip_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
)

func TestAnAttachedBodyKeepsItsPlaceInTheHand(t *testing.T) {
	h := newTwoHands(1)
	for range 100 {
		hand, body, move, corner := h.anyPose(), h.anyPose(), h.anyPose(), h.anyWay()
		got := grip.Attach(hand, body, 1).Body(move.Mul(hand), 1)
		if off := got.Apply(corner).Dist(move.Apply(body.Apply(corner))); !(off <= 1e-12) {
			t.Fatalf("a corner is %g m off", off)
		}
	}
}

func TestAThousandGrabsLeaveTheRotationUnit(t *testing.T) {
	hand, body := geom.At(geom.V(0.1, 1, 0)), geom.At(geom.V(0, 1, 0))
	axis := geom.V(1, 2, 3)
	turned := geom.Pose{Position: hand.Position, Rotation: geom.AxisAngle(axis, geom.Radians(37))}
	for range 1000 {
		body = grip.Attach(hand, body, 1).Body(turned, 1)
	}
	if length := body.Rotation.Dot(body.Rotation); math.Abs(length-1) > 1e-15 {
		t.Errorf("the rotation's square length is %v", length)
	}
	if off := body.Rotation.Angle(geom.AxisAngle(axis, geom.Radians(37000))); off > 1e-9 {
		t.Errorf("the rotation is %g rad off", off)
	}
}
