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

	// summoned says that Body has set off from Position for the Hand of Player. The dot makes it the game's own.
	summoned event.Type = "glove.summoned"
)

// glove draws iron to the nearest empty hand whose trigger is down. It remembers
// nothing but its reservations, so a Sim's snapshot has the whole of it.
type glove struct {
	sim     *heft.Sim
	bodies  []physics.BodyID // both are reused, so that a step allocates nothing
	players []claim.PlayerID
}

// newSim is heft.New with the game's mechanic. Each Sim gets a glove of its own.
func newSim(settings heft.Settings) (sim *heft.Sim, err error) {
	g := &glove{}
	settings.Drivers = append(settings.Drivers, g)
	g.sim, err = heft.New(settings)
	return g.sim, err
}

func (g *glove) Drive(m *mechanic.Tools) {
	g.bodies, g.players = m.World().Bodies(g.bodies[:0]), g.sim.Players(g.players[:0])
	for _, body := range g.bodies {
		if _, held := m.Holder(body); !held && slices.Contains(g.sim.BodyTags(body), "iron") {
			g.draw(m, body)
		}
	}
}

// draw lets errors pass: they only say that the body is not the glove's, or is so already.
func (g *glove) draw(m *mechanic.Tools, body physics.BodyID) {
	pose, _ := m.PoseAt(body, 0)
	hand, way, found := g.nearestCaller(pose.Position)
	if !found {
		_ = m.Unreserve(body, gloveName, grip.Motion{}, 0)
		return
	}
	if m.Reserve(body, claim.Reservation{Driver: gloveName, Yields: true}) == nil {
		m.Report(event.Event{Time: m.Time(0), Type: summoned, Player: hand.Player, Hand: hand.Hand, Body: body, Position: pose.Position})
	}
	pose.Position = pose.Position.Add(way.ClampLen(gloveSpeed * m.StepTime()))
	_ = m.Drive(body, gloveName, pose, manipulation.Sweep)
}

func (g *glove) nearestCaller(from geom.Vec3) (nearest claim.Holder, way geom.Vec3, found bool) {
	least := gloveReach
	for _, player := range g.players {
		for _, hand := range [...]claim.Holder{{Player: player, Hand: xrinput.Left}, {Player: player, Hand: xrinput.Right}} {
			palm, tracked := g.sim.Hand(hand)
			_, full := g.sim.Held(hand)
			if to := palm.Position.Sub(from); tracked && !full && g.sim.IsTriggerDown(hand) && to.Len() < least {
				nearest, way, found, least = hand, to, true, to.Len()
			}
		}
	}
	return nearest, way, found
}
