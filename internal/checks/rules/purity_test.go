package rules

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// exactMath is what the math package gives to the same bits everywhere.
var exactMath = strings.Fields(`Abs Ceil Copysign Dim Float32bits Float32frombits Float64bits Float64frombits
	Floor Frexp Ilogb Inf IsInf IsNaN Ldexp Logb Max Min Mod Modf NaN Nextafter Nextafter32 Pow10 Remainder
	Round RoundToEven Signbit Sqrt Trunc`)

// objection returns why the core may not use a function, or "" if it may.
func objection(f *types.Func) string {
	if f.Pkg() == nil {
		return ""
	}
	path, name, isMethod := f.Pkg().Path(), f.Name(), f.Signature().Recv() != nil
	isRandom := strings.HasPrefix(path, "math/rand")
	switch {
	case (path == "math" || path == "math/cmplx") && !slices.Contains(exactMath, name),
		isRandom && (name == "NormFloat64" || name == "ExpFloat64"):
		return "differs between CPUs: use geom"
	case isRandom && !isMethod && !strings.HasPrefix(name, "New"):
		return "is not seeded"
	case path == "maps" && slices.Contains([]string{"All", "Keys", "Values"}, name):
		return "has no fixed order: pass it to slices.Sorted"
	case path == "time" && slices.Contains([]string{"Now", "Since", "Until"}, name):
		return "reads a clock: let the caller pass the time in"
	case path == "fmt" && strings.HasPrefix(name, "Print"), path == "log", path == "os" && name == "Exit":
		return "prints or exits: return an error"
	}
	return ""
}

// checker finds what would make a package more than a function of its inputs.
type checker struct {
	files    *token.FileSet
	importer types.Importer
}

// newChecker can check any of the packages that a pattern names.
func newChecker(t *testing.T, patterns ...string) checker {
	t.Helper()
	out, _ := goTool(t, nil, append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, patterns...)...)
	compiled := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	files := token.NewFileSet()
	return checker{files, importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })}
}

type fault struct {
	token.Position
	what string
}

func (c checker) faults(t *testing.T, p pkg) (faults []fault) {
	t.Helper()
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(c.files, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	if _, err := (&types.Config{Importer: c.importer}).Check(p.ImportPath, c.files, files, info); err != nil {
		t.Fatal(err)
	}

	visit := func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			return !strings.HasPrefix(types.ExprString(node), "slices.Sorted(maps.")
		case *ast.RangeStmt:
			if _, isMap := info.TypeOf(node.X).Underlying().(*types.Map); isMap {
				faults = append(faults, fault{c.files.Position(node.Pos()), "a map has no fixed order: range over its sorted keys"})
			}
		case *ast.Ident:
			if f, ok := info.Uses[node].(*types.Func); ok && objection(f) != "" {
				faults = append(faults, fault{c.files.Position(node.Pos()), f.FullName() + " " + objection(f)})
			}
		}
		return true
	}
	for _, file := range files {
		ast.Inspect(file, visit)
	}
	return faults
}

func TestTheCoreIsPure(t *testing.T) {
	core := reproducible(t)
	c := newChecker(t, importPaths(core)...)
	for _, p := range core {
		for _, f := range c.faults(t, p) {
			t.Errorf("%s: %s", f.Position, f.what)
		}
	}
}

func TestImpuritiesAreFound(t *testing.T) {
	offender := pkg{ImportPath: "offender", Dir: "testdata/offender", GoFiles: []string{"offender.go"}}
	text, err := os.ReadFile(filepath.Join(offender.Dir, offender.GoFiles[0]))
	if err != nil {
		t.Fatal(err)
	}
	var got, want []int
	for i, line := range strings.Split(string(text), "\n") {
		if strings.HasSuffix(line, "// breaks a rule") {
			want = append(want, i+1)
		}
	}
	for _, f := range newChecker(t, "./internal/checks/rules/"+offender.Dir).faults(t, offender) {
		got = append(got, f.Line)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the faults are on lines %v, want %v", got, want)
	}
}
