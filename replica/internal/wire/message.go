package wire

import (
	"encoding/binary"
	"errors"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/bits"
)

// MessageKind says which of a message's fields are used.
type MessageKind uint8

// The kinds.
const (
	WelcomeMessage       MessageKind = iota // Welcome, and the peer's Player, if any
	SettingsMessage                         // Settings: those of the peer's own player
	PlayerMessage                           // Player, Name, Desktop
	BodyMessage                             // Body, Description
	ActionRecordsMessage                    // Body, Standings
	EventMessage                            // Event
	DescribedMessage                        // all that was there when the peer joined has been described
)

// Message is one thing that an authority sends reliably.
type Message struct {
	Kind          MessageKind
	Player        claim.PlayerID
	Body          physics.BodyID
	Name          string
	Desktop       bool
	Welcome       Welcome
	Settings      heft.PlayerDef
	Description   *Description
	ActionRecords []interact.ActionRecord
	Event         event.Event

	coder bits.Coder // kept here, so that a message which is used again allocates nothing
}

// Welcome is the first message.
type Welcome struct {
	physics.Settings
	SnapshotRate float64
	Greeting     []byte
}

// Description is what a body is, apart from its state.
type Description struct {
	heft.BodyDef
	Handle *manipulation.Handle
	Owner  claim.PlayerID
	Note   []byte
}

// AppendTo appends the message to a stream, after its length. One that cannot be written,
// such as a body with an unknown shape, is sent empty, so that its reader reports an error.
func (m *Message) AppendTo(stream []byte) []byte {
	start := len(stream)
	m.coder = bits.Writer(stream)
	c := &m.coder
	m.code(c)
	if c.Err() != nil {
		c.Rewind(8 * start)
	}
	var room [binary.MaxVarintLen64]byte
	length := binary.AppendUvarint(room[:0], uint64(len(c.Data())-start))
	stream = append(c.Data(), length...)
	copy(stream[start+len(length):], stream[start:])
	copy(stream[start:], length)
	return stream
}

// Decode reads the first message of a stream, and returns how many bytes it
// took: none, if it is not all there yet. The message keeps no part of the stream.
func (m *Message) Decode(stream []byte) (int, error) {
	length, head := binary.Uvarint(stream)
	if head < 0 || length > MaxMessage {
		return 0, errors.New("a message is too long")
	}
	if head == 0 || len(stream)-head < int(length) {
		return 0, nil
	}
	*m = Message{coder: bits.Reader(stream[head:][:length])}
	m.code(&m.coder)
	return head + int(length), m.coder.End()
}

func (m *Message) code(c *bits.Coder) {
	bits.Uint(c, &m.Kind)
	switch m.Kind {
	case WelcomeMessage:
		w := &m.Welcome
		CodeID(c, &m.Player)
		c.Float64(&w.Rate, &w.SnapshotRate, &w.BounceSpeed)
		codeVecs(c, &w.Gravity)
		bits.Uint(c, &w.Substeps)
		codeOwnBytes(c, &w.Greeting)
	case SettingsMessage:
		codeSettings(c, &m.Settings)
	case PlayerMessage:
		CodeID(c, &m.Player)
		c.Bool(&m.Desktop)
		c.Text(&m.Name)
	case BodyMessage:
		CodeID(c, &m.Body)
		if c.Reading() {
			m.Description = new(Description)
		}
		m.Description.code(c)
	case ActionRecordsMessage:
		CodeID(c, &m.Body)
		for i := range resize(c, &m.ActionRecords, interact.MaxActions) {
			s := &m.ActionRecords[i]
			codeWord(c, &s.Imposed, states[:])
			c.Bool(&s.Done, &s.Waits, &s.Cooling)
			bits.Uint(c, &s.Runners)
		}
	case EventMessage:
		codeEvent(c, &m.Event)
	default:
		c.Check(m.Kind == DescribedMessage, "a message's kind is unknown")
	}
	c.Check(m.Player.Index < MaxPlayers && m.Body.Index < MaxBodies, "an index is too high")
}

// resize codes the length of a list, and returns it. A list that is read gets so many zero items.
func resize[T any](c *bits.Coder, list *[]T, most int) int {
	length := c.Count(len(*list))
	if c.Reading() {
		if !c.Check(length <= most, "a list is too long") || length == 0 {
			return 0
		}
		*list = make([]T, length)
	}
	return length
}

func codeOwnBytes(c *bits.Coder, field *[]byte) {
	c.Bytes(field)
	if c.Reading() {
		*field = append([]byte(nil), *field...)
	}
}

func codeTexts(c *bits.Coder, lists ...*[]string) {
	for _, list := range lists {
		length := c.Count(len(*list))
		for i := 0; i < length && c.Err() == nil; i++ {
			if c.Reading() {
				*list = append(*list, "")
			}
			c.Text(&(*list)[i])
		}
	}
}

// optional codes whether a field is there, and makes one that is read.
func optional[T any](c *bits.Coder, field **T) bool {
	present := c.Flag(*field != nil)
	if present && c.Reading() {
		*field = new(T)
	}
	return present
}
