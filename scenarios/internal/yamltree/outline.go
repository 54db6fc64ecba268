package yamltree

import (
	"fmt"

	"github.com/goccy/go-yaml/token"
)

// outline follows a document's nesting, by brackets and outside them by indentation, and
// notes the first limit that it passes.
type outline struct {
	levels   []level
	brackets int
	fault    error
}

type level struct {
	column, keys, items int
	key                 string // the latest
}

// hasList reports whether a mapping's latest key has a list in its own column.
func (l *level) hasList() bool { return l.column > 0 && l.keys > 0 && l.items > 0 }

// depth counts the lists and mappings that are open.
func (o *outline) depth() int {
	depth := len(o.levels)
	for i := range o.levels {
		if o.levels[i].hasList() {
			depth++
		}
	}
	return depth
}

// listKey returns the key of the innermost level, if that is a list with one.
func (o *outline) listKey() string {
	switch last := len(o.levels) - 1; {
	case last >= 0 && o.levels[last].hasList():
		return o.levels[last].key
	case last > 0 && o.levels[last].keys == 0 && o.levels[last-1].items == 0:
		return o.levels[last-1].key
	}
	return ""
}

func (o *outline) limit(count, most int, format string) {
	if count > most && o.fault == nil {
		o.fault = fmt.Errorf(format, most)
	}
}

func (o *outline) push(l level) {
	o.levels = append(o.levels, l)
	o.limit(len(o.levels), MaxDepth, tooDeep)
}

func (o *outline) open() {
	o.brackets++
	o.push(level{})
}

func (o *outline) close() {
	if o.brackets > 0 {
		o.brackets--
		o.levels = o.levels[:len(o.levels)-1]
	}
}

// at returns the level of what starts in a column.
func (o *outline) at(column int) *level {
	if o.brackets == 0 {
		for len(o.levels) > 0 && o.levels[len(o.levels)-1].column > column {
			o.levels = o.levels[:len(o.levels)-1]
		}
		if len(o.levels) == 0 || o.levels[len(o.levels)-1].column < column {
			o.push(level{column: column})
		}
	}
	return &o.levels[len(o.levels)-1]
}

func (o *outline) key(column int) {
	l := o.at(column)
	l.keys, l.items = l.keys+1, 0 // a list may stand in the column of its key
	o.limit(l.keys, MaxKeys, tooManyKeys)
}

// item takes a dash, or the comma after an item in brackets.
func (o *outline) item(column int) {
	l := o.at(column)
	l.items++
	o.limit(l.items+min(o.brackets, 1), MaxItems, "a list is too long: the limit is %d items")
}

// checkOutline has the last word on what the parser may be given.
func (d *Document) checkOutline(tokens token.Tokens) error {
	var o outline
	headers := 0
	for _, t := range tokens {
		switch column := t.Position.Column; {
		case t.Type == token.SequenceStartType || t.Type == token.MappingStartType:
			o.open()
		case t.Type == token.SequenceEndType || t.Type == token.MappingEndType:
			o.close()
		case t.NextType() == token.MappingValueType:
			o.key(column)
			o.limit(len(t.Value), maxKeyLength, "a key is too long: the limit is %d bytes")
		case t.Type == token.SequenceEntryType || t.Type == token.MappingKeyType || t.Type == token.CollectEntryType:
			o.item(column)
		case t.Type == token.DocumentHeaderType || t.Type == token.DocumentEndType:
			headers++
			o.limit(headers, maxHeaders, "over %d lines start or end a document; a file holds one")
		}
		if o.fault != nil {
			return d.placeOf(t).Errorf("%w", o.fault)
		}
	}
	return nil
}
