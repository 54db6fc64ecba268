package playback

import (
	"fmt"
	"io"
	"slices"

	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// Guest is the user as a player in a run. It is a pose log that grows while they play, on the run's clock.
type Guest struct {
	// Name is "you", with a number if the scenario has such a player.
	Name string

	frames []xrinput.Frame
	next   int
	live   bool

	// A guest who walks, as a desktop player, has controls for each step in place of frames.
	controls [][]interact.Control
	rate     float64
}

// Resume returns a live guest who repeats what g did up to a step. g may be nil. A run with the new guest can reach
// that step, and needs a frame from Add for each later one.
func (g *Guest) Resume(step uint64, rate float64) *Guest {
	resumed := &Guest{frames: []xrinput.Frame{{}}, live: true}
	next := float64(step+1) / rate
	if g != nil && !g.IsWalker() {
		resumed.frames = slices.DeleteFunc(slices.Clone(g.frames), func(f xrinput.Frame) bool { return f.Time >= next })
	}
	resumed.Add(xrinput.Frame{Time: next})
	return resumed
}

// Clone returns a guest who repeats all that g did, for another run. It returns nil if g is nil.
func (g *Guest) Clone() *Guest {
	if g == nil {
		return nil
	}
	return &Guest{frames: slices.Clone(g.frames), controls: slices.Clone(g.controls), rate: g.rate}
}

// IsLive reports whether g is a guest from whom more frames are to come. g may be nil.
func (g *Guest) IsLive() bool { return g != nil && g.live }

// Add appends a frame, which must be later than the last.
func (g *Guest) Add(frame xrinput.Frame) { g.frames = append(g.frames, frame) }

// Leave ends the guest's log.
func (g *Guest) Leave() { g.live = false }

// WriteLog writes what the guest did as a pose log.
func (g *Guest) WriteLog(out io.Writer) error {
	return xrinput.NewWriter(out, "mouse and keyboard").WriteAll(g.Clone())
}

// Next returns the guest's next frame, or io.EOF. It implements [xrinput.Source].
func (g *Guest) Next() (xrinput.Frame, error) {
	if g.next == len(g.frames) {
		return xrinput.Frame{}, io.EOF
	}
	g.next++
	return g.frames[g.next-1], nil
}

func (g *Guest) join(s *scenarios.Scenario) scenarios.Guest {
	g.Name = "you"
	for n := 2; slices.Contains(s.PlayerNames(), g.Name); n++ {
		g.Name = fmt.Sprint("you-", n)
	}
	return scenarios.Guest{Name: g.Name, Source: g}
}

func (g *Guest) end() float64 {
	if g.IsWalker() {
		return (float64(len(g.controls)) + 0.5) / g.rate
	}
	return g.frames[len(g.frames)-1].Time
}

// hasInputPast reports whether a step that ends at a time has all the input that it will read.
func (g *Guest) hasInputPast(time float64) bool { return !g.live || g.end() > time }
