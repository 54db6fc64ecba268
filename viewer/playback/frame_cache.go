package playback

import (
	"slices"
	"unsafe"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

// frameCache holds a frame for each of a live run's latest steps, within a budget of memory.
type frameCache struct {
	frames    []liveFrame
	bytesLeft int             // what is left of the budget
	byIndex   []*observedBody // the latest observation of each body, by the index of its id
	scratch   []*observedBody
}

// liveFrame is a live room at one step. It shares whatever has not changed with the frame before.
type liveFrame struct {
	bodies  []*observedBody
	players []Player
	bytes   int // the memory that it does not share
}

// observedBody is a body as a spectator saw it. It never changes, so frames can share it.
type observedBody struct {
	observedState
	properties *Properties
}

type observedState struct {
	id             physics.BodyID
	name, dockedTo string
	state          physics.BodyState
	value, health  float64
}

// add appends the room's present state, and drops the oldest frames if the cache is over its budget.
func (c *frameCache) add(run *Run) {
	l, frame := run.live, liveFrame{bytes: int(unsafe.Sizeof(liveFrame{}))}
	c.scratch = c.scratch[:0]
	for i := range l.bodies {
		seen, isNew := c.observe(l, &l.bodies[i])
		c.scratch = append(c.scratch, seen)
		if isNew {
			frame.bytes += int(unsafe.Sizeof(*seen))
		}
	}
	if n := len(c.frames); n > 0 && slices.Equal(c.scratch, c.frames[n-1].bodies) {
		frame.bodies = c.frames[n-1].bodies
	} else {
		frame.bodies = slices.Clone(c.scratch)
		frame.bytes += len(frame.bodies) * int(unsafe.Sizeof(&frame))
	}
	frame.players = make([]Player, len(l.players))
	for i := range l.players {
		frame.players[i] = l.playerOf(&l.players[i], run.Track(l.players[i].Name, xrinput.Left).PlayerIndex)
	}
	frame.bytes += len(frame.players) * int(unsafe.Sizeof(Player{}))

	c.frames = append(c.frames, frame)
	c.bytesLeft -= frame.bytes
	for c.bytesLeft < 0 && len(c.frames) > 2 {
		c.bytesLeft += c.frames[0].bytes
		c.frames[0], c.frames = liveFrame{}, c.frames[1:]
		run.firstStep++
	}
}

func (c *frameCache) observe(l *liveRoom, b *replica.Body) (seen *observedBody, isNew bool) {
	now := observedState{id: b.ID, name: b.Name, dockedTo: l.client.BodyName(b.DockedTo), state: l.stateOf(b), value: b.Values[0], health: b.Health}
	for int(b.ID.Index) >= len(c.byIndex) {
		c.byIndex = append(c.byIndex, nil)
	}
	last := c.byIndex[b.ID.Index]
	if last != nil && last.observedState == now {
		return last, false
	}
	seen = &observedBody{observedState: now}
	if last != nil && last.id == b.ID {
		seen.properties = last.properties
	} else {
		seen.properties = l.propertiesOf(b)
	}
	c.byIndex[b.ID.Index] = seen
	return seen, true
}

// propertiesOf returns the properties of a body that is seen for the first time. Its health at that time counts as its
// full health.
func (l *liveRoom) propertiesOf(b *replica.Body) *Properties {
	def, _ := l.client.Sim().BodyDef(b.ID) // the client has just listed it
	return &Properties{
		Material: def.Material, Shape: b.Shape, IsFloor: b.Shape == physics.Plane{}, IsSensor: b.Sensor, IsGrabbable: b.Grabbable,
		HasMechanics: b.Health > 0, FullHealth: b.Health, GripPoints: def.Grab.Points,
	}
}

func (l *liveRoom) playerOf(seen *replica.Player, playerIndex int) Player {
	deviceOf := func(d *xrinput.Device) Device { return Device{d.Pose, d.Valid, d.Tracked} }
	p := Player{Name: seen.Name, Index: playerIndex, IsPointer: seen.Desktop, Head: deviceOf(&seen.Head)}
	p.Status.Downed = seen.Downed
	for side := range p.Hands {
		hand := &p.Hands[side]
		holder := claim.Holder{Player: seen.ID, Hand: xrinput.Hand(side)}
		*hand = Hand{Device: deviceOf(&seen.Hands[side]), Aim: seen.Hands[side].Pose, Anchor: seen.Hands[side].Pose}
		if i := slices.IndexFunc(l.bodies, func(b replica.Body) bool { return slices.Contains(b.Holders, holder) }); i >= 0 {
			hand.Held, hand.Grip = l.bodies[i].ID, 1
		}
	}
	return p
}

// loadLiveFrame fills in the Moment from a cached frame.
func (c *Cursor) loadLiveFrame(step uint64) {
	frame := &c.run.live.cache.frames[step-c.run.firstStep]
	c.Time = float64(step) / c.run.Rate
	c.Step = step
	c.Awake = 0
	c.Bodies = c.Bodies[:0]
	c.Players = append(c.Players[:0], frame.players...)
	for _, seen := range frame.bodies {
		c.Bodies = append(c.Bodies, Body{ID: seen.id, Name: seen.name, BodyState: seen.state, observed: seen})
		if !seen.state.Asleep && seen.state.Motion != physics.Static {
			c.Awake++
		}
	}
}
