// Package journal records a room, and plays the recording back to the same bits.
//
// A recording has the room's scene, or a snapshot of its Sim, and then every input
// and step. [Record] wraps a game, and [Open] gives a [Playback] that does the same
// to another. docs/room-recordings.md has the format.
package journal
