// Package printable says which characters are text, and which could steer a terminal or disguise a name.
package printable

import "unicode"

// Is reports whether a character is text. That is any but a control character, a break of line or paragraph,
// a noncharacter, or a formatting character other than the joiners. A character that Go's tables do not know
// is text, since each year's new emoji reach users before they reach those tables.
func Is(r rune) bool {
	return IsJoiner(r) || !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point)
}

// IsJoiner reports whether a character is invisible itself, but is needed to spell words or emoji: the
// zero-width joiner and non-joiner, the Mongolian vowel separator, and the tags that spell a region's flag.
func IsJoiner(r rune) bool {
	const (
		mongolianVowelSeparator = 0x180e
		firstTag, lastTag       = 0xe0020, 0xe007f
	)
	return unicode.Is(unicode.Join_Control, r) || r == mongolianVowelSeparator || firstTag <= r && r <= lastTag
}
