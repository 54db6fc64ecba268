package journal

import (
	"fmt"
	"io"
	"sync"
)

// maxBehind is how many bytes may wait for a slow writer.
const maxBehind = 16 << 20

// spool writes on a goroutine of its own, so that a slow disk holds up no step.
type spool struct {
	wake, done chan struct{}

	mutex   sync.Mutex
	waiting []byte
	err     error
}

func startSpool(w io.Writer, first []byte) *spool {
	s := &spool{wake: make(chan struct{}, 1), done: make(chan struct{})}
	go func() {
		defer close(s.done)
		_, err := w.Write(first)
		for writing := []byte(nil); err == nil; {
			_, open := <-s.wake
			if writing = s.swap(writing); len(writing) > 0 {
				_, err = w.Write(writing)
			}
			if !open {
				break
			}
		}
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.err = err
	}()
	return s
}

// swap returns what waits, and takes a spent buffer in its place.
func (s *spool) swap(spent []byte) []byte {
	const worthKeeping = 256 << 10
	if cap(spent) > worthKeeping {
		spent = nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	waiting := s.waiting
	s.waiting = spent[:0]
	return waiting
}

func (s *spool) add(record []byte) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err != nil {
		return s.err
	}
	if len(s.waiting) > maxBehind {
		return fmt.Errorf("writing has fallen %d MiB behind", maxBehind>>20)
	}
	s.waiting = append(s.waiting, record...)
	select {
	case s.wake <- struct{}{}:
	default: // it has been woken already
	}
	return nil
}

func (s *spool) close() error {
	close(s.wake)
	<-s.done
	return s.err
}
