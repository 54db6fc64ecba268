//go:build !cgo

package viewer

import (
	"context"
	"errors"

	"github.com/heftsim/heft/internal/view"
)

// Show says that this build cannot open a window.
func Show(context.Context, view.Request) error {
	return errors.New("this heft-view was built without cgo, so install a C compiler and build it again with CGO_ENABLED=1")
}
