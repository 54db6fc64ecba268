// Package yamltree reads a YAML or JSON document into a tree whose values know
// their line and column.
//
// Reading a value never returns an error. A fault is recorded in the document
// and a harmless value is returned, so a reader can be written as a plain list
// of keys and check [Document.Err] once at its end. A nil *Node is an absent
// value, and reads as the default.
//
// The YAML library supplies only the structure. A scalar stays the text that was written
// until a reader asks for a number or a flag, so a body may be named "no", and 010 is ten.
package yamltree

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/heftsim/heft/internal/text/charset"
)

// These are the limits on a document. The first two are checked before it is parsed, and bound what parsing can cost.
// So is the length of a list, where that shows in the text.
const (
	maxBytes     = 8 << 20
	maxMarks     = 1_000_000 // punctuation marks and line ends
	maxValues    = 1_000_000 // with every alias written out
	maxDepth     = 64
	maxKeys      = 256     // in one mapping
	maxItems     = 100_000 // in one list
	maxKeyLength = 100     // in bytes
)

var (
	errTooDeep = fmt.Errorf("values are nested too deeply: the limit is %d levels", maxDepth)
	errTooLong = fmt.Errorf("a list is too long: the limit is %d items", maxItems)
)

// Place is a position in a file. Line and Column count from 1.
type Place struct {
	File         string
	Line, Column int
}

// Errorf returns an error that reads "file:line:column: cause".
func (p Place) Errorf(format string, args ...any) error {
	return &placedError{p, fmt.Errorf(format, args...)}
}

type placedError struct {
	Place
	cause error
}

func (e *placedError) Error() string {
	return fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.cause)
}

func (e *placedError) Unwrap() error { return e.cause }

// placeOfByte returns the place of the byte at an offset in a file's text.
func placeOfByte(file, text string, offset int) Place {
	before := text[:offset]
	return Place{file, strings.Count(before, "\n") + 1, offset - strings.LastIndexByte(before, '\n')}
}

// offsetIn returns the offset of the place in its file's text. Columns count characters.
func (p Place) offsetIn(text string) int {
	line, column := 1, 1
	for offset, char := range text {
		if line > p.Line || line == p.Line && column >= p.Column {
			return offset
		}
		column++
		if char == '\n' {
			line, column = line+1, 1
		}
	}
	return len(text)
}

// Document is a parsed file, with the first fault found while reading it.
type Document struct {
	Root *Node

	file    string
	prefix  string // The library reads this before the first line.
	err     error
	anchors map[string]*Node
}

// Err returns the first fault.
func (d *Document) Err() error { return d.err }

// Parse reads one document, which may be gzipped. The file's name is for messages.
func Parse(r io.Reader, file string) (*Document, error) {
	text, err := ReadText(r, file)
	if err != nil {
		return nil, err
	}
	if err := checkText(text, file); err != nil {
		return nil, err
	}
	d, err := parseLeniently(text, file)
	if errors.Is(err, errSyntax) {
		for _, c := range commonCauses {
			if at := strings.Index("\n"+text, c.text); at >= 0 {
				return nil, fmt.Errorf("%w; line %d has %s", err, placeOfByte(file, text, at).Line, c.meaning)
			}
		}
	}
	return d, err
}

// commonCauses of syntax errors come with text that was copied from a web page or a program.
var commonCauses = []struct{ text, meaning string }{
	{"\u00a0", "a no-break space, which YAML does not take as a space"},
	{"\n```", "the fence of a Markdown code block: delete it"},
	{"// ", "a comment with //, where YAML needs #"},
}

// ReadText returns a file's text, with \n for each line end. It reads just enough to tell that a file is too large.
func ReadText(r io.Reader, file string) (string, error) {
	buffered := bufio.NewReader(r)
	r = buffered
	if start, _ := buffered.Peek(2); string(start) == "\x1f\x8b" { // A failing source fails again below.
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return "", fmt.Errorf("%s: damaged gzip: %w", file, err)
		}
		r = unzipped
	}
	raw, err := io.ReadAll(io.LimitReader(charset.NewReader(r), maxBytes+1))
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(raw))
	if len(raw) > maxBytes {
		return "", placeOfByte(file, text, len(text)).Errorf("the file is too large: the limit is %d MiB", maxBytes>>20)
	}
	return text, nil
}

// checkText refuses what is not text, or would be too costly to parse.
func checkText(text, file string) error {
	if at := strings.IndexAny(text, "\x00"+string(utf8.RuneError)); at >= 0 {
		return placeOfByte(file, text, at).Errorf("this is not UTF-8 text")
	}
	marks := 0
	for at := range len(text) {
		if strings.IndexByte(",:[]{}-?&*!\n", text[at]) >= 0 {
			marks++
		}
		if marks > maxMarks {
			return placeOfByte(file, text, at).Errorf("the file is too large: the limit is %d punctuation marks and lines", maxMarks)
		}
	}
	if at := max(pastLongFlow(text), pastLongBlock(text)); at >= 0 {
		return placeOfByte(file, text, at).Errorf("%w", errTooLong)
	}
	return nil
}

// pastLongFlow returns the offset at which one pair of brackets or braces has more commas than
// any list may have, or -1. It takes no notice of quotes and comments, which never have that many.
func pastLongFlow(text string) int {
	var commas []int // for each open bracket
	for at := range len(text) {
		switch last := len(commas) - 1; {
		case text[at] == '[' || text[at] == '{':
			commas = append(commas, 0)
		case last < 0:
		case text[at] == ']' || text[at] == '}':
			commas = commas[:last]
		case text[at] == ',':
			commas[last]++
			if commas[last] > maxItems {
				return at
			}
		}
	}
	return -1
}

// pastLongBlock returns the offset of the first dash too many in a list that is within no other, or -1.
func pastLongBlock(text string) int {
	var offset, listIndent, items int
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " ")
		indent := len(line) - len(content)
		switch {
		case items > 0 && indent > listIndent: // The line belongs to an item.
		case !strings.HasPrefix(content, "- "):
			items = 0
		case items == maxItems:
			return offset + indent
		default:
			listIndent = indent
			items++
		}
		offset += len(line)
	}
	return -1
}

var errSyntax = errors.New("not valid YAML")

// parse reads the only document of a text that is strict YAML.
func parse(text, file string) (*Document, error) {
	limits := loaderlimits.New(loaderlimits.DepthFunc(func(depth int, _ *yaml.DepthContext) error {
		if depth > maxDepth {
			return errTooDeep
		}
		return nil
	}))
	d := &Document{file: file, anchors: map[string]*Node{}}
	// A mapping at the start of a line could be a key, so the library would hold all the tokens
	// of a JSON file until its end. After a document's marker it cannot be one.
	if strings.HasPrefix(text, "{") {
		d.prefix = "--- "
	}
	loader, err := yaml.NewLoader(strings.NewReader(d.prefix+text), yaml.WithPlugin(limits))
	if err != nil {
		return nil, err
	}
	for d.err == nil {
		var document yaml.Node
		if err := loader.Load(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, d.syntaxError(err, text)
		}
		switch body := document.Content[0]; {
		case body.Tag == nullTag && body.Value == "": // A stray "---" starts an empty document.
		case d.Root != nil:
			return nil, d.placeOf(body).Errorf("a second document starts here; a file holds one")
		default:
			d.Root = d.convert(body)
		}
	}
	if d.Root == nil {
		return nil, Place{file, 1, 1}.Errorf("the file is empty")
	}
	return d, d.err
}

// place turns the library's line and column into a place in the file.
func (d *Document) place(line, column int) Place {
	if line == 1 {
		column -= len(d.prefix)
	}
	return Place{d.file, line, column}
}

// syntaxError gives an error of the YAML library its place in the file.
func (d *Document) syntaxError(err error, text string) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return Place{d.file, 1, 1}.Errorf("%w: %w", errSyntax, err)
	}
	place := d.place(fault.Mark.Line, fault.Mark.Column)
	context := d.place(fault.ContextMark.Line, fault.ContextMark.Column)
	end := placeOfByte(d.file, text, len(strings.TrimRight(text, "\n")))
	switch {
	case fault.Stage == yaml.ReaderStage: // At this stage the library knows only the offset.
		place = placeOfByte(d.file, text, min(max(fault.Mark.Index-len(d.prefix), 0), len(text)))
	case strings.Contains(fault.ContextMsg, "simple key"): // It finds that a colon is missing only on a later line.
		place = context
	case place.Line > end.Line:
		place = end
	}
	switch {
	case fault.Message == errTooDeep.Error():
		return place.Errorf("%w", errTooDeep)
	case place.Column == 1 && strings.HasPrefix(text[place.offsetIn(text):], "\t"):
		return place.Errorf("%w: a tab cannot indent a line: use spaces", errSyntax)
	case context.Line > 0 && context.Line < place.Line:
		return place.Errorf("%w: %s (%s that starts on line %d)", errSyntax, fault.Message, fault.ContextMsg, context.Line)
	}
	return place.Errorf("%w: %s", errSyntax, fault.Message)
}
