package playback

import (
	"slices"
	"unsafe"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

// album has a still of each of a live tape's latest steps.
type album struct {
	stills  []still
	room    int         // bytes left for them
	byIndex []*sighting // the latest of each body
	scratch []*sighting
}

// still shares with the one before whatever has not changed.
type still struct {
	bodies  []*sighting
	players []Player
	bytes   int // that it does not share
}

// sighting is a body as a spectator saw it.
type sighting struct {
	appearance
	traits *Traits
}

type appearance struct {
	id             physics.BodyID
	name, dockedTo string
	state          physics.BodyState
	value, health  float64
}

func (a *album) take(t *Tape) {
	l, s := t.live, still{bytes: int(unsafe.Sizeof(still{}))}
	a.scratch = a.scratch[:0]
	for i := range l.bodies {
		seen, isNew := a.sight(l, &l.bodies[i])
		if a.scratch = append(a.scratch, seen); isNew {
			s.bytes += int(unsafe.Sizeof(*seen))
		}
	}
	if n := len(a.stills); n > 0 && slices.Equal(a.scratch, a.stills[n-1].bodies) {
		s.bodies = a.stills[n-1].bodies
	} else {
		s.bodies = slices.Clone(a.scratch)
		s.bytes += len(s.bodies) * int(unsafe.Sizeof(&s))
	}
	s.players = make([]Player, len(l.players))
	for i := range l.players {
		s.players[i] = l.playerOf(&l.players[i], t.Track(l.players[i].Name, xrinput.Left).Seat)
	}
	s.bytes += len(s.players) * int(unsafe.Sizeof(Player{}))

	a.stills, a.room = append(a.stills, s), a.room-s.bytes
	for a.room < 0 && len(a.stills) > 2 {
		a.room += a.stills[0].bytes
		a.stills[0], a.stills = still{}, a.stills[1:]
		t.first++
	}
}

func (a *album) sight(l *live, b *replica.Body) (seen *sighting, isNew bool) {
	now := appearance{id: b.ID, name: b.Name, dockedTo: l.client.BodyName(b.DockedTo), state: l.stateOf(b), value: b.Values[0], health: b.Health}
	for int(b.ID.Index) >= len(a.byIndex) {
		a.byIndex = append(a.byIndex, nil)
	}
	last := a.byIndex[b.ID.Index]
	if last != nil && last.appearance == now {
		return last, false
	}
	seen = &sighting{appearance: now}
	if last != nil && last.id == b.ID {
		seen.traits = last.traits
	} else {
		seen.traits = l.traitsOf(b)
	}
	a.byIndex[b.ID.Index] = seen
	return seen, true
}

// traitsOf takes a body's health, when it is first seen, for its full health.
func (l *live) traitsOf(b *replica.Body) *Traits {
	def, _ := l.client.Sim().BodyDef(b.ID) // the client has just listed it
	return &Traits{
		Material: def.Material, Shape: b.Shape, IsFloor: b.Shape == physics.Plane{}, IsSensor: b.Sensor, IsGrabbable: b.Grabbable,
		HasMechanics: b.Health > 0, FullHealth: b.Health, GripPoints: def.Grab.Points,
	}
}

func (l *live) playerOf(seen *replica.Player, seat int) Player {
	deviceOf := func(d *xrinput.Device) Device { return Device{d.Pose, d.Valid, d.Tracked} }
	p := Player{Name: seen.Name, Seat: seat, IsPointer: seen.Desktop, Head: deviceOf(&seen.Head)}
	p.Status.Downed = seen.Downed
	for side := range p.Hands {
		hand, holder := &p.Hands[side], claim.Holder{Player: seen.ID, Hand: xrinput.Hand(side)}
		*hand = Hand{Device: deviceOf(&seen.Hands[side]), Aim: seen.Hands[side].Pose, Anchor: seen.Hands[side].Pose}
		if i := slices.IndexFunc(l.bodies, func(b replica.Body) bool { return slices.Contains(b.Holders, holder) }); i >= 0 {
			hand.Held, hand.Grip = l.bodies[i].ID, 1
		}
	}
	return p
}

// show makes the moment that of a step's still.
func (c *Cursor) show(step uint64) {
	s := &c.tape.live.album.stills[step-c.tape.first]
	c.Time, c.Step, c.Awake = float64(step)/c.tape.Rate, step, 0
	c.Bodies, c.Players = c.Bodies[:0], append(c.Players[:0], s.players...)
	for _, seen := range s.bodies {
		c.Bodies = append(c.Bodies, Body{ID: seen.id, Name: seen.name, BodyState: seen.state, seen: seen})
		if !seen.state.Asleep && seen.state.Motion != physics.Static {
			c.Awake++
		}
	}
}
