package scene

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/view/viewtest"
)

func TestGhostsShowEachOtherEstimatorFromTheThrowOn(t *testing.T) {
	shown := Options{Shown: map[string]bool{"ghosts": true}}
	b, view := builderAt(t, viewtest.Room, 1.6)
	if list := b.Build(view, 1, shown); len(list.Legend) != 0 {
		t.Errorf("before the throw, the legend has %v", list.Legend)
	}

	b, view = builderAt(t, viewtest.Room, 2)
	plain := len(b.Build(view, 1, Options{}).Paths)
	list, thrown := b.Build(view, 1, shown), b.tape.Throws[0]
	if len(list.Paths) <= plain || len(list.Legend) != len(grip.Estimators()) {
		t.Fatalf("%d more lines, and the legend %v", len(list.Paths)-plain, list.Legend)
	}
	for i, g := range thrown.Ghosts() {
		if want := fmt.Sprintf("%s %.2f m", grip.Estimators()[i+1], g.Distance); list.Legend[i+1].Text != want {
			t.Errorf("the legend has %q, want %q", list.Legend[i+1].Text, want)
		}
		// The hand has moved evenly for 0.2 s, so only an estimator that looks further back can differ.
		agrees := math.Abs(g.Distance-thrown.Distance) < 1e-4
		if looksFar := g.Estimator == grip.Unity; agrees == looksFar {
			t.Errorf("%s goes %v m, and the throw %v m", g.Estimator, g.Distance, thrown.Distance)
		}
	}
}
