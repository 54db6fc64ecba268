package plain

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestALogsLinesAreItsFrames(t *testing.T) {
	var log bytes.Buffer
	var frames []xrinput.Frame
	writer := xrinput.NewWriter(&log, "")
	for source := arm.Sample(); ; {
		frame, err := source.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if frames = append(frames, frame); writer.Write(&frame) != nil {
			t.Fatal("cannot write the sample")
		}
	}
	var d Decoder
	lines := bytes.Split(bytes.TrimSpace(log.Bytes()), []byte("\n"))
	if header := must(d.Decode(lines[0])); header != (Message{}) || len(lines) != len(frames)+1 {
		t.Fatalf("the header means %+v, and %d lines follow", header, len(lines)-1)
	}
	for i, want := range frames {
		got := must(d.Decode(lines[i+1])).frame
		for hand, w := range want.Hands {
			g := got.Hands[hand]
			if got.Time != want.Time || g.Tracked != w.Tracked || g.Grip != w.Grip || g.Pose.Position != w.Pose.Position || g.Pose.Rotation.Angle(w.Pose.Rotation) > 1e-6 {
				t.Fatalf("frame %d: got %+v, want %+v", i, g, w)
			}
		}
	}
}

func TestAFrameKeepsWhatItLeavesOut(t *testing.T) {
	var d Decoder
	must(d.Decode([]byte(`{"t":0,"origin":{"position":[1,0,0]},"event":"recenter","right":{"position":[0,1,0],"grip":1,"velocity":[1,0,0]}}`)))
	got := must(d.Decode([]byte(`{"t":1,"mood":"fine"}`))).frame
	if hand := got.Hands[xrinput.Right]; got.Origin.Position.X != 1 || got.Event != xrinput.NoEvent || hand.Tracked || hand.HasVelocity || hand.Grip != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestAnInferredHandComesInAndGoesOut(t *testing.T) {
	var d Decoder
	hand := must(d.Decode([]byte(`{"t":0,"right":{"position":[0,1,0],"inferred":true}}`))).frame.Hands[xrinput.Right]
	view := NewView(must(heft.New(heft.DefaultSettings())), nil)
	text := must(view.Full([]replica.Player{{Hands: [2]xrinput.Device{xrinput.Right: hand.Device}}})())
	if !bytes.Contains(text, []byte(`"right":{"inferred":true,"position":[0,1,0]`)) {
		t.Errorf("got %s", text)
	}
}

// JavaScript and C# write null for what they do not have, as WebXR does for a velocity.
func TestNullInAFrameIsAbsent(t *testing.T) {
	got := must(new(Decoder).Decode([]byte(`{"t":1,"head":null,"origin":null,"event":null,"left":{"tracked":false,"position":null},
		"right":{"position":[0,1,0],"rotation":null,"tracked":null,"jumped":null,"grip":null,"velocity":null,"spin":null,"aim":null,"mood":1}}`))).frame
	want := xrinput.Controller{Device: xrinput.TrackedAt(geom.At(geom.V(0, 1, 0)))}
	if got.Hands[xrinput.Right] != want || got.Head.Tracked || got.Hands[xrinput.Left].Tracked {
		t.Errorf("got %+v", got)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"t":0,"origin":{"rotation":[0,1,0,0]},"left":{"position":[0,1,0],"aim":{},"spin":[1,2,3],"trigger":1}}`)
	f.Add(`{"do":"throw","id":1,"aim":[0,0,-1],"charge":1}`)
	f.Add(`{"do":"look","at":null}`)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := new(Decoder).Decode([]byte(text))
		if err == nil && (!json.Valid([]byte(text)) || m.frame != nil && !m.frame.PlaySpace().Rotation.IsFinite()) {
			t.Errorf("%q is taken", text)
		}
	})
}

// A client that applies each state must end where a newcomer starts, as bodies come and go under the same names.
func TestChangesAddUpToTheWhole(t *testing.T) {
	sim := must(heft.New(heft.DefaultSettings()))
	view := NewView(sim, nil)
	apply := func(bodies map[string]object, text []byte) {
		var s struct {
			Removed []string
			Bodies  map[string]object
		}
		if err := json.Unmarshal(text, &s); err != nil {
			t.Fatal(err)
		}
		for _, name := range s.Removed {
			delete(bodies, name)
		}
		for name, b := range s.Bodies {
			if (b["shape"] != nil) != (bodies[name] == nil) {
				t.Fatalf("%s must have a shape just when it is new: %s", name, text)
			}
			delete(b, "shape")
			delete(b, "grabbable")
			bodies[name] = b
		}
	}
	seen, dice := map[string]object{}, arm.NewDice(1)
	var present []physics.BodyID
	for step := range 300 {
		if i := int(dice.Between(0, 16)); i < len(present) {
			_ = sim.RemoveBody(present[i])
			present = append(present[:i], present[i+1:]...)
		}
		if dice.Between(0, 1) < 0.5 {
			def := heft.NewBodyDef(physics.Sphere{Radius: 0.1})
			def.Name, def.Position = []string{"", "ball", "ball#2"}[step%7%3], geom.V(float64(step), 0, 0)
			present = append(present, must(sim.AddBody(def)))
		}
		sim.Step()
		if view.LearnNames(); step%3 != 0 {
			continue
		}
		whole := map[string]object{}
		apply(seen, must(view.Changes(nil)()))
		apply(whole, must(view.Full(nil)()))
		if len(seen) != len(present) || len(view.bodies.ids) != len(present) || !reflect.DeepEqual(seen, whole) {
			t.Fatalf("step %d, %d bodies:\n%v\n%v", step, len(present), seen, whole)
		}
	}
}

func TestEveryShapeHasAnOutline(t *testing.T) {
	corners := []geom.Vec3{{}, {X: 1}, {Y: 1}, {Z: 1}}
	for want, shape := range map[string]physics.Shape{
		`{"capsule":[0.1,0.2]}`:   physics.Capsule{Radius: 0.1, Length: 0.2},
		`{"cylinder":[0.1,0.2]}`:  physics.Cylinder{Radius: 0.1, Height: 0.2},
		`{"hull":{"faces":[[[`:    must(physics.NewHull(corners)),
		`{"mesh":{"triangles":[[`: must(physics.NewMesh(corners, [][3]int32{{0, 1, 2}})),
		`{"compound":[{"position":[0,0,0],"rotation":[0,0,0,1],"shape":{"sphere":1}}]}`: physics.Compound{Parts: []physics.Part{{Shape: physics.Sphere{Radius: 1}}}},
	} {
		if got := string(must(json.Marshal(shapeJSON{shape}))); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, unknown := range []physics.Shape{nil, &physics.Sphere{}, physics.Compound{Parts: []physics.Part{{}}}} {
		if text, err := json.Marshal(shapeJSON{unknown}); err == nil {
			t.Errorf("%#v is sent as %s", unknown, text)
		}
	}
}

func TestATextTellsOfWhenItWasMade(t *testing.T) {
	sim := must(heft.New(heft.DefaultSettings()))
	ball := must(sim.AddBody(heft.NewBodyDef(physics.Sphere{Radius: 0.1})))
	view := NewView(sim, nil)
	view.Changes(nil)
	want, later := must(view.Full(nil)()), view.Full(nil)
	sim.Step()
	view.Changes(nil)
	if err := sim.RemoveBody(ball); err != nil {
		t.Fatal(err)
	}
	view.LearnNames()
	view.Changes(nil)
	if got := must(later()); !bytes.Equal(got, want) || !bytes.Contains(got, []byte(`"shape":{"sphere":0.1}`)) {
		t.Errorf("got %s, want %s", got, want)
	}
}
