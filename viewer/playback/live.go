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
	// liveRate is how many times a second a live room is polled.
	liveRate = 60
	// liveTimeout is how many seconds of silence from the server end the connection.
	liveTimeout = 10
)

// liveRoom is a room that is being watched. A spectator cannot simulate it again, so what it has seen is kept in a
// frame cache.
type liveRoom struct {
	conn     viewer.Connection
	arrivals chan arrival
	closed   chan struct{}
	next     *arrival // a packet that came after the time of the last poll

	client        *replica.Client
	began         time.Time
	polls         uint64
	pendingEvents []event.Event // events that are later than the client's interpolated time
	bodies        []replica.Body
	players       []replica.Player
	cache         frameCache
}

type arrival struct {
	at     time.Time
	packet []byte
	err    error
}

// Watch starts a run that follows a live room, and returns once all of the room's scene has arrived. The run closes the
// room's connection.
func Watch(ctx context.Context, room *viewer.Room) (*Run, error) {
	const backlog = 4096 // packets
	l := &liveRoom{
		conn: room.Connection, arrivals: make(chan arrival, backlog), closed: make(chan struct{}),
		client: replica.NewClient(replica.ClientConfig{}), began: time.Now(), cache: frameCache{bytesLeft: checkpointBytes},
	}
	go l.listen()
	for !l.client.Ready() {
		time.Sleep(time.Until(l.nextPoll()))
		if err := errors.Join(ctx.Err(), l.poll()); err != nil {
			l.close()
			return nil, fmt.Errorf("%s: %w", room.Name, err)
		}
	}
	about := fmt.Sprintf("Live, from %.2f s on the room's clock", l.client.Time())
	if room.Scene != "" {
		about = room.Scene + ". " + about
	}
	t := &Run{Scenario: &scenarios.Scenario{Name: room.Name, Description: about}, Rate: liveRate, source: l, live: l}
	t.begin(t)
	l.cache.add(t)
	t.noteHolders(l)
	return t, nil
}

func (l *liveRoom) listen() {
	for {
		packet, err := l.conn.Receive()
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

func (l *liveRoom) close() {
	select {
	case <-l.closed:
	default:
		close(l.closed)
		l.conn.Close()
	}
}

func (l *liveRoom) nextPoll() time.Time {
	return l.began.Add(time.Duration(l.polls+1) * time.Second / liveRate)
}

// poll advances the client by one interval. It hands over only the packets that had arrived by then, so that slow
// drawing does not look like a bad network.
func (l *liveRoom) poll() error {
	due := l.nextPoll()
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
	l.polls++
	l.client.Advance(float64(l.polls) / liveRate)
	for packet := range l.client.Packets() {
		_ = l.conn.Send(packet) // Receive fails too, and says why
	}
	if l.client.Silence() > liveTimeout {
		return fmt.Errorf("the server has sent nothing for %d s", liveTimeout)
	}
	l.pendingEvents = append(l.pendingEvents, l.client.Events()...)
	l.bodies, l.players = l.client.Bodies(l.bodies[:0]), l.client.Players(l.players[:0])
	return nil
}

// pollRoom brings a live run up to the present, or as near as it gets within a budget of time.
func (r *Run) pollRoom(budget time.Duration) {
	l := r.live
	for start := time.Now(); !l.nextPoll().After(start) && time.Since(start) <= budget; {
		if err := l.poll(); err != nil {
			r.Err, r.Finished = fmt.Errorf("%s: %w", r.Scenario.Name, err), true
			r.Close()
			return
		}
		r.add(0, l.dueEvents(r.Duration()+1/r.Rate))
		l.cache.add(r)
	}
}

// dueEvents returns the events that the client's time has reached, with their times moved to the run's clock, which
// reads now.
func (l *liveRoom) dueEvents(now float64) (events []scenarios.Event) {
	for len(l.pendingEvents) > 0 && l.pendingEvents[0].Time <= l.client.Time() {
		e := scenarios.DescribeSeen(l.client, &l.pendingEvents[0])
		e.Time = max(0, now+e.Time-l.client.Time())
		events = append(events, e)
		l.pendingEvents = l.pendingEvents[1:]
	}
	return events
}

// noteHolders records the holds that had begun before the spectator joined.
func (h *History) noteHolders(l *liveRoom) {
	for _, body := range l.bodies {
		for _, holder := range body.Holders {
			track := h.ensureTrack(l.client.PlayerName(holder.Player), holder.Hand)
			track.Holds = append(track.Holds, Hold{body.Name, 0, math.Inf(1)})
		}
	}
}

func (l *liveRoom) Sim() *heft.Sim { return l.client.Sim() }

func (l *liveRoom) BodyID(name string) (physics.BodyID, bool) {
	if i := slices.IndexFunc(l.bodies, func(b replica.Body) bool { return b.Name == name }); i >= 0 {
		return l.bodies[i].ID, true
	}
	return physics.BodyID{}, false
}

func (l *liveRoom) State(id physics.BodyID) (physics.BodyState, bool) {
	body, present := l.client.Body(id)
	return l.stateOf(&body), present
}

func (l *liveRoom) stateOf(b *replica.Body) physics.BodyState {
	state, _ := l.client.Sim().World().Body(b.ID) // for its mass, and where that is centred
	state.Centre = b.Pose.Apply(state.Pose.Inverse().Apply(state.Centre))
	state.Pose = b.Pose
	state.Scale = b.Scale
	state.Motion = b.Motion
	state.Velocity = b.Velocity
	state.Spin = b.Spin
	state.Asleep = b.Asleep
	return state
}

// Inputs appends each player's poses. There are no buttons, since a spectator is told only of their effects.
func (l *liveRoom) Inputs(dst []scenarios.PlayerInput) []scenarios.PlayerInput {
	for i := range l.players {
		p := &l.players[i]
		in := scenarios.PlayerInput{Name: p.Name, ID: p.ID, Settings: hands.Settings{Pointer: p.Desktop, Grips: hands.NoGrips}}
		in.Frame.Head = p.Head
		in.Frame.Hands[0].Device = p.Hands[0]
		in.Frame.Hands[1].Device = p.Hands[1]
		dst = append(dst, in)
	}
	return dst
}
