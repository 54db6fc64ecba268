// Package output writes the files of heft's commands, and has the one rule for
// what they may replace. An output never replaces
//
//   - an input of the command, or another of its outputs,
//   - a read-only file, or
//   - a file that is neither empty nor an earlier output of the same [Kind].
//
// The old file gives way only when the new one is complete.
package output

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// File is an output of a command.
type File struct {
	// Path is "" if the output was not asked for, and "-" for standard output.
	Path string
	// Kind is nil for an output that must never replace an earlier one.
	Kind *Kind
	// Force lets it replace a file of any kind, but still no input and no read-only file.
	Force bool
}

// IsStandard reports whether a path stands for standard output.
func IsStandard(path string) bool { return path == "-" || path == "/dev/stdout" }

// Guard knows the files that one command reads and writes, and applies the package's rule to them.
type Guard struct {
	outputs []File
	inputs  []string
	checked int // how many of the inputs Check has seen
}

// NewGuard returns the guard of a command's outputs, given the inputs that are known so far.
func NewGuard(inputs []string, outputs ...File) *Guard {
	return &Guard{outputs: outputs, inputs: inputs}
}

// Check notes more of the command's inputs, and returns an error if any output breaks the rule.
// A command calls it before its work, and again when it learns of further inputs. An input is a
// file, a recording's folder, a pattern such as "p07_*.csv", or "-" for standard input.
func (g *Guard) Check(inputs ...string) error {
	g.inputs = append(g.inputs, inputs...)
	fresh := g.inputs[g.checked:]
	g.checked = len(g.inputs)
	for i, file := range g.outputs {
		if err := check(file, fresh, g.outputs[:i]); err != nil {
			return err
		}
	}
	return nil
}

// Write lets fill write the output with a path that [NewGuard] was given, as [Replace] does.
// It applies the rule before and after filling, since a file may appear in the meantime.
func (g *Guard) Write(path string, fill func(io.Writer) error) error {
	i := slices.IndexFunc(g.outputs, func(file File) bool { return file.Path == path })
	file := g.outputs[i]
	if err := check(file, g.inputs, g.outputs[:i]); err != nil {
		return err
	}
	return Replace(path, func(w io.Writer) error {
		return cmp.Or(file.Kind.write(w, fill), check(file, g.inputs, nil))
	})
}

// check applies the rule to one output, given those that come before it.
func check(file File, inputs []string, earlier []File) error {
	if file.Path == "" || IsStandard(file.Path) {
		return nil
	}
	old, _ := os.Stat(file.Path) // nil if there is no file; writing reports any other fault
	switch {
	case old == nil:
	case old.IsDir():
		return fmt.Errorf("%s: cannot write it: it is a folder", file.Path)
	case old.Mode().Type() == fs.ModeDevice:
		return fmt.Errorf("%s: cannot write it: it is a disk", file.Path)
	case !old.Mode().IsRegular():
		return nil // A pipe, a terminal or /dev/null holds nothing to lose.
	}
	for _, other := range earlier {
		if other.Path != "" && !IsStandard(other.Path) && isSamePlace(file.Path, other.Path) {
			return fmt.Errorf("%s: another output, %s, is the same file: give each a file of its own", file.Path, other.Path)
		}
	}
	if old == nil {
		return nil
	}
	return checkOld(file, inputs, old)
}

// checkOld decides whether an output may replace the regular file that is at its path.
func checkOld(file File, inputs []string, old fs.FileInfo) error {
	path := file.Path
	isInput := func(input string) bool { return isFile(input, old) }
	isPartOfInput := func(input string) bool { return isPartOf(input, old) }
	switch {
	case slices.ContainsFunc(inputs, isInput):
		return fmt.Errorf("%s: this is an input, and looks like %s: write to another file", path, Describe(path))
	case isDescriptor(path):
		return nil // The output is appended to it.
	case isOpenAs(os.Stdout, old):
		return fmt.Errorf("%s: standard output goes to the same file: give each a file of its own", path)
	case isReadOnly(path, old):
		return fmt.Errorf("%s is read-only, and looks like %s: write to another file", path, Describe(path))
	case old.Size() == 0 || empty.Has(path) || file.Kind.Has(path):
		return nil
	case !poseLog.Has(path) && slices.ContainsFunc(inputs, isPartOfInput): // A log in heft's format is never one device's table.
		return fmt.Errorf("%s: this is an input, as part of a recording's folder, and looks like %s: write to another file", path, Describe(path))
	case file.Force:
		return nil
	case file.Kind == nil:
		return fmt.Errorf("%s is there already, and looks like %s: this command never overwrites a file, so give another name", path, Describe(path))
	}
	return fmt.Errorf("%s is there already, and looks like %s, not %s: give another name, or %s",
		path, Describe(path), file.Kind.Name, cmp.Or(file.Kind.remedy, "delete it first"))
}

// isReadOnly reports whether a file must not be replaced. It checks the mode too, since the system lets root write any
// file, and lets anyone who can write in the folder rename another file over it.
func isReadOnly(path string, info fs.FileInfo) bool {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		_ = file.Close() // nothing was written
	}
	return info.Mode().Perm()&0o200 == 0 || errors.Is(err, fs.ErrPermission)
}

// isFile reports whether a path, or standard input for "-", is a certain file, by whatever link.
func isFile(path string, file fs.FileInfo) bool {
	if path == "-" {
		return isOpenAs(os.Stdin, file)
	}
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, file)
}

func isOpenAs(stream *os.File, file fs.FileInfo) bool {
	info, err := stream.Stat()
	return err == nil && os.SameFile(info, file)
}

// isPartOf reports whether a file is among those of an input that is a folder or a pattern.
func isPartOf(input string, file fs.FileInfo) bool {
	dir := input
	patterns := []string{"*", "trackers/*"} // The Unity Experiment Framework keeps its tables one level down.
	if name := filepath.Base(input); strings.Contains(name, "*") {
		dir = filepath.Dir(input)
		patterns = []string{name}
	}
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // A path that is not a folder matches nothing.
		if slices.ContainsFunc(names, func(name string) bool { return isFile(filepath.Join(dir, name), file) }) {
			return true
		}
	}
	return false
}

// isSamePlace reports whether two paths lead to one file, which may be yet to be written.
func isSamePlace(a, b string) bool {
	if file, err := os.Stat(a); err == nil {
		return isFile(b, file)
	}
	dirA, nameA := filepath.Split(linkTarget(a))
	dirB, nameB := filepath.Split(linkTarget(b))
	folder, err := os.Stat(dirA + ".")
	return err == nil && nameA == nameB && isFile(dirB+".", folder)
}
