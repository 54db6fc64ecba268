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

// callsPerTick limits the joins and other calls that one tick handles, so that a crowd cannot make it late.
const callsPerTick = 4

// room is one Sim on a goroutine of its own. The fields from Room on are for that goroutine alone.
type room struct {
	server *Server
	name   string
	log    *slog.Logger
	booked atomic.Int64    // how many members are in the room, or on their way in
	alive  context.Context // It ends with the room, and its cause is a *link.ClosedError.
	end    context.CancelCauseFunc
	calls  chan func()
	// The room's clock starts at born, and stands still while the room is stalled. So no client times out because of a
	// stall.
	opened time.Time
	played atomic.Int64 // a time.Duration
	// When the room last ended a tick, and when a member last left it, as the server's uptime.
	tickedAt, leftAt atomic.Int64

	Room
	authority *replica.Authority
	occupants []*occupant
	view      *plain.View // set while any occupant speaks JSON
	nextState float64     // when the next JSON state is due, on the Sim's clock

	recordingFailed bool // The recording has stopped, and that has been reported.

	nextFaultLog map[event.Type]float64 // when each type of fault may next be logged, on the Sim's clock
}

func (s *Server) newRoom(name string) *room {
	r := &room{server: s, name: name, log: s.log.With("room", name), calls: make(chan func()), opened: time.Now()}
	r.nextFaultLog = map[event.Type]float64{}
	r.alive, r.end = context.WithCancelCause(s.open)
	r.tickedAt.Store(int64(s.uptime()))
	return r
}

func (s *Server) uptime() time.Duration { return time.Since(s.scheduler.epoch) }

// release undoes one call of Server.book.
func (r *room) release() {
	r.leftAt.Store(int64(r.server.uptime()))
	r.booked.Add(-1)
}

// isStuck reports whether the room has not ticked for as long as a client waits for it.
func (r *room) isStuck() bool {
	return r.server.uptime()-time.Duration(r.tickedAt.Load()) >= link.GreetingTimeout
}

// lateness returns how far the room's clock is behind the wall clock.
func (r *room) lateness(now time.Time) time.Duration {
	return now.Sub(r.opened) - time.Duration(r.played.Load())
}

// call runs a function on the room's goroutine, between two ticks, and waits for it. If it gives up and returns a
// reason, the function may still be running.
func (r *room) call(ctx context.Context, f func()) *link.ClosedError {
	calls := r.calls
	done := make(chan struct{})
	timeout := time.After(link.GreetingTimeout)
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
			return errUnanswered
		}
	}
}

// run is the room's goroutine. No failure of the game's code here reaches another room.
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
	r.end(errDraining)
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

// play opens the room, and ticks until it is ended or has been empty for long enough.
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

	ticks := r.server.scheduler.add(time.Now(), r.rate())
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
