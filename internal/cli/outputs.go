package cli

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/output"
)

// inputFlags are the flags, of any command, whose value is a file that is read.
var inputFlags = []string{"scene", "mapping", "profile", "trials", "token-file", "ca"}

// outputs writes the files of one command.
type outputs struct {
	*output.Guard
	console *console
}

// outputs returns the writer of a command's files, which knows the inputs that its flags name.
// The command gives its other inputs to Check, before it starts work.
func (c *console) outputs(cmd *cobra.Command, files ...output.File) outputs {
	var inputs []string
	for _, name := range inputFlags {
		if flag := cmd.Flags().Lookup(name); flag != nil && flag.Changed {
			inputs = append(inputs, flag.Value.String())
		}
	}
	return outputs{output.NewGuard(inputs, files...), c}
}

// write writes one of the files, or standard output for "-".
func (o outputs) write(path string, fill func(io.Writer) error) error {
	if output.IsStandard(path) {
		return fill(o.console.out)
	}
	// An interrupt may also have ended the program that pipes the input. The output is then incomplete, and must not be kept.
	return o.Write(path, func(w io.Writer) error { return cmp.Or(fill(w), o.console.interrupted()) })
}
