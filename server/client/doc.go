// Package client joins a room of a heft server, over WebSocket or QUIC.
//
// [Dial] gives the bare connection, which carries the packets of package replica.
package client
