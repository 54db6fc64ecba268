// Package manipulation moves the bodies that hands hold, the handles that they work, and the
// bodies that mechanics have reserved. Nothing else sets the motion of those.
//
// One hand, or two, give a body a target pose. How it gets there is its [Grab]:
//   - A direct hold makes it kinematic: it rides the hands without lag, pushes
//     dynamic bodies with the hands' strength, and passes through static ones and
//     those that do not yield. Let go in or beyond a wall,
//     it returns, at rest, to its last clear pose.
//   - A physical hold leaves it dynamic, and pulls it with limited force.
//   - A game's own [Hold] may change the target first.
//
// A [Handle] is dynamic, on a joint that mounts it on its parent.
//
// Give these to a heft.Sim, in a BodyDef or by SetGrab and AddHandle. To pose a
// body in the hands' place, see package mechanic.
package manipulation
