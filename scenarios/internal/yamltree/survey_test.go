package yamltree

import (
	"fmt"
	"strings"
	"testing"
)

func scalarsOf(n *Node) (count int) {
	for _, child := range n.children {
		count += scalarsOf(child)
	}
	if n.kind == scalar {
		count++
	}
	return count
}

func TestSurveyCountsTheScalarsThatTheParserFinds(t *testing.T) {
	for _, text := range []string{
		"a: &a [1, 2]\nb: &b [*a, *a]\nc: [*b, *b, 3]",
		"a: &a\n- 1\n- 2\nb: &b\n- *a\n- *a\nc: *b",
		"a: &a\n  - 1\n  - {x: 2, y: &y 3}\nb:\n  c: *a\n  d: *y",
		"- &a\n  x: 1\n  y: [2, 3]\n- *a\n- &b {z: *a}\n- *b",
		"- x: &a\n  - 1\n  - 2\n  y: *a\n- *a",
		"a: [&a [1, 2], &b {x: *a, y: *a}, *b]",
		"a: {x: &a 1, y: &b [*a, 2], z: *b}",
		"a: &a {x: 1, y: 2}\nb: {<<: *a, z: 3}",
		"a: &a [1]\nb: &a [1, 2, 3]\nc: *a",
		"a: '*a &b'\nb: x *y\nc: |\n  *z\n",
	} {
		d, err := Parse(strings.NewReader(text), "file")
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		s := survey{text: text, tally: tally{sizes: map[string]int{}}}
		for ; s.at < len(text); s.at++ {
			s.advance()
		}
		if want := scalarsOf(d.Root); s.tally.scalars != want {
			t.Errorf("%q: %d scalars, not %d", text, s.tally.scalars, want)
		}
	}
}

func TestAGlanceSeesOnlyTheNumbersAtTheTop(t *testing.T) {
	padding := strings.Repeat(" ", surveyFrom)
	for _, text := range []string{
		"a: 1 # one\nb:\n  c: 3\nd:\n- 4\ne: five\nf: &x 2e1\ng: *x\n" + padding,
		`{"a": 1, "b": {"c": 3}, "d": [4], "e": "5",` + padding + `"f":2e1}`,
	} {
		var got string
		_, err := Parse(strings.NewReader(text), "file", func(top *Node) {
			for _, n := range top.children {
				got += fmt.Sprint(n.key, "=", n.text, " ")
			}
			top.Get("a").Failf("no")
		})
		if got != "a=1 f=2e1 " || err == nil || !strings.HasPrefix(err.Error(), "file:1:") {
			t.Errorf("%.20s: it saw %q, and the error is %v", text, got, err)
		}
	}
}
