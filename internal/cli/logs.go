package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/xrinput"
)

// logFlags are the flags that say how to read a log from another program: its axes, units and so on.
type logFlags struct {
	given   xrinput.Options
	floor   float64
	mapping string
}

func (f *logFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar((*string)(&f.given.Axes), "axes", "", "the log's `AXES`: openxr, unity, unreal, ros, gltf, blender or opencv (or where +X, +Y and +Z point, such as rub)")
	flags.StringVar((*string)(&f.given.LengthUnit), "length-unit", "", "its `UNIT` of length: m, cm, mm, in or ft (or the metres in one)")
	flags.StringVar((*string)(&f.given.TimeUnit), "time-unit", "", "its `UNIT` of time: s, ms, us, ns or ticks (or the seconds in one)")
	flags.StringVar((*string)(&f.given.AngleUnit), "angle-unit", "", "its `UNIT` of angle: deg or rad")
	flags.StringVar((*string)(&f.given.Quaternion), "quaternion", "", "the `ORDER` of its quaternions, where no names say: xyzw or wxyz")
	flags.StringVar(&f.given.Euler, "euler", "", "the `ORDER` of its Euler angles, the outermost first: xyz, xzy, yxz, yzx, zxy or zyx")
	flags.Float64Var(&f.given.Rate, "rate", 0, "the frames a second, in `HZ`, of a table without a clock")
	flags.StringVar(&f.mapping, "mapping", "", "a `FILE` that says what a table's columns mean (default: heft.map beside the log)")
	flags.StringVar(&f.given.Trial, "trial", "", "read only the trial of this `NAME` or number")
	flags.StringVar((*string)(&f.given.Grip), "grip", "", "the `SOURCE` that closes a hand: grip, trigger, release, peaks or always")
	flags.Float64Var(&f.given.GripCloses, "grip-closes", 0, "the `VALUE` at which a hand closes (default 0.8)")
	flags.Float64Var(&f.given.GripOpens, "grip-opens", 0, "the `VALUE` at which it opens (default 3/4 of that)")
	flags.Float64Var(&f.given.SwingSpeed, "swing-speed", 0, "the `SPEED` in m/s that counts as a swing, for peaks (default 3, or each trial's best)")
	flags.Float64Var(&f.floor, "floor", 0, "the floor's height in the log, in `METRES`")
	flags.BoolVar(&f.given.Align, "align", false, "start the head over the origin, facing -Z")
}

func (f *logFlags) options(cmd *cobra.Command) (xrinput.Options, error) {
	options := f.given
	if cmd.Flags().Changed("floor") {
		options.Floor = &f.floor
	}
	for _, name := range []string{"rate", "grip-closes", "grip-opens", "swing-speed"} {
		if value, _ := cmd.Flags().GetFloat64(name); cmd.Flags().Changed(name) && !(value > 0) { // The reader would take 0 for the default.
			return options, fmt.Errorf("--%s must be more than 0", name)
		}
	}
	if cmd.Flags().Changed("mapping") {
		file, err := os.Open(f.mapping)
		if err != nil {
			return options, fmt.Errorf("--mapping: %w", err)
		}
		defer file.Close() //nolint:errcheck // it was only read
		if options.Mapping, err = xrinput.ReadMapping(file, f.mapping); err != nil {
			return options, err
		}
	}
	return options, options.Check()
}

// openLog opens a log, or standard input for "-".
func openLog(path string, options xrinput.Options) (*xrinput.Reader, error) {
	if path == "-" {
		return xrinput.NewReader(os.Stdin, "stdin", options)
	}
	return xrinput.Open(path, options)
}

func withLog(path string, options xrinput.Options, use func(*xrinput.Reader) error) error {
	log, err := openLog(path, options)
	if err != nil {
		return err
	}
	defer log.Close() //nolint:errcheck // it was only read
	return use(log)
}

// eachFrame visits frames to the end of a log, or until visit returns io.EOF.
func eachFrame(ctx context.Context, log xrinput.Source, visit func(*xrinput.Frame) error) error {
	var frame xrinput.Frame
	for err := ctx.Err(); ; err = ctx.Err() {
		if err == nil {
			frame, err = log.Next()
		}
		if err == nil {
			err = visit(&frame)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
