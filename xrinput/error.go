package xrinput

import (
	"errors"
	"fmt"
	"io/fs"
)

// ErrNotALog is the cause for a file or folder in which nothing looks like a pose.
var ErrNotALog = errors.New("not a pose log")

var (
	errEmptyLog = errors.New("the log has no frames")
	errNoFrames = fmt.Errorf("more than the limit of %d rows in a row hold no frame", maxDropped)
)

// Error says where a log could not be read, and why.
type Error struct {
	File string
	Line int // from 1, or 0 if the fault is the whole file's
	Err  error
}

// Error returns "file:line: cause".
func (e *Error) Error() string { return fmt.Sprintf("%v: %v", place{e.File, e.Line}, e.Err) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// fileError names the file once, where the system's error would do so again.
func fileError(name string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &Error{File: name, Err: err}
}
