// Package mechanic has the hooks and tools with which a mechanic is written: a bow, a blade, or one of a game's own.
// The built-in mechanics have no others.
//
// Put a [Mechanic] in heft.Settings. Each step then goes:
//
//   - the hands move, grab and let go;
//   - Drive: mechanics reserve bodies and pose them;
//   - BeforePhysics: they look at where everything is going;
//   - physics steps;
//   - HandleContacts: they act on its contacts and impacts;
//   - AfterPhysics: they act on all that has happened.
//
// A [Driver] and a [Watcher] are short forms, for a mechanic that needs only some of these hooks and has no state.
//
// A mechanic never moves a held body itself. It calls [Tools.Reserve], poses the body
// with [Tools.Drive] or has it ride another with [Tools.Attach], and gives it back
// with [Tools.Unreserve]. A reservation also ends, with a reservation_ended event, when
// the body or its link is removed or, if it yields, when a hand grabs the body.
//
// Reservations and attachments are in a Sim's snapshots, savepoints and hash. A mechanic's own
// state is in them too if it has a Code hook: see [Coder].
//
// To see players, empty hands, triggers, tags or labels, a mechanic keeps its heft.Sim and asks
// that. It may add and remove bodies through the Sim too, but not players. examples/embed has such a mechanic.
//
// For its recordings to replay on other CPUs, a mechanic must avoid fused multiply-adds, as package geom explains.
package mechanic
