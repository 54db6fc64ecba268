package cli

import (
	"fmt"
	"runtime"

	"github.com/heftsim/heft/internal/release/version"
)

// versionLine names the release and the system.
func versionLine() string {
	return fmt.Sprintf("%s, %s, %s/%s", version.Name(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
