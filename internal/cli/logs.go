package cli

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/xrinput"
)

func (c *console) inspectCommand() *cobra.Command {
	var flags logFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "inspect LOG",
		Short:   "Show a log's format, devices, rate, grips and defects",
		Example: "  heft inspect session.jsonl\n  heft inspect recording/ --json",
		Args:    oneLog,
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	flags.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return withLog(cmd, &flags, args[0], func(log *xrinput.Reader) error {
			if err := eachFrame(cmd.Context(), log, func(*xrinput.Frame) error { return nil }); err != nil {
				return err
			}
			if asJSON {
				return c.printJSON(log.Report())
			}
			report.Log(c.out, log.Report())
			return nil
		})
	}
	return cmd
}

func (c *console) convertCommand() *cobra.Command {
	var flags logFlags
	var output string
	cmd := &cobra.Command{
		Use:   "convert LOG -o OUT.jsonl",
		Short: "Write any supported log in heft's own format",
		Long: "Writes any supported log in heft's own format, cleaned, in metres, seconds and OpenXR's axes.\n" +
			"It invents no grips unless --grip says so.",
		Example: "  heft convert recording/ -o session.jsonl.gz\n  heft convert throw.csv --grip peaks -o throw.jsonl",
		Args:    oneLog,
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write, gzipped if it ends in .gz; - is standard output")
	flags.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if output == "" {
			return usageError(cmd, errors.New("convert needs -o, the file to write"))
		}
		return withLog(cmd, &flags, args[0], func(log *xrinput.Reader) error {
			return c.convert(cmd.Context(), log, output, flags.given.Grip != "")
		})
	}
	return cmd
}

func (c *console) convert(ctx context.Context, log *xrinput.Reader, output string, gripGiven bool) error {
	found := log.Report()
	omitGrip := !gripGiven && found.Grip != xrinput.GripButton
	err := c.write(output, []string{found.File}, func(w io.Writer) error {
		writer := xrinput.NewWriter(w, found.Device)
		writer.OmitGrip = omitGrip
		return eachFrame(ctx, log, writer.Write)
	})
	if err != nil {
		return err
	}
	found = log.Report()
	if omitGrip { // that guess was not used
		found.Guesses = slices.DeleteFunc(found.Guesses, func(guess string) bool { return strings.HasPrefix(guess, "grip:") })
		found.Warnings = append(found.Warnings, found.File+": the log has no grip, so none is written; --grip makes one")
	}
	c.caveats(found.File, found.Guesses, found.Warnings)
	if output != "-" {
		c.say("wrote", output+": "+report.Extent(found))
	}
	return nil
}

func withLog(cmd *cobra.Command, flags *logFlags, path string, use func(*xrinput.Reader) error) error {
	options, err := flags.options(cmd)
	if err != nil {
		return err
	}
	log, err := xrinput.Open(path, options)
	if err != nil {
		return err
	}
	defer log.Close() //nolint:errcheck // it was only read
	return use(log)
}

func eachFrame(ctx context.Context, log xrinput.Source, visit func(*xrinput.Frame) error) error {
	var frame xrinput.Frame
	var err error
	for err == nil {
		if frame, err = log.Next(); errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = errors.Join(visit(&frame), ctx.Err())
		}
	}
	return err
}
