package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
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
	l := layoutOf(all)
	var wanted []string
	for dir := range l {
		if depth(dir) >= depth("scenarios") || dir == "internal/arm" {
			folders, _ := l.reach(dir)
			wanted = append(wanted, folders...)
		}
	}
	return slices.DeleteFunc(all, func(p pkg) bool {
		dir, _ := folder(p.ImportPath)
		return !slices.Contains(wanted, dir)
	})
}

var fusedInstruction = regexp.MustCompile(`\((.+:\d+)\)\s+FN?M(?:ADD|SUB)[SD]\s`)

// fusedPlaces compiles packages for arm64, where Go fuses whatever it may, and
// returns the file and line of each fused multiply-add.
func fusedPlaces(t *testing.T, paths ...string) []string {
	t.Helper()
	env := []string{"GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0"}
	_, listing := goTool(t, env, append([]string{"build", "-gcflags=-S"}, paths...)...)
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
	var paths []string
	for _, p := range reproducible(t) {
		paths = append(paths, p.ImportPath)
	}
	for _, place := range fusedPlaces(t, paths...) {
		t.Errorf("%s: fused multiply-add: round the product with geom.Mul or float64(…). "+
			"A division by 2, 4, … counts as a product, and it may come from an inlined caller", place)
	}
}

// exactMath is what the math package gives to the same bits everywhere.
var exactMath = strings.Fields(`Abs Ceil Copysign Dim Float32bits Float32frombits Float64bits Float64frombits
	Floor Frexp Ilogb Inf IsInf IsNaN Ldexp Logb Max Min Mod Modf NaN Nextafter Nextafter32 Pow10 Remainder
	Round RoundToEven Signbit Sqrt Trunc`)

// inexactCalls returns the calls in a file that may round differently from one CPU to another.
func inexactCalls(t *testing.T, path string) (calls []string) {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		callee, ok := call.Fun.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		name := callee.Sel.Name
		owner, _ := callee.X.(*ast.Ident)
		fromMath := owner != nil && (owner.Name == "math" || owner.Name == "cmplx")
		if fromMath && !slices.Contains(exactMath, name) || name == "NormFloat64" || name == "ExpFloat64" {
			calls = append(calls, files.Position(call.Pos()).String()+": "+name)
		}
	}
	return calls
}

func TestNoInexactMath(t *testing.T) {
	for _, p := range reproducible(t) {
		for _, name := range slices.Concat(p.GoFiles, p.IgnoredGoFiles) {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			for _, call := range inexactCalls(t, filepath.Join(p.Dir, name)) {
				t.Errorf("%s differs between CPUs: use geom", call)
			}
		}
	}
}

func TestOffendersAreFound(t *testing.T) {
	if got := fusedPlaces(t, "./internal/rules/testdata/offender"); len(got) != 1 || !strings.HasSuffix(got[0], "offender.go:6") {
		t.Errorf("fused places are %q, want only line 6", got)
	}
	if got := inexactCalls(t, "testdata/offender/offender.go"); len(got) != 1 || !strings.HasSuffix(got[0], ": Sin") {
		t.Errorf("inexact calls are %q, want only Sin", got)
	}
}
