package rules

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// reproducible lists the packages whose results must have the same bits on
// every CPU: the core, the scenarios, the arm model and the helpers they use.
func reproducible(t *testing.T) []pkg {
	t.Helper()
	all := packages(t)
	l := importGraphOf(all)
	var wanted []string
	for dir := range l {
		if depth(dir) >= depth("scenarios") || dir == "internal/lab/arm" {
			folders, _ := l.reach(dir)
			wanted = append(wanted, folders...)
		}
	}
	return slices.DeleteFunc(all, func(p pkg) bool {
		dir, _ := folder(p.ImportPath)
		return !slices.Contains(wanted, dir) || p.Name == "main" // a generator of code
	})
}

var arm64 = []string{"GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0"}

var fusedInstruction = regexp.MustCompile(`\((.+:\d+)\)\s+FN?M(?:ADD|SUB)[SD]\s`)

// fusedPlaces compiles packages for arm64, where Go fuses whatever it may, and
// returns the file and line of each fused multiply-add.
func fusedPlaces(t *testing.T, paths ...string) []string {
	t.Helper()
	_, listing := goTool(t, arm64, append([]string{"build", "-gcflags=-S"}, paths...)...)
	var places []string
	for line := range strings.Lines(string(listing)) {
		if !strings.Contains(line, "\tF") {
			continue
		}
		if match := fusedInstruction.FindStringSubmatch(line); match != nil {
			places = append(places, match[1])
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

func TestNoFusedArithmetic(t *testing.T) {
	for _, place := range fusedPlaces(t, importPaths(reproducible(t))...) {
		t.Errorf("%s: fused multiply-add: round the product with geom.Mul or float64(…). "+
			"A division by 2, 4, … counts as a product, and it may come from an inlined caller", place)
	}
}

func TestFusedArithmeticIsFound(t *testing.T) {
	if got := fusedPlaces(t, "./internal/checks/rules/testdata/offender"); len(got) != 1 || !strings.HasSuffix(got[0], "fused.go:3") {
		t.Errorf("fused places are %q, want only line 3", got)
	}
}
