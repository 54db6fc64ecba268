// Package strikes sweeps edges, embeds spears and wears down health. [Edges], [Spears]
// and [Healths] are each a [mechanic.Watcher], with no more of a Sim than a game's own.
package strikes
