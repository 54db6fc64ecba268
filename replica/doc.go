// Package replica shares one [heft.Sim] among players on a bad network. It has no
// sockets, goroutines or clocks: a transport is any pipe of datagrams that may be lost.
//
// An [Authority] checks what each [Peer] sends, gives it to a [Game], and makes
// snapshots. A [Client] interpolates the others, and predicts what its own player does.
// A [Link] joins the two through a seeded, simulated network.
//
// The same calls give the same bytes on every CPU. docs/replica.md is the manual, and
// docs/wire.md specifies the packets.
package replica
