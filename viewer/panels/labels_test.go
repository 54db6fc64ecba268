package panels

import (
	"slices"
	"testing"
)

func TestLabelsCoverNeitherEachOtherNorWhatTheyName(t *testing.T) {
	r := open(t, "vr-lab")
	r.session.Shown["names"], r.session.Shown["holds"] = true, true
	for _, seconds := range []float64{1, 3, 8, 10.55} {
		r.session.PauseAt(seconds, "ball")
		r.frame()
		labels, placed := r.session.Draw().Labels, r.placer.labels
		if len(labels) < 15 || len(placed) < len(labels)-2 {
			t.Errorf("at %v s, %d of %d labels are shown", seconds, len(placed), len(labels))
		}
		for i, b := range placed {
			if slices.ContainsFunc(placed[:i], b.overlaps) || b.overlaps(r.placer.fixed[0]) {
				t.Errorf("at %v s, label %d is on another, or on the legend", seconds, i)
			}
			for _, label := range labels {
				if subject := subjectOf(label, r.scale); subject.w < 64 && b.overlaps(subject) {
					t.Errorf("at %v s, label %d covers %s", seconds, i, label.Text)
				}
			}
		}
	}
}
