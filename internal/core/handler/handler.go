// Package handler is the form in which package interact keeps a game's handlers
// for package props to ask. U is interact.Use, which this package cannot import.
package handler

import "github.com/heftsim/heft/event"

// Erased is a handler for any one kind of use. Only Client may be nil.
type Erased[U any] struct {
	ID                         uint32
	Name                       string
	Check                      func(U, event.Reason) event.Reason
	Perform, Predict, RollBack func(U)
	Client                     func(U) bool
}

// Lists has the item's handlers, then the target's or the tile's, in the order of asking.
type Lists[U any] [2][]*Erased[U]

// Table finds the handlers for a use.
type Table[U any] interface{ Of(use U) Lists[U] }
