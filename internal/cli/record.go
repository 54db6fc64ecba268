package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/heftsim/heft/internal/output"
	"github.com/heftsim/heft/internal/recorder"
	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/scenarios"
)

func (c *console) recordCommand() *cobra.Command {
	var config recorder.Config
	var throws throwFlags
	cmd := &cobra.Command{
		Use:   "record [SCENE] -o OUT.jsonl",
		Short: "Record from a headset's browser, in a live scene",
		Long: "Serves a page for a VR headset's browser, and writes what its wearer does to a pose log.\n" +
			"The scene, `practice` unless another is named, runs live. Saving its file starts a new take,\n" +
			"in OUT-2.jsonl and so on, each with a copy of its scene. Ctrl-C ends the recording.",
		Example: "  heft record -o throws.jsonl\n  heft record room.yaml --wifi -o room.jsonl",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 {
				return usageError(cmd, fmt.Errorf("record takes one scene, not %d", len(args)))
			}
			if config.Output == "" {
				return usageError(cmd, errors.New("record needs -o and the name of a new file, such as throws.jsonl"))
			}
			if !(config.FrameRate >= 30 && config.FrameRate <= 240) {
				return usageError(cmd, fmt.Errorf("--rate is %v; it must be from 30 to 240 frames a second", config.FrameRate))
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&config.Output, "output", "o", "", "the new `FILE` to write")
	flags.StringVar(&config.Listen, "listen", ":8765", "the `ADDR` to listen on; without a host, loopback, or every address with --wifi")
	flags.BoolVar(&config.WiFi, "wifi", false, "serve HTTPS to the network, and ask for a pairing code")
	flags.Float64Var(&config.FrameRate, "rate", recorder.DefaultFrameRate, "the frame rate to ask the headset for, in `HZ`: give your game's")
	throws.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config.Load = func() (scene recorder.Scene, err error) {
			if err = throws.apply(cmd, &scene.Options); err != nil {
				return scene, err
			}
			if throws.profilePath != "" {
				scene.Files = []string{throws.profilePath}
			}
			if len(args) == 0 { // a file named practice must not change the default
				scene.Scenario, err = scenarios.Builtin("practice")
			} else {
				scene.Scenario, err = scenarios.Load(args[0])
			}
			return scene, err
		}
		if err := c.outputs(cmd, output.File{Path: config.Output}).Check(args...); err != nil {
			return err
		}
		if file, ok := c.errs.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
			config.Screen = file
		}
		c.decoupleOutput()
		config.Out, config.Errs = flushing{c}, c.errs
		r, err := recorder.New(config)
		if err != nil {
			return err
		}
		extendShutdown(cmd.Context())
		takes, err := r.Run(cmd.Context())
		c.printTakes(takes, args, &throws)
		return err
	}
	return cmd
}

// flushing writes results at once.
type flushing struct{ *console }

func (f flushing) Write(p []byte) (int, error) {
	n, _ := f.out.Write(p) // the flush returns the same error
	return n, f.out.Flush()
}

// printTakes lists the logs, and says how to replay each.
func (c *console) printTakes(takes []recorder.Take, scene []string, throws *throwFlags) {
	if len(takes) == 0 {
		c.say("note", "no frame arrived, so no file was written")
		return
	}
	fmt.Fprintln(c.out)
	for _, take := range takes {
		fmt.Fprintf(c.out, "wrote %s: %d frames, %.2f s\n", report.Plain(take.Log), take.Frames, take.Seconds)
		fmt.Fprintln(c.out, "To play it again:", report.Plain(commandLine(replayWords(take, strings.Join(scene, ""), throws))))
	}
}

// replayWords names the take's own copies of the scene and the profile, where it has them.
func replayWords(take recorder.Take, scene string, throws *throwFlags) []string {
	words := []string{"heft", "replay", take.Log}
	if strings.HasPrefix(take.Log, "-") {
		words[2] = "./" + take.Log
	}
	kept := func(path string) string { return cmp.Or(take.Copies[path], path) }
	for _, flag := range [][2]string{{"--scene", kept(scene)}, {"--profile", kept(throws.profilePath)}, {"--estimator", throws.estimator}} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	if s := take.Scene.Scenario; s.WithoutDuration() != s {
		words = append(words, "--whole")
	}
	return words
}

var plainWord = regexp.MustCompile(`^[\w./:=+-]+$`)

// commandLine quotes words for a POSIX shell.
func commandLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
