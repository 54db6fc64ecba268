// Package heft simulates hands and things: tracked players grab, carry and throw
// rigid bodies.
//
// A [Sim] is a pure step. The host adds bodies and players, feeds each player's
// frames, calls [Sim.Step] at a fixed rate, and reads [Sim.Events]. It has no
// clock, socket or global state, and the same calls give the same bits on every
// CPU. Once warm, a step allocates nothing.
//
// Each subject has its settings and its machinery in a package of its own: physics, xrinput, hands,
// manipulation, interact, carry, bow, dock, strike, claim and event. Package mechanic
// has the hooks for mechanics of a game's own.
//
// Units are metres, seconds, kilograms and radians, in OpenXR's axes: +Y up and
// −Z forward. A Sim is not safe for concurrent use; separate Sims share nothing.
package heft
