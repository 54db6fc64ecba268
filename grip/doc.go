// Package grip is the mathematics of holding and throwing, without a world.
//
// An [Attachment] keeps a body at its offset from a hand, which a [Point] may
// set, and a [Pair] turns it with two. A [Travel] is one freedom of a handle. A [History] keeps a
// hand's latest samples and estimates its [Motion] at the last of them, from
// those samples alone, so a game or server can run it at the moment of release.
// [Motion.Throw] turns that into the velocity of the body. A [Release] does both
// under a [Profile]: with another [Estimator], a gain, a lead or aim assist.
//
// Everything is in world axes, metres, seconds and radians. A throw allocates
// nothing, and all state is plain values that can be copied.
package grip
