package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/lab/page"
	"github.com/heftsim/heft/internal/lab/sheet"
	"github.com/heftsim/heft/internal/output"
	"github.com/heftsim/heft/internal/report"
)

// throwsFlags are those of `heft throws`.
type throwsFlags struct {
	studyFlags
	estimators, outputs, by []string
	json                    bool
}

func (c *console) throwsCommand() *cobra.Command {
	var flags throwsFlags
	cmd := &cobra.Command{
		Use:   "throws LOG...",
		Short: "Measure every throw in many logs: release, landing and error",
		Long: "Replays each log alone, on every core, and gives a row for each throw and estimator.\n" +
			"A log is a file or a recording's folder; a folder of logs stands for all that are in and below it.\n" +
			"A trial or a log without a throw, or a log that cannot be read, gets a row with a note.",
		Example: "  heft throws study/ --target 0,0,-4 -o throws.csv\n" +
			"  heft throws study/ --trials trials.csv --own-axes -o report.html\n" +
			"  heft throws throw.jsonl --estimator heft --estimator unity-shipped",
	}
	cmd.Flags().StringArrayVarP(&flags.outputs, "output", "o", nil, "write a .csv, .html or .json `FILE`, or several; - is CSV on standard output")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the rows as JSON")
	cmd.Flags().StringSliceVar(&flags.estimators, "estimator", nil,
		"give a row for each `NAME`: "+estimatorNames()+";\ncentred, a fit to both sides of the release; or all (default heft, and all in HTML)")
	cmd.Flags().StringArrayVar(&flags.by, "by", nil, "group the throws by a `COLUMN` of the trials table, or by several at once as A,B; repeat it for more groupings")
	flags.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := flags.check(args); err != nil {
			return usageError(cmd, err)
		}
		return c.throws(cmd, &flags, args)
	}
	return cmd
}

type resultsWriter func(io.Writer, *lab.Results) error

func endingOf(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

func isPage(path string) bool { return endingOf(path) == ".html" || endingOf(path) == ".htm" }

// formatOf returns the writer and the kind of file that a name asks for, or nil.
func formatOf(path string) (resultsWriter, *output.Kind) {
	switch {
	case isPage(path):
		return page.Write, output.ThrowsPage
	case endingOf(path) == ".json":
		return sheet.WriteJSON, output.ThrowsJSON
	case endingOf(path) == ".csv" || output.IsStandard(path):
		return sheet.WriteCSV, output.ThrowsCSV
	}
	return nil, nil
}

// files returns what -o asks for.
func (f *throwsFlags) files() (files []output.File) {
	for _, path := range f.outputs {
		_, kind := formatOf(path)
		files = append(files, output.File{Path: path, Kind: kind})
	}
	return files
}

func (f *throwsFlags) check(args []string) error {
	if len(args) == 0 {
		return errors.New("throws takes one log or more")
	}
	for _, file := range f.files() {
		if file.Kind == nil {
			return fmt.Errorf("-o %q: the name must end in .csv, .html or .json", file.Path)
		}
		if f.json && output.IsStandard(file.Path) {
			return errors.New("--json and -o - cannot both have standard output")
		}
	}
	return nil
}

// chosen returns the estimators to measure with, and how many of them were asked for. The rest are for a page.
func (f *throwsFlags) chosen(own grip.Estimator) (estimators []grip.Estimator, asked int, err error) {
	add := func(more ...grip.Estimator) {
		for _, e := range more {
			if !slices.Contains(estimators, e) {
				estimators = append(estimators, e)
			}
		}
	}
	all := slices.Concat([]grip.Estimator{own}, grip.Estimators(), []grip.Estimator{grip.Centred})
	for _, name := range f.estimators {
		switch e, err := grip.ParseEstimator(name); {
		case name == "all":
			add(all...)
		case name == string(lab.Game): // It is measured whenever a log has it.
		case err != nil:
			return nil, 0, fmt.Errorf("--estimator: %w", err)
		default:
			add(e)
		}
	}
	if len(estimators) == 0 {
		add(own)
	}
	if asked = len(estimators); len(f.estimators) == 0 && slices.ContainsFunc(f.outputs, isPage) {
		add(all...)
	}
	return estimators, asked, nil
}

func (c *console) throws(cmd *cobra.Command, flags *throwsFlags, args []string) error {
	study, err := flags.study(cmd)
	if err != nil {
		return err
	}
	estimators, asked, err := flags.chosen(study.Profile().Estimator)
	if err != nil {
		return err
	}
	for _, names := range flags.by {
		study.By = append(study.By, splitColumns(names, study))
	}
	paths := flags.logs(args, study)
	if len(paths) == 0 {
		return fmt.Errorf("%s: there is no log, only a trials table or results", args[0])
	}
	if study.Upright && !study.HasTargets(paths) {
		return usageError(cmd, errors.New("an upright target needs --target or --trials"))
	}
	files := c.outputs(cmd, flags.files()...)
	if err := files.Check(slices.Concat(paths, study.Scene.Files())...); err != nil {
		return err
	}
	all, err := study.Run(cmd.Context(), paths, estimators, c.errs)
	if err != nil {
		return err
	}
	results := all.Only(asked)
	if slices.Contains(flags.estimators, string(lab.Game)) && !slices.Contains(results.Estimators, lab.Game) {
		results.Warnings = append(results.Warnings, "--estimator game: no throw has a throw_velocity in its log")
	}
	if _, unread, _ := results.Counts(); unread == len(paths) {
		return c.noneRead(results, flags)
	}
	c.studyCaveats(results)
	if len(flags.outputs) > 0 {
		c.sayUnread(results)
	}
	for _, path := range flags.outputs {
		written := results
		if isPage(path) {
			written = all
		}
		write, _ := formatOf(path)
		if err := files.write(path, func(w io.Writer) error { return write(w, written) }); err != nil {
			return err
		} else if !output.IsStandard(path) {
			c.say("wrote", path)
		}
	}
	switch {
	case flags.json:
		return sheet.WriteJSON(c.out, results)
	case len(flags.outputs) == 0:
		report.Throws(c.out, results)
	case !slices.ContainsFunc(flags.outputs, output.IsStandard):
		report.ThrowSummary(c.out, results)
	case results.GuessedReleases() > 0:
		c.say("warning", sheet.GuessedReleases(results))
	}
	return nil
}

// splitColumns splits a value of --by at its commas, unless it is the name of one column.
func splitColumns(value string, study *lab.Study) (names []string) {
	if study.Trials != nil && slices.Contains(study.Trials.Columns, value) {
		return []string{value}
	}
	for name := range strings.SplitSeq(value, ",") {
		names = append(names, strings.TrimSpace(name))
	}
	return names
}

// mostUnread is how many logs that cannot be read are named on standard error.
const mostUnread = 10

func unreadLogs(results *lab.Results) (causes []error) {
	for _, log := range results.Logs {
		if log.Err != nil {
			causes = append(causes, log.Err)
		}
	}
	if len(causes) > mostUnread {
		causes = append(causes[:mostUnread], fmt.Errorf("and %d more logs cannot be read", len(causes)-mostUnread))
	}
	return causes
}

func (c *console) sayUnread(results *lab.Results) {
	for _, cause := range unreadLogs(results) {
		c.say("warning", cause.Error())
	}
}

// noneRead returns the error of a study in which no log could be read. A script that reads standard output still gets its rows, but no file is replaced.
func (c *console) noneRead(results *lab.Results, flags *throwsFlags) error {
	if flags.json {
		_ = sheet.WriteJSON(c.out, results) // Main reports a failed write
	} else if slices.ContainsFunc(flags.outputs, output.IsStandard) {
		_ = sheet.WriteCSV(c.out, results) // Main reports this too.
	}
	causes := unreadLogs(results)
	if len(causes) == 1 {
		return causes[0]
	}
	return fmt.Errorf("no log could be read:\n%w", errors.Join(causes...))
}
