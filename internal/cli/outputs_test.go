package cli_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"io"
	"maps"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer"
	"github.com/heftsim/heft/xrinput"
)

// writers has a command line for each kind of output, with %s for the file, and the ending that it needs.
var writers = []struct{ line, ending string }{
	{"throws toss.jsonl -o %s", ".csv"},
	{"throws toss.jsonl -o %s", ".csv.gz"},
	{"throws toss.jsonl -o %s", ".json"},
	{"throws toss.jsonl -o %s", ".html"},
	{"tune --fit gain -o %s", ".json"},
	{"tune --fit gain --save-sample %s", ".jsonl"},
	{"replay toss.jsonl --trace %s", ".jsonl"},
	{"run s.yaml --trace %s", ".jsonl.gz"},
	{"run s.yaml --junit %s", ".xml"},
	{"convert toss.jsonl -o %s", ".jsonl"},
	{"convert toss.jsonl -o %s", ".csv"},
	{"inspect toss.jsonl --plot %s", ".png"},
	{"inspect toss.jsonl --plot %s", ".svg"},
	{"inspect toss.jsonl --plot %s", ".pdf"},
	{"schema -o %s", ".json"},
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// table is a synthetic log of one device, as another program might write it.
func table(prefix string) string {
	text := strings.ReplaceAll("time,@x,@y,@z\n", "@", prefix)
	for i := range 20 {
		text += fmt.Sprintf("%v,0,1.5,%v\n", float64(i)/50, float64(-i)/100)
	}
	return text
}

// precious returns files that no output may replace, each under what a refusal should call it.
func precious(t *testing.T) [][2]string {
	t.Helper()
	room, _ := practiceRecording(t, func(*scenarios.Room) {})
	var picture, packed, ownCSV bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1200, 400))))
	packer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(packer, toss())
	must(t, packer.Close())
	must(t, xrinput.NewCSVWriter(&ownCSV, "").Write(&xrinput.Frame{}))
	return [][2]string{
		{"a pose log", toss()}, {"a pose log", packed.String()}, {"a pose log", ownCSV.String()}, {"a pose log", table("right_")},
		{"a room's recording", room}, {"a scenario", passing}, {"a throw profile", `{"heft_profile": 1, "gain": 2}`},
		{"a PNG picture", picture.String()}, {"an HTML or XML document", `<?xml version="1.0"?>` + "\n<testsuites>"},
		{"a text file", "notes"}, {"a text file", `{"t":0,"bodies":{"a":{"position":[0,0,0]}}}` + "\n"}, {"a binary file", "\x00\x01\x00"},
	}
}

// refused runs a command line, which must leave a file as it is, print no result, and say why.
func refused(t *testing.T, line, path string, why ...string) {
	t.Helper()
	before := read(t, path)
	got := heft(t, 2, strings.Fields(line)...)
	contains(t, got.errs, why...)
	if read(t, path) != before || got.out != "" {
		t.Errorf("heft %s changed %s, or did its work: %s", line, path, got.out)
	}
}

func TestNoOutputReplacesAFileOfAnotherKind(t *testing.T) {
	files := precious(t)
	inFolder(t, map[string]string{"toss.jsonl": toss(), "s.yaml": passing})
	for _, file := range files {
		for _, w := range append(writers, []struct{ line, ending string }{
			{"view air --screenshot %s", ".png"}, {"view air --gif %s", ".gif"}, {"scenarios air -o %s", ".yaml"}, {"record -o %s", ".jsonl"},
		}...) {
			path := "old" + w.ending
			must(t, os.WriteFile(path, []byte(file[1]), 0o644))
			refused(t, fmt.Sprintf(w.line, path), path, path, "looks like "+file[0])
		}
	}
}

func TestAnOutputReplacesAnEmptyFileAndItsOwnKindAlone(t *testing.T) {
	inFolder(t, map[string]string{"toss.jsonl": toss(), "s.yaml": passing})
	for _, w := range writers {
		path := "out" + w.ending
		line := fmt.Sprintf(w.line, path)
		must(t, os.WriteFile(path, nil, 0o644))
		heft(t, 0, strings.Fields(line)...)
		heft(t, 0, strings.Fields(line)...)
		for _, other := range writers {
			if other.line != w.line && other.ending == w.ending {
				refused(t, fmt.Sprintf(other.line, path), path, "is there already")
			}
		}
		must(t, os.Chmod(path, 0o444))
		refused(t, line, path, "read-only")
		must(t, os.Remove(path))
	}
}

func TestAGzippedTraceOfNoStepsCanBeWrittenTwice(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": "heft: 1\nduration: 0\n", "cut.gz": "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"})
	heft(t, 0, "run", "s.yaml", "--trace", "trace.gz")
	heft(t, 0, "run", "s.yaml", "--trace", "trace.gz")
	refused(t, "run s.yaml --trace cut.gz", "cut.gz", "is there already")
}

func TestNoOutputReplacesAnInputHoweverItIsNamed(t *testing.T) {
	inFolder(t, map[string]string{
		"toss.jsonl": toss(), "map.yaml": "rate: 50\n", "rec/Head.csv": table(""), "rec/RightHand.csv": table(""),
		"plays.yaml": "heft: 1\nplayers: [{name: a, log: trace.jsonl}]\n", "tuned.yaml": "heft: 1\nthrow: p.json\n",
		"broken.yaml": "heft: 1\nmisspelt: 1\nplayers: [{name: a, log: toss.jsonl}]\n",
	})
	heft(t, 0, "convert", "toss.jsonl", "-o", "copy.jsonl")
	heft(t, 0, "replay", "toss.jsonl", "--trace", "trace.jsonl")
	heft(t, 0, "tune", "--fit", "gain", "-o", "p.json")
	must(t, os.Link("copy.jsonl", "hard.jsonl"))
	lines := map[string]string{
		"convert copy.jsonl -o hard.jsonl":                          "copy.jsonl",
		"convert - --to 0.1 -o copy.jsonl":                          "copy.jsonl",
		"convert toss.jsonl --force -o toss.jsonl":                  "toss.jsonl",
		"convert rec --force -o rec/Head.csv":                       "rec/Head.csv",
		"convert rec/*.csv --force -o rec/Head.csv":                 "rec/Head.csv",
		"convert rec --mapping map.yaml --force -o map.yaml":        "map.yaml",
		"run plays.yaml --trace trace.jsonl":                        "trace.jsonl",
		"tune --scene tuned.yaml -o p.json":                         "p.json",
		"tune --profile p.json -o p.json":                           "p.json",
		"throws rec -o rec/Head.csv":                                "rec/Head.csv",
		"view toss.jsonl --profile p.json --screenshot ./p.json":    "p.json",
		"replay toss.jsonl copy.jsonl --trace rec/../copy.jsonl":    "copy.jsonl",
		"convert toss.jsonl --mapping map.yaml -o map.yaml --force": "map.yaml",
	}
	if os.Symlink("copy.jsonl", "soft.jsonl") == nil { // Windows asks for a privilege
		maps.Copy(lines, map[string]string{"convert copy.jsonl -o soft.jsonl": "copy.jsonl", "convert soft.jsonl -o copy.jsonl": "copy.jsonl"})
	}
	stdin, err := os.Open("copy.jsonl")
	must(t, err)
	defer func(own *os.File) {
		os.Stdin = own
		_ = stdin.Close()
	}(os.Stdin)
	os.Stdin = stdin
	for line, path := range lines {
		refused(t, line, path, "this is an input")
	}
	refused(t, "run broken.yaml --junit toss.jsonl", "toss.jsonl", "a pose log")

	for range 2 { // results may lie beside the tables that they came from
		heft(t, 0, "convert", "rec", "--axes", "openxr", "-o", "rec/all.csv")
		heft(t, 0, "throws", "rec", "--axes", "openxr", "-o", "rec/throws.csv")
	}
}

func TestTwoOutputsCannotShareAFile(t *testing.T) {
	inFolder(t, map[string]string{"toss.jsonl": toss(), "s.yaml": passing, "sub/empty": ""})
	lines := []string{
		"run s.yaml --trace new --junit sub/../new", "run s.yaml --trace sub/empty --junit ./sub/empty", "throws toss.jsonl -o new.csv -o ./new.csv",
		"tune --save-sample new -o ./new", "view air --screenshot new --gif new",
	}
	if os.Symlink("../new", "sub/link") == nil {
		lines = append(lines, "run s.yaml --trace sub/link --junit new")
	}
	for _, line := range lines {
		refused(t, line, "sub/empty", "a file of its own")
	}
	if left, _ := os.ReadDir("."); len(left) != 3 {
		t.Errorf("%v are left", left)
	}
}

func TestConvertReplacesARecordingOnlyByForce(t *testing.T) {
	inFolder(t, map[string]string{"a.jsonl": toss(), "b.jsonl": toss(), "locked.jsonl": toss()})
	refused(t, "convert -o a.jsonl b.jsonl", "a.jsonl", "a pose log", "--force")
	heft(t, 0, "convert", "-o", "a.jsonl", "b.jsonl", "--force")
	contains(t, read(t, "a.jsonl"), `{"heft_log":1,"converted":true}`)
	must(t, os.Chmod("locked.jsonl", 0o444))
	refused(t, "convert -o locked.jsonl b.jsonl --force", "locked.jsonl", "read-only")

	heft(t, 0, "convert", "b.jsonl", "-o", "b.csv")
	want := decode[map[string]any](t, heft(t, 0, "replay", "b.jsonl", "--json").out)["hash"]
	for _, path := range []string{"a.jsonl", "b.csv"} {
		if got := heft(t, 0, "replay", path, "--json"); got.errs != "" || decode[map[string]any](t, got.out)["hash"] != want {
			t.Errorf("the mark changes how %s plays: %s", path, got.errs)
		}
	}
}

func TestStreamsAreWrittenDirectly(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the names are those of Linux")
	}
	inFolder(t, map[string]string{"s.yaml": passing, "ci.log": "earlier lines\n"})
	heft(t, 0, "run", "s.yaml", "--trace", "/dev/null", "--junit", "/dev/null")
	contains(t, heft(t, 0, "run", "s.yaml", "--junit", "/dev/stdout").out, "<testsuites")

	reader, writer, err := os.Pipe()
	must(t, err)
	log, err := os.OpenFile("ci.log", os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	for _, stream := range []*os.File{writer, log} {
		heft(t, 0, "run", "s.yaml", "--junit", fmt.Sprint("/dev/fd/", stream.Fd()))
		must(t, stream.Close())
	}
	piped, err := io.ReadAll(reader)
	must(t, err)
	contains(t, string(piped), "<testsuites")
	contains(t, read(t, "ci.log"), "earlier lines\n<?xml")
}

func TestTheViewerReplacesItsOwnPicturesAlone(t *testing.T) {
	inFolder(t, map[string]string{"s.yaml": "heft: 1\nplayers: [{name: a, log: out.png}]\n"})
	picture := image.NewRGBA(image.Rect(0, 0, 2, 2))
	show := func(_ context.Context, request viewer.Request) error {
		if _, err := request.Load(request.Paths); err != nil {
			return err
		}
		must(t, request.Write(request.Screenshot, func(w io.Writer) error { return png.Encode(w, picture) }))
		return request.Write(request.GIF, func(w io.Writer) error { return gif.Encode(w, picture, nil) })
	}
	viewer := func(code int, line string) string {
		t.Helper()
		var errs bytes.Buffer
		if got := cli.ViewerMain(t.Context(), strings.Fields(line), io.Discard, &errs, show); got != code {
			t.Fatalf("%s exits with %d: %s", line, got, &errs)
		}
		return errs.String()
	}
	for range 2 {
		viewer(0, "air --screenshot out.png --gif out.gif")
		for _, path := range []string{"out.png", "out.gif"} {
			_, _, err := image.Decode(strings.NewReader(read(t, path)))
			must(t, err)
		}
	}
	contains(t, viewer(2, "air --screenshot out.gif --gif out.png"), "looks like a GIF from heft view")
	contains(t, viewer(2, "s.yaml --screenshot out.png --gif out.gif"), "this is an input")
}
