package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/server/client"
	"github.com/heftsim/heft/viewer"
)

// displayFlags lists the viewer's flags that do not change the simulation.
var displayFlags = []string{"at", "screenshot", "gif", "seconds", "speed", "show", "hide", "select", "follow", "eyes", "bare", "size", "scale"}

// checkRoom refuses the flags that do not suit a room, and prepares to watch one that is live.
func (f *viewFlags) checkRoom(cmd *cobra.Command) error {
	switch isLive := slices.ContainsFunc(f.Paths, client.IsURL); {
	case isLive && len(f.Paths) > 1:
		return errors.New("a live room has its own scene and players: give its address alone")
	case !isLive && f.dial != dialFlags{}:
		return errors.New("--token-file and --ca are for a live room, whose address is like ws://127.0.0.1:7777")
	case slices.ContainsFunc(f.Paths, isRoomRecording):
		return refuseFlags(cmd, "a room's recording, which plays as the room did", displayFlags...)
	case !isLive:
		return nil
	}
	if err := refuseFlags(cmd, "a live room", slices.Concat(displayFlags, []string{"token-file", "ca"})...); err != nil {
		return err
	}
	f.Watch = f.watch
	return nil
}

// watch joins the live room as a spectator. It reads the token each time, since that may have been renewed.
func (f *viewFlags) watch(ctx context.Context) (*viewer.Room, error) {
	options, err := f.dial.options()
	if err != nil {
		return nil, err
	}
	options.Watch = true
	conn, err := client.Dial(ctx, f.Paths[0], options)
	if err != nil {
		return nil, err
	}
	return &viewer.Room{Name: conn.Welcome().Room, Scene: conn.Welcome().Scene, Connection: conn}, nil
}
