package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/lab/tune"
	"github.com/heftsim/heft/internal/lab/tune/practice"
	"github.com/heftsim/heft/internal/output"
	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/scenarios"
)

func (c *console) tuneCommand() *cobra.Command {
	var flags tuneFlags
	cmd := &cobra.Command{
		Use:   "tune [LOG...]",
		Short: "Fit a throw's gain, release lead and threshold to what people aimed at",
		Long: "Fits the gain, the release lead and the grip's opening threshold to throws and their targets,\n" +
			"and reports the miss before and after on throws that were left out of the fit.\n" +
			"A setting that the throws cannot tell stays as it was. With no log, it tunes a synthetic sample.",
		Example: "  heft tune playtest/ --target 0,0,-5 -o throw.json\n" +
			"  heft tune playtest/ --trials trials.csv --fix gain=1.2 -o throw.json\n" +
			"  heft throws playtest/ --trials trials.csv --profile throw.json",
	}
	flags.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := flags.check(cmd, args); err != nil {
			return usageError(cmd, err)
		}
		return c.tune(cmd, &flags, args)
	}
	return cmd
}

func (c *console) tune(cmd *cobra.Command, flags *tuneFlags, args []string) error {
	tuner, err := flags.tuner(cmd)
	if err != nil {
		return err
	}
	tuner.Progress = io.Discard
	if file, ok := c.errs.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		tuner.Progress = file
	}
	paths := slices.DeleteFunc(flags.logs(args, tuner.Study), isProfile)
	if len(args) > 0 && !tuner.Study.HasTargets(paths) {
		return usageError(cmd, errors.New("tune must know what the throws were aimed at: give --target X,Y,Z or --trials FILE"))
	} else if len(args) == 0 && tuner.Study.Upright {
		return usageError(cmd, errors.New("an upright target needs a log, and --target or --trials"))
	}
	files := c.outputs(cmd, output.File{Path: flags.sample, Kind: savedSample}, output.File{Path: flags.output, Kind: output.Profile})
	if err := files.Check(slices.Concat(paths, tuner.Study.Scene.Files())...); err != nil {
		return err
	}
	if len(args) == 0 {
		paths, err = []string{"sample"}, c.useSample(tuner.Study, flags.sample, files)
	} else if len(paths) == 0 {
		err = fmt.Errorf("%s: there is no log, only a trials table, a profile or results", args[0])
	}
	if err != nil {
		return err
	}
	recordings, warnings, err := tuner.Replay(cmd.Context(), paths)
	if err != nil {
		return err
	}
	if err := c.tuneCaveats(recordings, warnings); err != nil {
		return err
	}
	result, err := tuner.Tune(cmd.Context(), recordings)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		result.Notes = append(result.Notes, sampleNote())
	}
	if flags.given.GripOpens != 0 || flags.given.GripCloses != 0 {
		result.Notes = append(result.Notes, "--grip-opens and --grip-closes rescale the log's grip so that it opens at 0.6, and grip_opens is on that scale.")
	}
	return c.deliverTuning(flags, result, files)
}

// isProfile reports whether a file is a throw profile, as an earlier run may have left among the logs.
func isProfile(path string) bool {
	const largest = 1 << 14 // bytes
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return false
	}
	_, err := scenarios.LoadProfile(path)
	return err == nil
}

// savedSample is the kind of file that --save-sample writes. The sample is the same every time.
var savedSample = &output.Kind{Name: "the sample from heft tune", Matches: func(start []byte) bool {
	var log bytes.Buffer
	return practice.Sample().WriteLog(&log) == nil && bytes.HasPrefix(log.Bytes(), start)
}}

// useSample makes the synthetic sample a study's log and target, and saves it if a path is given.
func (c *console) useSample(study *lab.Study, path string, files outputs) error {
	sample := practice.Sample()
	study.Open, study.Target = sample.Open, sample.Target
	if path == "" {
		return nil
	}
	if err := files.write(path, sample.WriteLog); err != nil {
		return err
	}
	c.say("wrote", path)
	return nil
}

func sampleNote() string {
	s := practice.Sample()
	return fmt.Sprintf("No log was given, so this is the built-in sample. It is synthetic: an arm model threw at %v,%v,%v for a gain of %v, and let go %v ms late.",
		s.Target.X, s.Target.Y, s.Target.Z, s.Gain, 1000*s.Delay)
}

// tuneCaveats says what was guessed about the logs, and which give no throw. It is an error if none can be read.
func (c *console) tuneCaveats(recordings []*lab.Recording, warnings []string) error {
	results := &lab.Results{Warnings: warnings}
	var missed []string
	for _, r := range recordings {
		results.Logs = append(results.Logs, lab.Measured{Recording: r})
		for _, miss := range r.Missing {
			missed = append(missed, miss.Describe(r.Path))
		}
		for _, t := range r.Throws {
			if t.Target == nil && t.Note != "" {
				missed = append(missed, r.Path+": "+t.Note)
			}
		}
	}
	if _, unread, _ := results.Counts(); unread == len(recordings) {
		return c.noneRead(results, &throwsFlags{})
	}
	c.studyCaveats(results)
	c.sayUnread(results)
	if missed = slices.Compact(missed); len(missed) > mostUnread {
		missed = append(missed[:mostUnread], fmt.Sprintf("and %d more; `heft throws` lists them", len(missed)-mostUnread))
	}
	c.caveats("", nil, missed)
	return nil
}

// deliverTuning prints a result, and then writes its profile: a file that cannot be written loses no finding.
func (c *console) deliverTuning(flags *tuneFlags, result *tune.Result, files outputs) error {
	var profile bytes.Buffer
	if result.Verdict != tune.TooFew {
		if err := scenarios.WriteProfile(&profile, result.Profile, "From heft tune. "+result.Summary); err != nil {
			return err
		}
	}
	switch {
	case flags.json:
		err := c.printJSON(struct {
			*tune.Result
			Profile json.RawMessage `json:"profile"`
		}{result, json.RawMessage(cmp.Or(profile.String(), "null"))})
		if err != nil {
			return err
		}
	case output.IsStandard(flags.output):
		report.Tuning(c.errs, result)
	default:
		report.Tuning(c.out, result)
	}
	if flags.output == "" {
		return nil
	} else if result.Verdict == tune.TooFew {
		c.say("warning", flags.output+" is not written: there are too few throws to tell")
		return nil
	}
	err := files.write(flags.output, func(w io.Writer) error {
		_, err := profile.WriteTo(w)
		return err
	})
	if err == nil && !output.IsStandard(flags.output) {
		c.say("wrote", flags.output)
	}
	return err
}
