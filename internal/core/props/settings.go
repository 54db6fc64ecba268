package props

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
)

// instant, in seconds, and rounding, in metres, are how far apart rounding may put what is meant to be equal.
const instant, rounding = 1e-9, 1e-9

func settingsWithDefaults(s interact.Settings) interact.Settings {
	s.Tags, s.Detector = slices.Clone(s.Tags), detectorWithDefaults(s.Detector)
	s.Choices, s.Key, s.ReviveSeconds = cmp.Or(s.Choices, 8), cmp.Or(s.Key, "E"), cmp.Or(s.ReviveSeconds, 3)
	s.DragAngle, s.ClickSeconds, s.AimInterval = cmp.Or(s.DragAngle, geom.Radians(2)), cmp.Or(s.ClickSeconds, 0.3), cmp.Or(s.AimInterval, 0.1)
	return s
}
