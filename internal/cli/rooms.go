package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
)

// isRoomRecording reports whether a path is a regular file that holds a room's recording. It does not look into a pipe,
// which can be read only once.
func isRoomRecording(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false // the log's reader says why
	}
	defer file.Close() //nolint:errcheck // it was only read
	return journal.Detect(bufio.NewReader(file))
}

// soleRecording returns the room's recording among some paths, or "". It must be the only one.
func soleRecording(paths []string) (string, error) {
	i := slices.IndexFunc(paths, isRoomRecording)
	switch {
	case i < 0:
		return "", nil
	case len(paths) > 1:
		return "", fmt.Errorf("%s is a room's recording, which has its own scene and players: give it alone", paths[i])
	}
	return paths[i], nil
}

// refuseFlags returns an error if any flag was given other than the suitable ones. The error says that the flag does
// not apply to what.
func refuseFlags(cmd *cobra.Command, what string, suitable ...string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if err == nil && !slices.Contains(suitable, flag.Name) {
			err = fmt.Errorf("--%s does not apply to %s", flag.Name, what)
		}
	})
	return err
}

// loadRecording returns the room's recording that the paths name, or nil if they are logs.
func loadRecording(paths []string, stdin *bufio.Reader) (*scenarios.Scenario, error) {
	if slices.Equal(paths, []string{"-"}) && journal.Detect(stdin) {
		return scenarios.StreamRecording(stdin, "stdin")
	}
	path, err := soleRecording(paths)
	if path == "" {
		return nil, err
	}
	return scenarios.Load(path)
}

func (c *console) replayRoom(cmd *cobra.Command, room *scenarios.Scenario, options scenarios.Options, flags *runFlags, files outputs) error {
	if err := refuseFlags(cmd, "a room's recording, which plays as the room did", "json", "trace", "workers"); err != nil {
		return err
	}
	var spool eventSpool
	defer spool.close()
	text := report.NewRoomReplay(c.out)
	options.OnEvent = text.Add
	if flags.json {
		options.OnEvent = spool.add
	}
	result, err := flags.play(cmd.Context(), room, options, files)
	if err != nil {
		return err
	}
	if flags.json {
		err = spool.writeResult(c.out, result)
	} else {
		text.Finish(result)
	}
	return c.endReplay(result, err)
}

func inspectRoom(ctx context.Context, path string) (*report.RoomFacts, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	var summary journal.Summary
	playback, err := journal.Open(contextReader{ctx, file})
	if err == nil {
		summary, err = playback.Summarise()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return report.FactsOf(path, &playback.Header, &summary), nil
}

// inspectRooms prints a summary of each recording, and carries on after one that cannot be read.
func (c *console) inspectRooms(ctx context.Context, paths []string, asJSON bool) (failure error) {
	for i, path := range paths {
		facts, err := inspectRoom(ctx, path)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			c.fail(err)
			failure = exitError(exitBadInput)
		case asJSON:
			if err := c.printJSON(facts); err != nil {
				return err
			}
		default:
			report.Room(c.out, facts)
			if i < len(paths)-1 {
				fmt.Fprintln(c.out)
			}
		}
	}
	return failure
}

// contextReader is a reader that fails once its context is cancelled.
type contextReader struct {
	ctx    context.Context
	source io.Reader
}

func (r contextReader) Read(data []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.source.Read(data)
}

// recordingsIn returns the rooms' recordings that a path stands for: itself, or those in a folder.
func recordingsIn(path string) (found []string) {
	if isRoomRecording(path) {
		return []string{path}
	}
	entries, _ := os.ReadDir(path) // A path that is not a folder has no entries.
	for _, entry := range entries {
		if file := filepath.Join(path, entry.Name()); isRoomRecording(file) {
			found = append(found, file)
		}
	}
	return found
}
