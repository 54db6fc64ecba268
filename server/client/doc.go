// Package client joins a room of a heft server, over WebSocket or QUIC.
//
// [Join] gives a [Session]: a predicted view of the room, which a game updates once a frame.
// [Dial] gives the bare connection, which carries the packets of package replica.
package client
