// Package manipulation is the one writer of a held or driven body's pose,
// velocity, scale and motion type.
//
// One hand, or two, give a body a target pose. How it gets there is its [Grab]:
//   - A direct hold makes it kinematic: it rides the hands without lag, pushes
//     dynamic bodies and passes through static ones. Let go in or beyond a wall,
//     it returns, at rest, to its last clear pose.
//   - A physical hold leaves it dynamic, and pulls it with limited force.
//   - A game's own [Hold] may change the target first.
//
// A [Handle] is kinematic for life, and hands change only its value. A [Driver]
// reserves a body and poses it in the hands' place, or attaches it to another. A
// [Watcher] acts on what physics does.
//
// Who may hold a body is package claim's to say, and when is package hands'.
package manipulation
