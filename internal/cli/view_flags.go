package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/output"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer"
)

// viewFlags holds the flags of `heft view` and heft-view.
type viewFlags struct {
	viewer.Request
	logFlags
	throw       throwFlags
	dial        dialFlags
	scene, size string
}

func (c *console) viewerCommand(name string, show func(context.Context, viewer.Request) error) *cobra.Command {
	var f viewFlags
	cmd := &cobra.Command{
		Use:   name + " [SCENARIO | RECORDING | URL] [LOG...]",
		Short: "Watch a scenario, pose logs or a room in a window",
		Long: "Opens a scenario, or pose logs in a scene, in a window. Press ? there for the keys.\n" +
			"With neither, it plays a synthetic sample. Files are read again when they change.\n" +
			"It also plays a room's recording, and watches the live room at a ws://, wss:// or quic:// address.",
		Example: "  heft view knockdown\n  heft view session.jsonl --scene room.yaml\n" +
			"  heft view throw.csv --at 1.2 --screenshot throw.png\n  heft view knockdown --gif knockdown.gif --bare\n  heft view ws://127.0.0.1:7777/rooms/lobby",
		Args: cobra.ArbitraryArgs,
	}
	f.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		f.Paths, f.Paused = paths, cmd.Flags().Changed("at")
		f.Load = f.load
		f.Report = c.resultCaveats
		f.OptionFiles = []string{f.throw.profilePath, f.mapping}
		f.ReadOptions = func() (options scenarios.Options, err error) {
			if options.Log, err = f.options(cmd); err == nil {
				err = f.throw.apply(cmd, &options)
			}
			return options, err
		}
		if f.Options, err = f.ReadOptions(); err != nil {
			return err
		}
		if err := f.check(cmd); err != nil {
			return usageError(cmd, err)
		}
		if err := f.checkRoom(cmd); err != nil {
			return err
		}
		if err := c.guardViewer(cmd, &f); err != nil {
			return err
		}
		return show(cmd.Context(), f.Request)
	}
	return cmd
}

// guardViewer sets the function with which a request writes files. The paths of any pictures are checked against the
// command line now, and against the scenario's own files when that is loaded.
func (c *console) guardViewer(cmd *cobra.Command, f *viewFlags) error {
	if f.Screenshot == "" && f.GIF == "" { // a window saves only new logs
		f.Write = func(path string, fill func(io.Writer) error) error {
			return c.outputs(cmd, output.File{Path: path}).write(path, fill)
		}
		return nil
	}
	files := c.outputs(cmd, output.File{Path: f.Screenshot, Kind: output.Screenshot}, output.File{Path: f.GIF, Kind: output.Animation})
	f.Write = files.write
	f.Load = func(paths []string) (*scenarios.Scenario, error) {
		scene, err := f.load(paths)
		if err != nil {
			return nil, err
		}
		return scene, files.Check(scene.Files()...)
	}
	return files.Check(f.Paths...)
}

func (f *viewFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.scene, "scene", "", "the `SCENE` that logs play in (default practice)")
	flags.Float64Var(&f.At, "at", 0, "start paused at so many `SECONDS`")
	flags.StringVar(&f.Screenshot, "screenshot", "", "write a PNG `FILE` and exit")
	flags.StringVar(&f.GIF, "gif", "", "write an animated GIF `FILE` and exit")
	flags.Float64Var(&f.Seconds, "seconds", 5, "how many `SECONDS` of the run the GIF covers")
	flags.Float64Var(&f.Speed, "speed", 1, "play so many `TIMES` as fast, from 0.05 to 8")
	flags.StringSliceVar(&f.Show, "show", nil, "switch `OVERLAYS` on: contacts, velocities, grips, holds, sleep, joints, names")
	flags.StringSliceVar(&f.Hide, "hide", nil, "switch `OVERLAYS` off: paths, ghosts")
	flags.StringVar(&f.Select, "select", "", "select a `BODY`")
	flags.StringVar(&f.Follow, "follow", "", "have the camera follow a `BODY`")
	flags.StringVar(&f.Eyes, "eyes", "", "look through the eyes of a `PLAYER`")
	flags.BoolVar(&f.Bare, "bare", false, "hide the panels")
	flags.StringVar(&f.size, "size", "1280x800", "the window's or picture's `WIDTHxHEIGHT`, before scaling")
	flags.Float64Var(&f.Scale, "scale", 0, "scale everything by a `FACTOR` (default: the display's, and 1 for a picture)")
	f.dial.add(cmd)
	f.throw.add(cmd)
	f.logFlags.add(cmd)
}

func (f *viewFlags) check(cmd *cobra.Command) error {
	within := func(flag string, value, low, high float64) error {
		if cmd.Flags().Changed(flag) && !(value >= low && value <= high) {
			return fmt.Errorf("--%s is %v; it must be from %v to %v", flag, value, low, high)
		}
		return nil
	}
	named := func(flag, path string) error {
		if cmd.Flags().Changed(flag) && path == "" {
			return fmt.Errorf("--%s needs a file's name", flag)
		}
		return nil
	}
	const longestRun = 100 * 3600
	if err := cmp.Or(
		within("at", f.At, 0, longestRun), within("speed", f.Speed, viewer.SlowestSpeed, viewer.FastestSpeed), within("scale", f.Scale, 0.5, 4),
		within("seconds", f.Seconds, 0.01, longestRun), named("screenshot", f.Screenshot), named("gif", f.GIF),
	); err != nil {
		return err
	}
	if length := f.Seconds / f.Speed; f.GIF != "" && length > viewer.LongestGIF {
		return fmt.Errorf("the GIF would last %.4g s, and the limit is %d: give fewer --seconds or more --speed", length, viewer.LongestGIF)
	}
	if f.GIF == "" && cmd.Flags().Changed("seconds") {
		return errors.New("--seconds is the length of a --gif")
	}

	width, height, _ := strings.Cut(f.size, "x")
	f.Size.X, _ = strconv.Atoi(width) // Text that is no number gives 0, which is refused below.
	f.Size.Y, _ = strconv.Atoi(height)
	if largest := int(math.Floor(viewer.LargestSide / max(f.Scale, 1))); f.Size.X < viewer.SmallestWidth || f.Size.Y < viewer.SmallestHeight || max(f.Size.X, f.Size.Y) > largest {
		return fmt.Errorf("--size is %q; it must be from %dx%d to %dx%[4]d", f.size, viewer.SmallestWidth, viewer.SmallestHeight, largest)
	}
	return nil
}

// load reads a scenario, or puts logs in a scene as `heft replay` does.
func (f *viewFlags) load(paths []string) (*scenarios.Scenario, error) {
	if _, err := soleRecording(paths); err != nil {
		return nil, err
	}
	name, logs, err := splitScenarioFromLogs(paths)
	if err != nil {
		return nil, err
	}
	load := scenarios.Load
	if name == "" && f.scene == "" {
		load = scenarios.Builtin // a file named practice must not change the default
	}
	scene, err := load(cmp.Or(name, f.scene, "practice"))
	if err != nil || name != "" && len(logs) == 0 {
		return scene, err
	}
	scene = scene.WithLogs(logsOf(logs, os.Stdin)...)
	if len(logs) == 0 {
		scene.Description = "The built-in sample. It is synthetic: an arm model made it, not a person."
	}
	return scene, nil
}
