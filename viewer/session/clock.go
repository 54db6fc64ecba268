package session

import (
	"math"
	"slices"
	"time"

	"github.com/heftsim/heft/viewer"
)

var speeds = []float64{viewer.SlowestSpeed, 0.1, 0.25, 0.5, 1, 2, 4, viewer.FastestSpeed}

// playBudget is the most time that one frame spends on simulating the user's play. A heavy scene then slows down,
// and does not freeze the window.
const playBudget = 100 * time.Millisecond

// Clock is the state of playback: the playhead's time in seconds, and how it moves.
type Clock struct {
	Time, Speed      float64
	Playing, Looping bool
}

// advanceClock moves the playhead on by some seconds of real time. It waits at the end of a run that is still being
// simulated.
func (s *Session) advanceClock(seconds float64) {
	s.Time += seconds * s.Speed
	if s.hand != nil {
		s.hand.playTo(s, s.Time)
	} else if s.walk != nil {
		s.walk.playTo(s, s.Time)
	}
	if s.Run.Err != nil && (s.hand != nil || s.walk != nil) {
		s.Problem = s.Run.Err.Error()
		s.stopPlaying()
	}
	end := s.Run.Duration()
	switch {
	case s.Time < end:
	case s.Run.Finished && s.Looping && end > 0:
		s.Time = math.Mod(s.Time, end)
	default:
		s.Time, s.Playing = end, !s.Run.Finished
	}
}

// catchUp keeps the playhead at the end of a reloaded run, until the run has been simulated as far as seekTarget.
func (s *Session) catchUp() {
	s.Time = min(s.seekTarget, s.Run.Duration())
	if s.Time == s.seekTarget || !s.Run.IsBusy() {
		s.seekTarget, s.changed = 0, true
	}
}

// Seek moves the playhead to the first step that ends at or after a time. It ends the user's play.
func (s *Session) Seek(seconds float64) {
	s.stopPlaying()
	s.Time, s.seekTarget = float64(s.Run.StepAt(seconds))/s.Run.Rate, 0
}

// PauseAt pauses at a time, and selects a body if one is named.
func (s *Session) PauseAt(seconds float64, body string) {
	s.Playing = false
	s.Seek(seconds)
	if body != "" {
		s.Selected = body
	}
}

func (s *Session) playOrPause() {
	s.Playing = !s.Playing
	if !s.Playing {
		s.Time = float64(s.Run.StepAt(s.Time)) / s.Run.Rate // Pause on a step, and not between two.
	} else if s.Run.Finished && s.Time >= s.Run.Duration() {
		s.Time = 0
	}
}

func (s *Session) step(by float64) { s.PauseAt((float64(s.Run.StepAt(s.Time))+by)/s.Run.Rate, "") }

func (s *Session) changeSpeed(by int) {
	i, found := slices.BinarySearch(speeds, s.Speed)
	if !found && by > 0 {
		by--
	}
	s.Speed = speeds[min(max(i+by, 0), len(speeds)-1)]
}

// jump goes to the next marked event, or the one before.
func (s *Session) jump(forward bool) {
	run, step := s.Run, s.Run.StepAt(s.Time)
	if forward {
		step++
	}
	i, _ := slices.BinarySearchFunc(run.Marks, step, func(mark int, step uint64) int {
		return int(run.StepAt(run.Log[mark].Time)) - int(step)
	})
	if !forward {
		i--
	}
	if i >= 0 && i < len(run.Marks) {
		s.PauseAt(run.Log[run.Marks[i]].Time, "")
	}
}
