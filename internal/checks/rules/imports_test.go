package rules

import (
	"slices"
	"strings"
	"testing"
)

// rooms lists the module's folders from top to bottom. Imports point down it,
// or to a neighbour on the same line.
var rooms = [][]string{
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

// room returns the line of the list that a folder belongs to, which is named by its top folder.
func room(dir string) string {
	if strings.HasPrefix(dir+"/", "viewer/window/") {
		return "viewer/window"
	}
	top, _, _ := strings.Cut(dir, "/")
	return top
}

// depth returns the line of rooms that a folder is on, or −1.
func depth(dir string) int {
	return slices.IndexFunc(rooms, func(line []string) bool { return slices.Contains(line, room(dir)) })
}

// layout is the module's import graph, by folder.
type layout map[string][]string

func layoutOf(all []pkg) layout {
	l := layout{}
	for _, p := range all {
		dir, _ := folder(p.ImportPath)
		l[dir] = p.Imports
	}
	return l
}

// reach returns a folder and every folder and foreign package that it needs
// through helpers, the other packages under internal/. A helper belongs to no line of
// rooms: to import it is to import what it imports.
func (l layout) reach(dir string) (folders, foreign []string) {
	folders = []string{dir}
	for i := 0; i < len(folders); i++ {
		if i > 0 && room(folders[i]) != "internal" {
			continue
		}
		for _, path := range l[folders[i]] {
			if inner, ours := folder(path); ours && !slices.Contains(folders, inner) {
				folders = append(folders, inner)
			} else if !ours && strings.Contains(room(path), ".") {
				foreign = append(foreign, path)
			}
		}
	}
	return folders, foreign
}

// faults returns what is wrong with the imports of one folder.
func (l layout) faults(dir string) (faults []string) {
	if depth(dir) < 0 {
		return []string{"is in no room: add its folder to the list"}
	}
	folders, foreign := l.reach(dir)
	for _, other := range folders {
		switch {
		case room(other) == "internal":
		case depth(other) < depth(dir):
			faults = append(faults, "imports "+other+", which is above it")
		case room(other) == "viewer/window" && room(dir) != "viewer/window" && dir != "cmd/heft-view":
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
	l := layoutOf(packages(t, cgoPackages...))
	for dir := range l {
		for _, fault := range l.faults(dir) {
			t.Errorf("%s %s", dir, fault)
		}
	}
}

func TestWrongImportsAreFound(t *testing.T) {
	l := layout{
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
	l := layoutOf(packages(t))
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
