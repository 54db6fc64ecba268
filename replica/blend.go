package replica

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/wire"
)

// mode says where a client gets a body's pose from.
type mode uint8

const (
	interpolated mode = iota // from the authority's snapshots
	inHand                   // from its own Sim, since its player has the body in hand
	released                 // from its own Sim after a release, and then fading to the snapshots
)

// prediction is what a client keeps in order to predict one body, and to hand it back to the authority smoothly.
type prediction struct {
	mode mode
	// item is how many items had been sent when the mode began. The authority's state of the body
	// reflects that change only once it has played so many.
	item  uint32
	since float64 // when the mode began, on the client's clock

	// While the body is held, wanted is how the authority's grip offset differs from the predicted one,
	// in the body's frame. correction eases towards it, and offsets has the recent predictions.
	correction, wanted geom.Pose
	offsets            []offset
	// For a held handle, these are its values and the time since which it has had them.
	values     [2]float64
	stillSince float64

	// After a release, confirmedAt is a time on the authority's clock by which it had let go too.
	// faded runs from 0 to 1 over fadeDuration seconds, from when the view reaches that time.
	confirmed           bool
	confirmedAt         float64
	faded, fadeDuration float64

	visualError   visualError
	sourceChanged bool // The source of the pose has just changed, so the difference must become a visual error.

	localBody localBody
	pass      uint64 // the last pass of updateView that placed it
	base      state  // the authority's state, moved along with any predicted body that this one rides
}

// visualError is how far from its true pose a body is shown, so that a correction is no jump. It decays to nothing.
type visualError struct {
	translation, rotation geom.Vec3
	left                  float64 // seconds until it has gone
}

const visualErrorTime = 0.3 // s

func smoothstep(t float64) float64 { return geom.Mul(t*t, 3-geom.Mul(2, t)) }

func visualErrorBetween(source, shown geom.Pose) visualError {
	return visualError{shown.Position.Sub(source.Position), source.Rotation.TurnTo(shown.Rotation), visualErrorTime}
}

// addTo returns a pose with what is left of the error added.
func (e *visualError) addTo(pose geom.Pose) geom.Pose {
	if e.left <= 0 {
		return pose
	}
	share := smoothstep(e.left / visualErrorTime)
	return geom.Pose{Position: pose.Position.AddScaled(e.translation, share), Rotation: pose.Rotation.Turned(e.rotation.Scale(share))}
}

// fade advances every body's blends by some seconds.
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
		b.visualError.left = max(0, b.visualError.left-seconds)
		switch {
		case b.mode == inHand:
			b.correction = b.correction.Lerp(b.wanted, min(1, seconds/correcting))
		case b.mode == interpolated:
		case !b.confirmed:
			b.confirmed = c.hasPlayed(b.item)
			b.confirmedAt = c.timeline.newest
		case c.timeline.shown >= b.confirmedAt:
			if b.fadeDuration == 0 {
				b.fadeDuration = geom.Clamp(lags*(c.now-b.since), shortest, longest)
				if b.row[wire.BodyFlags]&wire.Asleep != 0 {
					b.fadeDuration = shortest // The authority never saw it fly.
				}
			}
			b.faded += seconds / b.fadeDuration
			if b.faded >= 1 {
				c.endPrediction(b)
			}
		}
	}
}

// updateView works out where every body is shown.
func (c *Client) updateView() {
	c.pass++
	for _, b := range c.bodies {
		if b != nil && b.exists {
			c.show(b)
		}
	}
}

// show works out where a body is shown, after any body that it rides.
func (c *Client) show(b *remoteBody) {
	if b.pass == c.pass { // It has been placed already. This also ends a loop of links.
		return
	}
	b.pass, b.base = c.pass, b.remote
	link := c.body(physics.BodyID(b.row.ID(wire.BodyLink)))
	if link != nil {
		c.show(link)
		if link.view.Pose != link.remote.pose {
			b.base.pose = link.view.Pose.Mul(link.remote.pose.Local(b.remote.pose))
		}
	}
	source := c.source(b)
	v := &b.view
	flags := b.row[wire.BodyFlags]
	if b.sourceChanged {
		b.visualError = visualErrorBetween(source.pose, v.Pose)
		b.sourceChanged = false
	}
	v.Pose = b.visualError.addTo(source.pose)
	v.Scale = source.scale
	v.Velocity = source.velocity
	v.Spin = source.spin
	v.Values = source.values
	v.Motion = min(physics.Motion(flags&wire.MotionMask), physics.Static)
	v.Health = b.row.Float(wire.BodyHealth)
	v.Predicted = b.mode != interpolated
	v.Asleep = flags&wire.Asleep != 0 && !v.Predicted
	v.DockedTo = physics.BodyID{}
	if flags&wire.Docked != 0 && b.mode != inHand {
		v.DockedTo = b.row.ID(wire.BodyLink)
	}
	if b.mode == inHand {
		b.holders = c.sim.Holders(b.holders[:0], v.ID)
	} else {
		b.holders = c.holdersOf(b.holders[:0], &b.row, b.mode == interpolated && c.isOwn(v.ID))
	}
	v.Holders = b.holders
}

// source returns a body's state without its visual error: the authority's, the predicted one, or a blend of the two.
func (c *Client) source(b *remoteBody) state {
	own, err := c.sim.World().Body(b.view.ID)
	if b.mode == interpolated || err != nil {
		return b.base
	}
	s := state{pose: own.Pose, scale: own.Scale, velocity: own.VelocityAt(own.Pose.Position), spin: own.Spin, values: b.base.values}
	if handle, isHandle := c.sim.Handle(b.view.ID); isHandle {
		s.values = handle.Values
	} else if bow, isBow := c.sim.Bow(b.view.ID); isBow {
		s.values[0] = bow.Drawn
	}
	if b.mode == inHand {
		s.pose = s.pose.Mul(b.correction)
		return s
	}
	return s.lerp(b.base, smoothstep(b.faded))
}
