package scenarios_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/poselogs"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

func replay(t *testing.T, recording string) *scenarios.Result {
	t.Helper()
	path := poselogs.Path(t, recording)
	return run(t, check(scenarios.Builtin("practice"))(t).WithLogs(scenarios.Log{
		Player: "a", Open: func(options xrinput.Options) (*xrinput.Reader, error) { return xrinput.Open(path, options) },
	}))
}

func TestCafeRecordingsGiveEveryHoldAndNoFastRelease(t *testing.T) {
	for _, name := range []string{"cafe/a", "cafe/d"} {
		t.Run(name, func(t *testing.T) {
			result, facts := replay(t, name), poselogs.FactsOf(t, name)
			for _, hand := range []string{"left", "right"} {
				for kind, want := range map[event.Type][]float64{event.GripStarted: facts.Holds[hand].Starts, event.GripEnded: facts.Holds[hand].Ends} {
					var got []float64
					for _, e := range eventsOf(result, kind) {
						if e.Hand == hand {
							got = append(got, e.Time)
						}
					}
					if len(got) != len(want) {
						t.Fatalf("%s: %d × %s, want %d: %v", hand, len(got), kind, len(want), got)
					}
					for i := range got {
						if math.Abs(got[i]-want[i]) > 1e-3 {
							t.Errorf("%s: %s at %v, want %v", hand, kind, got[i], want[i])
						}
					}
				}
			}
			throws := eventsOf(result, event.ObjectThrown)
			for _, e := range throws {
				if *e.Speed > 6 {
					t.Errorf("a release at %v s has %v m/s", e.Time, *e.Speed)
				}
			}
			if landings := eventsOf(result, event.ObjectLanded); len(landings) != len(throws) {
				t.Errorf("%d throws, but %d landings", len(throws), len(landings))
			}
		})
	}
}

// Other recordings of the study have their releases at other moments, so try every one.
func TestNoFrameOfTheCafeRecordingsWouldGiveAFastRelease(t *testing.T) {
	for _, name := range []string{"cafe/a", "cafe/d"} {
		for parity := range 2 {
			source := check(xrinput.Open(poselogs.Path(t, name), xrinput.Options{}))(t)
			var log bytes.Buffer
			writer := xrinput.NewWriter(&log, "")
			for i := parity; ; i++ {
				frame, err := source.Next()
				if err != nil {
					break
				}
				frame.Hands[xrinput.Left].Grip, frame.Hands[xrinput.Right].Grip = float64(i%2), float64(i%2)
				check(0, writer.Write(&frame))(t)
			}
			check(0, source.Close())(t)

			result := run(t, parse(t, "supply: {shape: {sphere: 0.04}, keep: 1}").WithLogs(scenarios.Log{
				Player: "a", Open: func(options xrinput.Options) (*xrinput.Reader, error) { return xrinput.NewReader(&log, name, options) },
			}))
			fastest := 0.0
			for _, e := range eventsOf(result, event.ObjectThrown) {
				fastest = max(fastest, *e.Speed)
			}
			releases := len(eventsOf(result, event.GripEnded))
			t.Logf("%s: the fastest of %d releases has %.2f m/s", name, releases, fastest)
			if fastest > 6 || releases < 3000 {
				t.Fail()
			}
		}
	}
}

func TestCatalogueThrowLandsWhereAParabolaSays(t *testing.T) {
	result := replay(t, "catalogue/ball_throw.csv")
	throws, landings := eventsOf(result, event.ObjectThrown), eventsOf(result, event.ObjectLanded)
	if len(throws) != 1 || len(landings) != 1 {
		t.Fatalf("%d throws and %d landings, want one of each", len(throws), len(landings))
	}
	thrown, landed := throws[0], landings[0]
	if *thrown.Speed < 15 || *thrown.Speed > 20.5 || thrown.Hand != "right" {
		t.Errorf("the %s hand throws at %v m/s", thrown.Hand, *thrown.Speed)
	}

	const gravity, radius = 9.81, 0.04
	from, v := geom.Vec3FromArray(*thrown.Position), geom.Vec3FromArray(*thrown.Velocity)
	flight := (v.Y + math.Sqrt(v.Y*v.Y+2*gravity*(from.Y-radius))) / gravity
	want := geom.V(from.X+v.X*flight, radius, from.Z+v.Z*flight)
	miss := geom.Vec3FromArray(*landed.Position).Dist(want)
	t.Logf("%.2f m/s, %.2f m, %.3f mm from the parabola", *thrown.Speed, *landed.Distance, 1000*miss)
	if miss > 0.01 || math.Abs(landed.Time-thrown.Time-flight) > 1e-3 {
		t.Errorf("it lands at %v after %v s, want %v after %v s", *landed.Position, landed.Time-thrown.Time, want, flight)
	}
}
