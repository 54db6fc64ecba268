// Package grip is the mathematics of throwing, without a world, and says where and how a hand holds.
//
// A [History] keeps a hand's latest samples and estimates its [Motion] at the last of
// them, from those samples alone, so a game or server can run it at the moment of release.
// [Motion.Throw] turns that into the velocity of the body. A [Release] does both
// under a [Profile]: with another [Estimator], a gain, a lead or aim assist.
//
// A [Point], a [Pivot] and a [Travel] are parts of the definitions in package manipulation.
//
// Everything is in world axes, metres, seconds and radians. A throw allocates
// nothing, and all state is plain values that can be copied.
package grip
