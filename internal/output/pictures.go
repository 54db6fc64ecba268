package output

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"slices"
)

// Nothing in a picture's pixels says who drew it. So heft signs its pictures, each in the
// place that its format has for a comment, to tell them from the user's own.

// write lets fill write a file of this kind, and signs it if the kind needs that.
func (k *Kind) write(w io.Writer, fill func(io.Writer) error) error {
	if k == nil || k.sign == nil {
		return fill(w)
	}
	var picture bytes.Buffer
	if err := fill(&picture); err != nil {
		return err
	}
	_, err := w.Write(k.sign(picture.Bytes()))
	return err
}

// signed returns a kind of picture that has a signature right after its header.
func signed(name string, signature []byte, headerSize func(picture []byte) int) *Kind {
	return &Kind{
		Name: name,
		Matches: func(start []byte) bool {
			at := headerSize(start)
			return at <= len(start) && bytes.HasPrefix(start[at:], signature)
		},
		sign: func(picture []byte) []byte { return slices.Insert(picture, headerSize(picture), signature...) },
	}
}

// signedPNG signs with a tEXt chunk whose keyword is "Software" (PNG specification, 11.3.3).
func signedPNG(name, software string) *Kind {
	const headerSize = 8 + 25 // the magic number, and the IHDR chunk
	text := "Software\x00" + software
	body := []byte("tEXt" + text)
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(text)))
	chunk = append(chunk, body...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
	return signed(name, chunk, func([]byte) int { return headerSize })
}

// signedGIF signs with a comment extension (GIF89a, section 24).
func signedGIF(name, software string) *Kind {
	extension := slices.Concat([]byte{0x21, 0xfe, byte(len(software))}, []byte(software), []byte{0})
	return signed(name, extension, gifHeaderSize)
}

// gifHeaderSize returns the size of a GIF's header, with its global colour table if it has one.
func gifHeaderSize(picture []byte) int {
	const fixed, flagsAt, hasTable = 13, 10, 0x80
	if len(picture) < fixed || picture[flagsAt]&hasTable == 0 {
		return fixed
	}
	colours := 2 << (picture[flagsAt] & 7)
	return fixed + 3*colours
}
