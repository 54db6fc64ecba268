package spelling

import (
	"strings"
	"testing"
)

func TestDistance(t *testing.T) {
	for pair, want := range map[[2]string]int{
		{"", "abc"}: 3, {"abc", "abc"}: 0, {"kitten", "sitting"}: 3, {"rihgt", "right"}: 1, {"größe", "grösse"}: 2,
	} {
		a, b := []rune(pair[0]), []rune(pair[1])
		if distance(a, b) != want || distance(b, a) != want {
			t.Errorf("%q: got %d and %d, want %d", pair, distance(a, b), distance(b, a), want)
		}
	}
}

func TestHint(t *testing.T) {
	known := []string{"position", "rotation", "mass"}
	for word, want := range map[string]string{
		"Postion":                   `did you mean "position"?`,
		"kg":                        `did you mean "mass"? (known: position, rotation, mass)`,
		strings.Repeat("mass", 1e5): `did you mean "mass"? (known: position, rotation, mass)`,
	} {
		if got := Hint(word, known); got != want {
			t.Errorf("%.20s: got %s, want %s", word, got, want)
		}
	}
}
