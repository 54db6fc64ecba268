// Package porter lets desktop players carry, drop, throw and hand over things.
//
// Carrying is a state that lasts. The ledger records it, as a reservation that
// names the carrier's hands. A carried thing rides at a socket in front of its
// carrier and collides with nothing.
//
// Each deed has a check that changes nothing, so that a prompt and the authority
// can ask the same question. Reach is for the caller to check: see package props.
package porter
