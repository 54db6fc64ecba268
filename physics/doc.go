// Package physics is a 3D rigid-body engine that gives the same bits on every
// CPU. It can be used without the rest of heft, with the vectors of package geom.
//
// Make a [World], add bodies and joints, call [World.Step] at a fixed rate, and
// read states and [World.Events] between steps. Units are metres, seconds,
// kilograms and radians; +Y is up.
//
// Bodies and joints are named by ids, which stay safe to use after a removal. One rule
// covers an id that names nothing: a call that can fail returns [ErrNoBody] or [ErrNoJoint],
// and any other call answers false or zero. [World.HasBody] tells which ids name a body. A
// call that returns an error has changed nothing.
//
// A World is not safe for concurrent use, not even for queries. Shapes never
// change, so any number of bodies and worlds may share one.
package physics
