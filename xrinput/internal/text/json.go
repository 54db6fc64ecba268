package text

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
)

// ErrUnfinished says that a line ends in the middle of its JSON.
var ErrUnfinished = errors.New("the line ends in the middle of its JSON")

// JSON walks through one line of JSON without allocating. After the first
// fault it gives only zeros, so a caller need check only [JSON.End].
type JSON struct {
	rest []byte
	key  []byte // the latest, for messages
	err  error
}

// Start begins a new line.
func (j *JSON) Start(line []byte) { *j = JSON{rest: line} }

// End returns the first fault, or one if the line has more after its value.
func (j *JSON) End() error {
	if j.peek(); len(j.rest) > 0 {
		j.Fail(fmt.Errorf("%s follows the line's object", Quote(j.rest)))
	}
	return j.err
}

// Fail records a fault, unless there is one already.
func (j *JSON) Fail(err error) {
	if j.err == nil {
		j.err, j.rest = err, nil
	}
}

func (j *JSON) failAtKey(err error) {
	if j.key != nil {
		err = fmt.Errorf("at key %s: %w", Quote(j.key), err)
	}
	j.Fail(err)
}

func (j *JSON) expected(what string) {
	if len(j.rest) == 0 {
		j.Fail(ErrUnfinished)
		return
	}
	j.failAtKey(fmt.Errorf("expected %s, found %s", what, Quote(j.rest)))
}

// peek skips spaces and returns the next byte, or 0 at the end.
func (j *JSON) peek() byte {
	for ; len(j.rest) > 0; j.rest = j.rest[1:] {
		if c := j.rest[0]; c > ' ' || c != ' ' && c != '\t' && c != '\r' && c != '\n' {
			return c
		}
	}
	return 0
}

func (j *JSON) take(c byte) bool {
	if j.peek() != c {
		return false
	}
	j.rest = j.rest[1:]
	return true
}

func (j *JSON) need(c byte, what string) bool {
	if !j.take(c) {
		j.expected(what)
	}
	return j.err == nil
}

// Keys yields the keys of an object, and the caller reads or skips the value of
// each. A key whose value is null is passed over, as if it were not there.
func (j *JSON) Keys() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if !j.need('{', "an object") || j.take('}') {
			return
		}
		for {
			key := j.Text()
			if !j.need(':', "a colon") {
				return
			}
			j.key = key
			if !j.takeNull() && !yield(key) {
				return
			}
			if j.take('}') || !j.need(',', "a comma or }") {
				return
			}
		}
	}
}

// takeNull also takes the start of a null, where the line ends in it.
func (j *JSON) takeNull() bool {
	const null = "null"
	if j.peek() != 'n' {
		return false
	}
	length := min(len(null), len(j.rest))
	if string(j.rest[:length]) != null[:length] {
		return false
	}
	j.rest = j.rest[length:]
	return true
}

// Text reads a string.
func (j *JSON) Text() []byte {
	if j.peek() != '"' {
		j.expected("a string in double quotes")
		return nil
	}
	escaped := false
	for i := 1; i < len(j.rest); i++ {
		switch j.rest[i] {
		case '\\':
			escaped = true
			i++
		case '"':
			literal := j.rest[:i+1]
			j.rest = j.rest[i+1:]
			if escaped {
				return j.unescape(literal)
			}
			return literal[1:i]
		}
	}
	j.Fail(ErrUnfinished)
	return nil
}

func (j *JSON) unescape(literal []byte) []byte {
	var s string
	if err := json.Unmarshal(literal, &s); err != nil {
		j.failAtKey(err)
	}
	return []byte(s)
}

var endsWord = setOf(" \t\r\n\x00,[]{}\"")

func setOf(members string) (set [256]bool) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

// Items yields the places of a list's items, and the caller reads or skips each.
func (j *JSON) Items() iter.Seq[int] {
	return func(yield func(int) bool) {
		more := j.need('[', "a list") && !j.take(']')
		for i := 0; more && yield(i); i++ {
			more = !j.take(']') && j.need(',', "a comma or ]")
		}
	}
}

// AtList reports whether the next value is a list.
func (j *JSON) AtList() bool { return j.peek() == '[' }

// word reads a number or a literal. Something must follow it, or it may be cut short.
func (j *JSON) word(what string) []byte {
	j.peek()
	for i, c := range j.rest {
		if !endsWord[c] {
			continue
		}
		if i == 0 {
			j.expected(what)
			return nil
		}
		word := j.rest[:i]
		j.rest = j.rest[i:]
		return word
	}
	j.Fail(ErrUnfinished)
	return nil
}

// Number reads a finite number.
func (j *JSON) Number() float64 {
	if value, length := shortDecimal(j.rest); length > 0 && length < len(j.rest) && endsWord[j.rest[length]] {
		j.rest = j.rest[length:]
		return value
	}
	value, err := Number(j.word("a number"))
	if err != nil {
		j.failAtKey(err)
	}
	return value
}

// Bool reads true or false.
func (j *JSON) Bool() bool {
	word := j.word("true or false")
	if string(word) != "true" && string(word) != "false" {
		j.failAtKey(fmt.Errorf("expected true or false, found %s", Quote(word)))
	}
	return string(word) == "true"
}

// Numbers reads a list of exactly len(values) numbers.
func (j *JSON) Numbers(values []float64) {
	count := 0
	for more := j.need('[', "a list of numbers") && !j.take(']'); more; count++ {
		if value := j.Number(); count < len(values) {
			values[count] = value
		}
		more = !j.take(']') && j.need(',', "a comma or ]")
	}
	if count == len(values) {
		return
	}
	hint := ""
	if count > len(values)+1 {
		hint = ": JSON cannot have decimal commas"
	}
	j.failAtKey(fmt.Errorf("expected %d numbers, found %d%s", len(values), count, hint))
}

// Skip passes over a value of any kind and depth, and returns its text.
func (j *JSON) Skip() []byte {
	j.peek()
	start := j.rest
	for depth := 0; j.err == nil; {
		switch c := j.peek(); {
		case c == '"':
			j.Text()
		case c == '{' || c == '[':
			depth++
			j.take(c)
		case depth > 0 && (c == '}' || c == ']'):
			depth--
			j.take(c)
		case depth > 0 && (c == ',' || c == ':'):
			j.take(c)
		default:
			j.word("a value")
		}
		if depth == 0 {
			break
		}
	}
	return start[:len(start)-len(j.rest)]
}
