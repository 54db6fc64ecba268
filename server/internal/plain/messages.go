// Package plain is the server's JSON mode: pose-log frames and requests up, states and events down.
// docs/server.md is its specification.
package plain

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

// Message is a decoded message from a client. It is a frame, a command, or neither, which only shows that the client
// is there.
type Message struct {
	frame   *xrinput.Frame
	command *command
}

// command is a request or a control, in the words of a scenario's script.
type command struct {
	Do       string  `json:"do"`
	ID       uint32  `json:"id"`
	Hand     string  `json:"hand"`
	Target   string  `json:"target"`
	Verb     string  `json:"verb"`
	To       string  `json:"to"`
	Aim      vector  `json:"aim"`
	Charge   float64 `json:"charge"`
	Position *vector `json:"position"`
	At       *vector `json:"at"`
	By       int     `json:"by"`
}

// vector is [x, y, z]. It is strict where encoding/json would pad a short list, or read null, which is JavaScript's NaN, as 0.
type vector geom.Vec3

func (v *vector) UnmarshalJSON(text []byte) error {
	var xyz []*float64
	if json.Unmarshal(text, &xyz) != nil || len(xyz) != 3 || slices.Contains(xyz, nil) {
		return fmt.Errorf("%.40s is not a list of 3 numbers", text)
	}
	*v = vector(geom.V(*xyz[0], *xyz[1], *xyz[2]))
	return nil
}

var (
	handVerbs = map[string]hands.Verb{"grab": hands.Grab, "let_go": hands.LetGo, "use": hands.Use, "toss": hands.Toss}
	propVerbs = map[string]interact.Verb{
		"interact": interact.Interact, "stop": interact.Stop, "pick_up": interact.PickUp, "drop": interact.Drop,
		"throw": interact.Throw, "hand_over": interact.HandOver, "grab": interact.Grab, "let_go": interact.LetGo,
	}
	controls = map[string]interact.ControlKind{
		"move": interact.Move, "look": interact.Look, "press": interact.PressKey, "release": interact.ReleaseKey, "cycle": interact.Cycle,
	}
)

// Verbs returns the words that "do" takes, in order.
func Verbs() []string {
	all := slices.AppendSeq(slices.AppendSeq(slices.Collect(maps.Keys(handVerbs)), maps.Keys(propVerbs)), maps.Keys(controls))
	slices.Sort(all)
	return slices.Compact(all)
}

// Decoder reads one client's messages. It remembers what a frame may leave out.
type Decoder struct{ frames xrinput.FrameDecoder }

// Decode parses a message.
func (d *Decoder) Decode(text []byte) (Message, error) {
	var has struct {
		Do      json.RawMessage `json:"do"`
		Time    json.RawMessage `json:"t"`
		HeftLog json.RawMessage `json:"heft_log"`
	}
	if err := json.Unmarshal(text, &has); err != nil {
		return Message{}, inPlainWords(err)
	}
	switch {
	case has.Do != nil:
		command, err := decodeCommand(text)
		return Message{command: command}, err
	case has.HeftLog != nil: // A client may pass on a whole pose log, with its header.
		return Message{}, nil
	case has.Time != nil:
		d.frames.OtherKey = func(_, _ []byte) error { return nil } // As in a log, a frame may have more than heft reads.
		frame, err := d.frames.Decode(text)
		return Message{frame: &frame}, err
	}
	return Message{}, checkKeepAlive(text)
}

// checkKeepAlive refuses any object but {}. If one with unknown keys were ignored, its author would wait for ever for an answer.
func checkKeepAlive(text []byte) error {
	var keys map[string]json.RawMessage
	if json.Unmarshal(text, &keys) == nil && keys != nil && len(keys) == 0 {
		return nil
	}
	return errors.New(`this has no time "t": a message is a frame with "t", a request with "do", or {}`)
}

func decodeCommand(text []byte) (*command, error) {
	var d command
	strict := json.NewDecoder(bytes.NewReader(text))
	strict.DisallowUnknownFields() // A misspelt target would mean whatever the hand points at.
	if err := strict.Decode(&d); err != nil {
		return nil, inPlainWords(err)
	}
	_, ofHand := handVerbs[d.Do]
	_, ofProp := propVerbs[d.Do]
	_, isControl := controls[d.Do]
	switch {
	case !ofHand && !ofProp && !isControl:
		return nil, fmt.Errorf("do is one of %s", strings.Join(Verbs(), " "))
	case !isControl && (d.ID == 0 || d.ID > math.MaxInt32):
		return nil, fmt.Errorf(`%s needs an "id" from 1 to %d`, d.Do, math.MaxInt32)
	case d.Hand != "" && d.Hand != "left" && d.Hand != "right":
		return nil, errors.New("hand is left or right")
	case d.Do == "move" && d.Position == nil:
		return nil, errors.New(`move needs a "position"`)
	case d.Do == "look" && d.At == nil:
		return nil, errors.New(`look needs a point "at"`)
	case d.Do == "cycle" && d.By != 1 && d.By != -1:
		return nil, errors.New(`cycle needs "by": 1 or -1`)
	}
	return &d, nil
}

// inPlainWords keeps Go's type names out of a message for the author of another language's client.
func inPlainWords(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return errors.New("a message is one JSON object")
		}
		return fmt.Errorf("%s cannot be the %.30s given", wrong.Field, wrong.Value)
	}
	return errors.New(strings.TrimPrefix(err.Error(), "json: "))
}

// Deliver hands a message to the authority, which checks it as it does a packet.
func (v *View) Deliver(m Message, peer *replica.Peer) error {
	if m.frame != nil {
		return peer.Feed(m.frame)
	}
	d := m.command
	if d == nil {
		return nil
	}
	if kind, ok := controls[d.Do]; ok {
		in := interact.Control{Kind: kind, Back: d.By < 0}
		switch kind {
		case interact.Move:
			in.Point = geom.Vec3(*d.Position)
		case interact.Look:
			in.Point = geom.Vec3(*d.At)
		}
		return peer.Control(in)
	}
	holder := claim.Holder{Hand: xrinput.Right}
	body := v.bodies.find(d.Target, noSuchBody)
	if d.Hand == "left" {
		holder.Hand = xrinput.Left
	}
	handVerb, ofHand := handVerbs[d.Do]
	propVerb, ofProp := propVerbs[d.Do]
	if ofHand && (!ofProp || !v.sim.Interaction().IsDesktop(peer.Player())) {
		return peer.Request(hands.Request{ID: d.ID, Holder: holder, Verb: handVerb, Body: body, Charge: d.Charge})
	}
	return peer.RequestProp(interact.Request{
		ID: d.ID, Holder: holder, Verb: propVerb, Body: body, Action: d.Verb,
		To: v.players.find(d.To, noSuchPlayer), Aim: geom.Vec3(d.Aim), Charge: d.Charge,
	})
}
