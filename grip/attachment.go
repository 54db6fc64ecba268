package grip

import "github.com/heftsim/heft/geom"

// Attachment holds a body rigidly to a hand.
type Attachment struct {
	Offset geom.Pose // of the body, in the hand's frame
}

// Attach returns the attachment that keeps a body as it now lies to a hand.
func Attach(hand, body geom.Pose) Attachment { return Attachment{unit(hand.Local(body))} }

// Body returns the pose of the body when the hand is at a pose.
func (a Attachment) Body(hand geom.Pose) geom.Pose { return unit(hand.Mul(a.Offset)) }

// unit stops rounding from building up over many grabs.
func unit(p geom.Pose) geom.Pose {
	p.Rotation = p.Rotation.Unit()
	return p
}
