package replica

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/wire"
)

// mode says whose word a client takes for where a body is.
type mode uint8

const (
	following mode = iota // the authority's
	held                  // its own, since it has the body in hand
	loose                 // its own, since it has let go; and then more and more the authority's
)

// prediction is a body's part in what a client predicts.
type prediction struct {
	mode mode
	// item is how many had been sent when the mode began. The authority's word counts once it has played them.
	item  uint32
	since float64

	// In hand: how the authority's offset differs from the predicted one, in the body's frame.
	correction, wanted geom.Pose
	trail              []offset
	// Of a handle in hand: its values, and since when it has had them.
	values     [2]float64
	stillSince float64

	// Loose: the time on the authority's clock by which it had let go too, and how far the fade has got.
	confirmed           bool
	confirmedAt         float64
	faded, fadeDuration float64

	gap     gap
	rejoins bool // its source has just changed, and the gap must take up the difference

	mirrored mirrored
	pass     uint64
	base     state // the authority's word, taken along with whatever the body rides
}

// gap is how far a body is shown from its source. It closes gently.
type gap struct {
	way, turn geom.Vec3
	left      float64 // s
}

const gapTime = 0.3 // s

func smooth(part float64) float64 { return geom.Mul(part*part, 3-geom.Mul(2, part)) }

func gapBetween(source, shown geom.Pose) gap {
	return gap{shown.Position.Sub(source.Position), source.Rotation.TurnTo(shown.Rotation), gapTime}
}

func (g *gap) widen(pose geom.Pose) geom.Pose {
	if g.left <= 0 {
		return pose
	}
	part := smooth(g.left / gapTime)
	return geom.Pose{Position: pose.Position.AddScaled(g.way, part), Rotation: pose.Rotation.Turned(g.turn.Scale(part))}
}

// fade moves every blend on.
//
// The authority's throw is the predicted one, but is shown later, by some lag. Fading from one
// to the other over four times that slows the flight by 3/8 at most, and never turns it back.
func (c *Client) fade(seconds float64) {
	const (
		lags              = 4
		shortest, longest = 0.3, 3 // s
		correcting        = 0.1    // s
	)
	for _, b := range c.bodies {
		if b == nil || !b.exists {
			continue
		}
		b.gap.left = max(0, b.gap.left-seconds)
		switch {
		case b.mode == held:
			b.correction = b.correction.Lerp(b.wanted, min(1, seconds/correcting))
		case b.mode == following:
		case !b.confirmed:
			b.confirmed, b.confirmedAt = c.hasPlayed(b.item), c.timeline.newest
		case c.timeline.shown >= b.confirmedAt:
			if b.fadeDuration == 0 {
				if b.fadeDuration = geom.Clamp(lags*(c.now-b.since), shortest, longest); b.row[wire.BodyFlags]&wire.Asleep != 0 {
					b.fadeDuration = shortest // it never flew there
				}
			}
			if b.faded += seconds / b.fadeDuration; b.faded >= 1 {
				c.reclaim(b)
			}
		}
	}
}

// compose works out where every body is shown.
func (c *Client) compose() {
	c.pass++
	for _, b := range c.bodies {
		if b != nil && b.exists {
			c.show(b)
		}
	}
}

func (c *Client) show(b *remoteBody) {
	if b.pass == c.pass { // which also ends a loop of links
		return
	}
	b.pass, b.base = c.pass, b.remote
	link := c.body(physics.BodyID(b.row.ID(wire.BodyLink)))
	if link != nil {
		if c.show(link); link.view.Pose != link.remote.pose {
			b.base.pose = link.view.Pose.Mul(link.remote.pose.Local(b.remote.pose))
		}
	}
	source, v, flags := c.source(b), &b.view, b.row[wire.BodyFlags]
	if b.rejoins {
		b.gap, b.rejoins = gapBetween(source.pose, v.Pose), false
	}
	v.Pose, v.Scale, v.Velocity, v.Spin, v.Values = b.gap.widen(source.pose), source.scale, source.velocity, source.spin, source.values
	v.Motion, v.Health = min(physics.Motion(flags&wire.MotionMask), physics.Static), b.row.Float(wire.BodyHealth)
	v.Predicted = b.mode != following
	v.Asleep, v.DockedTo = flags&wire.Asleep != 0 && !v.Predicted, physics.BodyID{}
	if flags&wire.Docked != 0 && b.mode != held {
		v.DockedTo = b.row.ID(wire.BodyLink)
	}
	if b.mode == held {
		b.holders = c.sim.Holders(b.holders[:0], v.ID)
	} else {
		b.holders = c.holdersOf(b.holders[:0], &b.row, b.mode == following && c.isOwn(v.ID))
	}
	v.Holders = b.holders
}

func (c *Client) source(b *remoteBody) state {
	own, err := c.sim.World().Body(b.view.ID)
	if b.mode == following || err != nil {
		return b.base
	}
	s := state{pose: own.Pose, scale: own.Scale, velocity: own.VelocityAt(own.Pose.Position), spin: own.Spin, values: b.base.values}
	if handle, isHandle := c.sim.Handle(b.view.ID); isHandle {
		s.values = handle.Values
	} else if bow, isBow := c.sim.Bow(b.view.ID); isBow {
		s.values[0] = bow.Drawn
	}
	if b.mode == held {
		s.pose = s.pose.Mul(b.correction)
		return s
	}
	return s.lerp(b.base, smooth(b.faded))
}
