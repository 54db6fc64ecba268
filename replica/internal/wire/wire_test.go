package wire

import (
	"bytes"
	"encoding/hex"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/bits"
	"github.com/heftsim/heft/xrinput"
)

var ball = physics.BodyID{Index: 2, Generation: 1}

// upPacket has a head and some items, and downPacket a head, one body's row and a chunk.
type upPacket struct {
	Up
	items []Item
}

func (p *upPacket) code(c *bits.Coder) {
	var last Sample
	p.Code(c)
	for i := 0; c.Flag(i < len(p.items)); i++ {
		if c.Reading() {
			p.items = append(p.items, Item{})
		}
		p.items[i].Code(c, &last)
	}
}

type downPacket struct {
	Down
	record    Record
	row, base Row
	chunk     Chunk
}

func (p *downPacket) code(c *bits.Coder) {
	p.Code(c)
	c.Bits(0b100, 3) // no row of its own, no player, a body
	p.record.Code(c, &p.Down, -1)
	Bodies.Code(c, &p.row, &p.base)
	c.Bits(0b10, 2)
	p.chunk.Code(c)
	c.Flag(false)
}

func frameItem(time, x, grip float64) Item {
	f := xrinput.Frame{Time: time}
	f.Hands[xrinput.Right] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(geom.V(x, 1, -0.5))), Grip: grip}
	return Item{Sample: SampleOf(&f)}
}

func ballRow(y float64) Row {
	row := Row{Generation: 1}
	row.SetPose(BodyPose, geom.Pose{Position: geom.V(0.5, y, -2), Rotation: geom.AxisAngle(geom.V(0, 1, 0), 0.25)})
	row.SetFloat(BodyScale, 1)
	return row
}

// vectors returns the test vectors of the specification, by name.
func vectors(t *testing.T) map[string][]byte {
	t.Helper()
	text, err := os.ReadFile("../../../docs/wire.md")
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]byte{}
	for _, match := range regexp.MustCompile("(?m)^([a-z]+): ([0-9a-f \n]+)$").FindAllStringSubmatch(string(text), -1) {
		if all[match[1]], err = hex.DecodeString(strings.Join(strings.Fields(match[2]), "")); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

func checkVector[T any](t *testing.T, name string, value, blank *T, code func(*T, *bits.Coder)) {
	t.Helper()
	want := vectors(t)[name]
	w, r := bits.Writer(nil), bits.Reader(want)
	if code(value, &w); !bytes.Equal(w.Data(), want) {
		t.Fatalf("%s: %x\nis written; the specification has %x", name, w.Data(), want)
	}
	if code(blank, &r); r.End() != nil || !reflect.DeepEqual(blank, value) {
		t.Errorf("%s is read as %+v (%v); want %+v", name, blank, r.Err(), value)
	}
}

func TestThePacketsOfTheSpecification(t *testing.T) {
	head := Up{Acks: Acks{Newest: 100, Earlier: ^uint64(2)}, Sent: 1.5, First: 7}
	grab := Item{Kind: HandItem, Hand: hands.Request{ID: 1, Holder: claim.Holder{Hand: xrinput.Right}, Body: ball, Time: 1.5}}
	checkVector(t, "frames", &upPacket{head, []Item{frameItem(1.25, 0.25, 0), frameItem(1.5, 0.375, 1), grab}}, &upPacket{}, (*upPacket).code)

	move := Item{Kind: ControlItem, Control: interact.Control{Time: 1.25, Kind: interact.Move, Point: geom.V(1, 0, 0)}}
	open := Item{Kind: PropItem, Prop: interact.Request{ID: 2, Time: 1.5, Body: ball, Action: "open"}}
	checkVector(t, "desktop", &upPacket{head, []Item{move, open}}, &upPacket{}, (*upPacket).code)

	down := downPacket{Down{true, 101, 90, 270, 10, 3}, Record{2, 3}, ballRow(0.75), ballRow(1), Chunk{4, []byte{1, 6}}}
	checkVector(t, "snapshot", &down, &downPacket{base: down.base}, (*downPacket).code)
}

func TestTheMessagesOfTheSpecification(t *testing.T) {
	def := heft.BodyDef{BodyDef: physics.BodyDef{Shape: physics.Sphere{Radius: 0.25}, Mass: 2}, Label: heft.Label{Name: "ball"}}
	player := claim.PlayerID{Index: 3, Generation: 1}
	for name, m := range map[string]Message{
		"welcome": {Kind: WelcomeMessage, Player: player, Welcome: Welcome{physics.Settings{Rate: 90, Gravity: geom.V(0, -10, 0)}, 30, []byte("hi")}},
		"body":    {Kind: BodyMessage, Body: ball, Description: &Description{BodyDef: def}},
		"answer":  {Kind: EventMessage, Event: event.Event{Type: event.RequestAnswered, Reason: event.OutOfReach, Time: 3, Player: player, Body: ball, Request: 2}},
	} {
		want := vectors(t)[name]
		if got := m.AppendTo(nil); !bytes.Equal(got, want) {
			t.Errorf("%s: %x\nis written; the specification has %x", name, got, want)
		}
		var read Message
		count, err := read.Decode(want)
		if read.coder = m.coder; count != len(want) || err != nil || !reflect.DeepEqual(read, m) {
			t.Errorf("%s is read as %+v (%v)", name, read, err)
		}
	}
}

func TestAnUnknownShapeIsAnError(t *testing.T) {
	type cone struct{ physics.Sphere }
	for _, shape := range []physics.Shape{nil, &physics.Box{}, cone{}, physics.Compound{Parts: []physics.Part{{Shape: cone{}}}}} {
		m := Message{Kind: BodyMessage, Body: ball, Description: &Description{}}
		m.Description.Shape = shape
		stream := m.AppendTo(nil)
		var read Message
		if _, err := read.Decode(stream); err == nil || m.coder.Err() == nil {
			t.Errorf("%#v was written (%v) and read (%v) as %+v", shape, m.coder.Err(), err, read.Description)
		}
	}
}

func TestPosesAreWithinTheirBounds(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	around := func(size float64) geom.Vec3 {
		return geom.V(dice.Float64()-0.5, dice.Float64()-0.5, dice.Float64()-0.5).Scale(2 * size)
	}
	for range 20000 {
		var row Row
		pose := geom.Pose{Position: around(5e5), Rotation: geom.QuatFromRotationVector(around(4))}
		row.SetPose(BodyPose, pose)
		if got := row.Pose(BodyPose); got.Position.Dist(pose.Position) > 0.00043 || geom.Degrees(got.Rotation.Angle(pose.Rotation)) > 0.025 {
			t.Fatalf("%v has become %v", pose, got)
		}
	}
}

func TestTimesWrapRound(t *testing.T) {
	for _, time := range []float64{0, -7.25, 524288.5, 1048576.25, 1.7e9} {
		var row Row
		if row.SetTime(0, time); row.Time(0, time+1000) != time {
			t.Errorf("%v has become %v", time, row.Time(0, time+1000))
		}
	}
}

func TestAGripAtItsThresholdStaysThere(t *testing.T) {
	for _, grip := range []float64{xrinput.DefaultGripOpens, xrinput.DefaultGripCloses} {
		item := frameItem(0, 0, grip)
		if got := item.Sample.Frame().Hands[xrinput.Right].Grip; (got <= xrinput.DefaultGripOpens) != (grip == xrinput.DefaultGripOpens) || (got >= xrinput.DefaultGripCloses) != (grip == xrinput.DefaultGripCloses) {
			t.Errorf("%v has become %v", grip, got)
		}
	}
}

// A field that is added to events must be added to the wire too.
func TestEveryFieldOfAnEventTravels(t *testing.T) {
	var fill func(reflect.Value)
	fill = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Struct:
			for _, field := range v.Fields() {
				fill(field)
			}
		case reflect.Array:
			for i := range v.Len() {
				fill(v.Index(i))
			}
		case reflect.String:
			v.SetString("word")
		case reflect.Bool:
			v.SetBool(true)
		default:
			v.Set(reflect.ValueOf(1).Convert(v.Type()))
		}
	}
	m, read := Message{Kind: EventMessage}, Message{}
	fill(reflect.ValueOf(&m.Event).Elem())
	if _, err := read.Decode(m.AppendTo(nil)); err != nil || read.Event != m.Event {
		t.Errorf("%+v has become %+v (%v)", m.Event, read.Event, err)
	}
}
