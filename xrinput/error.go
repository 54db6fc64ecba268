package xrinput

import (
	"errors"

	"github.com/heftsim/heft/xrinput/internal/row"
)

// ErrNotALog is the cause for a file or folder in which nothing looks like a pose.
var ErrNotALog = row.ErrNotALog

// ErrUnclear is the cause for a log that could be read in several ways, or that
// disagrees with the others of its study. The message says how to settle it.
var ErrUnclear = row.ErrUnclear

// Error says where a log could not be read, and why.
type Error struct {
	File string
	Line int // from 1, or 0 if the fault is the whole file's
	Err  error
}

// Error returns "file:line: cause".
func (e *Error) Error() string { return (*row.Error)(e).Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// exported turns an error of the reader's stages into an [*Error], and leaves any other as it is.
func exported(err error) error {
	if inner, ok := errors.AsType[*row.Error](err); ok {
		return (*Error)(inner)
	}
	return err
}
