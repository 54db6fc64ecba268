// Package ledger is the one ledger of who holds what.
//
// Whatever wants to hold a body asks the [Ledger], and keeps no copy of its
// answer. The ledger knows nothing of where things are: reach is the asker's to
// check, and motion is package mover's.
//
// It guarantees that a hand holds at most one body, that the hands on a body
// belong to one player, or to two if it is shared, and that a body has at most
// one reservation.
package ledger
