// Package dock has sockets that take parts: a battery in a torch, a sword in its sheath.
//
// A free part that fits a [Dock] seats itself and then rides the support, until a
// hand takes it or one of the two is removed. The ledger alone records what is
// docked where. Only what moves is looked at, so idle docks cost nothing.
//
// A Sim has a [System] built in, which its BodyDef's Dock and Tags feed.
package dock
