// Package soak has no code but its test: random play in a served room, with the rules of
// docs/architecture.md checked at every step, and the heap watched. This plays a whole day:
//
//	go test ./internal/checks/soak -v -timeout 0 -hours 24
package soak
