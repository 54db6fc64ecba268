package journal

import (
	"cmp"
	"fmt"
	"io"
	"sync"
)

// maxBehind is how many bytes may wait for a slow writer.
const maxBehind = 16 << 20

// spool writes on a goroutine of its own, so that a slow disk holds up no step.
type spool struct {
	wake, done chan struct{}

	mutex     sync.Mutex
	waiting   []byte
	err       error // the error of a write that failed
	stoppedBy error // the cause that was given to close
}

func startSpool(w io.Writer, first []byte) *spool {
	s := &spool{wake: make(chan struct{}, 1), done: make(chan struct{})}
	go s.run(&sink{w: w}, first)
	return s
}

func (s *spool) run(out *sink, first []byte) {
	defer close(s.done)
	err := out.write(first, len(magic)+4)
	var writing []byte
	for open := true; open && err == nil; {
		_, open = <-s.wake
		writing = s.swap(writing)
		if len(writing) > 0 {
			err = out.write(writing, 0)
		}
	}
	s.mutex.Lock()
	s.err = err
	cause := cmp.Or(err, s.stoppedBy)
	s.mutex.Unlock()
	if cause != nil {
		out.stop(cause)
	}
}

// swap returns the bytes that wait to be written, and takes a used buffer in their place.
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
	default: // The writer has been woken already.
	}
	return nil
}

// close waits for the writes. A cause, if there is one, is what has stopped the recording, and is written last.
func (s *spool) close(cause error) error {
	s.mutex.Lock()
	s.stoppedBy = cause
	s.mutex.Unlock()
	close(s.wake)
	<-s.done
	return s.err
}
