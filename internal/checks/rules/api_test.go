package rules

import (
	"fmt"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/testkit"
)

// public returns the packages that another module can import, but for those that are only a comment and tests.
func public(t *testing.T) []pkg {
	t.Helper()
	return slices.DeleteFunc(packages(t), func(p pkg) bool {
		hasNoCode := slices.Equal(p.GoFiles, []string{"doc.go"}) && !hasDeclarations(t, filepath.Join(p.Dir, "doc.go"))
		return p.Name == "main" || isInternal(p.ImportPath) || hasNoCode
	})
}

func hasDeclarations(t *testing.T, path string) bool {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return len(file.Decls) > 0
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

// api is a description of the promised names, a fact on each line.
type api struct {
	lines      []string
	unpromised unpromised
	// names has what users call each type. One that is declared in an internal package is known by its alias.
	names map[*types.TypeName]string
	leaks []string
}

func describeAPI(t *testing.T) *api {
	t.Helper()
	a := &api{unpromised: unpromised{}, names: map[*types.TypeName]string{}}
	all := public(t)
	for _, p := range all {
		a.unpromised.addPackage(t, p)
	}
	paths := importPaths(all)
	c := newChecker(t, paths...)
	var exported []types.Object
	for _, path := range paths {
		p, err := c.importer.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() && !a.unpromised[qualified(object)] {
				exported = append(exported, object)
				a.name(object)
			}
		}
	}
	for _, object := range exported {
		a.describe(object)
	}
	return a
}

// shortPath returns a package's folder in the module, or "heft" for the root.
func shortPath(importPath string) string {
	return strings.TrimPrefix(strings.TrimPrefix(importPath, module+"/"), "github.com/heftsim/")
}

func qualified(object types.Object) string {
	return shortPath(object.Pkg().Path()) + "." + object.Name()
}

func (a *api) name(object types.Object) {
	if _, isType := object.(*types.TypeName); !isType {
		return
	}
	if named, ok := types.Unalias(object.Type()).(*types.Named); ok && (named.Obj() == object || isInternal(named.Obj().Pkg().Path())) {
		a.names[named.Obj()] = qualified(object)
	}
}

func (a *api) add(format string, args ...any) {
	a.lines = append(a.lines, fmt.Sprintf(format, args...))
}

func (a *api) describe(object types.Object) {
	name := qualified(object)
	switch object := object.(type) {
	case *types.Const:
		a.add("%s const %s = %s", name, a.spell(name, object.Type()), object.Val())
	case *types.TypeName:
		a.describeType(name, object.Type())
	case *types.Var:
		a.add("%s var %s", name, a.spell(name, object.Type()))
	default:
		a.add("%s %s", name, a.spell(name, object.Type()))
	}
}

func (a *api) describeType(name string, t types.Type) {
	if fields, isStruct := t.Underlying().(*types.Struct); !isStruct {
		a.add("%s type %s", name, a.spell(name, t.Underlying()))
	} else {
		a.add("%s type struct", name)
		a.describeFields(name, fields)
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			onValue := types.NewMethodSet(t).Lookup(nil, method.Obj().Name()) != nil
			if full := name + "." + method.Obj().Name(); method.Obj().Exported() && !a.unpromised[full] && !types.IsInterface(t) && onValue == (receiver == t) {
				a.add("%s %s %s", full, map[bool]string{true: "method", false: "pointer method"}[onValue], a.spell(full, method.Type()))
			}
		}
	}
}

func (a *api) describeFields(name string, fields *types.Struct) {
	isPlain := fields.NumFields() > 0
	for i := range fields.NumFields() {
		field := fields.Field(i)
		isPlain = isPlain && field.Exported()
		inner, isStruct := field.Type().Underlying().(*types.Struct)
		switch full := name + "." + field.Name(); {
		case a.unpromised[full]:
		case field.Exported():
			kind := map[bool]string{true: "embedded", false: "field"}[field.Embedded()]
			a.add("%s", strings.TrimSpace(fmt.Sprintf("%s %s %s %s", full, kind, a.spell(full, field.Type()), fields.Tag(i))))
		case field.Embedded() && isStruct:
			a.describeFields(name, inner)
		}
	}
	if (isPlain || strings.HasSuffix(name, "ID")) && types.Comparable(fields) {
		a.add("%s comparable", name)
	}
}

// spell writes a type without the names of parameters, which callers cannot rely on.
func (a *api) spell(user string, t types.Type) string {
	list := func(count int, at func(int) types.Type) string {
		parts := make([]string, count)
		for i := range parts {
			parts[i] = a.spell(user, at(i))
		}
		return strings.Join(parts, ", ")
	}
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		name, known := a.names[t.Obj()]
		if p := t.Obj().Pkg(); !known && p != nil && strings.HasPrefix(p.Path(), module) {
			a.leaks = append(a.leaks, user+" uses "+qualified(t.Obj()))
		}
		if !known {
			name, _, _ = strings.Cut(t.String(), "[")
		}
		if t.TypeArgs().Len() > 0 {
			name += "[" + list(t.TypeArgs().Len(), t.TypeArgs().At) + "]"
		}
		return name
	case *types.Pointer:
		return "*" + a.spell(user, t.Elem())
	case *types.Slice:
		return "[]" + a.spell(user, t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), a.spell(user, t.Elem()))
	case *types.Map:
		return "map[" + a.spell(user, t.Key()) + "]" + a.spell(user, t.Elem())
	case *types.Tuple:
		return list(t.Len(), func(i int) types.Type { return t.At(i).Type() })
	case *types.Signature:
		dots := map[bool]string{true: "..."}[t.Variadic()]
		return strings.TrimSuffix("func("+a.spell(user, t.Params())+dots+") ("+a.spell(user, t.Results())+")", " ()")
	case *types.Interface: // on one line, since a new method breaks those who implement it
		var methods []string
		for method := range t.Methods() {
			if !method.Exported() {
				methods = append(methods, "sealed")
				continue
			}
			methods = append(methods, method.Name()+strings.TrimPrefix(a.spell(user, method.Type()), "func"))
		}
		return "interface{" + strings.Join(slices.Compact(methods), "; ") + "}"
	default:
		return t.String()
	}
}

func TestTheAPIKeepsItsPromises(t *testing.T) {
	a := describeAPI(t)
	for _, leak := range a.leaks {
		t.Errorf("%s, which is internal or not promised", leak)
	}
	testkit.CheckPromised(t, "testdata/api.txt", a.lines)
	if t.Failed() {
		t.Logf("A name that users must not rely on stays out of the list, and says in its doc comment: %s", disclaimer)
	}
}

func TestPromisedPackagesHaveACommentAndARunnableExample(t *testing.T) {
	runnable := regexp.MustCompile(`(?ms)^func Example.*// Output:`)
	for _, p := range public(t) {
		if hasDisclaimer(parseDocs(t, p).Doc) {
			continue
		}
		if doc, _ := os.ReadFile(filepath.Join(p.Dir, "doc.go")); !strings.HasPrefix(string(doc), "// Package "+p.Name+" ") {
			t.Errorf("%s has no package comment in a doc.go", p.ImportPath)
		}
		tests, _ := filepath.Glob(filepath.Join(p.Dir, "*_test.go"))
		if !slices.ContainsFunc(tests, func(file string) bool {
			text, _ := os.ReadFile(file)
			return runnable.Match(text)
		}) {
			t.Errorf("%s has no example with an output", p.ImportPath)
		}
	}
}
