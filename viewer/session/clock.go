package session

import (
	"math"
	"slices"

	"github.com/heftsim/heft/viewer"
)

var speeds = []float64{viewer.SlowestSpeed, 0.1, 0.25, 0.5, 1, 2, 4, viewer.FastestSpeed}

// Clock is the playhead.
type Clock struct {
	Time, Speed      float64
	Playing, Looping bool
}

// run moves the playhead on by some real seconds. It waits for a tape that is still being simulated.
func (s *Session) run(seconds float64) {
	s.Time += seconds * s.Speed
	if s.hand != nil {
		s.hand.playTo(s, s.Time)
	} else if s.walk != nil {
		s.walk.playTo(s, s.Time)
	}
	end := s.Tape.Duration()
	switch {
	case s.Time < end:
	case s.Tape.Finished && s.Looping && end > 0:
		s.Time = math.Mod(s.Time, end)
	default:
		s.Time, s.Playing = end, !s.Tape.Finished
	}
}

// catchUp keeps the playhead at the end of a growing tape, until that has the awaited moment.
func (s *Session) catchUp() {
	if s.Time = min(s.awaited, s.Tape.Duration()); s.Time == s.awaited || !s.Tape.IsBusy() {
		s.awaited, s.changed = 0, true
	}
}

// Seek goes to the first step that ends at a time or after it.
func (s *Session) Seek(seconds float64) {
	s.leaveHand()
	s.Time, s.awaited = float64(s.Tape.StepAt(seconds))/s.Tape.Rate, 0
}

// Visit pauses at a time, and selects a body if one is named.
func (s *Session) Visit(seconds float64, body string) {
	s.Playing = false
	s.Seek(seconds)
	if body != "" {
		s.Selected = body
	}
}

func (s *Session) playOrPause() {
	if s.Playing = !s.Playing; !s.Playing {
		s.Time = float64(s.Tape.StepAt(s.Time)) / s.Tape.Rate // a state that was really simulated
	} else if s.Tape.Finished && s.Time >= s.Tape.Duration() {
		s.Time = 0
	}
}

func (s *Session) step(by float64) { s.Visit((float64(s.Tape.StepAt(s.Time))+by)/s.Tape.Rate, "") }

func (s *Session) changeSpeed(by int) {
	i, found := slices.BinarySearch(speeds, s.Speed)
	if !found && by > 0 {
		by--
	}
	s.Speed = speeds[min(max(i+by, 0), len(speeds)-1)]
}

// jump goes to the next marked event, or the one before.
func (s *Session) jump(forward bool) {
	t, step := s.Tape, s.Tape.StepAt(s.Time)
	if forward {
		step++
	}
	i, _ := slices.BinarySearchFunc(t.Marks, step, func(mark int, step uint64) int {
		return int(t.StepAt(t.Log[mark].Time)) - int(step)
	})
	if !forward {
		i--
	}
	if i >= 0 && i < len(t.Marks) {
		s.Visit(t.Log[t.Marks[i]].Time, "")
	}
}
