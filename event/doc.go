// Package event has what a step reports, and its JSON form.
//
// An [Event] is one flat value, so that a step can report any number of them
// without allocating. Its [Type] says which fields mean something; the rest are zero.
//
// A [Record] is an event with names in place of ids. It is what results and servers encode as JSON.
package event
