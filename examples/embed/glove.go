package main

import (
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

const (
	gloveName  = "glove"
	gloveReach = 5.0 // m
	gloveSpeed = 4.0 // m/s

	// summoned is the event for a Body that has set off from Position towards the Hand of Player. The dot in its name
	// marks it as the game's own.
	summoned event.Type = "glove.summoned"
)

// glove is a mechanic that pulls iron to the nearest empty hand whose trigger is down. Its only state is its
// reservations, which the Sim keeps, so it needs no code to be saved in a snapshot.
type glove struct {
	sim     *heft.Sim
	bodies  []physics.BodyID // Both lists are reused, so that a step allocates nothing.
	players []claim.PlayerID
}

// newSim is heft.New with the game's mechanic. Each Sim gets a glove of its own.
func newSim(settings heft.Settings) (sim *heft.Sim, err error) {
	g := &glove{}
	settings.Drivers = append(settings.Drivers, g)
	g.sim, err = heft.New(settings)
	return g.sim, err
}

// Drive runs in every step, after the hands have moved and before the physics.
func (g *glove) Drive(m *mechanic.Tools) {
	g.bodies = m.World().Bodies(g.bodies[:0])
	g.players = g.sim.Players(g.players[:0])
	for _, body := range g.bodies {
		if _, held := m.Holder(body); !held && slices.Contains(g.sim.BodyTags(body), "iron") {
			g.pull(m, body)
		}
	}
}

// pull moves a body one step towards the hand that calls it, or lets it go if none does. It ignores errors, which only
// say that the glove has not reserved the body, or has done so already.
func (g *glove) pull(m *mechanic.Tools, body physics.BodyID) {
	pose, _ := m.PoseAt(body, 0)
	hand, offset, found := g.nearestCaller(pose.Position)
	if !found {
		_ = m.Unreserve(body, gloveName, grip.Motion{}, 0)
		return
	}
	if m.Reserve(body, claim.Reservation{Driver: gloveName, Yields: true}) == nil {
		m.Report(event.Event{Time: m.Time(0), Type: summoned, Player: hand.Player, Hand: hand.Hand, Body: body, Position: pose.Position})
	}
	pose.Position = pose.Position.Add(offset.ClampLen(gloveSpeed * m.StepTime()))
	_ = m.Drive(body, gloveName, pose, manipulation.Sweep)
}

// nearestCaller returns the nearest empty hand within reach whose trigger is down, and the offset to it.
func (g *glove) nearestCaller(from geom.Vec3) (nearest claim.Holder, offset geom.Vec3, found bool) {
	leastDistance := gloveReach
	for _, player := range g.players {
		for _, hand := range [...]claim.Holder{{Player: player, Hand: xrinput.Left}, {Player: player, Hand: xrinput.Right}} {
			palm, tracked := g.sim.Hand(hand)
			_, full := g.sim.Held(hand)
			if to := palm.Position.Sub(from); tracked && !full && g.sim.IsTriggerDown(hand) && to.Len() < leastDistance {
				nearest = hand
				offset = to
				found = true
				leastDistance = to.Len()
			}
		}
	}
	return nearest, offset, found
}
