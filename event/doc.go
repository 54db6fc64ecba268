// Package event has what a step reports.
//
// An [Event] is one flat value, so that a step can report any number of them
// without allocating. Its [Type] says which fields mean something; the rest are zero.
package event
