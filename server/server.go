package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/internal/serving/logqueue"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/server/internal/link"
)

// Config describes a server. Only Open is required.
type Config struct {
	// Open makes a room when its first client comes. Calls may overlap, and rooms must share nothing that changes.
	Open func(name string) (Room, error)
	// Authenticate decides who an applicant is and which room they may join, as [Tokens.Authenticate] does. The
	// applicant is shown the text of its error. If it is nil, only clients on this machine are admitted.
	Authenticate func(context.Context, Applicant) (Ticket, error)
	// Origins are the sites, beside the server's own, whose pages may join: "https://*.example.com", "http://localhost:5173".
	Origins []string
	// Limits bound what clients can ask. The zero value has the defaults.
	Limits Limits
	// Log, if set, gets a line for rooms, joins and failures, and never a token. It is written to from a goroutine of
	// its own. So if it is slow, lines are dropped and counted, and no room waits.
	Log *slog.Logger
}

// Room is the game's side of a room. All its code is called from that room's one goroutine.
type Room struct {
	// Game is stepped at the rate of its Sim.
	Game replica.Game
	// Replica has the settings of the room's authority. Its Timeout is [Limits].Silence, unless it is set.
	Replica replica.Config
	// Scene is a name for clients to show.
	Scene string
	// Classify, if set, gives JSON clients the "class" of the player and the "kind" of the body in a prop_interacted event.
	Classify func(event.Event) (class, kind string)
	// Close, if set, is called as the room ends, even after a panic.
	Close func() error
	// RecordingErr, if set, returns what has stopped the room's recording, or nil. It is called after each step
	// and after Close, for the log and the metrics. A Game that is a *journal.Recorder is asked without it.
	RecordingErr func() error
}

// Server runs rooms. It is an [http.Handler], and safe for concurrent use.
type Server struct {
	config        Config
	log           *slog.Logger
	logQueue      *logqueue.Queue // between log and the host's logger
	metrics       *metrics
	public, admin *http.ServeMux
	scheduler     scheduler

	// Shutdown ends these contexts in turn. They last while the server takes new clients, while its rooms are open,
	// and while it listens.
	accepting, open, ended context.Context
	drain, end             context.CancelFunc
	evict                  context.CancelCauseFunc

	running        sync.WaitGroup // rooms and clients
	listening      sync.WaitGroup
	listenerFailed atomic.Bool // A listener has failed.

	refusalLog rate.Sometimes // so that strangers cannot fill the disk

	mu    sync.Mutex
	rooms map[string]*room
}

var (
	errDraining             = link.Closing(link.Draining, "the server is shutting down")
	errUnanswered           = link.Closing(link.RoomFailed, "the room does not answer")
	errAuthenticationFailed = errors.New("the server could not check who you are")
)

// New returns a server with no rooms, which does not listen yet.
func New(config Config) (*Server, error) {
	if config.Open == nil {
		return nil, errors.New("a server needs Config.Open, to make its rooms")
	}
	var err error
	if config.Limits, err = config.Limits.withDefaults(); err != nil {
		return nil, err
	}
	if err := checkOrigins(config.Origins); err != nil {
		return nil, err
	}
	s := &Server{config: config, rooms: map[string]*room{}}
	s.log, s.logQueue = logqueue.NewLogger(cmp.Or(config.Log, slog.New(slog.DiscardHandler)))
	s.metrics = newMetrics(s.logQueue.Dropped)
	s.scheduler.epoch = time.Now()
	s.refusalLog.First = 20
	s.refusalLog.Interval = time.Second
	s.accepting, s.drain = context.WithCancel(context.Background())
	s.open, s.evict = context.WithCancelCause(context.Background())
	s.ended, s.end = context.WithCancel(context.Background())
	s.route()
	return s, nil
}

// Log returns the logger through which the server writes to [Config].Log. It never waits, so a game's code
// can use it within a step. The values that it is given are written later, and must not change meanwhile.
func (s *Server) Log() *slog.Logger { return s.log }

// Shutdown drains the server. At once it is not ready and admits nobody. Rooms play on until they
// are empty or the context is done; then the clients left are told why, and the rooms and listeners
// are closed, and the log has two seconds to catch up. It fails only if a game's code never returns.
func (s *Server) Shutdown(ctx context.Context) error {
	const timeout = 5 * time.Second
	s.mu.Lock()
	s.drain()
	rooms := len(s.rooms)
	s.mu.Unlock()
	if rooms > 0 {
		s.log.Info("draining", "rooms", rooms)
	}
	defer s.logQueue.Flush()
	defer s.listening.Wait()
	defer s.end()
	defer s.evict(errDraining)

	gone := make(chan struct{})
	go func() {
		s.running.Wait()
		close(gone)
	}()
	select {
	case <-gone:
		return nil
	case <-ctx.Done():
		s.evict(errDraining)
	}
	select {
	case <-gone:
		return nil
	case <-time.After(timeout):
		return errors.New("a room is stuck in its game's code")
	}
}

func (s *Server) isDraining() bool { return s.accepting.Err() != nil }

// enter counts a client as running, and reports whether it could. It cannot once the server is draining.
func (s *Server) enter() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isDraining() {
		return false
	}
	s.running.Add(1)
	return true
}

// join seats a member in its room, which is opened if need be.
func (s *Server) join(m *member) (*room, link.Welcome, *link.ClosedError) {
	if m.connected.Err() != nil {
		return nil, link.Welcome{}, causeOf(m.connected)
	}
	r, why := s.book(m.Room)
	if why != nil {
		return nil, link.Welcome{}, why
	}
	context.AfterFunc(m.connected, r.release)
	var welcome link.Welcome
	why = r.call(m.connected, func() { welcome = r.seat(m) })
	if why == nil && m.connected.Err() != nil {
		why = causeOf(m.connected)
	}
	if why != nil {
		return nil, link.Welcome{}, why
	}
	return r, welcome, nil
}

// book finds or opens a room, and counts a member as on its way in, so that the room does not close as empty.
func (s *Server) book(name string) (*room, *link.ClosedError) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[name]
	if r == nil {
		if len(s.rooms) >= s.config.Limits.Rooms && !s.closeEmptyRoom() {
			return nil, link.Closing(link.Full, "the server has %d rooms, and all are in use", len(s.rooms))
		}
		r = s.newRoom(name)
		s.rooms[name] = r
		s.metrics.rooms.Inc()
		s.running.Go(r.run)
	}
	r.booked.Add(1)
	return r, nil
}

// closeEmptyRoom closes the room that has been empty longest, and reports whether there was one. The caller holds s.mu.
// A room that is stuck in its game's code cannot close, so it keeps its place, and their number stays bounded.
func (s *Server) closeEmptyRoom() bool {
	var oldest *room
	for _, r := range s.rooms {
		if r.booked.Load() == 0 && !r.isStuck() && (oldest == nil || r.leftAt.Load() < oldest.leftAt.Load()) {
			oldest = r
		}
	}
	if oldest == nil {
		return false
	}
	s.unlist(oldest)
	oldest.log.Info("the empty room gives way to a new one")
	oldest.end(errDraining)
	return true
}

func (s *Server) unlist(r *room) {
	delete(s.rooms, r.name)
	s.metrics.rooms.Dec()
}

// retire takes a room off the list, so that its name opens a new one, and reports whether it is off. A room that is
// booked stays on, unless forced.
func (s *Server) retire(r *room, forced bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rooms[r.name] == r && (forced || r.booked.Load() == 0) {
		s.unlist(r)
	}
	return s.rooms[r.name] != r
}

func (s *Server) noteRefusal(address string, why *link.ClosedError) {
	s.metrics.refusals.WithLabelValues(string(why.Reason)).Inc()
	s.refusalLog.Do(func() { s.log.Warn("refused", "address", address, "reason", why.Reason, "detail", why.Detail) })
}

func logPanic(log *slog.Logger, message string, fault any) {
	log.Error(message, "panic", fmt.Sprint(fault), "stack", string(debug.Stack()))
}
