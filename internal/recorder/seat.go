package recorder

import (
	"sync"
	"time"
)

// farewell is why a page is sent away, in words for the person who sees it.
type farewell string

func (f farewell) Error() string { return string(f) }

const (
	errEnded    farewell = "The recording has ended. You can close this page."
	errBusy     farewell = "Another headset is recording. Load this page again when it has stopped."
	errReplaced farewell = "Another page has taken over. Load this one again to take the recording back."
)

// seat lets one connection at a time record.
type seat struct {
	changing sync.Mutex // held from when one occupant is asked to go until the next is in
	closed   bool

	mu       sync.Mutex
	occupant *occupant
}

type occupant struct {
	page      string
	dismissed chan string
	cutOff    func()
	left      chan struct{}
}

func newOccupant(page string, cutOff func()) *occupant {
	return &occupant{page: page, dismissed: make(chan string, 1), cutOff: cutOff, left: make(chan struct{})}
}

// take seats a connection. It replaces an earlier one of its own page, and another page that is not busy recording.
func (s *seat) take(next *occupant, busy bool) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	switch present := s.present(); {
	case s.closed:
		return errEnded
	case present == nil:
	case present.page == next.page:
		present.cutOff()
		<-present.left
	case busy: // unless this is that very page, loaded again
		select {
		case <-present.left:
		case <-time.After(busyTime):
			return errBusy
		}
	default:
		present.dismiss(errReplaced, farewellTime)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.occupant = next
	return nil
}

func (s *seat) leave(o *occupant) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.occupant = nil
	close(o.left)
}

// close empties the seat for good.
func (s *seat) close(patience time.Duration) {
	s.changing.Lock()
	defer s.changing.Unlock()
	s.closed = true
	if present := s.present(); present != nil {
		present.dismiss(errEnded, patience)
	}
}

func (s *seat) present() *occupant {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.occupant
}

func (s *seat) isTaken() bool { return s.present() != nil }

// dismiss asks the occupant to go, and waits until it has.
func (o *occupant) dismiss(why farewell, patience time.Duration) {
	o.dismissed <- string(why)
	defer time.AfterFunc(patience, o.cutOff).Stop()
	<-o.left
}
