package xrinput

import (
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Alike returns the options with which to [Open] each of some logs, so that tables with the
// same columns are read on their pooled evidence. A short log, or a throw that starts behind
// the head, may not show its conventions alone. One that clearly has others keeps its own.
//
// It reads the header of each log, and the start of a few. A fault is left for Open to report.
func Alike(paths []string, options Options) []Options {
	all, groups := make([]Options, len(paths)), map[string][]int{}
	for i := range all {
		all[i] = options
	}
	if len(paths) < 2 || options.Check() != nil {
		return all
	}
	if options.Mapping != nil {
		options = options.Over(options.Mapping.options)
	}
	var headers []string
	for i, path := range paths {
		if header := headerOf(path, options); header != "" {
			if groups[header] = append(groups[header], i); len(groups[header]) == 2 {
				headers = append(headers, header)
			}
		}
	}
	for _, header := range headers {
		const witnesses = 16 // at most, evenly chosen
		var votes poll
		group := groups[header]
		for n := range min(witnesses, len(group)) {
			votes.add(paths[group[n*len(group)/min(witnesses, len(group))]], options)
		}
		for _, i := range group {
			all[i].peers = votes.agreed()
		}
	}
	return all
}

// locate finds a log that can be read again and again, as a pipe cannot.
func locate(path string) (log location, found bool) {
	info, err := os.Stat(path)
	switch dir, glob := filepath.Split(path); {
	case err != nil:
		return location{name: dir, dir: os.DirFS(filepath.Clean(dir)), glob: glob}, strings.Contains(glob, "*")
	case info.IsDir():
		return location{name: path, dir: os.DirFS(path)}, true
	}
	return location{name: path, open: func() (io.ReadCloser, error) { return os.Open(path) }}, info.Mode().IsRegular()
}

// headerOf returns the names of a table's columns, or "" for any other log.
func headerOf(path string, options Options) string {
	log, found := locate(path)
	if !found {
		return ""
	}
	p := pass{options: options}
	defer p.close() //nolint:errcheck // it was only read
	if log.dir != nil {
		if folder, err := p.detect(log); err == nil && folder.tables != nil {
			return strings.Join(folder.tables.plans[0].names, "\n")
		}
	} else if kind, err := p.sniff(log); err == nil && kind <= jsonFile {
		if _, table, err := p.openTable(tableFile{location: log, kind: kind}, p.isPoseHeader); err == nil && table.Next() == nil { // JSON shows its names in a row
			return strings.Join(table.Names, "\n")
		}
	}
	return ""
}

// poll is what some logs show of their conventions, each by itself.
type poll struct {
	axes        ballot[Axes]
	lengths     ballot[LengthUnit]
	angles      ballot[AngleUnit]
	quaternions ballot[QuaternionOrder]
}

func (v *poll) add(path string, options Options) {
	log, _ := locate(path) // its header has been read
	p := pass{options: options}
	defer p.close() //nolint:errcheck // it was only read
	found, err := p.detect(log)
	if err != nil {
		return
	}
	_ = p.settle(log.name, found) // what it cannot tell stays "", and is no vote
	f := &found.format
	v.axes.add(f.axes, f.sureOfAxes)
	v.lengths.add(f.length, false)
	v.angles.add(f.angle, f.angle == Degrees) // small angles may be either
	v.quaternions.add(f.quaternion, false)
}

func (v *poll) agreed() conventions {
	return conventions{axes: v.axes.winner(), length: v.lengths.winner(), angle: v.angles.winner(), quaternion: v.quaternions.winner()}
}

// ballot has a vote for each log that tells, and sureVotes for one that is sure.
type ballot[T ~string] []T

const sureVotes = 3

func (b *ballot[T]) add(value T, sure bool) {
	for n := 0; value != "" && (n == 0 || sure && n < sureVotes); n++ {
		*b = append(*b, value)
	}
}

// winner returns the value that has sureVotes and two thirds of all, or "".
func (b ballot[T]) winner() T {
	counts := map[T]int{}
	for _, value := range b {
		if counts[value]++; counts[value] >= sureVotes && 3*counts[value] >= 2*len(b) {
			return value
		}
	}
	return ""
}
