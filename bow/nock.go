package bow

import (
	"math"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// driver names the reservation of a nocked arrow.
const driver = "bow"

// epsilon keeps rounding from pushing a length or a time past a limit that it is meant to be at.
const epsilon = 1e-9

// nock is an arrow on the string of a bow.
type nock struct {
	bow, arrow  physics.BodyID
	drawn, cued float64   // the draw now, and at the last haptic cue, from 0 to 1
	stringPoint geom.Vec3 // the middle of the string, in the bow's frame
}

func (s *System) nockOn(bow physics.BodyID) *nock {
	for i := range s.nocks {
		if s.nocks[i].bow == bow {
			return &s.nocks[i]
		}
	}
	return nil
}

// arrowEnds returns the Z of an arrow's tail and the arrow's length, at its present scale.
func (s *System) arrowEnds(m *mechanic.Tools, body physics.BodyID) (tail, length float64) {
	a := s.arrows.Get(body)
	state, _ := m.World().Body(body) // The arrow is held or reserved, so it is there.
	return geom.Mul(a.tail, state.Scale), geom.Mul(a.tail-a.tip, state.Scale)
}

// nockArrows puts each held arrow on the nearest free string within reach of its tail.
func (s *System) nockArrows(m *mechanic.Tools) {
	for holder, body := range m.Claims() {
		if s.arrows.Get(body) == nil {
			continue
		}
		if _, reserved := m.Reservation(body); reserved {
			continue
		}
		bow, found := s.nearestBow(m, body)
		if !found || m.Reserve(body, claim.Reservation{Driver: driver, Link: bow}) != nil {
			continue
		}
		m.Report(event.Event{Time: m.Time(m.StepTime()), Type: event.Nocked, Player: holder.Player, Hand: holder.Hand, Body: body, Other: bow})
		s.nocks = append(s.nocks, nock{bow: bow, arrow: body})
		s.aimArrow(m, &s.nocks[len(s.nocks)-1], manipulation.Jump)
	}
}

// nearestBow returns the held bow without an arrow whose string is nearest to an arrow's tail,
// within NockReach.
func (s *System) nearestBow(m *mechanic.Tools, arrow physics.BodyID) (nearest physics.BodyID, found bool) {
	pose, _ := m.PoseAt(arrow, m.StepTime())
	hand, _ := m.Hand(arrow)
	tail, length := s.arrowEnds(m, arrow)
	least := NockReach + epsilon
	for _, body := range m.Claims() {
		b := s.bows.Get(body)
		if b == nil || s.nockOn(body) != nil {
			continue
		}
		own, _ := m.PoseAt(body, m.StepTime())
		other, _ := m.Hand(body)
		distance := pose.Apply(geom.V(0, 0, tail)).Dist(own.Apply(geom.V(0, 0, b.Brace)))
		if distance < least && !hand.Lost && !other.Lost && !isOffString(b, own.Unapply(hand.Point), length) {
			nearest = body
			found = true
			least = distance
		}
	}
	return nearest, found
}

// updateDraw moves a nocked arrow for the step ahead, and reports whether it stays on the string.
func (s *System) updateDraw(m *mechanic.Tools, n *nock) bool {
	if r, _ := m.Reservation(n.arrow); r.Driver != driver { // The arrow or the bow was removed.
		m.Report(event.Event{Time: m.Time(0), Type: event.Unnocked, Body: n.arrow, Other: n.bow})
		return false
	}
	hand, held := m.Hand(n.arrow)
	if !held {
		s.releaseString(m, n)
		return false
	}
	b := s.bows.Get(n.bow)
	pose, _ := m.PoseAt(n.bow, m.StepTime())
	_, length := s.arrowEnds(m, n.arrow)
	if !wasHeldUntil(m, n.bow, m.StepTime()) || isOffString(b, pose.Unapply(hand.Point), length) {
		holder, _ := m.Holder(n.arrow)
		_ = m.Unreserve(n.arrow, driver, grip.Motion{}, m.StepTime()) // This driver has reserved it.
		m.Report(event.Event{Time: m.Time(m.StepTime()), Type: event.Unnocked, Player: holder.Player, Hand: holder.Hand, Body: n.arrow, Other: n.bow})
		return false
	}
	how := manipulation.Sweep
	if !m.IsSteady(n.bow) || !m.IsSteady(n.arrow) {
		how = manipulation.Jump
	}
	s.aimArrow(m, n, how)
	return true
}

// wasHeldUntil reports whether a bow that was held when the step began was still held after a time
// within it.
func wasHeldUntil(m *mechanic.Tools, bow physics.BodyID, into float64) bool {
	_, held := m.Holder(bow)
	for i := range m.Events() {
		e := &m.Events()[i]
		isFreed := e.Type == event.ObjectDropped || e.Type == event.ObjectThrown || e.Type == event.GripEnded && !held
		if e.Body == bow && isFreed && e.Time <= m.Time(into)+epsilon {
			return false
		}
	}
	return true
}

// aimArrow points a nocked arrow from the string hand through the arrow rest, and cues that hand at
// each tenth of the draw.
func (s *System) aimArrow(m *mechanic.Tools, n *nock, how manipulation.Move) {
	const notch = 0.1
	pose, _ := m.PoseAt(n.bow, m.StepTime())
	hand, _ := m.Hand(n.arrow)
	tail, _ := s.arrowEnds(m, n.arrow)
	n.drawn, n.stringPoint = drawOf(s.bows.Get(n.bow), pose.Unapply(hand.Point))
	_ = m.Drive(n.arrow, driver, arrowPose(pose, n.stringPoint, tail), how) // This driver has reserved it.
	m.LetPass(n.arrow, n.bow, 2*m.StepTime())
	if math.Abs(n.drawn-n.cued) >= notch || n.drawn == 1 && n.cued < 1 {
		n.cued = n.drawn
		m.Cue(hand.Holder, n.arrow, manipulation.Cue{Reason: event.CueDraw, Strength: max(n.drawn, notch), Duration: 0.02}, m.Time(m.StepTime()))
	}
}

// releaseString shoots or drops an arrow whose hand has left it. It uses the poses at the time of
// the release, and not at the end of the step.
func (s *System) releaseString(m *mechanic.Tools, n *nock) {
	const beyond = 0.3 // m past the rest, from where the tail can meet nothing of the bow
	b := s.bows.Get(n.bow)
	parting, _ := m.Parting(n.arrow)
	hand := parting.Link.Unapply(parting.Point)
	drawn, at := drawOf(b, hand)
	tail, length := s.arrowEnds(m, n.arrow)
	e := event.Event{Time: m.Time(parting.Into), Type: event.Unnocked, Player: parting.Player, Hand: parting.Hand, Body: n.arrow, Other: n.bow}
	intentional := parting.Reason == event.Released
	aimed := intentional && !parting.Lost && wasHeldUntil(m, n.bow, parting.Into) && !isOffString(b, hand, length)

	pose, _ := m.PoseAt(n.arrow, 0)
	if aimed {
		pose = arrowPose(parting.Link, at, tail)
	}
	if aimed && drawn >= LeastDraw-epsilon {
		e.Type = event.Shot
		e.Draw = drawn
		e.Speed = geom.Mul(b.Speed, drawn)
		e.Velocity = pose.Forward().Scale(e.Speed)
		m.LetPass(n.arrow, n.bow, parting.Into+min(1, (at.Len()+beyond)/e.Speed))
	} else {
		m.Report(e)
		e.Type = event.ObjectDropped
		e.Other = physics.BodyID{}
		e.Forced = !intentional
	}
	e.Position = pose.Position
	_ = m.Drive(n.arrow, driver, pose, manipulation.Jump) // This driver has reserved it.
	_ = m.Unreserve(n.arrow, driver, grip.Motion{Velocity: e.Velocity}, parting.Into)
	m.Report(e)
	if holder, held := m.Holder(n.bow); held && e.Type == event.Shot {
		m.Cue(holder, n.bow, manipulation.Cue{Reason: event.CueShot, Strength: drawn, Duration: 0.06}, e.Time)
	}
}
