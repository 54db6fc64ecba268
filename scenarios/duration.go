package scenarios

// WithoutDuration returns the scenario with the default end: it runs until its inputs
// end and all is at rest. If it has no duration, that is the scenario itself.
func (s *Scenario) WithoutDuration() *Scenario {
	if s.duration == untilRest {
		return s
	}
	scene := *s
	scene.duration = untilRest
	return &scene
}
