package yamltree

import (
	"fmt"
	"strings"
	"testing"
)

// spell writes a tree on one line, with each scalar in quotes.
func spell(n *Node) string {
	var parts []string
	for _, child := range n.children {
		if n.kind == mapping {
			parts = append(parts, child.key+"="+spell(child))
		} else {
			parts = append(parts, spell(child))
		}
	}
	return [...]string{
		empty:   "~",
		scalar:  "'" + n.text + "'",
		list:    "[" + strings.Join(parts, " ") + "]",
		mapping: "{" + strings.Join(parts, " ") + "}",
	}[n.kind]
}

// Each of these texts has had this meaning since version 1 of the scenario format.
func TestVersion1TextsKeepTheirMeaning(t *testing.T) {
	for text, want := range map[string]string{
		"a: [yes, No, 010, 0o7, 0x10, 1_0, 12:30, 2020-01-01, .5, <<]":    "{a=['yes' 'No' '010' '0o7' '0x10' '1_0' '12:30' '2020-01-01' '.5' '<<']}",
		"a: [~, null, NULL, 'null', '']\nb:\nc: {d, e:}":                  "{a=[~ ~ ~ 'null' ''] b=~ c={d=~ e=~}}",
		"a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}": "{a={x='1' y='1'} b={y='2' z='2'} c={x='3' y='1' z='2'}}",
		"a: &x 1\nb: &x [*x]\nc: *x":                                      "{a='1' b=['1'] c=['1']}",
		"a: &x k\n*x : 1\n'<<': 2":                                        "{a='k' k='1' <<='2'}",
		"\ufeffa: 1\r\nb: 2\rc: 3":                                        "{a='1' b='2' c='3'}",
		"\xff\xfea\x00:\x00 \x001\x00":                                    "{a='1'}",
		"%YAML 1.2\n---\na: 1\n...\n---\n":                                "{a='1'}",
		`{"a":"x\/y","b":"\ud83d\ude00","c":"\\ud83d\\ude00"}`:            `{a='x/y' b='😀' c='\ud83d\ude00'}`,
		"\t{\n\t\"a\": [\n\t\t1\n\t]\n}\n\t\n":                            "{a=['1']}",
		"a: 1\n\t\nb: 2\n \t# c\nc:\t3\t# d\n\t":                          "{a='1' b='2' c='3'}",
		"a:\n  - {b: 1,\n\tc: x\n\t}\n  -\t2":                             "{a=[{b='1' c='x'} '2']}",
		"a:\n    - {b: 1, # c\n  d: [2,\n3]}\ne: {,f: 4, g: 5}":           "{a=[{b='1' d=['2' '3']}] e={f='4' g='5'}}",
		"a:\n  \tb: 1": "{a={b='1'}}",
		"a: {b:1, c:[1,2], d:{e:\"x,y:z\"}}\nf: [g, h:i] # j,k:l": "{a={b='1' c=['1' '2'] d={e='x,y:z'}} f=['g' 'h:i']}",
		"a: &a {x: 1}\nb: {<<:*a,\n  y:2}":                        "{a={x='1'} b={y='2' x='1'}}",
		"a: {b: C:\\logs\\x, c: http://x/y?z, d: what?}":          `{a={b='C:\logs\x' c='http://x/y?z' d='what?'}}`,
		"a: [1]# b\nc: 'x'# d\ne: 'f]#g'\nh: i#j":                 "{a=['1'] c='x' e='f]#g' h='i#j'}",
		"a: &würfel 1\nb: [*würfel, '*é']\nc: &x.y 2":             "{a='1' b=['1' '*é'] c='2'}",
		"a:\n[1,\n2]\nb:\n3\nc:\n-\n{d: 4}":                       "{a=['1' '2'] b='3' c=[{d='4'}]}",
		"# a\u2028b \x1b\na: 1":                                   "{a='1'}",
	} {
		d, err := Parse(strings.NewReader(text), "file")
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := spell(d.Root); got != want {
			t.Errorf("%q\n got: %s\nwant: %s", text, got, want)
		}
	}
}

func TestAnErrorHasItsLineAndCause(t *testing.T) {
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{"a: 1\nb: 2\na: 3", 3, "already defined, on line 1"},
		{"a:\n\tb: 1", 2, "a tab"},
		{"a: [1,\n  2\nb: 3\n", 3, "starts on line 1"},
		{"a: {b:1}\nc: {d:2}\ne: 'x", 3, "not valid YAML"},
		{"```yaml\na: 1\n```", 1, "line 1 has the fence"},
		{"// note\n{\n  \"a\": 1\n}", 3, "line 1 has a comment with //"},
		{"a: 1\nb:\u00a02", 2, "line 2 has a no-break space"},
		{"a: 1\nb: &x [*x]", 2, "inside its own anchor"},
		{"a: 1\nb: {<<: 1}", 2, "takes a mapping"},
		{"a: 1\n[b]: 1", 2, "a word or name"},
		{"a: 1\n" + strings.Repeat("k", 101) + ": 1", 2, "too long"},
	} {
		_, err := Parse(strings.NewReader(c.text), "file")
		if err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("file:%d:", c.line)) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q: got %v; want %q on line %d", c.text, err, c.cause, c.line)
		}
	}
}
