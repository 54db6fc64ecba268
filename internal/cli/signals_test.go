package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"testing"

	"github.com/heftsim/heft/internal/output"
)

// Ctrl-C ends the whole of a pipeline, so an input may seem to end as it should.
func TestWhatEndsAtAnInterruptIsNotWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	files := outputs{output.NewGuard(nil, output.File{Path: "out"}), &console{interrupted: ctx.Err}}
	err := files.write("out", func(io.Writer) error {
		interrupt()
		return nil
	})
	if left, _ := os.ReadDir("."); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("%v is left (%v)", left, err)
	}
}

func TestASecondInterruptClearsAwayAHalfFile(t *testing.T) {
	t.Chdir(t.TempDir())
	err := output.Replace("out", func(io.Writer) error {
		before, _ := os.ReadDir(".")
		output.Abandon()
		if left, _ := os.ReadDir("."); len(before) != 1 || len(left) > 0 {
			t.Errorf("of %v, %v is left", before, left)
		}
		return nil
	})
	if err == nil {
		t.Error("an abandoned file counts as written")
	}
}
