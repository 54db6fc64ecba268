package text

import (
	"encoding/binary"
	"errors"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// utf16Reader turns UTF-16 into UTF-8. The standard library has no stream for that.
type utf16Reader struct {
	source  io.Reader
	order   binary.ByteOrder
	unit    [2]byte
	pending []byte
	err     error
}

func (r *utf16Reader) Read(p []byte) (int, error) {
	for len(r.pending) < len(p) && r.err == nil {
		char := r.next()
		if utf16.IsSurrogate(char) {
			char = utf16.DecodeRune(char, r.next())
		}
		if r.err == nil {
			r.pending = utf8.AppendRune(r.pending, char)
		}
	}
	if len(r.pending) == 0 {
		return 0, r.err
	}
	n := copy(p, r.pending)
	r.pending = r.pending[:copy(r.pending, r.pending[n:])]
	return n, nil
}

func (r *utf16Reader) next() rune {
	if _, r.err = io.ReadFull(r.source, r.unit[:]); errors.Is(r.err, io.ErrUnexpectedEOF) {
		r.err = io.EOF
	}
	return rune(r.order.Uint16(r.unit[:]))
}
