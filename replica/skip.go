package replica

// Skip says that the host has stalled, and has given up some seconds of steps. The clients' clocks
// ran on, so without it their inputs would seem early, and pile up until they were dropped for flooding.
func (a *Authority) Skip(seconds float64) {
	if !(seconds > 0 && isTime(seconds)) {
		return
	}
	for _, p := range a.peers {
		p.intake.clock.offset -= seconds
		p.intake.clock.lag -= seconds
	}
}
