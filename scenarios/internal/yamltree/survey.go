package yamltree

import (
	"strconv"
	"strings"
)

// surveyFrom is the size in bytes from which a text is surveyed. The tokens of a smaller one cost little.
const surveyFrom = 128 << 10

// survey finds a large text's outline from its bytes alone. The lexer takes some 250 bytes
// a token and cannot be stopped, so a text far past a limit must not reach it.
type survey struct {
	outline
	text          string
	at, lineStart int
	inValue       bool
	start, column int // at which the last value started
	values        int

	tally   tally
	topKey  string // if the next value belongs to a key at the top level
	numbers []topNumber
}

type topNumber struct {
	key, text string
	at        int
}

func (d *Document) survey(text string, glances []func(*Node)) error {
	if len(text) < surveyFrom {
		return nil
	}
	s := survey{text: text, tally: tally{sizes: map[string]int{}}}
	for ; s.at < len(text); s.at++ {
		from := s.at
		if s.advance(); s.fault != nil {
			return d.placeOfByte(text, from).Errorf("%w", s.fault)
		}
	}

	top := &Node{Place: d.placeOf(nil), doc: d, kind: mapping}
	for _, number := range s.numbers {
		top.children = append(top.children, &Node{Place: d.placeOfByte(text, number.at), doc: d, kind: scalar, key: number.key, text: number.text})
	}
	for _, glance := range glances {
		glance(top)
	}
	return d.err
}

func (s *survey) advance() {
	c, column, inBrackets := s.text[s.at], s.at-s.lineStart+1, s.brackets > 0
	switch {
	case c == '\n':
		s.lineStart, s.inValue = s.at+1, false
	case c == ' ' || c == '\t':
	case c == '#' && s.isBlank(s.at-1):
		s.skipUntil("\n")
	case (c == '[' || c == '{') && (inBrackets || !s.inValue):
		s.open()
		s.inValue, s.topKey = false, ""
	case (c == ']' || c == '}') && inBrackets:
		s.close()
		s.tally.end(len(s.levels), false)
	case c == ':' && (inBrackets || s.isBlank(s.at+1)):
		s.endKey()
	case c == ',' && inBrackets, c == '-' && !inBrackets && !s.inValue && s.isBlank(s.at+1):
		s.item(column)
		s.tally.end(len(s.levels), !inBrackets)
		s.inValue, s.topKey = false, ""
	case !s.inValue:
		s.startValue(c, column)
	}
}

func (s *survey) endKey() {
	s.key(s.column)
	s.tally.scalars-- // it was taken for a value
	s.tally.end(len(s.levels), false)
	if s.inValue, s.topKey = false, ""; len(s.levels) == 1 {
		s.topKey = strings.Trim(s.text[s.start:s.at], `"' `)
	}
}

func (s *survey) startValue(c byte, column int) {
	s.values++
	s.limit(s.values, MaxValues, "the file is too large: the limit is %d values")
	s.start, s.column = s.at, column
	if c != '&' && c != '*' {
		s.tally.scalars++
		s.noteNumber()
	}
	switch c {
	case '&':
		s.skipUntil(" \n")
		s.tally.begin(s.text[s.start+1:s.at+1], len(s.levels), len(s.levels) > 0 && s.levels[len(s.levels)-1].items == 0)
	case '*':
		s.skipUntil(" \n,]}")
		s.tally.alias(s.text[s.start+1 : s.at+1])
		s.limit(s.tally.scalars, MaxValues, tooManyByAlias)
		s.inValue, s.topKey = true, ""
	case '"', '\'':
		for s.at++; s.at < len(s.text) && s.text[s.at] != c; s.at++ {
			if c == '"' && s.text[s.at] == '\\' {
				s.at++
			}
		}
	case '|', '>':
		s.skipBlockText()
	default:
		s.inValue = true
	}
}

// noteNumber keeps the value that starts here, if it is a number at the top level.
func (s *survey) noteNumber() {
	if s.topKey == "" {
		return
	}
	text := s.text[s.at:]
	if end := strings.IndexAny(text, "\n#,}"); end >= 0 {
		text = strings.TrimSpace(text[:end])
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		s.numbers = append(s.numbers, topNumber{s.topKey, text, s.at})
	}
	s.topKey = ""
}

// skipBlockText passes the lines that are blank, or indented further than the key before them.
func (s *survey) skipBlockText() {
	indent := " "
	if len(s.levels) > 0 {
		indent = strings.Repeat(" ", max(1, s.levels[len(s.levels)-1].column))
	}
	for s.skipUntil("\n"); s.at+2 < len(s.text); s.skipUntil("\n") {
		if line := s.text[s.at+2:]; !strings.HasPrefix(line, indent) && !strings.HasPrefix(strings.TrimLeft(line, " "), "\n") {
			return
		}
		s.at++
	}
}

// skipUntil stops before the next of some bytes, or the end.
func (s *survey) skipUntil(stops string) {
	for s.at+1 < len(s.text) && strings.IndexByte(stops, s.text[s.at+1]) < 0 {
		s.at++
	}
}

func (s *survey) isBlank(at int) bool {
	return at < 0 || at >= len(s.text) || strings.IndexByte(" \t\n", s.text[at]) >= 0
}
