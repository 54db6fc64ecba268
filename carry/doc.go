// Package carry says how desktop players carry, drop and throw things.
//
// An [Item] in a body's interact.Prop lets it be carried, and a player's [Strength]
// is in their interact.Settings. A carried thing rides at a socket in front of its
// carrier and collides with nothing. It is reserved, with their hand as the carrier.
package carry
