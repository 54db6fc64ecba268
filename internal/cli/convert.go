package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/output"
	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/xrinput"
)

// conversion is what convert is asked to write.
type conversion struct {
	output   string
	force    bool
	csv      bool
	from, to float64 // seconds
	omitGrip bool
}

func (c *console) convertCommand() *cobra.Command {
	var flags logFlags
	var job conversion
	cmd := &cobra.Command{
		Use:   "convert LOG -o OUT.jsonl|OUT.csv",
		Short: "Write any supported log in heft's own format, or as a plain CSV",
		Long: "Writes any supported log in heft's own format or as a plain CSV, cleaned, in metres, seconds and OpenXR's axes.\n" +
			"It invents no grips unless --grip says so, and replaces no log but an earlier conversion unless --force does.",
		Example: "  heft convert recording/ -o session.jsonl.gz\n  heft convert replay.bsor --from 10 --to 20 -o part.csv",
		Args:    oneLog,
	}
	cmd.Flags().StringVarP(&job.output, "output", "o", "", "the `FILE` to write, gzipped if it ends in .gz; - is standard output")
	cmd.Flags().BoolVar(&job.force, "force", false, "replace the file even if no earlier conversion wrote it")
	cmd.Flags().BoolVar(&job.csv, "csv", false, "write a CSV, whatever the file's name")
	cmd.Flags().Float64Var(&job.from, "from", 0, "leave out the frames before these `SECONDS`")
	cmd.Flags().Float64Var(&job.to, "to", 0, "leave out the frames after these `SECONDS`")
	flags.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !cmd.Flags().Changed("to") {
			job.to = math.Inf(1)
		}
		switch {
		case job.output == "":
			return usageError(cmd, errors.New("convert needs -o, the file to write"))
		case !(0 <= job.from && job.from <= job.to):
			return usageError(cmd, errors.New("--from must be 0 or more, and no later than --to"))
		}
		job.csv = job.csv || strings.HasSuffix(strings.TrimSuffix(strings.ToLower(job.output), ".gz"), ".csv")
		options, err := flags.options(cmd)
		if err != nil {
			return err
		}
		files := c.outputs(cmd, output.File{Path: job.output, Kind: output.Conversion, Force: job.force})
		if err := files.Check(args[0]); err != nil {
			return err
		}
		return withLog(args[0], options, func(log *xrinput.Reader) error {
			told := options.Grip != "" || options.GripCloses != 0 || options.GripOpens != 0 || options.SwingSpeed != 0
			source := log.Report().Grip
			job.omitGrip = !told && source != xrinput.GripButton && source != xrinput.GripRelease
			return c.convert(cmd.Context(), log, job, files)
		})
	}
	return cmd
}

func (job conversion) writer(w io.Writer, log *xrinput.Reader) func(*xrinput.Frame) error {
	if job.csv {
		table := xrinput.NewCSVWriter(w, log.Report().Device)
		table.OmitGrip = job.omitGrip
		table.Converted = true
		return func(f *xrinput.Frame) error {
			table.Trial = log.Trial()
			return table.Write(f)
		}
	}
	lines := xrinput.NewWriter(w, log.Report().Device)
	lines.OmitGrip = job.omitGrip
	lines.Converted = true
	return func(f *xrinput.Frame) error {
		lines.Trial = log.Trial()
		return lines.Write(f)
	}
}

func (c *console) convert(ctx context.Context, log *xrinput.Reader, job conversion, files outputs) error {
	file := log.Report().File
	frames := 0
	var first, last float64 // the times of the frames that were written
	err := files.write(job.output, func(w io.Writer) error {
		write := job.writer(w, log)
		err := eachFrame(ctx, log, func(f *xrinput.Frame) error {
			if f.Time > job.to {
				return io.EOF
			} else if f.Time < job.from {
				return nil
			}
			frames++
			if frames == 1 {
				first = f.Time
			}
			last = f.Time
			return write(f)
		})
		if err == nil && frames == 0 {
			return fmt.Errorf("%s: no frame lies between --from and --to; the last that was read is at %.2f s", file, log.Report().Duration)
		}
		return err
	})
	if err != nil {
		return err
	}
	found := log.Report()
	if job.omitGrip { // that guess was not used
		found.Guesses = slices.DeleteFunc(found.Guesses, func(guess string) bool { return strings.HasPrefix(guess, "grip:") })
		found.Warnings = append(found.Warnings, file+": the log has no grip, so none is written; --grip makes one")
	}
	c.caveats(file, found.Guesses, found.Warnings)
	if found.Frames, found.Duration = frames, last-first; job.output != "-" {
		c.say("wrote", job.output+": "+report.Extent(found))
	}
	return nil
}
