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

func TestSurveyFindsTheScalarsAndDepthThatTheParserDoes(t *testing.T) {
	for _, text := range []string{
		"a: &a [1, 2]\nb: &b [*a, *a]\nc: [*b, *b, 3]",
		"a: &a\n- 1\n- 2\nb: &b\n- *a\n- *a\nc: *b",
		"a: &a\n  - 1\n  - {x: 2, y: &y 3}\nb:\n  c: *a\n  d: *y",
		"- &a\n  x: 1\n  y: [2, 3]\n- *a\n- &b {z: *a}\n- *b",
		"- x: &a\n  - 1\n  - 2\n  y: *a\n- *a",
		"a: [&a [1, 2], &b {x: *a, y: *a}, *b]",
		"a: {x: &a 1, y: &b [*a, 2], z: *b}",
		"a: &a {x: 1, y: 2}\nb: {<<: *a, z: 3}",
		"a: &a {x: [1]}\nb: &b {<<: [*a], z: 3}\nc: &c\n  <<:\n  - *b\nd: [*c]",
		"a: &a [1]\nb: &a [1, 2, 3]\nc: *a",
		"a: '*a &b'\nb: x *y\nc: |\n  *z\n",
	} {
		d, err := Parse(strings.NewReader(text), "file", Glance{})
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		s := newSurvey(text, Glance{})
		for ; s.at < len(text); s.at++ {
			s.advance()
		}
		if want := scalarsOf(d.Root); s.tally.scalars != want {
			t.Errorf("%q: %d scalars, not %d", text, s.tally.scalars, want)
		}
		if s.tally.deepest != d.Root.height {
			t.Errorf("%q: %d deep, not %d", text, s.tally.deepest, d.Root.height)
		}
	}
}

func TestAGlanceSeesTheNumbersAtTheTopAndTheGreatestBelow(t *testing.T) {
	padding := strings.Repeat(" ", surveyFrom)
	for _, text := range []string{
		"a: 1 # one\nb:\n  c: 3\n  x: [{c: 7, y: 9}, {c: 5}, {c: [8]}]\nd:\n- 4\ne: five\nf: &x 2e1\ng: *x\n" + padding,
		`{"a": 1, "b": {"c": 7, "x": {"c": 3}}, "d": [4], "e": "5",` + padding + `"f":2e1}`,
	} {
		var got string
		_, err := Parse(strings.NewReader(text), "file", Glance{Greatest: []string{"c"}, Look: func(top *Node, greatest []*Node) {
			for _, n := range append(top.children, greatest...) {
				got += fmt.Sprint(n.key, "=", n.text, " ")
			}
			top.Get("a").Failf("no")
		}})
		if got != "a=1 f=2e1 c=7 " || err == nil || !strings.HasPrefix(err.Error(), "file:1:") {
			t.Errorf("%.20s: it saw %q, and the error is %v", text, got, err)
		}
	}
}

func TestAGlanceLimitsOnlyTheListsThatItNames(t *testing.T) {
	glance := Glance{Lists: map[string]ListLimit{"few": {2, "over %d"}}}
	for text, tooLong := range map[string]bool{
		"few:\n- 1\n- 2\n- 3": true, "a:\n  few:\n    - 1\n    - 2\n    - 3": true, "a: {few: [1, 2, 3, 4]}": true,
		"few:\n- 1\n- 2\nb:\n- 1\n- 2\n- 3": false, "few:\n- [1, 2, 3, 4]": false, "few: [[1, 2, 3, 4], 2,]": false,
		"few: {a: 1, b: 2, c: 3, d: [1, 2, 3, 4]}": false,
	} {
		_, err := Parse(strings.NewReader(text+"\n"+strings.Repeat(" ", surveyFrom)), "file", glance)
		if (err != nil) != tooLong || tooLong && !strings.Contains(err.Error(), "over 2") {
			t.Errorf("%q: %v", text, err)
		}
	}
}
