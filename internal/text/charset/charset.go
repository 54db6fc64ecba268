// Package charset turns the bytes of a user's text file into UTF-8. Every reader of text uses it.
package charset

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns r as UTF-8 without a byte order mark. It decodes UTF-16 that starts
// with such a mark, as Windows writes it, and passes all other bytes on unchanged.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Decode is [NewReader] for a whole file that a spreadsheet may have saved. If the
// result is not UTF-8, it is read as Windows-1252, which is Excel's default.
func Decode(file []byte) ([]byte, error) {
	text, err := io.ReadAll(NewReader(bytes.NewReader(file)))
	if err != nil || utf8.Valid(text) {
		return text, err
	}
	return charmap.Windows1252.NewDecoder().Bytes(text)
}
