// Package spelling compares names loosely, and suggests what a mistyped word was meant to be.
package spelling

import (
	"fmt"
	"strconv"
	"strings"
)

// Hint returns a clause that offers the known word nearest to an unknown one.
func Hint(word string, known []string) string {
	if len(known) == 0 {
		return "there are none"
	}
	const longest = 64 // bounds the cost, whatever was typed
	typed := []rune(strings.ToLower(word))
	typed = typed[:min(len(typed), longest)]

	nearest, least := "", 0
	for i, candidate := range known {
		meant := []rune(strings.ToLower(candidate))
		if d := distance(typed, meant[:min(len(meant), longest)]); i == 0 || d < least {
			nearest, least = candidate, d
		}
	}
	const few = 12
	if least > len(typed)/2 && len(known) > 1 && len(known) <= few {
		return fmt.Sprintf("did you mean %q? (known: %s)", nearest, plain(strings.Join(known, ", ")))
	}
	return fmt.Sprintf("did you mean %q?", nearest)
}

// plain escapes as %q does, without the quotes around it.
func plain(text string) string {
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}

// distance counts the insertions, deletions, changes and swaps of neighbours
// that turn a into b. Row i holds the distances from a[:i] to each b[:j].
func distance(a, b []rune) int {
	older := make([]int, len(b)+1)
	last := make([]int, len(b)+1)
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, last, row = last, row, older
		row[0] = i + 1
		for j := range b {
			change := last[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
