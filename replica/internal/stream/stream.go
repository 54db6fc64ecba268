// Package stream carries bytes reliably and in order, as numbered chunks in packets that may be lost.
package stream

import (
	"errors"
	"math"

	"github.com/heftsim/heft/replica/internal/wire"
)

// Sender cuts bytes into chunks, and keeps each until it is acknowledged. The zero value is ready.
type Sender struct {
	pending []byte
	cut     int // how much of pending is in chunks

	window       [wire.Window]chunk
	oldest, next uint32
	backlog      int
}

type chunk struct {
	data   []byte
	sentAt float64
	acked  bool
}

// Write queues a copy of some bytes.
func (s *Sender) Write(data []byte) {
	s.pending = append(s.pending, data...)
	s.backlog += len(data)
}

// Backlog returns how many bytes have not been acknowledged.
func (s *Sender) Backlog() int { return s.backlog }

// Oldest returns the number of the first chunk that has not been acknowledged.
func (s *Sender) Oldest() uint32 { return s.oldest }

// Due returns the first chunk that has never been sent, or not since a time.
func (s *Sender) Due(since float64) (wire.Chunk, bool) {
	for number := s.oldest; number != s.next || s.cutOne(); number++ {
		if k := &s.window[number%wire.Window]; !k.acked && k.sentAt < since {
			return wire.Chunk{Number: number, Data: k.data}, true
		}
	}
	return wire.Chunk{}, false
}

func (s *Sender) cutOne() bool {
	const kept = 1 << 14 // bytes; a larger buffer, such as a scene's, is freed
	rest := s.pending[s.cut:]
	if len(rest) == 0 || s.next-s.oldest == wire.Window {
		return false
	}
	k := &s.window[s.next%wire.Window]
	*k = chunk{data: append(k.data[:0], rest[:min(len(rest), wire.MaxChunk)]...), sentAt: math.Inf(-1)}
	s.next++
	s.cut += len(k.data)
	if s.cut >= len(s.pending)-s.cut {
		rest = s.pending[s.cut:]
		if cap(s.pending) > kept {
			s.pending = nil
		}
		s.pending = append(s.pending[:0], rest...)
		s.cut = 0
	}
	return true
}

// Sent notes that a chunk has gone out, and reports whether it had before.
func (s *Sender) Sent(number uint32, now float64) (again bool) {
	k := &s.window[number%wire.Window]
	again = !math.IsInf(k.sentAt, -1)
	k.sentAt = now
	return again
}

// Ack notes that a chunk has arrived.
func (s *Sender) Ack(number uint32) {
	if k := &s.window[number%wire.Window]; number-s.oldest < s.next-s.oldest && !k.acked {
		k.acked = true
		s.backlog -= len(k.data)
	}
	for s.oldest != s.next && s.window[s.oldest%wire.Window].acked {
		s.oldest++
	}
}

// Receiver puts chunks back in order. The zero value is ready.
type Receiver struct {
	window [wire.Window][]byte // empty unless a chunk waits there
	next   uint32
	data   []byte
}

// Add takes a copy of a chunk, unless it has come before.
func (r *Receiver) Add(k wire.Chunk) error {
	switch {
	case k.Number < r.next:
		return nil
	case k.Number-r.next >= wire.Window || len(k.Data) == 0:
		return errors.New("a chunk is empty, or beyond the window")
	}
	slot := &r.window[k.Number%wire.Window]
	*slot = append((*slot)[:0], k.Data...)
	for slot = &r.window[r.next%wire.Window]; len(*slot) > 0; slot = &r.window[r.next%wire.Window] {
		r.data = append(r.data, *slot...)
		*slot = (*slot)[:0]
		r.next++
	}
	return nil
}

// Bytes returns the bytes that have arrived in order, and have not been skipped.
func (r *Receiver) Bytes() []byte { return r.data }

// Skip discards the first of those bytes.
func (r *Receiver) Skip(count int) {
	if count > 0 {
		r.data = r.data[:copy(r.data, r.data[count:])]
	}
}
