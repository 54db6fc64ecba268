package recorder

import (
	"sync"
	"time"
)

// dismissal says why a page is disconnected, in words for the person who sees it.
type dismissal string

func (f dismissal) Error() string { return string(f) }

const (
	errEnded    dismissal = "The recording has ended. You can close this page."
	errBusy     dismissal = "Another headset is recording. Load this page again when it has stopped."
	errReplaced dismissal = "Another page has taken over. Load this one again to take the recording back."
)

// slot lets one connection at a time record.
type slot struct {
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

// acquire gives the slot to a connection. It replaces an earlier one of its own page, and another page that is not busy recording.
func (s *slot) acquire(next *occupant, busy bool) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	switch present := s.present(); {
	case s.closed:
		return errEnded
	case present == nil:
	case present.page == next.page:
		present.cutOff()
		<-present.left
	case busy: // This may be the same page, loaded again, whose old socket is about to close.
		select {
		case <-present.left:
		case <-time.After(busyTime):
			return errBusy
		}
	default:
		present.dismiss(errReplaced, closeTimeout)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.occupant = next
	return nil
}

func (s *slot) release(o *occupant) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.occupant = nil
	close(o.left)
}

// close empties the slot for good.
func (s *slot) close(timeout time.Duration) {
	s.changing.Lock()
	defer s.changing.Unlock()
	s.closed = true
	if present := s.present(); present != nil {
		present.dismiss(errEnded, timeout)
	}
}

func (s *slot) present() *occupant {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.occupant
}

func (s *slot) isTaken() bool { return s.present() != nil }

// dismiss asks the occupant to disconnect, and waits until it has. After a timeout it cuts the connection off.
func (o *occupant) dismiss(why dismissal, timeout time.Duration) {
	o.dismissed <- string(why)
	defer time.AfterFunc(timeout, o.cutOff).Stop()
	<-o.left
}
