package grip

import "github.com/heftsim/heft/geom"

// Attachment holds a body rigidly to a hand.
//
// It is not promised, and may change in any release.
type Attachment struct {
	Anchor geom.Pose // the hand's pose in the body's frame, at scale 1
}

// Attach returns the attachment that keeps a body of some scale as it now lies to a hand.
func Attach(hand, body geom.Pose, scale float64) Attachment {
	anchor := normalizedPose(body.Local(hand))
	anchor.Position = anchor.Position.Scale(1 / scale)
	return Attachment{anchor}
}

// Body returns the pose of the body when the hand is at a pose.
func (a Attachment) Body(hand geom.Pose, scale float64) geom.Pose {
	rotation := hand.Rotation.Mul(a.Anchor.Rotation.Inverse()).Unit()
	return geom.Pose{Position: hand.Position.AddScaled(rotation.Rotate(a.Anchor.Position), -scale), Rotation: rotation}
}

// Toward returns the attachment a fraction of the way to another, eased in and out. The point to be
// held comes straight to the hand while the body turns about it, so a far body does not swing round
// the player.
func (a Attachment) Toward(goal Attachment, fraction float64) Attachment {
	if fraction >= 1 || a == goal {
		return goal
	}
	fraction = max(fraction, 0)
	fraction = geom.Mul(fraction*fraction, 3-geom.Mul(2, fraction))
	rotation := a.Anchor.Rotation.Slerp(goal.Anchor.Rotation, fraction)
	away := rotation.Rotate(a.Anchor.Unapply(goal.Anchor.Position))
	return Attachment{geom.Pose{Position: goal.Anchor.Position.AddScaled(away, fraction-1), Rotation: rotation}}
}

// normalizedPose gives a pose's rotation unit length, which stops rounding from building up over
// many grabs.
func normalizedPose(p geom.Pose) geom.Pose {
	p.Rotation = p.Rotation.Unit()
	return p
}
