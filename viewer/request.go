// Package viewer has what the viewer is asked to show. The packages below it are all
// of the viewer that needs no window, and so builds and is tested without cgo.
//
// It is not promised, and may change in any release.
package viewer

import (
	"bufio"
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
)

// Request is a command line of `heft view`.
type Request struct {
	// Load reads what some paths name: Paths at first, and later those dropped on the window.
	Load    func(paths []string) (*scenarios.Scenario, error)
	Paths   []string
	Options scenarios.Options
	// OptionFiles are those that Options came from, such as a throw profile. A reload calls ReadOptions, if it is set.
	OptionFiles []string
	ReadOptions func() (scenarios.Options, error)
	// Watch, if set, joins a live room, which is then what Paths stand for.
	Watch func(context.Context) (*Room, error)

	At     float64 // s
	Paused bool
	Speed  float64 // 0 means 1

	Show, Hide           []string // overlays
	Select, Follow, Eyes string
	Bare                 bool // without panels

	Size  image.Point // in pixels at scale 1
	Scale float64     // 0 means the display's

	// Screenshot and GIF, if either is set, are written instead of opening a window.
	Screenshot, GIF string
	Seconds         float64 // of the run that the GIF covers
	// Report, if set, hears of each run once it is whole, unless the user played in it.
	Report func(*scenarios.Result)
	// Write writes an output file whole: one of those pictures, or a new log from the window.
	Write func(path string, fill func(io.Writer) error) error
}

// Room is a live room, joined as a spectator.
type Room struct {
	Name, Scene string
	Line        Line
}

// Line carries the packets of package replica. Close ends a Receive that waits.
type Line interface {
	Send(packet []byte) error
	Receive() ([]byte, error)
	Close()
}

// Limits on a request.
const (
	SlowestSpeed   = 0.05
	FastestSpeed   = 8
	SmallestWidth  = 480
	SmallestHeight = 360
	LargestSide    = 8192 // pixels
	GIFRate        = 25   // pictures a second
	LongestGIF     = 60   // s
)

// Sort tells a scenario, which may be absent, from logs.
func Sort(paths []string) (scenario string, logs []string, err error) {
	for _, path := range paths {
		switch {
		case !isScenario(path):
			logs = append(logs, path)
		case scenario != "":
			return "", nil, fmt.Errorf("%s and %s are both scenarios: give one, with any number of logs", scenario, path)
		default:
			scenario = path
		}
	}
	return scenario, logs, nil
}

var versionKey = regexp.MustCompile(`(?m)(^|[{,\x{feff}])\s*"?heft"?\s*:`)

// isScenario goes by the ending, and else by the key that every scenario has. A room's recording is one too.
func isScenario(path string) bool {
	info, err := os.Stat(path)
	switch {
	case slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(path))):
		return true
	case err != nil: // a bare word is a built-in's name, perhaps misspelt
		return path != "-" && !strings.ContainsAny(path, `./\`)
	case !info.Mode().IsRegular():
		return slices.Contains(scenarios.Builtins(), path)
	}
	file, err := os.Open(path)
	if err != nil {
		return false // the log's reader says why
	}
	defer file.Close() //nolint:errcheck // it was only read
	source := bufio.NewReader(file)
	if journal.Detect(source) {
		return true
	}
	start, _ := io.ReadAll(io.LimitReader(source, 1<<20))
	return versionKey.Match(start)
}
