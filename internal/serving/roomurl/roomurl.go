// Package roomurl tells a room's address from a file's name.
package roomurl

import (
	"slices"
	"strings"
)

var schemes = []string{"ws", "wss", "http", "https", "quic"}

// Is reports whether a word has one of the schemes that a client can dial.
func Is(word string) bool {
	scheme, _, found := strings.Cut(word, "://")
	return found && slices.Contains(schemes, strings.ToLower(scheme))
}
