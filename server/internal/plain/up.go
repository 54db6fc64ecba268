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

// Message is one from a client: a frame, a deed, or neither, which only shows that the client is there.
type Message struct {
	frame *xrinput.Frame
	deed  *deed
}

// deed is a request or a control, in the words of a scenario's script.
type deed struct {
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

// Deeds returns the words that "do" takes, in order.
func Deeds() []string {
	all := slices.AppendSeq(slices.AppendSeq(slices.Collect(maps.Keys(handVerbs)), maps.Keys(propVerbs)), maps.Keys(controls))
	slices.Sort(all)
	return slices.Compact(all)
}

// Decoder reads one client's messages. It remembers what a frame may leave out.
type Decoder struct{ last xrinput.Frame }

// Decode parses a message.
func (d *Decoder) Decode(text []byte) (Message, error) {
	var m struct {
		frame
		Do json.RawMessage `json:"do"`
	}
	if err := json.Unmarshal(text, &m); err != nil {
		return Message{}, inPlainWords(err)
	}
	switch {
	case m.Do != nil:
		deed, err := decodeDeed(text)
		return Message{deed: deed}, err
	case m.frame == frame{}:
		return Message{}, checkIdle(text)
	}
	err := m.update(&d.last)
	return Message{frame: new(d.last)}, err
}

// checkIdle lets an object mean nothing only if it is a keep-alive or a log's header. Its author would wait for ever for an answer.
func checkIdle(text []byte) error {
	var keys map[string]json.RawMessage
	if json.Unmarshal(text, &keys) == nil && keys != nil && (len(keys) == 0 || keys["heft_log"] != nil) {
		return nil
	}
	return errors.New(`a message is a frame with "t", a request with "do", or {}`)
}

func decodeDeed(text []byte) (*deed, error) {
	var d deed
	strict := json.NewDecoder(bytes.NewReader(text))
	strict.DisallowUnknownFields() // a misspelt target would mean whatever the hand points at
	if err := strict.Decode(&d); err != nil {
		return nil, inPlainWords(err)
	}
	_, ofHand := handVerbs[d.Do]
	_, ofProp := propVerbs[d.Do]
	_, isControl := controls[d.Do]
	switch {
	case !ofHand && !ofProp && !isControl:
		return nil, fmt.Errorf("do is one of %s", strings.Join(Deeds(), " "))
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
		return fmt.Errorf("%s cannot be the %.30s given", strings.TrimPrefix(wrong.Field, "frame."), wrong.Value)
	}
	return errors.New(strings.TrimPrefix(err.Error(), "json: "))
}

// Deliver hands a message to the authority, which checks it as it does a packet.
func (v *View) Deliver(m Message, peer *replica.Peer) error {
	if m.frame != nil {
		return peer.Feed(m.frame)
	}
	d := m.deed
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
	holder, body := claim.Holder{Hand: xrinput.Right}, v.bodies.find(d.Target, noSuchBody)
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
