package scene

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/viewer/viewtest"
	"github.com/heftsim/heft/xrinput"
)

func TestGhostsShowEachOtherEstimatorFromTheThrowOn(t *testing.T) {
	shown := Options{Shown: map[string]bool{"ghosts": true}}
	b, view := builderAt(t, viewtest.Room, 1.6)
	if list := b.Build(view, 1, shown); len(list.Legend.Rows) != 0 {
		t.Errorf("before the throw, the legend has %v", list.Legend)
	}

	b, view = builderAt(t, viewtest.Room, 2)
	plain := len(b.Build(view, 1, Options{}).Paths)
	list, thrown := b.Build(view, 1, shown), b.run.Throws[0]
	if len(list.Paths) <= plain || len(thrown.Ghosts()) != len(grip.Estimators())-1 || len(list.Legend.Rows) != 3 {
		t.Fatalf("%d more lines, and the legend %v", len(list.Paths)-plain, list.Legend)
	}
	if row, want := list.Legend.Rows[2], fmt.Sprint(len(grip.Estimators())-2, " more"); row.Name != want {
		t.Errorf("the legend ends with %v, want %q", row, want)
	}
	for _, g := range thrown.Ghosts() {
		if row := list.Legend.Rows[1]; g.Estimator == grip.Unity && (row.Name != "unity" || row.Value != fmt.Sprintf("%.2f m", g.Distance)) {
			t.Errorf("the legend has %v, for %v m", row, g.Distance)
		}
		// The hand has moved evenly for 0.2 s, so only an estimator that looks further back can differ.
		agrees := math.Abs(g.Distance-thrown.Distance) < 1e-4
		if looksFar := g.Estimator == grip.Unity; agrees == looksFar {
			t.Errorf("%s goes %v m, and the throw %v m", g.Estimator, g.Distance, thrown.Distance)
		}
	}
}

func TestEachGhostHasAColourOfItsOwn(t *testing.T) {
	if len(ghostColours) != len(grip.Estimators()) {
		t.Fatalf("there are %d colours for %d estimators", len(ghostColours), len(grip.Estimators()))
	}
	point := func(c color.NRGBA) geom.Vec3 { return geom.V(float64(c.R), float64(c.G), float64(c.B)) }
	colours := append([]color.NRGBA{Gold, White}, ghostColours...)
	for i, a := range colours {
		for _, b := range colours[:i] {
			if point(a).Dist(point(b)) < 45 {
				t.Errorf("%v looks like %v", a, b)
			}
		}
	}
}

func TestALogsOwnVelocityIsAGhostToo(t *testing.T) {
	// The hand opens at 0.5 s, and the game notes its throw 0.1 s later.
	log := `{"heft_log":1}` + "\n"
	for tenth := range 10 {
		grip, noted := 1, ""
		if tenth == 0 || tenth >= 5 {
			grip = 0
		}
		if tenth == 6 {
			noted = `,"throw_velocity":[0,0,-2]`
		}
		log += fmt.Sprintf(`{"t":0.%d,"right":{"position":[0,1.3,%.1f],"grip":%d%s}}`+"\n", tenth, -0.4*float64(max(tenth-1, 0)), grip, noted)
	}
	path := viewtest.Write(t, "log.jsonl", log)
	b, _ := builderOf(t, viewtest.Must(scenarios.Builtin("practice"))(t).WithLogs(scenarios.Log{
		Player: "a", Open: func(o xrinput.Options) (*xrinput.Reader, error) { return xrinput.Open(path, o) },
	}), 1)
	ghosts := b.run.Throws[0].Ghosts()
	game := ghosts[len(ghosts)-1]
	fall := game.Path[0].Y - game.Path[len(game.Path)-1].Y
	if want := 2 * math.Sqrt(2*fall/9.81); game.Estimator != playback.Game || fall < 1 || math.Abs(game.Distance-want) > 0.01 {
		t.Errorf("the last ghost is %s's, and goes %v m; want the game's, and %v", game.Estimator, game.Distance, want)
	}
}
