package dock

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// epsilon keeps rounding from pushing a length or an angle past a limit that it is meant to be at.
const epsilon = 1e-9

// candidate is a part together with a vacant dock that could take it.
type candidate struct {
	part, support physics.BodyID
	distance      float64
}

// compareCandidates puts the nearest first, and breaks ties by index.
func compareCandidates(a, b candidate) int {
	return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.support.Index, b.support.Index), cmp.Compare(a.part.Index, b.part.Index))
}

// update reports the parts that have left their docks, seats the free parts that fit one, and
// updates the previews.
func (s *System) update(m *mechanic.Tools) {
	if s.sockets.IsUnused() && s.parts.IsUnused() {
		return
	}
	s.reportUndocked(m)
	if count := uint64(len(s.socketIndex)); count > 0 { // A static support is never awake, even when moved, so check one in each step.
		s.dirty = append(s.dirty, s.socketIndex[m.World().Steps()%count].body)
	}
	moved := [...][]physics.BodyID{s.dirty, m.Stirred()}
	for _, bodies := range moved {
		for _, body := range bodies {
			s.updateIndex(m, body)
		}
	}
	s.candidates = s.candidates[:0]
	for _, bodies := range moved {
		for _, body := range bodies {
			s.findCandidates(m, body)
		}
	}
	s.dirty = s.dirty[:0]
	s.seat(m, m.Time(0))
	s.updatePreviews(m)
}

func (s *System) reportUndocked(m *mechanic.Tools) {
	for i := range m.Events() {
		if e := &m.Events()[i]; e.Type == event.ReservationEnded && e.Reason == driver {
			s.dirty = append(s.dirty, e.Other)
			m.Report(event.Event{Time: e.Time, Type: event.Undocked, Player: e.Player, Hand: e.Hand, Body: e.Body, Other: e.Other})
		}
	}
}

// updateIndex notes where a body and its dock are now.
func (s *System) updateIndex(m *mechanic.Tools, body physics.BodyID) {
	d, p := s.sockets.Get(body), s.parts.Get(body)
	if d == nil && p == nil {
		return
	}
	state, err := m.World().Body(body)
	if err != nil {
		s.remove(m, body)
		return
	}
	if d != nil {
		s.socketIndex.update(body, &d.at, state.Pose.Apply(d.Position.Scale(state.Scale)))
	}
	if p != nil {
		s.partIndex.update(body, &p.at, state.Pose.Position)
	}
}

func isFree(m *mechanic.Tools, body physics.BodyID) bool {
	if _, reserved := m.Reservation(body); reserved {
		return false
	}
	_, held := m.Holder(body)
	return !held
}

// findCandidates lists the docks that a free body fits, and the free parts that fit its own.
func (s *System) findCandidates(m *mechanic.Tools, body physics.BodyID) {
	if len(s.socketIndex) > 0 && s.parts.Get(body) != nil && isFree(m, body) {
		s.findDocks(m, approachOf(m, body))
	}
	if d := s.sockets.Get(body); d != nil && !d.isTaken(m, body) {
		for _, near := range s.partIndex.near(d.at, d.Distance) {
			if near.at.Dist(d.at) <= d.Distance+epsilon && isFree(m, near.body) {
				s.tryPair(m, approachOf(m, near.body), body)
			}
		}
	}
}

// approach is a part as it comes to the docks.
type approach struct {
	part physics.BodyID
	physics.BodyState
}

func approachOf(m *mechanic.Tools, part physics.BodyID) approach {
	state, err := m.World().Body(part)
	if err != nil {
		state.Motion = physics.Static // No dock takes that.
	}
	return approach{part, state}
}

func (s *System) findDocks(m *mechanic.Tools, a approach) {
	at := a.Pose.Position
	for _, near := range s.socketIndex.near(at, s.maxDistance) {
		if near.at.Dist(at) <= s.maxDistance+epsilon {
			s.tryPair(m, a, near.body)
		}
	}
}

// tryPair adds a part and a dock to the candidates, if they fit. It serves seating and previews
// alike.
func (s *System) tryPair(m *mechanic.Tools, a approach, support physics.BodyID) {
	d := s.sockets.Get(support)
	tags := s.parts.Get(a.part).tags
	accepted := slices.ContainsFunc(d.Accepts, func(tag string) bool { return slices.Contains(tags, tag) })
	if !accepted || d.isTaken(m, support) || m.Rides(support, a.part) || m.IsHandle(a.part) || a.Motion == physics.Static {
		return
	}
	state, err := m.World().Body(support)
	seated := geom.Pose{Position: d.at, Rotation: state.Pose.Rotation.Mul(d.Rotation)}
	distance := a.Pose.Position.Dist(d.at)
	switch {
	case err != nil || distance > d.Distance+epsilon || a.Pose.Rotation.Angle(seated.Rotation) > d.Angle+epsilon:
	case a.Velocity.Dist(state.VelocityAt(a.Centre)) > d.Speed+epsilon:
	case s.isWalledOff(m, &a, seated):
	default:
		s.candidates = append(s.candidates, candidate{a.part, support, distance})
	}
}

// isWalledOff reports whether a wall stands between a part and its seated pose. A direct hold passes through
// walls, so for a part that it has pushed through one, the way from the player's side counts too.
func (s *System) isWalledOff(m *mechanic.Tools, a *approach, seated geom.Pose) bool {
	seat := seated.Apply(a.Pose.Unapply(a.Centre))
	if s.walls.separate(m.World(), a.part, a.Centre, seat) {
		return true
	}
	lastClear, beyond := m.BeyondWall(a.part, a.Pose)
	return beyond && s.walls.separate(m.World(), a.part, lastClear, seat)
}

// seat docks the candidates, nearest first, and reports that at a time.
func (s *System) seat(m *mechanic.Tools, time float64) {
	slices.SortFunc(s.candidates, compareCandidates)
	for _, f := range s.candidates {
		d := s.sockets.Get(f.support)
		// A nearer candidate may have taken the dock or the part. It may also have made this pair a loop, which Attach refuses.
		if d == nil || d.isTaken(m, f.support) || !isFree(m, f.part) ||
			m.Attach(f.part, claim.Reservation{Driver: driver, Link: f.support, Yields: true}, d.seatPose(), d.Blend) != nil {
			continue
		}
		d.lastPart = f.part
		m.Report(event.Event{Time: time, Type: event.Docked, Body: f.part, Other: f.support})
	}
}

// receive seats a part that is being let go, if a dock has it as its preview or it fits one now.
func (s *System) receive(m *mechanic.Tools, body physics.BodyID, pose geom.Pose, velocity geom.Vec3) {
	if s.parts.Get(body) == nil {
		return
	}
	s.candidates = s.candidates[:0]
	if at := slices.IndexFunc(s.previews, func(f candidate) bool { return f.part == body }); at >= 0 {
		s.candidates = append(s.candidates, s.previews[at]) // A preview's distance is 0, so it comes first.
	}
	a := approachOf(m, body)
	a.Centre = pose.Apply(a.Pose.Unapply(a.Centre))
	a.Pose = pose
	a.Velocity = velocity
	s.findDocks(m, a)
	s.seat(m, m.Time(m.StepTime()))
}

// updatePreviews reports each change of the dock that a held part would seat in.
func (s *System) updatePreviews(m *mechanic.Tools) {
	s.candidates = s.candidates[:0]
	for holder, body := range m.Claims() {
		if len(s.socketIndex) == 0 || s.parts.Get(body) == nil {
			continue
		}
		_, reserved := m.Reservation(body)
		if first, _ := m.Holder(body); first != holder || reserved {
			continue
		}
		known := len(s.candidates)
		s.findDocks(m, approachOf(m, body))
		if len(s.candidates) > known {
			nearest := slices.MinFunc(s.candidates[known:], compareCandidates)
			s.candidates = append(s.candidates[:known], candidate{part: body, support: nearest.support})
		}
	}
	reportPreviews(m, event.PreviewEnded, s.previews, s.candidates)
	reportPreviews(m, event.PreviewStarted, s.candidates, s.previews)
	s.previews = append(s.previews[:0], s.candidates...)
}

// reportPreviews reports an event for each of these candidates that is not among the exceptions.
func reportPreviews(m *mechanic.Tools, kind event.Type, these, except []candidate) {
	for _, f := range these {
		if !slices.Contains(except, f) {
			holder, _ := m.Holder(f.part)
			m.Report(event.Event{Time: m.Time(0), Type: kind, Player: holder.Player, Hand: holder.Hand, Body: f.part, Other: f.support})
		}
	}
}
