//go:build !cgo

package window

import (
	"context"
	"errors"

	"github.com/heftsim/heft/viewer"
)

// Show says that this build cannot open a window.
func Show(context.Context, viewer.Request) error {
	return errors.New("this heft-view was built without cgo, so install a C compiler and build it again with CGO_ENABLED=1")
}
