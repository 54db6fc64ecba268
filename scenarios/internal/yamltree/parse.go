// Package yamltree reads a YAML or JSON document into a tree whose values know
// their line and column.
//
// Reading a value never returns an error. A fault is recorded in the document
// and a harmless value is returned, so a reader can be written as a plain list
// of keys and check [Document.Err] once at its end. A nil *Node is an absent
// value, and reads as the default.
package yamltree

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Place is a position in a file. Line and Column count from 1.
type Place struct {
	File         string
	Line, Column int
}

// Errorf returns an error that reads "file:line:column: cause".
func (p Place) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d:%d: %w", p.File, p.Line, p.Column, fmt.Errorf(format, args...))
}

// Document is a parsed file, with the first fault found while reading it.
type Document struct {
	Root *Node

	file    string
	err     error
	anchors map[string]*Node
}

// Err returns the first fault.
func (d *Document) Err() error { return d.err }

// Parse reads one document. The file's name is for messages.
func Parse(r io.Reader, file string, glance Glance) (*Document, error) {
	d := &Document{file: file, anchors: map[string]*Node{}}
	text, err := d.readText(r)
	if err != nil {
		return nil, err
	}
	if err := d.survey(text, glance); err != nil {
		return nil, err
	}
	tokens := lexer.Tokenize(text)
	if err := d.checkOutline(tokens); err != nil {
		return nil, err
	}
	body, err := d.parseTokens(tokens)
	if at := strings.IndexRune(text, '\u00a0'); err != nil && at >= 0 { // it comes with text copied from a web page
		return nil, fmt.Errorf("%w; line %d has a no-break space, which YAML does not take as a space", err, d.placeOfByte(text, at).Line)
	} else if err != nil {
		return nil, err
	}
	d.Root = d.convert(body)
	return d, d.err
}

func (d *Document) readText(r io.Reader) (string, error) {
	buffered := bufio.NewReader(r)
	r = buffered
	if start, _ := buffered.Peek(2); string(start) == "\x1f\x8b" { // a failing source fails again below
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return "", fmt.Errorf("%s: damaged gzip: %w", d.file, err)
		}
		r = unzipped
	}
	raw, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxBytes+1))
	if err != nil {
		return "", fmt.Errorf("%s: %w", d.file, err)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(raw))
	if err := d.checkSize(len(raw), text); err != nil {
		return "", err
	}
	if at := strings.IndexAny(text, "\x00"+string(utf8.RuneError)); at >= 0 {
		return "", d.placeOfByte(text, at).Errorf("this is not UTF-8 text")
	}
	return withoutIdleTabs(text), nil
}

// withoutIdleTabs makes spaces of the tabs on lines that are blank or a comment. YAML
// and JSON allow them there, and editors leave them, but the parser refuses them.
func withoutIdleTabs(text string) string {
	if !strings.Contains(text, "\t") {
		return text
	}
	var mended strings.Builder
	mended.Grow(len(text))
	for line := range strings.Lines(text) {
		if rest := strings.TrimLeft(line, " \t"); rest == "" || rest[0] == '\n' || rest[0] == '#' {
			line = strings.ReplaceAll(line, "\t", " ")
		}
		mended.WriteString(line)
	}
	return mended.String()
}

// parseTokens returns the body of the only document.
func (d *Document) parseTokens(tokens token.Tokens) (ast.Node, error) {
	file, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		return nil, d.placeOf(syntax.GetToken()).Errorf("not valid YAML: %s", syntax.GetMessage())
	} else if err != nil {
		return nil, d.placeOf(nil).Errorf("not valid YAML: %w", err)
	}
	var body ast.Node
	for _, doc := range file.Docs {
		if doc.Body == nil || doc.Body.Type() == ast.DirectiveType {
			continue
		}
		if body != nil {
			return nil, d.placeOf(doc.Body.GetToken()).Errorf("a second document starts here; a file holds one")
		}
		body = doc.Body
	}
	if body == nil {
		return nil, d.placeOf(nil).Errorf("the file is empty")
	}
	return body, nil
}

func (d *Document) placeOf(t *token.Token) Place {
	if t == nil || t.Position == nil {
		return Place{d.file, 1, 1}
	}
	return Place{d.file, t.Position.Line, t.Position.Column}
}

func (d *Document) placeOfByte(text string, at int) Place {
	before := text[:at]
	return Place{d.file, strings.Count(before, "\n") + 1, at - strings.LastIndexByte(before, '\n')}
}
