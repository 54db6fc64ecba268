package rules

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// disclaimer is the sentence that a doc comment has if users must not rely on the name.
const disclaimer = "It is not promised, and may change in any release."

func hasDisclaimer(comment string) bool {
	return strings.Contains(strings.Join(strings.Fields(comment), " "), disclaimer)
}

// unpromised holds the names that the disclaimer covers, spelled as in api.txt: "package.Name" or "package.Type.Member".
type unpromised map[string]bool

// parseDocs reads the doc comments of a package.
func parseDocs(t *testing.T, p pkg) *doc.Package {
	t.Helper()
	fset := token.NewFileSet()
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(fset, filepath.Join(p.Dir, name), nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	docs, err := doc.NewFromFiles(fset, files, p.ImportPath)
	if err != nil {
		t.Fatal(err)
	}
	return docs
}

// addPackage adds the names that a package's doc comments disclaim.
func (u unpromised) addPackage(t *testing.T, p pkg) {
	t.Helper()
	docs := parseDocs(t, p)
	prefix := shortPath(p.ImportPath) + "."
	wholePackage := hasDisclaimer(docs.Doc)
	u.addValues(prefix, wholePackage, slices.Concat(docs.Consts, docs.Vars))
	u.addFuncs(prefix, wholePackage, docs.Funcs)
	for _, typ := range docs.Types {
		wholeType := wholePackage || hasDisclaimer(typ.Doc)
		u.addIf(wholeType, prefix+typ.Name)
		u.addValues(prefix, wholeType, slices.Concat(typ.Consts, typ.Vars))
		u.addFuncs(prefix, wholeType, typ.Funcs)
		u.addFuncs(prefix+typ.Name+".", false, typ.Methods)
		u.addFields(prefix+typ.Name+".", typ.Decl)
	}
}

func (u unpromised) addIf(covered bool, name string) {
	if covered {
		u[name] = true
	}
}

func (u unpromised) addFuncs(prefix string, all bool, funcs []*doc.Func) {
	for _, f := range funcs {
		u.addIf(all || hasDisclaimer(f.Doc), prefix+f.Name)
	}
}

func (u unpromised) addValues(prefix string, all bool, groups []*doc.Value) {
	for _, group := range groups {
		for _, spec := range group.Decl.Specs {
			value := spec.(*ast.ValueSpec)
			for _, name := range value.Names {
				u.addIf(all || hasDisclaimer(group.Doc+value.Doc.Text()), prefix+name.Name)
			}
		}
	}
}

func (u unpromised) addFields(prefix string, decl *ast.GenDecl) {
	fields, isStruct := decl.Specs[0].(*ast.TypeSpec).Type.(*ast.StructType)
	if !isStruct {
		return
	}
	for _, field := range fields.Fields.List {
		for _, name := range field.Names {
			u.addIf(hasDisclaimer(field.Doc.Text()+field.Comment.Text()), prefix+name.Name)
		}
	}
}

func TestTheDisclaimerCoversWhatItStandsOn(t *testing.T) {
	u := unpromised{}
	u.addPackage(t, pkg{ImportPath: module + "/p", Dir: "testdata", GoFiles: []string{"disclaimers.go"}})
	want := []string{"p.Helper", "p.Idle", "p.Loose", "p.NewSystem", "p.Settings.Debug", "p.Settings.Dump", "p.System"}
	if got := slices.Sorted(maps.Keys(u)); !slices.Equal(got, want) {
		t.Errorf("not promised: %q, want %q", got, want)
	}
}
