package text

import (
	"errors"
	"io"
	"slices"
)

// LongestLists reads all that [Index.Items] gives, and returns the paths of the lists that have the most items.
func LongestLists(items *Lines) (paths []string, err error) {
	var counts []int
	list := -1
	for _, err = items.Next(); err == nil && len(paths) < MaxColumns; _, err = items.Next() {
		if list < 0 || paths[list] != items.Path() {
			list = slices.Index(paths, items.Path())
		}
		if list < 0 {
			list = len(paths)
			paths, counts = append(paths, items.Path()), append(counts, 0)
		}
		counts[list]++
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	most := slices.Max(append(counts, 0))
	var longest []string
	for i, path := range paths {
		if counts[i] == most {
			longest = append(longest, path)
		}
	}
	return longest, err
}

// Zip reads several lists side by side. Each of its lines is an object with the next item of every list, under the list's path.
func Zip(lists []*Lines) *Lines { return &Lines{Number: 1, source: lists[0].source, zipped: lists} }

func (l *Lines) nextZipped() ([]byte, error) {
	l.line = append(l.line[:0], '{')
	for _, list := range l.zipped {
		item, err := list.Next()
		if l.Number = list.Number; err != nil {
			return nil, err
		}
		l.line = append(append(l.line, '"'), list.Path()...) // it is still escaped as in the file
		l.line = append(append(l.line, `":`...), item...)
		l.line = append(l.line, ',')
	}
	l.line[len(l.line)-1] = '}'
	return l.line, nil
}
