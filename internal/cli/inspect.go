package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/batch"
	"github.com/heftsim/heft/internal/output"
	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/internal/report/plots"
	"github.com/heftsim/heft/xrinput"
)

func (c *console) inspectCommand() *cobra.Command {
	var flags logFlags
	var asJSON bool
	var picture, draft string
	cmd := &cobra.Command{
		Use:   "inspect LOG...",
		Short: "Show a log's format, devices, rate, grips and defects",
		Long: "Shows a log's format, devices, rate, grips and defects, and all that was inferred about it.\n" +
			"Given several logs, or a folder of them, it shows a row for each and lists those that cannot be read.\n" +
			"Of a room's recording it shows the scene, the players and how it ends.",
		Example: "  heft inspect session.csv --plot session.png\n  heft inspect session.csv --write-mapping heft.map\n  heft inspect study/ --json",
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each log")
	cmd.Flags().StringVar(&picture, "plot", "", "draw one log's speeds and defects over time, to a .png, .svg or .pdf `FILE`")
	cmd.Flags().StringVar(&draft, "write-mapping", "", "write how one log is read to a mapping `FILE`, with the open points marked")
	flags.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usageError(cmd, errors.New("inspect takes one log or more"))
		}
		options, err := flags.options(cmd)
		if err != nil {
			return err
		}
		var paths, rooms []string
		for _, arg := range args {
			found, logs := recordingsIn(arg), logsIn(arg, options)
			if logs = slices.DeleteFunc(logs, isRoomRecording); found != nil && (len(logs) == 0 || logs[0] == arg) {
				rooms = append(rooms, found...)
			} else { // a folder of logs is about those, whatever else is in it
				paths = append(paths, logs...)
			}
		}
		switch {
		case rooms != nil && paths != nil:
			return fmt.Errorf("%s is a room's recording, and %s is not: inspect them apart", rooms[0], paths[0])
		case rooms != nil:
			if err := refuseFlags(cmd, "a room's recording", "json"); err != nil {
				return err
			}
			return c.inspectRooms(cmd.Context(), rooms, asJSON)
		case draft != "" && (len(paths) > 1 || picture != "" || asJSON):
			return usageError(cmd, errors.New("--write-mapping takes one log, and goes without --plot and --json"))
		case draft != "":
			return c.writeMapping(cmd, paths[0], options, draft)
		case len(paths) == 1:
			return c.inspectOne(cmd, paths[0], options, asJSON, picture)
		case picture != "":
			return usageError(cmd, errors.New("--plot draws one log, not several"))
		}
		return c.inspectMany(cmd.Context(), paths, options, asJSON)
	}
	return cmd
}

// logsIn returns the logs that a path stands for: itself, or those in and below a folder of recordings.
func logsIn(path string, options xrinput.Options) []string {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}
	}
	found := xrinput.Find(path, options)
	isDeeper := func(log string) bool { return log != path && filepath.Dir(log) != filepath.Clean(path) }
	if len(found) == 0 || found[0] == path && !slices.ContainsFunc(found, isDeeper) { // a recording, with perhaps a converted copy in it
		return []string{path}
	}
	return found
}

func inspect(ctx context.Context, path string, options xrinput.Options, visit func(*xrinput.Frame)) (found xrinput.Report, err error) {
	err = withLog(path, options, func(log *xrinput.Reader) error {
		err := eachFrame(ctx, log, func(f *xrinput.Frame) error {
			visit(f)
			return nil
		})
		found = log.Report()
		return err
	})
	return found, err
}

func (c *console) writeMapping(cmd *cobra.Command, log string, options xrinput.Options, path string) error {
	files := c.outputs(cmd, output.File{Path: path, Kind: output.Mapping})
	if err := files.Check(log); err != nil {
		return err
	}
	draft, isOpen, err := xrinput.DraftMapping(log, options)
	if err != nil {
		return err
	}
	err = files.write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, draft)
		return err
	})
	if err == nil && isOpen {
		c.say("wrote", path+": settle the points marked OPEN in it")
	} else if err == nil {
		c.say("wrote", path+": nothing is open")
	}
	return err
}

var plotKinds = map[string]*output.Kind{"png": output.PlotPNG, "svg": output.PlotSVG, "pdf": output.PlotPDF}

func (c *console) inspectOne(cmd *cobra.Command, path string, options xrinput.Options, asJSON bool, picture string) (err error) {
	var timeline plots.Timeline
	format, visit := "", func(*xrinput.Frame) {}
	if picture != "" {
		if format, err = plots.FormatOf(picture); err != nil {
			return err
		}
		options.Watch, visit = timeline.Watch, timeline.Add
	}
	files := c.outputs(cmd, output.File{Path: picture, Kind: plotKinds[format]})
	if err := files.Check(path); err != nil {
		return err
	}
	found, err := inspect(cmd.Context(), path, options, visit)
	if err != nil {
		return err
	}
	if asJSON {
		err = c.printJSON(found)
	} else {
		report.Log(c.out, found)
	}
	if picture == "" || err != nil {
		return err
	}
	return files.write(picture, func(w io.Writer) error { return timeline.Draw(w, format, report.Plain(found.File)) })
}

func (c *console) inspectMany(ctx context.Context, paths []string, options xrinput.Options, asJSON bool) error {
	optionsOf := map[string]xrinput.Options{}
	for i, pooled := range xrinput.Alike(paths, options) { // as `heft throws` reads them
		optionsOf[paths[i]] = pooled
	}
	logs, err := batch.Map(ctx, paths, c.errs, "logs", func(path string) report.Inspected {
		found, err := inspect(ctx, path, optionsOf[path], func(*xrinput.Frame) {})
		found.File = path
		return report.Inspected{Report: found, Err: err}
	})
	if err != nil {
		return err
	}
	if !asJSON {
		report.Logs(c.out, logs)
	}
	for i := 0; asJSON && i < len(logs) && err == nil; i++ {
		if log := logs[i]; log.Err == nil {
			err = c.printJSON(log.Report)
		} else {
			err = c.printJSON(map[string]string{"file": log.File, "error": log.Err.Error()})
		}
	}
	if err == nil && !slices.ContainsFunc(logs, func(log report.Inspected) bool { return log.Err == nil }) {
		return errors.New("no log could be read")
	}
	return err
}
