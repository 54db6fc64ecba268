// Package hands turns tracked players' frames and requests into grabs and releases.
// It decides when a hand holds a body. Package manipulation then moves the body.
//
// Frames are played at their own times, which may lie anywhere inside a step,
// so a throw is the same at any step rate and no press of a button is skipped.
// Between frames a held body follows the interpolated hand.
//
// A hand that closes takes the body whose surface is nearest within [Reach], or
// else what its ray hits within [RayReach], unless a static body hides that point
// from the head. Only a hand that opens throws. Lost tracking, a recenter and a
// loss of focus let go at rest, and the grip must then open before it takes again.
//
// A button and a [Request] take the same path, on which each refusal has its reason.
// A hand's [Focus] is only for display.
package hands
