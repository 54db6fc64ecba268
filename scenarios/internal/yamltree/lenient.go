package yamltree

import (
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// A respelling rewrites one form that version 1 of our formats allows, and the YAML library does not.
// No respelling adds or removes a line, so errors keep their lines.
type respelling struct {
	// pattern has the form in its first group. What it matches outside that group stays as it is,
	// which lets it pass over comments and quoted text.
	pattern *regexp.Regexp
	rewrite func(form string) string
}

const (
	quoted = `\B"(?:[^"\\\n]|\\.)*"|\B'[^'\n]*'`
	orText = `|` + quoted + `|(?:^|[ \t])#.*`
)

var respellings = []respelling{
	// A comment has no space before it: [0, 1, 0]# up.
	{multiline(`((?:` + quoted + `|[\[\]{},])#).*` + orText), func(form string) string { return form[:len(form)-1] + " #" }},
	// JSON writes a character beyond U+FFFF as two escapes.
	{multiline(`(?i)(\\ud[89ab]..\\ud[c-f]..)|\\\\`), unescapeJSON},
	// The library knows only the directive of YAML 1.1.
	{multiline(`(^%.*)`), func(string) string { return "" }},
	// An anchor's name is not ASCII: &würfel.
	{multiline(`[-:,\[][ \t]*[&*]([^\s,\[\]{}]*[^\x00-\x7f][^\s,\[\]{}]*)` + orText), url.PathEscape},
	// A tab stands on a line that is blank or a comment, or after the spaces that indent a line.
	{multiline(`(^[ \t]+(?:#|$)|^ +\t[ \t]*)`), strings.NewReplacer("\t", "").Replace},
	// A value on the line after its key or dash is not indented.
	{multiline(`[-:] *(\n *)(?:[\[{]|[^-#:\s][^:\n]*$)`), func(indent string) string { return indent + " " }},
	// A comment or a description has a control character, or one of Unicode's own line ends.
	{multiline(`([\x01-\x08\x0b\x0c\x0e-\x1f\x{85}\x{2028}\x{2029}\x{fffe}\x{ffff}])`), func(string) string { return " " }},
}

func multiline(pattern string) *regexp.Regexp { return regexp.MustCompile("(?m)" + pattern) }

func unescapeJSON(escapes string) string {
	var text string
	if json.Unmarshal([]byte(`"`+escapes+`"`), &text) != nil {
		return escapes
	}
	return text
}

func (r respelling) apply(text string) string {
	var out strings.Builder
	copied := 0
	for _, match := range r.pattern.FindAllStringSubmatchIndex(text, -1) {
		if start, end := match[2], match[3]; start >= 0 {
			out.WriteString(text[copied:start])
			out.WriteString(r.rewrite(text[start:end]))
			copied = end
		}
	}
	return out.String() + text[copied:]
}

var flowTokens = multiline(`\{ *,|[\[\]{},]|[\w<$]+:|\n[ \t]*` + orText)

// respellFlow rewrites the forms that depend on being within brackets or braces: a line that is indented too
// little, a comma before the first key, and a key with no space after its colon, as in {sphere:0.1}.
func respellFlow(text string) string {
	const indent = "\n                                " // It is deeper than any block of a scenario.
	var open []byte
	var previous byte // the start of the last token that was neither white space nor a comment
	return flowTokens.ReplaceAllStringFunc(text, func(token string) string {
		inBraces := len(open) > 0 && open[len(open)-1] == '{'
		startsEntry := previous == '{' || previous == ','
		if word := strings.TrimSpace(token); word != "" && word[0] != '#' {
			previous = token[0]
		}
		switch {
		case token[0] == '[' || token[0] == '{':
			open = append(open, token[0])
			return token[:1]
		case len(open) == 0:
		case token == "]" || token == "}":
			open = open[:len(open)-1]
		case token[0] == '\n':
			return indent
		case inBraces && startsEntry && strings.HasSuffix(token, ":"):
			return token + " "
		}
		return token
	})
}

// parseLeniently is [parse] with respellings. It tries them only after a syntax error, so strict YAML is
// never rewritten: first those whose form is near the error, each at most once, and then [respellFlow].
func parseLeniently(text, file string) (*Document, error) {
	unused := slices.Clone(respellings)
	var beforeFlow *placedError
	for {
		d, err := parse(text, file)
		fault, isPlaced := errors.AsType[*placedError](err)
		if !isPlaced || !errors.Is(err, errSyntax) {
			return d, err
		}
		const reach = 200 // bytes; the library may notice a fault some way past its cause
		at := fault.offsetIn(text)
		near := text[max(at-reach, 0):min(at+reach, len(text))]
		switch i := slices.IndexFunc(unused, func(r respelling) bool { return r.apply(near) != near }); {
		case i >= 0:
			text = unused[i].apply(text)
			unused = slices.Delete(unused, i, i+1)
		case beforeFlow == nil:
			beforeFlow = fault
			text = respellFlow(text)
		case fault.Line > beforeFlow.Line:
			return nil, fault
		default: // The respelling did not help, and has moved the columns.
			return nil, beforeFlow
		}
	}
}
