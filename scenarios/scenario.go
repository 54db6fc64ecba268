package scenarios

import (
	"bufio"
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

// Limits on a scenario and its run.
const (
	maxSeconds = 100 * 3600 // of any time, as in a log
	maxSteps   = 100_000_000
	maxEvents  = 2_000_000

	maxNamedBytes = 256 << 20 // of a mesh, a profile or a mapping
)

// Scenario is a scene, with the players in it and what is expected of them.
type Scenario struct {
	// Name is the file's path, or a built-in's name.
	Name string
	// Description is the scenario's own, if it has one.
	Description string

	place    yamltree.Place
	files    []string // the paths of all that it reads from the disk
	settings physics.Settings
	duration float64 // in seconds, or untilRest
	bodies   []body  // the floor first, if there is one
	hasFloor bool
	handles  map[string]*handle // by the body's name
	moves    map[string][]move  // by the body's name
	throw    grip.Profile       // for a player who has none of their own
	supply   *template          // or nil
	spawners []*template
	joints   []joint
	players  []player
	script   []scriptEntry
	expect   []expectation
	warnings []string

	sources  []journal.File // its own text, and the files that were read with it, for a room's recording
	seats    []player       // in a room, the scene's players, whose settings those who join may get
	replay   *replay        // set if the scenario is a room's recording
	snapshot []byte         // in place of bodies and joints, for the recording of a room that was made in Go
}

// untilRest is the duration of a scenario that runs until its inputs end and all is at rest.
const untilRest = -1

//go:embed builtin
var builtins embed.FS

// Builtins returns the names of the built-in scenarios, in order.
func Builtins() []string {
	paths, _ := fs.Glob(builtins, "builtin/*.yaml") // the pattern is well formed
	for i, path := range paths {
		paths[i] = strings.TrimSuffix(strings.TrimPrefix(path, "builtin/"), ".yaml")
	}
	slices.Sort(paths)
	return paths
}

// Builtin returns a built-in scenario.
func Builtin(name string) (*Scenario, error) {
	if !slices.Contains(Builtins(), name) {
		return nil, fmt.Errorf("%s: no such built-in scenario: %s", name, spelling.Hint(name, Builtins()))
	}
	s, err := load(folder{embedded: builtins, dir: "builtin"}, name+".yaml")
	if err == nil {
		s.Name = name
	}
	return s, err
}

// Load reads a scenario file or, if there is no file of that name, a built-in scenario.
// A room's recording is a scenario too, which plays as the room did.
func Load(name string) (*Scenario, error) {
	info, err := os.Stat(name)
	if (err != nil || info.IsDir()) && slices.Contains(Builtins(), name) {
		return Builtin(name)
	}
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return nil, fmt.Errorf("%s: no such file or built-in scenario: %s", name, spelling.Hint(name, Builtins()))
	}
	return load(folder{}, name)
}

func load(from folder, name string) (*Scenario, error) {
	file, err := from.openFile(name)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	source, path := bufio.NewReader(file), from.path(name)
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() || !journal.Detect(source) {
		return parse(source, path, from.of(name))
	}
	s, err := readReplay(path, func() (io.ReadCloser, error) { return from.open(name) })
	if err == nil {
		s.files = []string{path}
	}
	return s, err
}

// parse reads a scenario's text or a room's recording. It keeps all of a recording, since a stream can be read only once.
func parse(r io.Reader, path string, beside folder) (*Scenario, error) {
	source := bufio.NewReader(r)
	if !journal.Detect(source) {
		return parseText(source, path, beside)
	}
	data, err := io.ReadAll(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return readReplay(path, func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil })
}

// Parse reads a scenario from a stream. The path is for messages, and the logs
// and meshes that the scenario names are looked for beside it.
func Parse(r io.Reader, path string) (*Scenario, error) { return parse(r, path, folder{}.of(path)) }

// Files returns the paths of what the scenario reads: itself, its meshes and its logs.
func (s *Scenario) Files() []string { return slices.Clone(s.files) }

// HasPlayers reports whether the scenario has players of its own, as a room's recording does.
func (s *Scenario) HasPlayers() bool { return len(s.players) > 0 || s.replay != nil }

// stepAt returns the number of the step that ends nearest to a time.
func (s *Scenario) stepAt(seconds float64) uint64 {
	return uint64(math.Round(seconds * s.settings.Rate))
}
