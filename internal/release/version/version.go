// Package version says which heft this is.
package version

import (
	"cmp"
	"runtime/debug"
)

const module = "github.com/heftsim/heft"

// release is set by the linker when an archive is built.
var release string

// Name returns the release, or else what Go knows of the source, also in a program that imports heft.
func Name() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module {
				name = cmp.Or(name, cmp.Or(m.Replace, m).Version)
			}
		}
	}
	return cmp.Or(name, "(devel)")
}
