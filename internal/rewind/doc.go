// Package rewind takes state back to an earlier moment, in place. Every object returns to the
// address that it had, so pointers and closures stay good, and nothing is rebuilt or checked.
//
// A [Log] copies all that can be reached from a struct. [Pages], [Paged] and [Sparse] are for
// tables with a row for every body, whose cost must not grow with the bodies that never change.
package rewind
