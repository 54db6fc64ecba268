// Package strike has edges that strike, points that stick, and things that break.
//
// [Edges] sweeps each held weapon's edge along its path, and reports contacts with
// their closing speed. It decides no damage. [Spears] embeds what arrives tip first.
// [Healths] is a simple reaction to both, which a game may leave out and replace.
//
// Each is a [manipulation.Watcher]. A Sim has one of each built in, which its
// BodyDef's Edge, Spear, Arrow and Health feed.
package strike
