package row

import (
	"errors"
	"fmt"
)

// The causes that callers tell apart. Package xrinput describes the first two.
var (
	ErrNotALog  = errors.New("not a pose log")
	ErrUnclear  = errors.New("the data cannot tell")
	ErrEmpty    = errors.New("the log has no frames")
	ErrNoFrames = fmt.Errorf("more than the limit of %d rows in a row hold no frame", MaxDropped)
)

// Place is a line of a file. Line 0 stands for the whole file.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Fail returns an [*Error] at this place.
func (p Place) Fail(err error) error { return &Error{File: p.File, Line: p.Line, Err: err} }

// Errorf is Fail for a formatted cause.
func (p Place) Errorf(format string, args ...any) error { return p.Fail(fmt.Errorf(format, args...)) }

// Ask returns an error that reads "the data cannot tell", and then what is open and how to settle it.
func (p Place) Ask(format string, args ...any) error {
	return p.Errorf("%w %s", ErrUnclear, fmt.Sprintf(format, args...))
}

// Error has the fields of xrinput.Error, which it becomes as it leaves the reader.
type Error struct {
	File string
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%v: %v", Place{e.File, e.Line}, e.Err) }
func (e *Error) Unwrap() error { return e.Err }
