// Package bow has bows, the flight of arrows, and quivers.
//
// When a held arrow's tail comes to a held bow's string, the Sim reserves the
// arrow and points it from the string hand through the bow's rest. Opening that
// hand shoots it; anything else that ends the draw gives it back without a shot.
// Package strike makes arrows stick.
//
// Set Bow or Arrow in a heft.BodyDef. The Sim's Stow fills a quiver,
// and its Bow returns a [State].
package bow
