// Package mechanic is how a game adds a mechanic of its own. The built-in bows,
// docks, edges, spears and health use the same [Tools], and no others.
//
// List a [Driver] or a [Watcher] in heft.Settings. Each step then goes:
//
//   - the hands move, take and let go;
//   - drivers reserve bodies and pose them;
//   - watchers look ahead;
//   - physics steps;
//   - watchers react.
//
// A mechanic never moves a held body itself. It calls [Tools.Reserve], poses the body
// with [Tools.Drive] or has it ride another with [Tools.Attach], and gives it back
// with [Tools.Unreserve]. A reservation also ends, with a reservation_ended event, when
// the body or its link is removed or, if it yields, when a hand takes the body.
//
// To see players, empty hands, triggers, tags or labels, a mechanic keeps its heft.Sim and asks
// that. It may add and remove bodies through it too, but not players. examples/embed has one.
//
// For its recordings to replay on other CPUs, a mechanic must avoid fused multiply-adds, as package geom explains.
//
// Reservations and attachments are in a Sim's snapshots and savepoints. A mechanic's own state is its to save.
package mechanic
