package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by the linker when an archive is built.
var release string

// version names the release, or else what Go knows of the source that was built, and the system.
func version() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	return fmt.Sprintf("%s, %s, %s/%s", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
