package rewind

import (
	"iter"
	"slices"
)

// pageRows is the number of rows that share a version.
const pageRows = 32

// Pages tells which rows of a table differ from those of a copy. The table has one Pages, and so
// has each copy. Each change gives its page a version that has never been used before, so two
// pages of equal version have equal rows, in whatever order the copies were made and restored.
type Pages struct {
	versions []uint64 // 0 for a page that has never had a row
	latest   uint64   // the version of the table as a whole
	clock    uint64   // counts the changes, and never goes back
}

// Touch notes that a row has changed, come or gone. It is for the table itself, not for a copy.
func (p *Pages) Touch(row int) {
	p.grow(row/pageRows + 1)
	p.clock++
	p.versions[row/pageRows], p.latest = p.clock, p.clock
}

func (p *Pages) grow(pages int) {
	for len(p.versions) < pages {
		p.versions = append(p.versions, 0)
	}
}

// Span is the rows from From up to, but without, To. It may reach past the end of a table.
type Span struct{ From, To int }

// Follow makes p equal to source, and yields the rows that the caller must copy to match.
// The caller must take them all.
func (p *Pages) Follow(source *Pages) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		if p.latest == source.latest {
			return
		}
		p.latest = source.latest
		p.grow(len(source.versions))
		for page, have := range p.versions {
			var want uint64
			if page < len(source.versions) {
				want = source.versions[page]
			}
			p.versions[page] = want
			if have != want && !yield(Span{page * pageRows, (page + 1) * pageRows}) {
				return
			}
		}
	}
}

// CopySpan gives a list the length of source, and those of its rows that are in a span.
func CopySpan[T any](list *[]T, source []T, span Span) {
	Resize(list, len(source))
	if span.From < len(source) {
		copy((*list)[span.From:], source[span.From:min(span.To, len(source))])
	}
}

// Resize changes the length of a list. New rows are zero, and old ones are cleared for the garbage collector.
func Resize[T any](list *[]T, length int) {
	if more := length - len(*list); more > 0 {
		*list = slices.Grow(*list, more)[:length]
		clear((*list)[length-more:])
	} else if more < 0 {
		clear((*list)[length:])
		*list = (*list)[:length]
	}
}

// Copy makes a list equal to source, in its own memory.
func Copy[T any](list *[]T, source []T) { *list = append((*list)[:0], source...) }
