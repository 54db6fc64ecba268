// Package strike has edges that strike, points that stick, and things that break.
//
// A held weapon's [Edge] is swept along its path, and reports contacts with their
// closing speed. It decides no damage. A [Spear] embeds if it arrives tip first.
// [Health] is a simple reaction to strikes and impacts, which a game may leave out and replace.
//
// Set Edge, Spear or Health in a heft.BodyDef.
package strike
