// Package claim names players and their hands, and says who has a body.
//
// A Sim keeps one ledger of claims, which hands, carriers and mechanics all ask. It
// guarantees that a hand holds at most one body, that the hands on a body belong
// to one player, or to two if it is shared, and that a body has at most one [Reservation].
//
// Read it with the Held, Holders and Reservation methods of heft.Sim.
package claim
