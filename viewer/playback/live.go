package playback

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer"
)

const (
	// liveRate is how many times a second a live room is looked at.
	liveRate = 60
	// livePatience is how many seconds its server may send nothing.
	livePatience = 10
)

// live is a room that is being watched. A spectator cannot simulate it again, so
// what it has seen is kept as stills.
type live struct {
	line     viewer.Line
	arrivals chan arrival
	closed   chan struct{}
	next     *arrival // which came after the last look

	client  *replica.Client
	began   time.Time
	looks   uint64
	waiting []event.Event // that the view has yet to reach
	bodies  []replica.Body
	players []replica.Player
	album   album
}

type arrival struct {
	at     time.Time
	packet []byte
	err    error
}

// Watch starts a tape of a live room, once all of its scene has come. It takes over the line.
func Watch(ctx context.Context, room *viewer.Room) (*Tape, error) {
	const backlog = 4096 // packets
	l := &live{
		line: room.Line, arrivals: make(chan arrival, backlog), closed: make(chan struct{}),
		client: replica.NewClient(replica.ClientConfig{}), began: time.Now(), album: album{room: checkpointBytes},
	}
	go l.listen()
	for !l.client.Ready() {
		time.Sleep(time.Until(l.nextLook()))
		if err := errors.Join(ctx.Err(), l.look()); err != nil {
			l.close()
			return nil, fmt.Errorf("%s: %w", room.Name, err)
		}
	}
	about := fmt.Sprintf("Live, from %.2f s on the room's clock", l.client.Time())
	if room.Scene != "" {
		about = room.Scene + ". " + about
	}
	t := &Tape{Scenario: &scenarios.Scenario{Name: room.Name, Description: about}, Rate: liveRate, source: l, live: l}
	t.begin(t)
	l.album.take(t)
	t.noteHolders(l)
	return t, nil
}

func (l *live) listen() {
	for {
		packet, err := l.line.Receive()
		select {
		case l.arrivals <- arrival{time.Now(), slices.Clone(packet), err}:
		case <-l.closed:
			return
		}
		if err != nil {
			return
		}
	}
}

func (l *live) close() {
	select {
	case <-l.closed:
	default:
		close(l.closed)
		l.line.Close()
	}
}

func (l *live) nextLook() time.Time {
	return l.began.Add(time.Duration(l.looks+1) * time.Second / liveRate)
}

// look takes the client to its next time. It gets the packets that had come by
// then, so that slow drawing does not look like a bad network.
func (l *live) look() error {
	due := l.nextLook()
	for l.next != nil || len(l.arrivals) > 0 {
		if l.next == nil {
			l.next = new(<-l.arrivals)
		}
		if l.next.at.After(due) {
			break
		}
		if l.next.err != nil {
			return fmt.Errorf("the connection has ended: %w", l.next.err)
		}
		if err := l.client.Receive(l.next.packet); err != nil {
			return err
		}
		l.next = nil
	}
	l.looks++
	l.client.Advance(float64(l.looks) / liveRate)
	for packet := range l.client.Packets() {
		_ = l.line.Send(packet) // Receive fails too, and says why
	}
	if l.client.Silence() > livePatience {
		return fmt.Errorf("the server has sent nothing for %d s", livePatience)
	}
	l.waiting = append(l.waiting, l.client.Events()...)
	l.bodies, l.players = l.client.Bodies(l.bodies[:0]), l.client.Players(l.players[:0])
	return nil
}

// follow brings a live tape up to the present, or as near as it gets in so long.
func (t *Tape) follow(budget time.Duration) {
	l := t.live
	for start := time.Now(); !l.nextLook().After(start) && time.Since(start) <= budget; {
		if err := l.look(); err != nil {
			t.Err, t.Finished = fmt.Errorf("%s: %w", t.Scenario.Name, err), true
			t.Close()
			return
		}
		t.add(0, l.reached(t.Duration()+1/t.Rate))
		l.album.take(t)
	}
}

// reached returns the events that the view has come to, on a clock that says now.
func (l *live) reached(now float64) (events []scenarios.Event) {
	for len(l.waiting) > 0 && l.waiting[0].Time <= l.client.Time() {
		e := scenarios.DescribeSeen(l.client, &l.waiting[0])
		e.Time = max(0, now+e.Time-l.client.Time())
		events, l.waiting = append(events, e), l.waiting[1:]
	}
	return events
}

// noteHolders starts the holds that began before the watching did.
func (r *Record) noteHolders(l *live) {
	for _, body := range l.bodies {
		for _, holder := range body.Holders {
			track := r.enrol(l.client.PlayerName(holder.Player), holder.Hand)
			track.Holds = append(track.Holds, Hold{body.Name, 0, math.Inf(1)})
		}
	}
}

func (l *live) Sim() *heft.Sim { return l.client.Sim() }

func (l *live) BodyID(name string) (physics.BodyID, bool) {
	if i := slices.IndexFunc(l.bodies, func(b replica.Body) bool { return b.Name == name }); i >= 0 {
		return l.bodies[i].ID, true
	}
	return physics.BodyID{}, false
}

func (l *live) State(id physics.BodyID) (physics.BodyState, bool) {
	body, present := l.client.Body(id)
	return l.stateOf(&body), present
}

func (l *live) stateOf(b *replica.Body) physics.BodyState {
	state, _ := l.client.Sim().World().Body(b.ID) // for its mass, and where that is centred
	state.Centre = b.Pose.Apply(state.Pose.Inverse().Apply(state.Centre))
	state.Pose, state.Scale, state.Motion, state.Velocity, state.Spin, state.Asleep = b.Pose, b.Scale, b.Motion, b.Velocity, b.Spin, b.Asleep
	return state
}

// Inputs has no buttons, since a spectator is told only what they lead to.
func (l *live) Inputs(dst []scenarios.PlayerInput) []scenarios.PlayerInput {
	for i := range l.players {
		p := &l.players[i]
		in := scenarios.PlayerInput{Name: p.Name, ID: p.ID, Settings: hands.Settings{Pointer: p.Desktop, Grips: hands.NoGrips}}
		in.Frame.Head, in.Frame.Hands[0].Device, in.Frame.Hands[1].Device = p.Head, p.Hands[0], p.Hands[1]
		dst = append(dst, in)
	}
	return dst
}
