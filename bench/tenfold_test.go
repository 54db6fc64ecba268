package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer/viewtest"
	"github.com/heftsim/heft/xrinput"
)

// atBothSizes runs a benchmark at a usual size, and at ten times that.
func atBothSizes(b *testing.B, what string, usual int, run func(b *testing.B, size int)) {
	b.Helper()
	for _, size := range []int{usual, 10 * usual} {
		b.Run(fmt.Sprint(what, "=", size), func(b *testing.B) {
			b.ReportAllocs()
			run(b, size)
		})
	}
}

// BenchmarkTenfoldLog reads a synthetic log in which a hand throws again and again, and replays it.
func BenchmarkTenfoldLog(b *testing.B) {
	scene, frames := viewtest.Must(scenarios.Builtin("practice"))(b), singleFrames(b)
	atBothSizes(b, "minutes", 2, func(b *testing.B, minutes int) {
		b.Helper()
		var log bytes.Buffer
		w := xrinput.NewWriter(&log, "synthetic")
		for i := range minutes * 60 * 90 {
			frame := frames[i%len(frames)]
			frame.Time = float64(i) / 90
			viewtest.Must(0, w.Write(&frame))(b)
		}
		open := func(options xrinput.Options) (*xrinput.Reader, error) {
			return xrinput.NewReader(bytes.NewReader(log.Bytes()), "log", options)
		}
		for b.Loop() {
			viewtest.Must(scene.WithLogs(scenarios.Log{Player: "a", Open: open}).Run(b.Context(), scenarios.Options{}))(b)
		}
	})
}

// scatteredBoxes is a scene of boxes that fall on a grid, each with a push and an expectation.
func scatteredBoxes(count int) string {
	var bodies, script, expect strings.Builder
	for i := range count {
		fmt.Fprintf(&bodies, "- {name: b%d, shape: {box: [0.2, 0.2, 0.2]}, position: [%d, 0.5, %d], grab: {}}\n", i, i%100, 2+i/100)
		fmt.Fprintf(&script, "- {t: 0.1, do: impulse, body: b%d, impulse: [0, 1, 0]}\n", i)
		fmt.Fprintf(&expect, "- {body: b%d, present: true}\n", i)
	}
	return fmt.Sprintf("heft: 1\nduration: 0.5\nbodies:\n%sscript:\n%sexpect:\n%s", &bodies, &script, &expect)
}

func parseScene(b *testing.B, text string) *scenarios.Scenario {
	b.Helper()
	return viewtest.Must(scenarios.Parse(strings.NewReader(text), "scene.yaml"))(b)
}

// BenchmarkTenfoldScene times each stage of `heft run --json`. Stepping includes building.
func BenchmarkTenfoldScene(b *testing.B) {
	const usual = 500
	start := func(b *testing.B, scene *scenarios.Scenario, steps int) *scenarios.Run {
		b.Helper()
		run := viewtest.Must(scene.Start(scenarios.Options{}))(b)
		for range steps {
			viewtest.Must(0, run.Step())(b)
		}
		return run
	}
	atBothSizes(b, "read/bodies", usual, func(b *testing.B, bodies int) {
		b.Helper()
		for text := scatteredBoxes(bodies); b.Loop(); {
			parseScene(b, text)
		}
	})
	for i, stage := range []string{"build", "step"} {
		atBothSizes(b, stage+"/bodies", usual, func(b *testing.B, bodies int) {
			b.Helper()
			for scene := parseScene(b, scatteredBoxes(bodies)); b.Loop(); {
				start(b, scene, 45*i).Close()
			}
		})
	}
	atBothSizes(b, "report/bodies", usual, func(b *testing.B, bodies int) {
		b.Helper()
		for run := start(b, parseScene(b, scatteredBoxes(bodies)), 45); b.Loop(); {
			viewtest.Must(0, json.NewEncoder(io.Discard).Encode(viewtest.Must(run.Finish())(b)))(b)
		}
	})
}

// BenchmarkTenfoldRoom times a step of a served room, with every client at the end of a perfect
// link. Each player hears of every other, so the due cost of players is their square.
func BenchmarkTenfoldRoom(b *testing.B) {
	for _, size := range [][2]int{{4, 100}, {40, 100}, {4, 1000}} {
		b.Run(fmt.Sprintf("players=%d/bodies=%d", size[0], size[1]), func(b *testing.B) { benchmarkServedRoom(b, size[0], size[1]) })
	}
}

func benchmarkServedRoom(b *testing.B, players, bodies int) {
	b.Helper()
	scene, frames := parseScene(b, scatteredBoxes(bodies)+"supply: {shape: {sphere: 0.04}, keep: "+fmt.Sprint(2*players)+"}"), singleFrames(b)
	room := viewtest.Must(scene.Room(scenarios.Options{}))(b)
	authority := viewtest.Must(replica.NewAuthority(room, replica.Config{Speed: 1000}))(b)
	clients, links := make([]*replica.Client, players), make([]*replica.Link, players)
	for i := range clients {
		clients[i] = replica.NewClient(replica.ClientConfig{})
		links[i] = replica.NewLink(viewtest.Must(authority.Join(fmt.Sprint("p", i), false))(b), clients[i], replica.Conditions{}, 1)
	}
	step := func() {
		for i, client := range clients {
			frame := frames[int(room.Sim().Steps())%len(frames)]
			frame.Time, frame.Origin = room.Sim().Time(), geom.At(geom.V(3*float64(i), 0, 0))
			viewtest.Must(0, client.Feed(&frame))(b)
			viewtest.Must(0, links[i].Exchange(frame.Time))(b)
		}
		viewtest.Must(0, authority.Step())(b)
	}
	for range 270 { // until the scene has come, and the boxes rest
		step()
	}
	for b.Loop() {
		step()
	}
}
