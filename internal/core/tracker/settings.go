package tracker

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/xrinput"
)

// instant, in seconds, is how far apart rounding may put two times that are meant to be equal.
const instant = 1e-9

func allows(f *hands.Filter, body hands.Traits) bool {
	has := func(tag string) bool { return slices.Contains(body.Tags, tag) }
	return (len(f.Only) == 0 || slices.ContainsFunc(f.Only, has)) && !slices.ContainsFunc(f.Never, has)
}

func withDefaults(s hands.Settings) hands.Settings {
	if s.GripCloses == 0 && s.GripOpens == 0 {
		s.GripCloses, s.GripOpens = xrinput.DefaultGripCloses, xrinput.DefaultGripOpens
	}
	s.GripCloses, s.GripOpens = s.Throw.Thresholds(s.GripCloses, s.GripOpens)
	s.Throw.GainCurve = slices.Clone(s.Throw.GainCurve)
	s.FocusRate, s.TossSpeed = cmp.Or(s.FocusRate, 15), cmp.Or(s.TossSpeed, 10)
	s.Filter = hands.Filter{Only: slices.Clone(s.Filter.Only), Never: slices.Clone(s.Filter.Never)}
	return s
}

func checkSettings(s *hands.Settings) error {
	if err := s.Throw.Check(); err != nil {
		return err
	}
	switch {
	case s.Grips > hands.NoGrips:
		return fmt.Errorf("grip mode %d is unknown", s.Grips)
	case !(0 < s.FocusRate && s.FocusRate <= 1e4):
		return errors.New("the focus rate must be more than 0, and at most 10,000 a second")
	case !(0 < s.TossSpeed && s.TossSpeed <= grip.MaxSpeed):
		return fmt.Errorf("the toss speed must be more than 0, and at most %v m/s", grip.MaxSpeed)
	}
	if 0 <= s.GripOpens && s.GripOpens < s.GripCloses && s.GripCloses <= 1 {
		return nil
	}
	return fmt.Errorf("the grip closes at %v and opens at %v; it must close at more than it opens at, and both within 0 to 1",
		s.GripCloses, s.GripOpens)
}
