package bow

import "github.com/heftsim/heft/physics"

// IsArrow reports whether a body is one.
func (s *System) IsArrow(body physics.BodyID) bool { return s.arrows.Get(body) != nil }
