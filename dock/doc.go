// Package dock has sockets that take parts: a battery in a torch, a sword in its sheath.
//
// A free part that fits a [Dock] seats itself and then rides the support, until a
// hand takes it or one of the two is removed. Only what moves is looked at,
// so idle docks cost nothing.
//
// Set Dock in the support's heft.BodyDef, and Tags in the parts'. The Sim's Dock returns a [State].
package dock
