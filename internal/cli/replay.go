package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

const synthetic = "No log was given, so this is the built-in sample. It is synthetic: an arm model made it, not a person."

func (c *console) replayCommand() *cobra.Command {
	var flags runFlags
	var sceneName string
	var whole bool
	cmd := &cobra.Command{
		Use:   "replay [LOG...]",
		Short: "Play pose logs through a scene, and report every throw",
		Long: "Plays pose logs, one player each, through a scene, and reports what happened.\n" +
			"A log is a file or a folder. Without one, a synthetic sample is played.\n" +
			"In the scene `practice`, a ball appears in every hand that closes.\n" +
			"A room's recording, from `heft serve`, plays in its own scene; the exit status is 1 if it goes otherwise than it did.",
		Example: "  heft replay\n  heft replay session.jsonl --scene room.yaml\n  heft replay throw.csv --align --json",
	}
	cmd.Flags().StringVar(&sceneName, "scene", "practice", "the `SCENE` to play in: a scenario's file, or a built-in's name")
	cmd.Flags().BoolVar(&whole, "whole", false, "play the logs to their end, past the scene's duration")
	flags.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		options, err := flags.options(cmd)
		if err != nil {
			return err
		}
		files := c.outputs(cmd, flags.traceFile())
		if err := files.Check(paths...); err != nil {
			return err
		}
		stdin := bufio.NewReader(os.Stdin)
		if room, err := loadRecording(paths, stdin); err != nil {
			return err
		} else if room != nil {
			return c.replayRoom(cmd, room, options, &flags, files)
		}
		if i := slices.IndexFunc(paths, isYAML); i >= 0 {
			return fmt.Errorf("%s looks like a scenario, and not a log: give it to `heft run`, or as --scene", paths[i])
		}
		load := scenarios.Builtin // a file named practice must not change the default
		if cmd.Flags().Changed("scene") {
			load = loadScenario
		}
		scene, err := load(sceneName)
		if err != nil {
			return err
		}
		if whole {
			scene = scene.WithoutDuration()
		}
		result, err := flags.play(cmd.Context(), scene.WithLogs(logsOf(paths, stdin)...), options, files)
		if err != nil {
			return err
		}
		if scene.HasPlayers() {
			result.Warnings = append(result.Warnings, scene.Name+": its own players and expectations are left out; `heft run` plays those")
		}
		return c.printReplay(result, flags.json, len(paths) == 0)
	}
	return cmd
}

func (c *console) printReplay(result *scenarios.Result, asJSON, isSample bool) (err error) {
	switch {
	case isSample && asJSON:
		c.say("note", synthetic)
	case isSample:
		fmt.Fprint(c.out, synthetic, "\n\n")
	}
	if asJSON {
		err = c.printJSON(result)
	} else {
		report.Replay(c.out, result)
	}
	return c.endReplay(result, err)
}

// endReplay prints a result's caveats. It returns the error of printing the result, or else the exit status of a failed expectation.
func (c *console) endReplay(result *scenarios.Result, printErr error) error {
	c.resultCaveats(result)
	if printErr == nil && !result.Passed() {
		return exitError(exitFailed)
	}
	return printErr
}

func logsOf(paths []string, stdin io.Reader) []scenarios.Log {
	if len(paths) == 0 {
		return []scenarios.Log{{Player: "sample", Open: arm.OpenSample}}
	}
	logs := make([]scenarios.Log, len(paths))
	for i, path := range paths {
		logs[i] = scenarios.Log{Player: playerName(path), File: path, Open: func(options xrinput.Options) (*xrinput.Reader, error) {
			if path == "-" {
				return xrinput.NewReader(stdin, "stdin", options)
			}
			return xrinput.Open(path, options)
		}}
	}
	return logs
}

// playerName is a log's name without its folder and endings.
func playerName(path string) string {
	if path == "-" {
		return "stdin"
	}
	if full, err := filepath.Abs(path); err == nil { // "." has a name too
		path = full
	}
	name := strings.TrimSuffix(filepath.Base(path), ".gz")
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); stem != "" {
		return stem
	}
	return name
}
