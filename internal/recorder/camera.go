package recorder

import (
	"math"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// longestLead is how far, in seconds, the page may carry a body on from its picture.
const longestLead = 0.1

// picture is a scene between two steps. It never changes.
type picture struct {
	take     int
	time     float64 // on the log's clock
	hasFloor bool
	bodies   []placement
	rays     [2]float64 // metres from each hand to what it could take from afar, or 0
}

// placement is a body in a picture.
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

	look *look
}

// camera takes pictures of a simulation with one player. Its ids come from the world's own lists, so no call can fail.
type camera struct {
	sim      *heft.Sim
	wardrobe *wardrobe
	ids      []physics.BodyID
	holders  []claim.Holder
}

func newCamera(sim *heft.Sim, definition func(name string) (heft.BodyDef, bool)) *camera {
	return &camera{sim: sim, wardrobe: newWardrobe(sim, definition)}
}

func (c *camera) shoot(take int, start float64) *picture {
	c.ids = c.sim.World().Bodies(c.ids[:0])
	p := &picture{take: take, time: start + c.sim.Time(), bodies: make([]placement, 0, len(c.ids))}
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
		look := c.wardrobe.lookOf(id)
		if look.isFloor {
			p.hasFloor = true
			continue
		}
		body := c.place(id, look)
		dock, _ := c.sim.Dock(id)
		body.Glows = id == focused[0] || id == focused[1] || dock.Preview != physics.BodyID{}
		p.bodies = append(p.bodies, body)
	}
	return p
}

func (c *camera) place(id physics.BodyID, look *look) placement {
	state, _ := c.sim.World().Body(id)
	body := placement{ID: id.Index, Pose: poseNumbers(state.Pose), Hand: -1, Scale: short(state.Scale), look: look}
	if bow, isBow := c.sim.Bow(id); isBow {
		body.Nocking = numbers(bow.String.Scale(1 / state.Scale))
	}
	if holder, carried := c.carrier(id); carried {
		hand, _ := c.sim.Hand(holder)
		body.Pose, body.Hand = poseNumbers(hand.Local(state.Pose)), int(holder.Hand)
	} else if !state.Asleep {
		velocity, spin := numbers(state.VelocityAt(state.Pose.Position)), numbers(state.Spin)
		body.Motion, body.Lead = [6]float32(append(velocity[:], spin[:]...)), short(c.lead(id, &state, look))
	}
	return body
}

// carrier returns the hand that a body moves with: the one that holds it, or what it rides on.
func (c *camera) carrier(id physics.BodyID) (claim.Holder, bool) {
	const deepest = 8
	for range deepest {
		reservation, reserved := c.sim.Reservation(id)
		handle, isHandle := c.sim.Handle(id)
		switch c.holders = c.sim.Holders(c.holders[:0], id); {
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

// lead returns for how long a body can be carried straight on before it would be drawn inside another.
func (c *camera) lead(id physics.BodyID, state *physics.BodyState, look *look) float64 {
	const slow = 0.5 // m/s
	speed, clearance := state.Velocity.Len(), look.thickness/2*state.Scale
	if speed < slow {
		return longestLead
	}
	filter := physics.Filter{Except: id, Ignores: state.Ignores}
	if hit, found := c.sim.World().CastRay(state.Centre, state.Velocity, speed*longestLead+clearance, filter); found {
		return max(0, hit.Distance-clearance) / speed
	}
	return longestLead
}

// short rounds away what cannot be seen, so that it is not sent.
func short(x float64) float32 {
	const steps = 1e5
	return float32(math.Round(x*steps) / steps)
}

func numbers(v geom.Vec3) [3]float32 { return [3]float32{short(v.X), short(v.Y), short(v.Z)} }

func poseNumbers(pose geom.Pose) [7]float32 {
	p, q := numbers(pose.Position), pose.Rotation
	return [7]float32{p[0], p[1], p[2], short(q.X), short(q.Y), short(q.Z), short(q.W)}
}
