package docks

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// rounding keeps a length or an angle that is meant to be at a limit within it.
const rounding = 1e-9

// fit is a part that a vacant dock could take.
type fit struct {
	part, support physics.BodyID
	distance      float64
}

// compareFits puts the nearest first, and breaks ties by index.
func compareFits(a, b fit) int {
	return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.support.Index, b.support.Index), cmp.Compare(a.part.Index, b.part.Index))
}

// AfterPhysics reports the parts that have left, and seats those that fit.
func (s *System) AfterPhysics(m *mechanic.Tools) {
	if s.sockets.IsUnused() && s.parts.IsUnused() {
		return
	}
	s.reportUndocked(m)
	if count := uint64(len(s.socketLine)); count > 0 { // a static support never stirs, even when it is moved
		s.fresh = append(s.fresh, s.socketLine[m.World().Steps()%count].body)
	}
	moved := [...][]physics.BodyID{s.fresh, m.Stirred()}
	for _, bodies := range moved {
		for _, body := range bodies {
			s.locate(m.World(), body)
		}
	}
	s.fits = s.fits[:0]
	for _, bodies := range moved {
		for _, body := range bodies {
			s.findFits(m, body)
		}
	}
	s.fresh = s.fresh[:0]
	s.seat(m)
	s.preview(m)
}

func (s *System) reportUndocked(m *mechanic.Tools) {
	for i := range m.Events() {
		if e := &m.Events()[i]; e.Type == event.ReservationEnded && e.Reason == driver {
			s.fresh = append(s.fresh, e.Other)
			m.Report(event.Event{Time: e.Time, Type: event.Undocked, Player: e.Player, Hand: e.Hand, Body: e.Body, Other: e.Other})
		}
	}
}

// locate notes where a body and its dock are now.
func (s *System) locate(world *physics.World, body physics.BodyID) {
	d, p := s.sockets.Get(body), s.parts.Get(body)
	if d == nil && p == nil {
		return
	}
	state, err := world.Body(body)
	if err != nil {
		s.Remove(body)
		return
	}
	if d != nil {
		s.socketLine.shift(body, &d.at, state.Pose.Apply(d.Position.Scale(state.Scale)))
	}
	if p != nil {
		s.partLine.shift(body, &p.at, state.Pose.Position)
	}
}

func (l line) shift(body physics.BodyID, at *geom.Vec3, to geom.Vec3) {
	if *at != to {
		l.move(markAt(body, *at), markAt(body, to))
		*at = to
	}
}

func isFree(m *mechanic.Tools, body physics.BodyID) bool {
	if _, reserved := m.Reservation(body); reserved {
		return false
	}
	_, held := m.Holder(body)
	return !held
}

// findFits lists the docks that a free body fits, and the free parts that fit its own.
func (s *System) findFits(m *mechanic.Tools, body physics.BodyID) {
	if len(s.socketLine) > 0 && s.parts.Get(body) != nil && isFree(m, body) {
		s.findDocks(m, body)
	}
	if d := s.sockets.Get(body); d != nil && !d.isTaken(m, body) {
		for _, near := range s.partLine.near(d.at, d.Distance) {
			if near.at.Dist(d.at) <= d.Distance+rounding && isFree(m, near.body) {
				s.try(m, near.body, body)
			}
		}
	}
}

func (s *System) findDocks(m *mechanic.Tools, body physics.BodyID) {
	at := s.parts.Get(body).at
	for _, near := range s.socketLine.near(at, s.reach) {
		if near.at.Dist(at) <= s.reach+rounding {
			s.try(m, body, near.body)
		}
	}
}

// try lists a part and a dock if they fit. It serves seating and previews alike.
func (s *System) try(m *mechanic.Tools, body, support physics.BodyID) {
	d, tags := s.sockets.Get(support), s.parts.Get(body).tags
	accepted := slices.ContainsFunc(d.Accepts, func(tag string) bool { return slices.Contains(tags, tag) })
	if !accepted || d.isTaken(m, support) || m.Rides(support, body) || m.IsHandle(body) {
		return
	}
	own, errOwn := m.World().Body(body)
	base, errBase := m.World().Body(support)
	distance := own.Pose.Position.Dist(d.at)
	if errOwn == nil && errBase == nil && own.Motion != physics.Static && distance <= d.Distance+rounding &&
		own.Pose.Rotation.Angle(base.Pose.Rotation.Mul(d.Rotation)) <= d.Angle+rounding {
		s.fits = append(s.fits, fit{body, support, distance})
	}
}

func (s *System) seat(m *mechanic.Tools) {
	slices.SortFunc(s.fits, compareFits)
	for _, f := range s.fits {
		d := s.sockets.Get(f.support)
		// A nearer fit may have taken either, or made this one a loop, which Attach refuses.
		if d.isTaken(m, f.support) || !isFree(m, f.part) ||
			m.Attach(f.part, claim.Reservation{Driver: driver, Link: f.support, Yields: true}, d.place(), d.Blend) != nil {
			continue
		}
		d.last = f.part
		m.Report(event.Event{Time: m.Time(0), Type: event.Docked, Body: f.part, Other: f.support})
	}
}

// preview reports each change in which dock a held part would seat in.
func (s *System) preview(m *mechanic.Tools) {
	s.fits = s.fits[:0]
	for holder, body := range m.Claims() {
		if len(s.socketLine) == 0 || s.parts.Get(body) == nil {
			continue
		}
		_, reserved := m.Reservation(body)
		if first, _ := m.Holder(body); first != holder || reserved {
			continue
		}
		known := len(s.fits)
		if s.findDocks(m, body); len(s.fits) > known {
			nearest := slices.MinFunc(s.fits[known:], compareFits)
			s.fits = append(s.fits[:known], fit{part: body, support: nearest.support})
		}
	}
	reportPreviews(m, event.PreviewEnded, s.previews, s.fits)
	reportPreviews(m, event.PreviewStarted, s.fits, s.previews)
	s.previews = append(s.previews[:0], s.fits...)
}

func reportPreviews(m *mechanic.Tools, kind event.Type, these, but []fit) {
	for _, f := range these {
		if !slices.Contains(but, f) {
			holder, _ := m.Holder(f.part)
			m.Report(event.Event{Time: m.Time(0), Type: kind, Player: holder.Player, Hand: holder.Hand, Body: f.part, Other: f.support})
		}
	}
}
