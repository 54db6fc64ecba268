package formats

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// carrier takes the packets that one end would send at a moment, such as "12 ada up", and returns those that arrive.
type carrier func(moment string, sent iter.Seq[[]byte]) [][]byte

func faithfully(_ string, sent iter.Seq[[]byte]) (packets [][]byte) {
	for packet := range sent {
		packets = append(packets, bytes.Clone(packet))
	}
	return packets
}

// session serves a game for 60 steps, to a tracked player who takes a ball and a desktop
// player who takes the key. It returns their peers, and shows each client after each step.
func session(game replica.Game, carry carrier, show func(name string, step int, c *replica.Client)) []*replica.Peer {
	authority := must(replica.NewAuthority(game, replica.Config{Greeting: []byte("hello")}))
	peers := []*replica.Peer{must(authority.Join("ada", false)), must(authority.Join("bo", true))}
	clients := []*replica.Client{replica.NewClient(replica.ClientConfig{}), replica.NewClient(replica.ClientConfig{})}
	for step := range 60 {
		now := game.Sim().Time()
		act(clients[0], clients[1], game.Sim(), step)
		for i, name := range []string{"ada", "bo"} {
			for _, packet := range carry(fmt.Sprint(step, " ", name, " down"), peers[i].Packets()) {
				check(clients[i].Receive(packet))
			}
			clients[i].Advance(now)
			for _, packet := range carry(fmt.Sprint(step, " ", name, " up"), clients[i].Packets()) {
				check(peers[i].Receive(packet))
			}
			if show != nil {
				show(name, step, clients[i])
			}
		}
		check(authority.Step())
	}
	return peers
}

func act(ada, bo *replica.Client, sim *heft.Sim, step int) {
	frame := xrinput.Frame{Time: sim.Time(), Head: xrinput.TrackedAt(geom.At(geom.V(0, 1.6, 0.2)))}
	hand := &frame.Hands[xrinput.Right]
	hand.Device = xrinput.TrackedAt(geom.At(geom.V(0.2, 0.94+0.01*float64(max(0, step-30)), -0.4)))
	hand.Aim, hand.HasAim, hand.Grip, hand.Trigger = hand.Pose, true, float64(min(1, step/20)), float64(step/40)
	check(ada.Feed(&frame))
	switch step {
	case 20:
		must(ada.Request(hands.Request{Holder: claim.Holder{Hand: xrinput.Left}, Verb: hands.LetGo}))
		check(bo.Control(interact.Control{Kind: interact.Look, Point: geom.V(0, 1.2, 3)}))
	case 25:
		for _, id := range sim.World().Bodies(nil) {
			if sim.BodyLabel(id).Name == "key" {
				must(bo.RequestProp(interact.Request{Verb: interact.PickUp, Body: id}))
			}
		}
	}
}

func room() *scenarios.Room {
	return must(must(scenarios.Load(v1("scenario.yaml"))).Room(scenarios.Options{}))
}

func writeCSV() []byte {
	var file bytes.Buffer
	w := xrinput.NewCSVWriter(&file, "synthetic")
	eachFrame(v1("log.jsonl"), func(log *xrinput.Reader, f *xrinput.Frame) {
		w.Trial = log.Trial()
		check(w.Write(f))
	})
	return file.Bytes()
}

func writeSnapshot() []byte {
	game := room()
	session(game, faithfully, nil)
	return must(game.Sim().MarshalBinary())
}

func record(game replica.Game) []byte {
	var file bytes.Buffer
	recorder := must(journal.Record(&file, game, journal.Label{Room: "sample", Started: 86400}))
	for _, peer := range session(recorder, faithfully, nil) {
		peer.Close()
	}
	check(recorder.Close())
	return file.Bytes()
}

func writeSceneRecording() []byte { return record(room()) }

func writeSnapshotRecording() []byte {
	sim := must(heft.New(heft.DefaultSettings()))
	ball := heft.NewBodyDef(physics.Sphere{Radius: 0.04})
	ball.Name, ball.Position, ball.Motion, ball.Grabbable = "ball", geom.V(0.2, 0.94, -0.4), physics.Kinematic, true
	must(sim.AddBody(ball))
	sim.Step()
	return record(replica.NewGame(sim))
}

func writeWire() []byte {
	var file bytes.Buffer
	session(room(), func(moment string, sent iter.Seq[[]byte]) [][]byte {
		packets := faithfully(moment, sent)
		for _, packet := range packets {
			fmt.Fprintf(&file, "%s: %x\n", moment, packet)
		}
		return packets
	}, nil)
	return file.Bytes()
}

// listener lists the inputs that reach a game.
type listener struct {
	replica.Game
	w io.Writer
}

func (l listener) Apply(in *replica.Input) (claim.PlayerID, error) {
	switch hand := in.Frame.Hands[xrinput.Right]; in.Kind {
	case replica.Frame:
		fmt.Fprintf(l.w, "frame: hand at %.3f, grip %v, trigger %v\n", hand.Pose.Position, hand.Grip, hand.Trigger)
	case replica.HandRequest:
		fmt.Fprintf(l.w, "hand request %d\n", in.Hand.Verb)
	case replica.PropRequest:
		fmt.Fprintf(l.w, "prop request %d about %q\n", in.Prop.Verb, l.Sim().BodyLabel(in.Prop.Body).Name)
	case replica.Control:
		fmt.Fprintf(l.w, "control %d at %.3f\n", in.Control.Kind, in.Control.Point)
	}
	return l.Game.Apply(in)
}

// listWire gives each end the stored packets in place of the other's, and lists what it makes of them.
func listWire(w io.Writer, path string) {
	packets := map[string][][]byte{}
	for line := range strings.Lines(string(must(os.ReadFile(path)))) {
		moment, packet, _ := strings.Cut(strings.TrimSpace(line), ": ")
		packets[moment] = append(packets[moment], must(hex.DecodeString(packet)))
	}
	var views [2]bytes.Buffer // apart, since when a thing is shown is no part of the format
	session(listener{room(), w}, func(moment string, sent iter.Seq[[]byte]) [][]byte {
		faithfully(moment, sent)
		return packets[moment]
	}, func(name string, step int, c *replica.Client) {
		view := &views[c.Player().Index]
		for _, e := range c.Events() {
			fmt.Fprintf(view, "%s hears %s of %q\n", name, e.Type, c.BodyName(e.Body))
		}
		if step < 59 {
			return
		}
		fmt.Fprintf(view, "%s is greeted with %q, and sees %d players\n", name, c.Greeting(), len(c.Players(nil)))
		for _, b := range c.Bodies(nil) {
			fmt.Fprintf(view, "%s sees %q, tags %q, %d holders", name, b.Name, b.Tags, len(b.Holders))
			if b.Motion == physics.Static {
				fmt.Fprintf(view, ", at %.3f", b.Pose.Position)
			}
			fmt.Fprintln(view)
		}
	})
	fmt.Fprint(w, views[0].String()+views[1].String())
}

func TestTheBounceSpeedIsKeptInSnapshotsAndRecordings(t *testing.T) {
	scenario := must(scenarios.Parse(strings.NewReader("heft: 1\nbounce_speed: 0.7\n"), "scene.yaml"))
	game := must(scenario.Room(scenarios.Options{}))
	var restored heft.Sim
	check(restored.UnmarshalBinary(must(game.Sim().MarshalBinary())))
	if got := restored.World().Settings().BounceSpeed; got != 0.7 {
		t.Errorf("a snapshot has the bounce speed %v", got)
	}

	path := filepath.Join(t.TempDir(), "scene.room")
	check(os.WriteFile(path, record(game), 0o600))
	run := must(must(scenarios.Load(path)).Start(scenarios.Options{}))
	defer run.Close()
	if got := run.Sim().World().Settings().BounceSpeed; got != 0.7 {
		t.Errorf("a recording has the bounce speed %v", got)
	}
}
