package playback

import (
	"fmt"
	"io"
	"slices"

	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// Guest is the user as a player: a log that grows while they play. Its clock is the run's.
type Guest struct {
	// Name is "you", with a number if the scenario has such a player.
	Name string

	frames []xrinput.Frame
	next   int
	live   bool

	// A walker has inputs by step, at a rate, in place of frames.
	walked [][]interact.Control
	rate   float64
}

// Resume returns a live guest who does what this one, which may be nil, did up to
// a step. A tape of theirs can reach that step, and needs a frame for each one after.
func (g *Guest) Resume(step uint64, rate float64) *Guest {
	resumed := &Guest{frames: []xrinput.Frame{{}}, live: true}
	next := float64(step+1) / rate
	if g != nil && !g.IsWalker() {
		resumed.frames = slices.DeleteFunc(slices.Clone(g.frames), func(f xrinput.Frame) bool { return f.Time >= next })
	}
	resumed.Add(xrinput.Frame{Time: next})
	return resumed
}

// Again returns a guest who does all that this one did, for another tape. It is nil if g is.
func (g *Guest) Again() *Guest {
	if g == nil {
		return nil
	}
	return &Guest{frames: slices.Clone(g.frames), walked: slices.Clone(g.walked), rate: g.rate}
}

// IsLive reports whether there is a guest, and more frames are to come.
func (g *Guest) IsLive() bool { return g != nil && g.live }

// Add appends a frame, which must be later than the last.
func (g *Guest) Add(frame xrinput.Frame) { g.frames = append(g.frames, frame) }

// Leave ends the guest's log.
func (g *Guest) Leave() { g.live = false }

// WriteLog writes what the guest did as a pose log.
func (g *Guest) WriteLog(out io.Writer) error {
	return xrinput.NewWriter(out, "mouse and keyboard").WriteAll(g.Again())
}

// Next makes a guest a source of frames.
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
		return (float64(len(g.walked)) + 0.5) / g.rate
	}
	return g.frames[len(g.frames)-1].Time
}

// covers reports whether a step that ends at a time will find all the frames that it reads.
func (g *Guest) covers(time float64) bool { return !g.live || g.end() > time }
