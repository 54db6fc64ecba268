package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/server/internal/link"
	"github.com/heftsim/heft/server/internal/plain"
)

// callsPerTick keeps a crowd at the door from making a tick late.
const callsPerTick = 4

// room is one Sim on its own goroutine, which alone touches the fields below played.
type room struct {
	server *Server
	name   string
	log    *slog.Logger
	booked atomic.Int64    // members who are in, or on their way
	alive  context.Context // its cause is a *link.ClosedError
	end    context.CancelCauseFunc
	calls  chan func()
	// The room's clock starts at born, and stands still while the room does. So it blames no client for a stall.
	born   time.Time
	played atomic.Int64 // a time.Duration
	// When the room last ended a tick, and when a member last left it, as the server's uptime.
	tickedAt, leftAt atomic.Int64

	Room
	authority *replica.Authority
	occupants []*occupant
	view      *plain.View // while any occupant speaks JSON
	nextState float64     // when the view's next is due, on the Sim's clock

	recordingFailed bool // and that has been reported

	nextFaultLog map[event.Type]float64 // when each type of fault may next be logged, on the Sim's clock
}

func (s *Server) newRoom(name string) *room {
	r := &room{server: s, name: name, log: s.log.With("room", name), calls: make(chan func()), born: time.Now()}
	r.nextFaultLog = map[event.Type]float64{}
	r.alive, r.end = context.WithCancelCause(s.open)
	r.tickedAt.Store(int64(s.uptime()))
	return r
}

func (s *Server) uptime() time.Duration { return time.Since(s.timetable.epoch) }

// release undoes one booking.
func (r *room) release() {
	r.leftAt.Store(int64(r.server.uptime()))
	r.booked.Add(-1)
}

// isStuck reports whether the room has not ticked for as long as a client waits for it.
func (r *room) isStuck() bool {
	return r.server.uptime()-time.Duration(r.tickedAt.Load()) >= link.GreetingTimeout
}

// lateness is how far the room's clock is behind the wall's.
func (r *room) lateness(now time.Time) time.Duration {
	return now.Sub(r.born) - time.Duration(r.played.Load())
}

// call runs a function between two ticks. If it returns a reason, the function may yet be running.
func (r *room) call(ctx context.Context, f func()) *link.ClosedError {
	calls, done, timeout := r.calls, make(chan struct{}), time.After(link.GreetingTimeout)
	for {
		select {
		case calls <- func() { f(); close(done) }:
			calls = nil
		case <-done:
			return nil
		case <-r.alive.Done():
			return causeOf(r.alive)
		case <-ctx.Done():
			return causeOf(ctx)
		case <-timeout:
			return unanswered
		}
	}
}

// run is the room's whole life. Nothing that the game's code does here reaches another room.
func (r *room) run() {
	defer func() {
		if r.Close != nil {
			r.guard(r.Close)
		}
		r.guard(func() error {
			r.watchRecording()
			return nil
		})
		r.log.Info("room closed")
	}()
	r.guard(r.play)
	r.server.retire(r, true)
	r.end(draining)
}

// guard runs the game's code, and ends the room if that fails.
func (r *room) guard(f func() error) {
	err := errors.New("the game's code did not return")
	defer func() {
		if fault := recover(); fault != nil {
			logPanic(r.log, "room failed", fault)
		} else if err != nil {
			r.log.Error("room failed", "error", err)
		} else {
			return
		}
		r.server.metrics.roomFailures.Inc()
		r.server.retire(r, true)
		r.end(link.Closing(link.RoomFailed, "the server's log has the cause"))
	}()
	err = f()
}

func (r *room) play() (err error) {
	if r.Room, err = r.server.config.Open(r.name); err != nil {
		return err
	}
	limits := r.server.config.Limits
	r.Replica.Timeout = cmp.Or(r.Replica.Timeout, limits.Silence.Seconds())
	if r.authority, err = replica.NewAuthority(r.Game, r.Replica); err != nil {
		return err
	}
	r.log.Info("room opened")

	ticks := r.server.timetable.add(time.Now(), r.rate())
	lastBooked := ticks.due()
	timer := time.NewTimer(time.Until(ticks.due()))
	defer timer.Stop()
	for {
		select {
		case <-r.alive.Done():
			return nil
		case <-timer.C:
		}
		due, began := ticks.due(), time.Now()
		if err := r.tick(); err != nil {
			return err
		}
		ended := time.Now()
		late, skipped := ticks.done(ended)
		r.played.Add(int64(ticks.span(1)))
		r.tickedAt.Store(int64(r.server.uptime()))
		r.authority.Skip(ticks.span(skipped).Seconds())
		r.server.metrics.noteTick(ended.Sub(began), ended.Sub(due), late, skipped)

		if r.booked.Load() > 0 || len(r.occupants) > 0 {
			lastBooked = ended
		} else if (ended.Sub(lastBooked) > limits.Linger || r.server.isDraining()) && r.server.retire(r, false) {
			return nil
		}
		timer.Reset(ticks.due().Sub(ended))
	}
}

func (r *room) rate() float64 { return r.Game.Sim().World().Settings().Rate }

func (r *room) tick() error {
	r.takeInputs()
	for range callsPerTick {
		select {
		case f := <-r.calls:
			f()
		default:
		}
	}
	if err := r.authority.Step(); err != nil {
		return err
	}
	r.watchRecording()
	r.reportFaults()
	r.sendPackets()
	r.sendJSON()
	return nil
}

// faultLogInterval, in seconds, keeps a fault that comes at every step from flooding the log.
const faultLogInterval = 1

// reportFaults counts the last step's faults of the physics, and logs them. The room plays on.
func (r *room) reportFaults() {
	sim := r.Game.Sim()
	events := sim.Events()
	for i := range events {
		e := &events[i]
		if !e.Type.IsFault() {
			continue
		}
		r.server.metrics.physicsFaults.WithLabelValues(string(e.Type)).Inc()
		if e.Time >= r.nextFaultLog[e.Type] {
			r.nextFaultLog[e.Type] = e.Time + faultLogInterval
			r.log.Warn("physics fault", "type", e.Type, "error", sim.Fault(e))
		}
	}
}
