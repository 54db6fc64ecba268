package cli

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/heftsim/heft/scenarios"
)

// splitScenarioFromLogs divides the viewer's arguments into a scenario, which may be absent, and logs.
func splitScenarioFromLogs(paths []string) (scenario string, logs []string, err error) {
	for _, path := range paths {
		switch {
		case !namesScenario(path):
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

// namesScenario reports whether an argument is a scenario or a room's recording, and not a log.
// It goes by the ending, and otherwise by the key that every scenario has.
func namesScenario(path string) bool {
	info, err := os.Stat(path)
	switch {
	case isYAML(path) || isRoomRecording(path):
		return true
	case err != nil: // A bare word is a built-in's name, perhaps misspelt.
		return path != "-" && !strings.ContainsAny(path, `./\`)
	case !info.Mode().IsRegular():
		return slices.Contains(scenarios.Builtins(), path)
	}
	file, err := os.Open(path)
	if err != nil {
		return false // The log's reader reports the error.
	}
	defer file.Close() //nolint:errcheck // it was only read
	start, _ := io.ReadAll(io.LimitReader(file, 1<<20))
	return versionKey.Match(start)
}
