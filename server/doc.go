// Package server runs rooms of shared hands and physics, over WebSocket and QUIC.
//
// Each room is a [replica.Authority] and its Sim, on one goroutine and a fixed tick. A [Server] opens a
// room when its first client comes, and closes it some time after the last has gone. Mount the
// server in an HTTP server of your own, or let [Server.Listen] take a port.
//
// Go programs join with package client. Others can speak the plain JSON mode, which docs/server.md specifies.
package server
