package recorder

import (
	"math"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// maxExtrapolation is how far, in seconds, the page may extrapolate a body from its last state.
const maxExtrapolation = 0.1

// sceneState is a scene between two steps. It never changes.
type sceneState struct {
	take     int
	time     float64 // on the log's clock
	hasFloor bool
	bodies   []placement
	rays     [2]float64 // metres from each hand to what it could take from afar, or 0
}

// placement is a body in a scene's state.
type placement struct {
	ID uint32 `json:"id"`
	// Pose is a position and a rotation: in the world or, if Hand is not −1, in that hand's axes.
	Pose  [7]float32 `json:"pose"`
	Hand  int        `json:"hand"`
	Scale float32    `json:"scale"`
	// Motion is a velocity and a spin, which will hold for about Lead seconds.
	Motion  [6]float32 `json:"motion,omitzero"`
	Lead    float32    `json:"lead,omitzero"`
	Glows   bool       `json:"glows,omitzero"`
	Nocking [3]float32 `json:"nocking,omitzero"` // the middle of a bow's string, in its own axes

	appearance *appearance
}

// capturer captures the state of a simulation with one player. Its ids come from the world's own lists, so no call can fail.
type capturer struct {
	sim             *heft.Sim
	appearanceCache *appearanceCache
	ids             []physics.BodyID
	holders         []claim.Holder
}

func newCapturer(sim *heft.Sim, definition func(name string) (heft.BodyDef, bool)) *capturer {
	return &capturer{sim: sim, appearanceCache: newAppearanceCache(sim, definition)}
}

func (c *capturer) capture(take int, start float64) *sceneState {
	c.ids = c.sim.World().Bodies(c.ids[:0])
	p := &sceneState{take: take, time: start + c.sim.Time(), bodies: make([]placement, 0, len(c.ids))}
	var focused [2]physics.BodyID
	for _, player := range c.sim.Players(nil) {
		for side := range focused {
			holder := claim.Holder{Player: player, Hand: xrinput.Hand(side)}
			focus := c.sim.Focus(holder)
			if hand, _ := c.sim.Hand(holder); focus.Far {
				p.rays[side] = hand.Position.Dist(focus.Point)
			}
			focused[side] = focus.Body
		}
	}
	for _, id := range c.ids {
		appearance := c.appearanceCache.appearanceOf(id)
		if appearance.isFloor {
			p.hasFloor = true
			continue
		}
		body := c.place(id, appearance)
		dock, _ := c.sim.Dock(id)
		body.Glows = id == focused[0] || id == focused[1] || dock.Preview != physics.BodyID{}
		p.bodies = append(p.bodies, body)
	}
	return p
}

func (c *capturer) place(id physics.BodyID, appearance *appearance) placement {
	state, _ := c.sim.World().Body(id)
	body := placement{ID: id.Index, Pose: poseNumbers(state.Pose), Hand: -1, Scale: rounded(state.Scale), appearance: appearance}
	if bow, isBow := c.sim.Bow(id); isBow {
		body.Nocking = numbers(bow.String.Scale(1 / state.Scale))
	}
	if holder, carried := c.holdingHand(id); carried {
		hand, _ := c.sim.Hand(holder)
		body.Pose, body.Hand = poseNumbers(hand.Local(state.Pose)), int(holder.Hand)
	} else if !state.Asleep {
		velocity := numbers(state.VelocityAt(state.Pose.Position))
		spin := numbers(state.Spin)
		body.Motion = [6]float32(append(velocity[:], spin[:]...))
		body.Lead = rounded(c.extrapolationTime(id, &state, appearance))
	}
	return body
}

// holdingHand returns the hand that a body moves with: the one that holds it, or holds what it is attached to.
func (c *capturer) holdingHand(id physics.BodyID) (claim.Holder, bool) {
	const deepest = 8
	for range deepest {
		reservation, reserved := c.sim.Reservation(id)
		handle, isHandle := c.sim.Handle(id)
		c.holders = c.sim.Holders(c.holders[:0], id)
		switch {
		case isHandle:
			id = handle.Parent
		case reserved && !reservation.IsCarried():
			id = reservation.Link
		case len(c.holders) > 0:
			return c.holders[0], true
		default:
			return claim.Holder{}, false
		}
	}
	return claim.Holder{}, false
}

// extrapolationTime returns for how long a body can be extrapolated before it would be drawn inside another.
func (c *capturer) extrapolationTime(id physics.BodyID, state *physics.BodyState, appearance *appearance) float64 {
	const slow = 0.5 // m/s
	speed, clearance := state.Velocity.Len(), appearance.thickness/2*state.Scale
	if speed < slow {
		return maxExtrapolation
	}
	filter := physics.Filter{Except: id, Ignores: state.Ignores}
	if hit, found := c.sim.World().CastRay(state.Centre, state.Velocity, speed*maxExtrapolation+clearance, filter); found {
		return max(0, hit.Distance-clearance) / speed
	}
	return maxExtrapolation
}

// rounded rounds away what cannot be seen, so that it is not sent.
func rounded(x float64) float32 {
	const steps = 1e5
	return float32(math.Round(x*steps) / steps)
}

func numbers(v geom.Vec3) [3]float32 { return [3]float32{rounded(v.X), rounded(v.Y), rounded(v.Z)} }

func poseNumbers(pose geom.Pose) [7]float32 {
	p, q := numbers(pose.Position), pose.Rotation
	return [7]float32{p[0], p[1], p[2], rounded(q.X), rounded(q.Y), rounded(q.Z), rounded(q.W)}
}
