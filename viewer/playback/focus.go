package playback

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
)

// Reach is how far from a hand, in metres, the surface of what it takes may be.
const Reach = hands.Reach

// noteFocus fills in where a hand holds its body. For an empty hand, it highlights the body in focus and the others in
// reach.
func (c *Cursor) noteFocus(hand *Hand, holder claim.Holder) {
	sim, s := c.rerun.Sim(), &c.scratch
	var holds bool
	if hand.Held, holds = sim.Held(holder); holds {
		if body := c.BodyByID(hand.Held); body != nil {
			hand.Anchor = body.Pose // what is carried has no grip
		}
		s.grips = sim.Grips(s.grips[:0], hand.Held)
		for _, grip := range s.grips {
			if grip.Holder == holder {
				hand.Anchor = grip.Pose
			}
		}
		return
	}
	if !hand.Tracked {
		return
	}
	around := physics.Probe{Shape: physics.Sphere{Radius: Reach}, Pose: geom.At(hand.Pose.Position)}
	s.nearby, _ = sim.World().Overlap(s.nearby[:0], around, physics.Filter{SkipStatic: true}) // a hand that is nowhere reaches nothing
	for _, id := range s.nearby {
		if sim.Grab(id) != nil {
			c.highlight(id, InRange)
		}
	}
	focus := sim.Focus(holder)
	c.highlight(focus.Body, Targeted)
	hand.IsPointing, hand.PointsAt = focus.Far, focus.Point
	if body := c.BodyByID(focus.Body); body != nil && body.Velocity.Len() > 0.1 { // it has left that point since
		hand.PointsAt = body.Centre
	}
}

func (c *Cursor) highlight(id physics.BodyID, level Highlight) {
	if body := c.BodyByID(id); body != nil {
		body.Highlight = max(body.Highlight, level)
	}
}
