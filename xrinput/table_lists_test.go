package xrinput_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/heftsim/heft/xrinput"
)

// countingFile counts the bytes that are read from it.
type countingFile struct {
	*strings.Reader
	count int
}

func (f *countingFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.Reader.ReadAt(p, offset)
	f.count += n
	return n, err
}

// longLists returns documents with a list for each device or quantity, and with an item on each line.
func longLists(frames int) map[string]string {
	lines := func(template string) string {
		return strings.ReplaceAll(strings.TrimSpace(rows(template, 0, frames)), "\n", ",\n")
	}
	byDevice, byNumber := "", `{"time":[`+lines("<s>")+"]"
	for _, device := range []string{"head", "left", "right"} {
		pose := fmt.Sprintf(`{"position":{<%s pos "x":%%v,"y":%%v,"z":%%v>},"rotation":{<%[1]s rad "x":%%v,"y":%%v,"z":%%v>},"timestamp":<ms>}`, device)
		events := `{"name":"buttondown","detail":{"id":1},"timestamp":500},{"name":"buttonup","detail":{"id":1},"timestamp":1000}`
		byDevice += fmt.Sprintf(`,"%s":{"poses":[%s],"events":[%s]}`, device, lines(pose), events)
		byNumber += fmt.Sprintf(`,"%s_position":[%s],"%[1]s_rotation":[%[3]s]`, device, lines("[<"+device+" pos>]"), lines("[<"+device+" xyzw>]"))
	}
	return map[string]string{"A-Frame": "{" + byDevice[1:] + "}", "a list a quantity": byNumber + "}"}
}

func TestReadersLeapOverTheListsOfOthers(t *testing.T) {
	const frames = 6000
	for name, text := range longLists(frames) {
		options := xrinput.Options{Axes: xrinput.OpenXR, AngleUnit: xrinput.Radians, LengthUnit: xrinput.Metres}
		file := &countingFile{Reader: strings.NewReader(text)}
		l := drain(xrinput.NewReader(file, "log", options)).must(t)
		if l.Frames != frames || file.count > 5*len(text) {
			t.Errorf("%s: %d frames, for which the file was read %d times", name, l.Frames, file.count/len(text))
		}
		piped := drain(xrinput.NewReader(struct{ io.Reader }{strings.NewReader(zipped(t, text))}, "log", options)).must(t)
		for _, last := range []xrinput.Frame{l.frames[frames-1], piped.frames[frames-1]} {
			samePose(t, name, last.Hands[xrinput.Right].Pose, figureAt("right", last.Time).pose(), 1e-5)
		}

		// A fault in the last list is found at its line.
		at := strings.LastIndex(text, ",\n") - 4
		damaged := text[:at] + "x" + text[at:]
		parse(damaged, options).refused(t, fmt.Sprintf("log:%d:", 1+strings.Count(text[:at], "\n")), "is not a number")
	}
}
