package xrinput

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/heftsim/heft/xrinput/internal/text"
)

// otherFiles are the first bytes of files that people may take for a log, and what to do with each.
var otherFiles = [...][2]string{
	{"PK\x03\x04", "a zip archive or a spreadsheet: unpack it, or save it as CSV"},
	{"\xd0\xcf\x11\xe0", "a spreadsheet: save it as CSV"},
	{"PAR1", "Parquet: save it as CSV"},
	{"\x93NUMPY", "a NumPy array: save it as CSV"},
	{"version https://git-lfs", "a Git LFS pointer: fetch its content with `git lfs pull`"},
}

// detect finds a log's format from its content.
func (p *pass) detect(log location) (*recording, error) {
	if log.dir != nil {
		return p.detectFolder(log)
	}
	kind, err := p.sniff(log)
	switch {
	case err != nil:
		return nil, err
	case kind == heftFile:
		return heftRecording(log), nil
	case kind == bsorFile:
		return bsorRecording(log), nil
	case kind == iwerFile:
		return p.iwerRecording(log)
	}
	var found *recording
	plan, err := p.planTable(tableFile{location: log, kind: kind})
	if err == nil {
		found, err = p.fileRecording(plan)
	}
	if err != nil && kind != delimitedFile {
		if key := p.frameKey(log); key != "" {
			err = place{file: log.name}.fail(fmt.Errorf(`the JSON has a key for each frame, such as %s: save the frames as a list, each with its time`, key))
		}
	}
	return found, err
}

// fileKind is what a file's first bytes show.
type fileKind int

const (
	delimitedFile fileKind = iota
	jsonLinesFile
	jsonFile
	heftFile
	iwerFile
	bsorFile
)

func (p *pass) sniff(log location) (fileKind, error) {
	source, closer, err := p.openSource(log)
	if err != nil {
		return 0, err
	}
	whole := place{file: log.name}
	if source.StartsWith(bsorMagic) {
		return bsorFile, nil
	}
	for _, other := range otherFiles {
		if source.StartsWith(other[0]) {
			return 0, whole.fail(fmt.Errorf("%w: the file is %s", ErrNotALog, other[1]))
		}
	}
	start, _ := source.Peek(source.Size()) // a failing source fails again below
	start = bytes.Clone(bytes.TrimLeft(start, "\ufeff \t\r\n"))
	if bytes.Count(bytes.TrimRight(start[:min(len(start), 256)], "\x00"), []byte{0}) > 1 {
		return 0, whole.fail(fmt.Errorf("%w: the file is binary, or UTF-16 without a byte order mark", ErrNotALog))
	}
	if kind, isJSON := jsonKind(start); isJSON && kind != jsonLinesFile {
		return kind, nil
	}

	file := textFile{text.NewLines(source), log.name, closer}
	defer p.release(file)
	first, err := file.Next()
	isObject := bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(bytes.TrimSpace(first), []byte("{"))
	switch {
	case errors.Is(err, io.EOF) && file.Truncated():
		return 0, whole.fail(errors.New("the gzip stream is cut off before its first line"))
	case errors.Is(err, io.EOF):
		return 0, whole.fail(errors.New("the file is empty"))
	case errors.Is(err, text.ErrTooLong) && isObject:
		return jsonFile, nil
	case err != nil:
		return 0, file.fail(err)
	case !isObject:
		return delimitedFile, checkTitles(file)
	case bytes.Contains(first, []byte(`"heft_log"`)):
		return heftFile, nil
	case !text.IsWhole(first):
		return jsonFile, nil
	}
	isList := bytes.Contains(first, []byte("["))
	if _, err := file.Next(); errors.Is(err, io.EOF) && isList {
		return jsonFile, nil
	}
	return jsonLinesFile, nil
}

// checkTitles refuses JSON under a title or a comment, which would pass for a strange table.
func checkTitles(file textFile) error {
	const titles = 3
	for range titles {
		if line, _ := file.Next(); bytes.HasPrefix(bytes.TrimLeft(line, "[ "), []byte(`{"`)) && (bytes.HasSuffix(line, []byte("}")) || bytes.HasSuffix(line, []byte("}]"))) { // any fault shows later
			return file.fail(errors.New("JSON starts here, but the lines above it are not JSON: remove them"))
		}
	}
	return nil
}

// numberedObject matches a key such as "17", "0.25" or "frame_17" whose value is an object.
var numberedObject = regexp.MustCompile(`("(?i:frame[ _-]?)?\d[\d.:]{0,30}")\s*:\s*\{`)

// frameKey returns the first key of JSON that holds its frames in an object, or "".
// Other numbered keys, such as those of joints, come again in each frame.
func (p *pass) frameKey(log location) string {
	const fewest = 3
	source, _, err := p.openSource(log)
	if err != nil {
		return ""
	}
	start, _ := source.Peek(source.Size()) // what there is will do
	keys, seen := numberedObject.FindAllSubmatch(start, -1), map[string]bool{}
	for _, key := range keys {
		seen[string(key[1])] = true
	}
	if len(keys) < fewest || len(seen) < len(keys) {
		return ""
	}
	return string(keys[0][1])
}

// jsonKind tells kinds of JSON apart by their start, as far as it can.
func jsonKind(start []byte) (kind fileKind, isJSON bool) {
	tight := bytes.Join(bytes.Fields(start), nil)
	begins := func(prefix string) bool { return bytes.HasPrefix(tight, []byte(prefix)) }
	switch {
	case begins("{") && bytes.Contains(tight, []byte(`"heft_log":`)):
		return heftFile, true
	case begins("{") && (bytes.Contains(tight, []byte(`"schema":[[`)) || begins(`{"schema":[]`) || begins(`{"frames":[[`)):
		return iwerFile, true
	case begins("[{"):
		return jsonFile, true
	}
	return jsonLinesFile, begins("{")
}
