// Package carry lets desktop players carry, drop, throw and hand over items.
//
// An [Item] in a body's interact.Prop lets it be carried, and a player's [Strength]
// is in their interact.Settings. Carrying differs from holding, which is what tracked hands do:
// a carried item floats at a fixed socket in front of its player, and collides with nothing.
// The ledger records it as a reservation whose Carrier is the player's hand.
package carry
