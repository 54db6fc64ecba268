// Package holdmath is the mathematics of holding, without a world.
//
// An [Attachment] keeps a body at its offset from a hand, which a grip point may set,
// and a [Pair] turns it with two. A [Position] is the state of one freedom of a handle.
package holdmath
