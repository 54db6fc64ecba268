package yamltree

import "strings"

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

	owner string // the key that the next value belongs to, if any
	tally tally

	glance   Glance
	top      []sighting
	greatest map[string]sighting
}

func newSurvey(text string, glance Glance) *survey {
	return &survey{text: text, glance: glance, tally: tally{ended: map[string]extent{}}, greatest: map[string]sighting{}}
}

func (d *Document) survey(text string, glance Glance) error {
	if len(text) < surveyFrom {
		return nil
	}
	s := newSurvey(text, glance)
	for ; s.at < len(text); s.at++ {
		from := s.at
		if s.advance(); s.fault != nil {
			return d.placeOfByte(text, from).Errorf("%w", s.fault)
		}
	}
	if glance.Look != nil {
		d.look(s)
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
		s.inValue, s.owner = false, ""
	case (c == ']' || c == '}') && inBrackets:
		s.close()
		s.tally.end(len(s.levels), false)
	case c == ':' && (inBrackets || s.isBlank(s.at+1)):
		s.endKey()
	case c == ',' && inBrackets, c == '-' && !inBrackets && !s.inValue && s.isBlank(s.at+1):
		s.item(column)
		s.limitList()
		s.tally.end(len(s.levels), !inBrackets)
		s.inValue, s.owner = false, ""
	case !s.inValue:
		s.startValue(c, column)
	}
}

func (s *survey) endKey() {
	s.key(s.column)
	s.tally.scalars-- // it was taken for a value
	s.tally.end(len(s.levels), false)
	s.inValue, s.owner = false, ""
	if key := s.text[s.start:s.at]; len(key) <= maxKeyLength {
		s.owner = strings.Trim(key, `"' `)
	}
	s.levels[len(s.levels)-1].key = s.owner
}

func (s *survey) startValue(c byte, column int) {
	s.values++
	s.limit(s.values, MaxValues, "the file is too large: the limit is %d values")
	s.start, s.column = s.at, column
	if c != '&' && c != '*' {
		s.tally.add(1, s.depth())
		s.noteNumber()
		s.owner = ""
	}
	switch c {
	case '&':
		s.skipUntil(" \n")
		s.tally.begin(s.text[s.start+1:s.at+1], len(s.levels), s.depth(), len(s.levels) > 0 && s.levels[len(s.levels)-1].items == 0)
	case '*':
		s.skipUntil(" \n,]}")
		s.tally.alias(s.text[s.start+1:s.at+1], s.aliasDepth())
		s.limit(s.tally.scalars, MaxValues, tooManyByAlias)
		s.limit(s.tally.deepest, MaxDepth, tooDeep)
		s.inValue, s.owner = true, ""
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

// aliasDepth is the depth at which an alias is written out. One that is merged gives up its own level, and its list's.
func (s *survey) aliasDepth() int {
	switch {
	case s.owner == "<<":
		return s.depth() - 1
	case s.owner == "" && s.listKey() == "<<":
		return s.depth() - 2
	}
	return s.depth()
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
