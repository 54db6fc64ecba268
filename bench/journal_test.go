package bench

import (
	"errors"
	"io"
	"testing"

	"github.com/heftsim/heft/bench/internal/usage"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer/viewtest"
	"github.com/heftsim/heft/xrinput"
)

type byteCounter struct{ bytes int }

func (c *byteCounter) Write(data []byte) (int, error) {
	c.bytes += len(data)
	return len(data), nil
}

// singleFrames returns the synthetic sample's, with the positions and rotations as precise as the wire has them.
func singleFrames(b *testing.B) (frames []xrinput.Frame) {
	b.Helper()
	log := viewtest.Must(arm.OpenSample(xrinput.Options{}))(b)
	for {
		f, err := log.Next()
		if errors.Is(err, io.EOF) {
			return frames
		}
		viewtest.Must(0, err)(b)
		for _, d := range []*xrinput.Device{&f.Head, &f.Hands[0].Device, &f.Hands[1].Device} {
			p, q := &d.Pose.Position, &d.Pose.Rotation
			for _, value := range []*float64{&p.X, &p.Y, &p.Z, &q.X, &q.Y, &q.Z, &q.W} {
				*value = float64(float32(*value))
			}
		}
		frames = append(frames, f)
	}
}

// BenchmarkRoomRecording times a step of the scene practice as a room, in which
// four players throw, each with a frame a step. It has no authority and no network.
func BenchmarkRoomRecording(b *testing.B) {
	scene, frames := viewtest.Must(scenarios.Builtin("practice"))(b), singleFrames(b)
	for _, name := range []string{"off", "on"} {
		b.Run(name, func(b *testing.B) {
			var file byteCounter
			before := usage.LiveBytes()
			game := replica.Game(viewtest.Must(scene.Room(scenarios.Options{}))(b))
			if name == "on" {
				game = viewtest.Must(journal.Record(&file, game, journal.Label{}))(b)
			}
			var players []claim.PlayerID
			for _, player := range []string{"a", "b", "c", "d"} {
				players = append(players, viewtest.Must(game.Apply(&replica.Input{Kind: replica.Join, Name: player}))(b))
			}
			in, sim := replica.Input{Kind: replica.Frame}, game.Sim()
			for b.Loop() {
				for seat, id := range players {
					in.Player, in.Frame = id, frames[int(sim.Steps())%len(frames)]
					in.Frame.Time, in.Frame.Origin = sim.Time(), geom.At(geom.V(3*float64(seat), 0, 0))
					if _, err := game.Apply(&in); err != nil {
						b.Fatal(err)
					}
				}
				if err := game.Step(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric((usage.LiveBytes()-before)/1024, "KiB/room")
			if recorder, is := game.(*journal.Recorder); is {
				viewtest.Must(0, recorder.Close())(b)
				b.ReportMetric(float64(file.bytes)/1000/sim.Time()/float64(len(players)), "kB/s/player")
			}
			b.ReportMetric(sim.Time()/60, "minutes")
		})
	}
}
