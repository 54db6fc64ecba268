package logqueue

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
)

// Writer returns a writer that passes its writes to w through the queue. It never waits, and never fails.
func (q *Queue) Writer(w io.Writer) io.Writer { return writer{q, w} }

type writer struct {
	queue *Queue
	next  io.Writer
}

func (w writer) Write(text []byte) (int, error) {
	text = bytes.Clone(text)
	w.queue.put(bytes.Count(text, []byte("\n")), len(text), func() error {
		_, err := w.next.Write(text)
		return err
	})
	return len(text), nil
}

// NewLogger returns a logger that passes its records to another through a new queue, and that queue.
// Dropped lines are reported in the log itself.
func NewLogger(next *slog.Logger) (*slog.Logger, *Queue) {
	q := New(func(lines int) {
		_ = recovering(func() error { // the log is the only place in which to say so
			next.Warn("log lines were dropped", "lines", lines)
			return nil
		})
	})
	return slog.New(handler{q, next.Handler()}), q
}

type handler struct {
	queue *Queue
	next  slog.Handler
}

func (h handler) Enabled(ctx context.Context, level slog.Level) bool {
	return h.next.Enabled(ctx, level)
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return handler{h.queue, h.next.WithAttrs(attrs)}
}

func (h handler) WithGroup(name string) slog.Handler {
	return handler{h.queue, h.next.WithGroup(name)}
}

func (h handler) Handle(ctx context.Context, record slog.Record) error {
	record = record.Clone()
	size := len(record.Message)
	for attr := range record.Attrs {
		size += len(attr.Value.String())
	}
	h.queue.put(1, size, func() error {
		return recovering(func() error { return h.next.Handle(context.WithoutCancel(ctx), record) })
	})
	return nil
}

// recovering turns a panic of a host's handler into an error. On the queue's goroutine, it would end the process.
func recovering(f func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the logger panicked: %v", fault)
		}
	}()
	return f()
}
