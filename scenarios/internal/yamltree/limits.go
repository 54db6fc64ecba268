package yamltree

import "strings"

// Limits on a document. The parser's cost grows with the square of depth, of a mapping's
// keys and of documents, so those are checked before it starts.
const (
	MaxBytes  = 8 << 20
	MaxMarks  = 1_000_000 // punctuation marks and line ends, which bound the tokens
	MaxValues = 1_000_000 // with every alias written out
	MaxDepth  = 64
	MaxKeys   = 256     // in one mapping
	MaxItems  = 100_000 // in one list

	maxKeyLength = 100
	maxHeaders   = 8 // lines of --- or ...
)

const (
	tooDeep        = "values are nested too deeply: the limit is %d levels"
	tooManyByAlias = "aliases make the document too large: the limit is %d values"
	tooManyKeys    = "a mapping has too many keys: the limit is %d"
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
