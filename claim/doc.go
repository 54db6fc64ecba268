// Package claim names players and their hands, and records who has each body.
//
// A claim is either a grip, by which a hand holds a body, or a [Reservation], by which a mechanic or a
// carrying player has it. A Sim keeps all its claims in one [Ledger]. That guarantees that a hand has at most
// one body, that the hands on a body belong to one player, or to two if it is shared, and that a body has at
// most one reservation.
//
// Read the claims with the Held, Holders and Reservation methods of heft.Sim.
package claim
