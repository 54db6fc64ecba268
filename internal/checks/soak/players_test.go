package soak

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

// player is tracked or at a desk, and beside the host or behind a link.
type player struct {
	id      claim.PlayerID
	desktop bool
	peer    *replica.Peer // these three are nil beside the host
	client  *replica.Client
	link    *replica.Link

	hands      [2]geom.Vec3
	grips      [2]float64
	plan       []move
	pace       geom.Vec3 // a step's way, of the move under way
	stepsLeft  int
	lostUntil  float64 // tracking
	cutUntil   float64 // the link
	conditions replica.Conditions
	requests   uint32
}

// move takes a hand evenly to a place that is chosen as it starts, and then sets its grip.
type move struct {
	hand    xrinput.Hand
	to      func() geom.Vec3
	seconds float64
	grip    float64
}

// nextPlan picks something to do. Other players, the host and bad links often spoil it.
func (y *yard) nextPlan(p *player) []move {
	const left, right = xrinput.Left, xrinput.Right
	at := func(name string) func() geom.Vec3 { return func() geom.Vec3 { return y.pose(name).Position } }
	by := func(way geom.Vec3) func() geom.Vec3 { return func() geom.Vec3 { return p.hands[right].Add(way) } }
	chest := func() geom.Vec3 { return y.around(0.8).Add(geom.V(0, 1.3, 0)) }
	rest := []move{{left, chest, 0.3, 0}, {right, chest, 0.3, 0}, {right, by(geom.Vec3{}), y.between(0.1, 6), 0}}

	var plan []move
	switch name := y.anyName(); y.dice.IntN(7) {
	case 0: // shoot
		toString := func(behind float64) func() geom.Vec3 {
			return func() geom.Vec3 {
				tail := y.pose("arrow").Apply(geom.V(0, 0, arrowLength/2))
				return p.hands[right].Add(y.pose("bow").Apply(geom.V(0, 0, behind)).Sub(tail))
			}
		}
		draw := func() geom.Vec3 { return y.pose("bow").Apply(geom.V(0, 0, y.between(0.2, 0.7))) }
		plan = []move{
			{left, at("bow"), 0.5, 1}, {left, chest, 0.4, 1}, {right, at("arrow"), 0.5, 1}, {right, by(geom.Vec3{}), 0.3, 1},
			{right, toString(0.15), 0.5, 1}, {right, draw, 0.4, 0},
		}
	case 1: // dock
		support := []string{"torch", "charger"}[y.dice.IntN(2)]
		above := func() geom.Vec3 { return y.pose(support).Position.Add(geom.V(0, y.between(0.1, 0.55), 0)) }
		plan = []move{{right, at("cell"), 0.5, 1}, {right, above, 0.8, 1}, {right, by(geom.Vec3{}), 0.3, 0}}
	case 2: // strike
		blow := func() geom.Vec3 { return y.pose("vase").Position.Add(geom.V(0, 0, 0.2)) }
		plan = []move{{right, at("sword"), 0.5, 1}, {right, chest, 0.4, 1}, {right, blow, 0.25, 1}, {right, chest, 0.4, 0}}
	case 3: // use both hands
		plan = []move{{right, at(name), 0.5, 1}, {left, at(name), 0.5, 1}, {right, by(y.around(0.3)), 0.4, 0}}
	default: // throw, or work a handle
		swing := y.around(0.6).Add(geom.V(0, 0, -0.8))
		plan = []move{{right, at(name), 0.5, 1}, {right, chest, 0.5, 1}, {right, by(swing), 0.15, 0}}
	}
	return append(plan, rest...)
}

func (y *yard) moveHands(p *player) {
	if len(p.plan) == 0 {
		p.plan = y.nextPlan(p)
	}
	m := p.plan[0]
	if p.stepsLeft == 0 {
		p.stepsLeft = int(m.seconds * rate)
		p.pace = m.to().ClampLen(4).Sub(p.hands[m.hand]).Scale(1 / float64(p.stepsLeft))
	}
	p.hands[m.hand] = p.hands[m.hand].Add(p.pace)
	if p.stepsLeft--; p.stepsLeft == 0 {
		p.grips[m.hand], p.plan = m.grip, p.plan[1:]
	}
	now := y.sim.Time()
	if y.every(40) {
		p.lostUntil = now + y.between(0, 0.6)
	}

	frame := xrinput.Frame{Time: now + 1.0/rate}
	head := p.hands[0].Add(p.hands[1]).Scale(0.5)
	head.Y = 1.5
	frame.Head = xrinput.TrackedAt(geom.At(head))
	for side := range frame.Hands {
		frame.Hands[side] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(p.hands[side])), Grip: p.grips[side]}
		frame.Hands[side].Tracked = now >= p.lostUntil
	}
	if p.client != nil {
		frame.Time = now
		y.must(p.client.Feed(&frame))
	} else {
		y.apply(&replica.Input{Kind: replica.Frame, Player: p.id, Frame: frame})
	}
}

// useDesk walks up to something, looks at it, and asks for anything at all.
func (y *yard) useDesk(p *player) {
	if !y.every(1) || p.client != nil && !p.client.Ready() {
		return
	}
	name := y.anyName()
	target := y.pose(name).Position
	feet := target.ClampLen(2).Scale(0.6)
	feet.Y = 0
	verbs := []interact.Verb{
		interact.Interact, interact.Interact, interact.Stop, interact.PickUp, interact.PickUp, interact.Drop,
		interact.Throw, interact.Throw, interact.HandOver, interact.Grab, interact.LetGo,
	}
	p.requests++
	request := interact.Request{ID: p.requests, Verb: verbs[y.dice.IntN(len(verbs))], Charge: y.between(0, 1)}
	request.Player, request.To = p.id, y.players[y.dice.IntN(len(y.players))].id
	if request.Verb == interact.Interact || request.Verb == interact.PickUp || request.Verb == interact.Grab {
		request.Body = y.ids[name]
	}
	for _, in := range []interact.Control{{Player: p.id, Kind: interact.Move, Point: feet}, {Player: p.id, Kind: interact.Look, Point: target}} {
		if p.client != nil {
			y.must(p.client.Control(in))
		} else {
			y.apply(&replica.Input{Kind: replica.Control, Player: p.id, Control: in})
		}
	}
	if p.client != nil {
		_, err := p.client.RequestProp(request)
		y.must(err)
	} else {
		y.apply(&replica.Input{Kind: replica.PropRequest, Player: p.id, Prop: request})
	}
}

// exchange moves a player's packets, over a link that now and then fails altogether.
func (y *yard) exchange(p *player) {
	if y.every(30) {
		p.cutUntil = y.sim.Time() + y.between(0.2, 2)
		y.tally["links cut"]++
	}
	conditions := p.conditions
	if y.sim.Time() < p.cutUntil {
		conditions.Loss = 1
	}
	p.link.SetConditions(conditions)
	y.must(p.link.Exchange(y.sim.Time()))
	p.client.Events()
	p.client.Predicted()
}
