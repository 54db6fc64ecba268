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
	column        int // at which the last value started
	values        int
}

func (d *Document) survey(text string) error {
	if len(text) < surveyFrom {
		return nil
	}
	for s := (survey{text: text}); s.at < len(text); s.at++ {
		from := s.at
		if s.advance(); s.fault != nil {
			return d.placeOfByte(text, from).Errorf("%w", s.fault)
		}
	}
	return nil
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
		s.inValue = false
	case (c == ']' || c == '}') && inBrackets:
		s.close()
	case c == ':' && (inBrackets || s.isBlank(s.at+1)):
		s.key(s.column)
		s.inValue = false
	case c == ',' && inBrackets, c == '-' && !inBrackets && !s.inValue && s.isBlank(s.at+1):
		s.item(column)
		s.inValue = false
	case !s.inValue:
		s.startValue(c, column)
	}
}

func (s *survey) startValue(c byte, column int) {
	s.values++
	s.limit(s.values, MaxValues, "the file is too large: the limit is %d values")
	s.column = column
	switch c {
	case '&':
		s.skipUntil(" \n")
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
