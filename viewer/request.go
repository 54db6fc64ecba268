// Package viewer defines the [Request] that says what heft's desktop viewer is to show.
//
// The packages below it are the viewer's layers. playback simulates a run and seeks in it, scene lists what to
// draw, session holds the user's state, and panels lays out the controls. Only window needs cgo. They use the
// simulation through its public API alone, so a viewer of your own can use them, or do as they do.
//
// It is not promised, and may change in any release.
package viewer

import (
	"context"
	"image"
	"io"

	"github.com/heftsim/heft/scenarios"
)

// Request is what a command line of `heft view` asks for.
type Request struct {
	// Load reads the scenario or the logs at some paths: first Paths, and later any that are dropped on the window.
	Load    func(paths []string) (*scenarios.Scenario, error)
	Paths   []string
	Options scenarios.Options
	// OptionFiles are the files that Options came from, such as a throw profile. A reload calls ReadOptions, if it is set.
	OptionFiles []string
	ReadOptions func() (scenarios.Options, error)
	// Watch, if set, joins the live room whose address is in Paths, and is called in place of Load.
	Watch func(context.Context) (*Room, error)

	At     float64 // the time to start at, in seconds
	Paused bool
	Speed  float64 // 0 means 1

	Show, Hide     []string // names of overlays
	Select, Follow string   // names of bodies
	Eyes           string   // the name of the player through whose eyes to look
	Bare           bool     // hides the panels

	Size  image.Point // in pixels at scale 1
	Scale float64     // 0 means the display's

	// Screenshot and GIF, if either is set, are written instead of opening a window.
	Screenshot, GIF string
	Seconds         float64 // how much of the run the GIF covers
	// Report, if set, gets the result of each run that has been simulated to its end, unless the user played in it.
	Report func(*scenarios.Result)
	// Write creates an output file, completely or not at all: a screenshot, a GIF, or a log of the user's play.
	Write func(path string, fill func(io.Writer) error) error
}

// Room is a live room that has been joined as a spectator.
type Room struct {
	Name, Scene string
	Connection  Connection
}

// Connection carries the packets of package replica to and from a server. Close makes a waiting Receive return.
type Connection interface {
	Send(packet []byte) error
	Receive() ([]byte, error)
	Close()
}

// Limits on a request.
const (
	SlowestSpeed   = 0.05
	FastestSpeed   = 8
	SmallestWidth  = 480
	SmallestHeight = 360
	LargestSide    = 8192 // pixels
	GIFRate        = 25   // pictures a second
	LongestGIF     = 60   // s
)
