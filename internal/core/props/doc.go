// Package props runs what package interact defines: a player's side, which finds the
// focus and turns controls into requests, and the authority that judges them. One
// [System] is both, unless the host's Send takes its requests elsewhere.
package props
