package yamltree

import (
	"strings"

	"github.com/goccy/go-yaml/token"
)

// Limits on a document. The parser's cost grows with the square of depth and of
// a mapping's keys, so those are checked before it starts.
const (
	MaxBytes  = 8 << 20
	MaxMarks  = 1_000_000 // punctuation marks and line ends, which bound the tokens
	MaxValues = 1_000_000 // with every alias written out
	MaxDepth  = 64
	MaxKeys   = 256 // in one mapping

	maxKeyLength = 100
)

func (d *Document) checkSize(bytes int, text string) error {
	if bytes > MaxBytes {
		return d.placeOfByte(text, len(text)).Errorf("the file is too large: the limit is %d MiB", MaxBytes>>20)
	}
	marks := 0
	for at := range len(text) {
		if strings.IndexByte(",:[]{}-?&*!\n", text[at]) < 0 {
			continue
		}
		if marks++; marks > MaxMarks {
			return d.placeOfByte(text, at).Errorf("the file is too large: the limit is %d punctuation marks and lines", MaxMarks)
		}
	}
	return nil
}

// outline follows the nesting of a token stream: by brackets, and outside them
// by indentation.
type outline struct {
	levels   []level
	brackets int
}

type level struct{ column, keys int }

func (d *Document) checkOutline(tokens token.Tokens) error {
	var o outline
	for _, t := range tokens {
		keys := o.advance(t)
		switch {
		case len(o.levels) > MaxDepth:
			return d.placeOf(t).Errorf(tooDeep, MaxDepth)
		case keys > MaxKeys:
			return d.placeOf(t).Errorf("a mapping has too many keys: the limit is %d", MaxKeys)
		case keys > 0 && len(t.Value) > maxKeyLength:
			return d.placeOf(t).Errorf("a key is too long: the limit is %d bytes", maxKeyLength)
		}
	}
	return nil
}

const tooDeep = "values are nested too deeply: the limit is %d levels"

// advance takes the next token. For a key it returns how many its mapping now has.
func (o *outline) advance(t *token.Token) (keys int) {
	isKey := t.NextType() == token.MappingValueType
	switch {
	case t.Type == token.SequenceStartType || t.Type == token.MappingStartType:
		o.brackets++
		o.levels = append(o.levels, level{})
		return 0
	case t.Type == token.SequenceEndType || t.Type == token.MappingEndType:
		if o.brackets > 0 {
			o.brackets--
			o.levels = o.levels[:len(o.levels)-1]
		}
		return 0
	case o.brackets == 0 && (isKey || t.Type == token.SequenceEntryType || t.Type == token.MappingKeyType):
		o.indent(t.Position.Column)
	}
	if !isKey {
		return 0
	}
	inner := &o.levels[len(o.levels)-1]
	inner.keys++
	return inner.keys
}

func (o *outline) indent(column int) {
	for len(o.levels) > 0 && o.levels[len(o.levels)-1].column > column {
		o.levels = o.levels[:len(o.levels)-1]
	}
	if len(o.levels) == 0 || o.levels[len(o.levels)-1].column < column {
		o.levels = append(o.levels, level{column: column})
	}
}
