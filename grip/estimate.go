package grip

// Estimate returns the hand's motion at the newest sample, uncapped. With
// fewer than two samples it is zero.
func (h *History) Estimate() Motion {
	if h.count < 2 {
		return Motion{}
	}
	a, b := h.back(1), h.back(0)
	rate := 1 / (b.Time - a.Time)
	return Motion{b.Pose.Position.Sub(a.Pose.Position).Scale(rate), a.Pose.Rotation.TurnTo(b.Pose.Rotation).Scale(rate)}
}
