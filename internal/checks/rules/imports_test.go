package rules

import (
	"slices"
	"strings"
	"testing"
)

// layers lists the module's folders from top to bottom. Imports point down it,
// or to a neighbour on the same line.
var layers = [][]string{
	{"cmd", "examples", "unity"},
	{"internal"},
	{"viewer/window"},
	{"viewer"},
	{"bench"},
	{"server"},
	{"scenarios"},
	{"replica"},
	{"."},
	{"interact"},
	{"bow", "dock", "strike", "carry"},
	{"hands"},
	{"mechanic"},
	{"manipulation"},
	{"event"},
	{"claim"},
	{"grip"},
	{"xrinput"},
	{"physics"},
	{"geom"},
}

// layerOf returns the name under which a folder is listed in layers, which is that of its top folder.
func layerOf(dir string) string {
	if strings.HasPrefix(dir+"/", "viewer/window/") {
		return "viewer/window"
	}
	top, _, _ := strings.Cut(dir, "/")
	return top
}

// depth returns the line of layers that a folder is on, or −1.
func depth(dir string) int {
	return slices.IndexFunc(layers, func(line []string) bool { return slices.Contains(line, layerOf(dir)) })
}

// importGraph is the module's import graph, by folder.
type importGraph map[string][]string

func importGraphOf(all []pkg) importGraph {
	l := importGraph{}
	for _, p := range all {
		dir, _ := folder(p.ImportPath)
		l[dir] = p.Imports
	}
	return l
}

// reach returns a folder and every folder and foreign package that it needs
// through helpers, the other packages under internal/. A helper belongs to no
// layer: to import it is to import what it imports.
func (g importGraph) reach(dir string) (folders, foreign []string) {
	folders = []string{dir}
	for i := 0; i < len(folders); i++ {
		if i > 0 && layerOf(folders[i]) != "internal" {
			continue
		}
		for _, path := range g[folders[i]] {
			if inner, ours := folder(path); ours && !slices.Contains(folders, inner) {
				folders = append(folders, inner)
			} else if !ours && strings.Contains(layerOf(path), ".") {
				foreign = append(foreign, path)
			}
		}
	}
	return folders, foreign
}

// faults returns what is wrong with the imports of one folder.
func (g importGraph) faults(dir string) (faults []string) {
	if depth(dir) < 0 {
		return []string{"is in no layer: add its folder to the list"}
	}
	folders, foreign := g.reach(dir)
	for _, other := range folders {
		switch {
		case layerOf(other) == "internal":
		case depth(other) < depth(dir):
			faults = append(faults, "imports "+other+", which is above it")
		case layerOf(other) == "viewer/window" && layerOf(dir) != "viewer/window" && dir != "cmd/heft-view":
			faults = append(faults, "imports the viewer, which needs cgo")
		}
	}
	if depth(dir) >= depth(".") {
		for _, path := range foreign {
			if !strings.HasPrefix(path, "golang.org/x/text/") {
				faults = append(faults, "imports "+path+", but the core uses only the standard library and golang.org/x/text")
			}
		}
	}
	return faults
}

func TestImportsPointDown(t *testing.T) {
	l := importGraphOf(packages(t, cgoPackages...))
	for dir := range l {
		for _, fault := range l.faults(dir) {
			t.Errorf("%s %s", dir, fault)
		}
	}
}

// A user could write the same viewer: the helpers that it imports handle text, files and ghosts' flights,
// and none reaches into a Sim.
func TestTheViewerUsesOnlyThePublicAPI(t *testing.T) {
	helpers := []string{"internal/lab/flight", "internal/output", "internal/report", "internal/text/spelling"}
	for dir, imports := range importGraphOf(packages(t, cgoPackages...)) {
		if !strings.HasPrefix(dir+"/", "viewer/") {
			continue
		}
		for _, path := range imports {
			other, ours := folder(path)
			if ours && layerOf(other) == "internal" && !slices.Contains(helpers, other) {
				t.Errorf("%s imports %s, which a user's viewer could not", dir, other)
			}
		}
	}
}

func TestWrongImportsAreFound(t *testing.T) {
	l := importGraph{
		"geom":            {"math"},
		"internal/leaf":   {module + "/geom"},
		"internal/high":   {module + "/hands"},
		"internal/plumbs": {"example.com/library"},
		"physics":         {module + "/internal/leaf"},
		"scenarios":       {module, "example.com/library"},
		"grip":            {module + "/hands"},
		"xrinput":         {module + "/internal/high"},
		"hands":           {module + "/internal/plumbs"},
		"cmd/heft":        {module + "/viewer/window"},
		"manipulation":    {module + "/mechanic"},
		"attic":           nil,
	}
	wrong := []string{"grip", "xrinput", "hands", "cmd/heft", "attic", "manipulation"}
	for dir := range l {
		if faults := l.faults(dir); (faults != nil) != slices.Contains(wrong, dir) {
			t.Errorf("%s: faults are %q", dir, faults)
		}
	}
}

// A built-in mechanic has no more of a Sim than a game's own: the hooks and tools of package mechanic.
func TestBuiltInMechanicsUseOnlyTheHooks(t *testing.T) {
	l := importGraphOf(packages(t))
	for _, dir := range []string{"bow", "dock", "strike"} {
		if !slices.Contains(l[dir], module+"/mechanic") {
			t.Errorf("%s does not import package mechanic", dir)
		}
		for _, other := range []string{"hands", "carry", "internal/codec"} {
			if slices.Contains(l[dir], module+"/"+other) {
				t.Errorf("%s imports %s, which a game's own mechanic has no need of", dir, other)
			}
		}
	}
}
