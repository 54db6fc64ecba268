package logfile

import (
	"bytes"
	"errors"
	"io"
	"regexp"

	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// Kind is how a file is laid out.
type Kind int

// The kinds of file. The first four hold tables.
const (
	Delimited    Kind = iota
	JSONLines         // an object on each line
	JSONSequence      // objects one after another, each on several lines
	JSONDocument
	Heft
	IWER
	BSOR
)

// IsTable reports whether package table reads this kind.
func (k Kind) IsTable() bool { return k <= JSONDocument }

// BSORMagic is what a BeatLeader replay starts with.
const BSORMagic = "\x69\x3d\x2d\x44"

// otherFiles has the starts of files that people may take for a log, and what to do with each.
var otherFiles = [...][2]string{
	{"PK\x03\x04", "a zip archive or a spreadsheet: unpack it, or save it as CSV"},
	{"\xd0\xcf\x11\xe0", "a spreadsheet: save it as CSV"},
	{"PAR1", "Parquet: save it as CSV"},
	{"\x93NUMPY", "a NumPy array: save it as CSV"},
	{"version https://git-lfs", "a Git LFS pointer: fetch its content with `git lfs pull`"},
	{"#ROSBAG", "a rosbag: export a topic with `rostopic echo -b FILE -p TOPIC`, or `evo_traj bag FILE TOPIC --save_as_tum`"},
	{"\x89MCAP", "MCAP, as in a ROS 2 rosbag: export a topic with `evo_traj bag2 FOLDER TOPIC --save_as_tum`"},
	{"SQLite format 3", "an SQLite database: save its table as CSV; if it is a ROS 2 rosbag, use `evo_traj bag2 FOLDER TOPIC --save_as_tum`"},
}

var (
	xrorStart = regexp.MustCompile(`\$schema(?s:.{0,100})xror`)
	heftStart = regexp.MustCompile(`^\{(?s:.*)"heft_log"\s*:`)
	iwerStart = regexp.MustCompile(`^\{(?s:.*)"schema"\s*:\s*\[\s*(\[\s*\d+\s*,\s*\{|\]\s*,\s*"frames")|^\{\s*"frames"\s*:\s*\[\s*\[(\s*[-+.\deE]+\s*,){8}\s*\[`)
	listStart = regexp.MustCompile(`^\[\s*[\[{]`)
)

// Sniff returns a file's kind, and the first few thousand bytes of its text.
func (p *Pass) Sniff(at Location) (Kind, []byte, error) {
	file, err := p.Open(at, text.NewLines)
	if err != nil {
		return 0, nil, err
	}
	defer p.Release(file)
	// A log that is still being written may have little more than its header, so do not wait for the rest.
	start, _ := file.Source.Peek(file.Source.Buffered())
	if heftStart.Match(start) {
		return Heft, start, nil
	}
	start, _ = file.Source.Peek(file.Source.Size()) // a failing source fails again below
	if bytes.HasPrefix(start, []byte(BSORMagic)) {
		return BSOR, nil, nil
	}
	if what := otherFile(start); what != "" {
		return 0, nil, at.Whole().Errorf("%w: the file is %s", row.ErrNotALog, what)
	}
	start = bytes.Clone(bytes.TrimLeft(start, "\ufeff \t\r\n"))
	switch {
	case heftStart.Match(start):
		return Heft, start, nil
	case iwerStart.Match(start):
		return IWER, start, nil
	case listStart.Match(start):
		return JSONDocument, start, nil
	}
	kind, err := kindByLines(file, start)
	return kind, start, err
}

// otherFile says what a file is that is no text, or no log, and how to convert it. It returns "" for any other.
func otherFile(start []byte) string {
	for _, other := range otherFiles {
		if bytes.HasPrefix(start, []byte(other[0])) {
			return other[1]
		}
	}
	start = start[:min(len(start), 256)]
	switch {
	case xrorStart.Match(start):
		return "XROR: the Python package xror unpacks it, and its toBSOR writes a Beat Saber replay that heft reads"
	case bytes.Count(bytes.TrimRight(start, "\x00"), []byte{0}) > 1:
		return "binary, or UTF-16 without a byte order mark"
	}
	return ""
}

func kindByLines(file *File, start []byte) (Kind, error) {
	whole := row.Place{File: file.Name}
	first, err := file.Next()
	first = bytes.TrimSpace(first)
	isObject := bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(first, []byte("{"))
	switch {
	case errors.Is(err, io.EOF) && file.Truncated():
		return 0, whole.Errorf("the gzip stream is cut off before its first line")
	case errors.Is(err, io.EOF):
		return 0, whole.Errorf("the file is empty")
	case errors.Is(err, text.ErrTooLong) && isObject:
		return JSONDocument, nil
	case err != nil:
		return 0, file.Here().Fail(err)
	case !isObject:
		return Delimited, checkTitles(file)
	case bytes.Contains(first, []byte(`"heft_log"`)):
		return Heft, nil
	case text.ValueLength(first) == 0:
		if length := text.ValueLength(start); length > 0 && bytes.HasPrefix(bytes.TrimLeft(start[length:], ", \t\r\n"), []byte("{")) {
			return JSONSequence, nil
		}
		return JSONDocument, nil
	}
	if _, err := file.Next(); errors.Is(err, io.EOF) && bytes.Count(start, []byte("{"))+bytes.Count(start, []byte("[")) > 1 {
		return JSONDocument, nil
	}
	return JSONLines, nil
}

// checkTitles refuses JSON under a title or a comment, which would pass for a strange table.
func checkTitles(file *File) error {
	const titles = 3
	for range titles {
		line, _ := file.Next() // any fault shows again when the table is read
		if bytes.HasPrefix(bytes.TrimLeft(line, "[ "), []byte(`{"`)) && bytes.HasSuffix(bytes.TrimSuffix(line, []byte("]")), []byte("}")) {
			return file.Here().Errorf("JSON starts here, but the lines above it are not JSON: remove them")
		}
	}
	return nil
}
