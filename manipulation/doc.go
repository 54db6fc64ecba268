// Package manipulation is the one writer of a held body's pose, velocity and
// motion type.
//
// A direct hold makes the body kinematic: it rides the hand without lag, pushes
// dynamic bodies and passes through static ones. At its release it is dynamic
// again from that very moment, which may lie inside a step. A body that is let
// go in or beyond a wall returns, at rest, to its last clear pose.
//
// Who may hold a body is package claim's to say, and when is package hands'.
package manipulation
