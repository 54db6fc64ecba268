package journal

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"math"
	"math/bits"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/physics"
)

const (
	magic         = "heftroom"
	formatVersion = 1

	// physicsRevision rises when a change to the simulation makes older recordings play otherwise. It tells
	// builds apart even if they have no version of their own. The first release's recordings have none.
	physicsRevision = 2

	maxEntries = 1 << 20 // in a record
	maxRecord  = 1 << 28 // bytes
	maxInput   = 1 << 12 // bytes, unpacked
	// A record starts with its length and a checksum of that, and ends with its own checksum.
	recordStart, recordEnd = 8, 4
)

// The tags of a record's entries.
const (
	tagLabel    = 'L'
	tagFile     = 'F'
	tagSnapshot = 'W'
	tagInput    = 'I'
	tagStep     = 'S'
	tagHash     = 'H'
	tagClosed   = 'C'
	tagBroken   = 'B'
	tagStopped  = 'E'
)

// Label is the host's own note on a recording.
type Label struct {
	Room string `json:"room,omitempty"`
	// Started is in seconds since 1970, or 0.
	Started int64 `json:"started,omitempty"`
	// Version is that of the heft that recorded. [Record] fills it in, if it is empty.
	Version string `json:"heft,omitempty"`
}

// Scene has all that is needed to build a game again.
type Scene struct {
	Name string `json:"scene,omitempty"`
	// Settings are whatever else the game was made with.
	Settings json.RawMessage `json:"settings,omitempty"`
	// Files start with the scene's own. Their names are only keys, and never paths to open.
	Files []File `json:"-"`
}

// File is one of a scene's files.
type File struct {
	Name string
	Data []byte
}

// Staged is a game that was built from a scene. Its recording starts with that scene, in place of a snapshot.
type Staged interface{ Scene() (Scene, error) }

// Header is the start of a recording. It has either a scene's files or a snapshot.
type Header struct {
	Label
	Scene
	// Rate is in steps a second, and Steps is how many the Sim had taken.
	Rate  float64 `json:"rate"`
	Steps uint64  `json:"steps,omitempty"`
	// Physics numbers the revision of the simulation that recorded, or is 0 for the first release's.
	Physics int `json:"physics,omitempty"`
	// Snapshot is from [heft.Sim.MarshalBinary].
	Snapshot []byte `json:"-"`
}

func appendBlob(dst, blob []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(blob))), blob...)
}

// appendRecord appends a record with its length and checksums. The checksum continues from that of the record before, so that
// one which is missing or out of place is noticed.
func appendRecord(dst, entries []byte, before uint32) ([]byte, uint32) {
	dst = binary.LittleEndian.AppendUint32(dst, uint32(len(entries)))
	dst = binary.LittleEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[len(dst)-4:]))
	sum := crc32.Update(before, crc32.IEEETable, entries)
	return binary.LittleEndian.AppendUint32(append(dst, entries...), sum), sum
}

// One run of a packed input has at most so many bytes that are the same, and so many that have changed.
const maxSame, maxChanged = 31, 7

// pack appends an input as its difference from a base of the same length. Each run
// is a byte with the counts of bytes that are the same and then changed, and the changed ones.
func pack(dst, input, base []byte) []byte {
	for at := 0; at < len(input); {
		same, changed := 0, 0
		for ; same < maxSame && at < len(input) && input[at] == base[at]; at++ {
			same++
		}
		for ; changed < maxChanged && at < len(input) && input[at] != base[at]; at++ {
			changed++
		}
		dst = append(append(dst, byte(same<<3|changed)), input[at-changed:at]...)
	}
	return dst
}

// unpack turns a base into the input that was packed against it.
func unpack(base, runs []byte) error {
	for len(runs) > 0 {
		same := int(runs[0] >> 3)
		changed := int(runs[0] & maxChanged)
		if same+changed > len(base) || changed >= len(runs) {
			return errors.New("an input is longer than it says")
		}
		copy(base[same:], runs[1:1+changed])
		base, runs = base[same+changed:], runs[1+changed:]
	}
	if len(base) > 0 {
		return errors.New("an input is shorter than it says")
	}
	return nil
}

// bases has each player's last input in a record, by the player's index. The next is stored as its difference from
// that.
type bases [][]byte

// of returns a player's base, cut or filled with zeros to a length.
func (b *bases) of(slot, length int) []byte {
	for slot >= len(*b) {
		*b = append(*b, nil)
	}
	base := (*b)[slot]
	(*b)[slot] = append(base, make([]byte, max(length-len(base), 0))...)[:length]
	return (*b)[slot]
}

func (b bases) clear() {
	for slot := range b {
		b[slot] = b[slot][:0]
	}
}

// digester makes a short checksum of a step: of where the awake bodies went, and of the events. It is far cheaper than
// the Sim's hash, so every step can have one.
type digester struct{ awake []physics.BodyID }

func (d *digester) digest(sim *heft.Sim) uint16 {
	var sum uint64
	d.awake = sim.World().Awake(d.awake[:0])
	for _, id := range d.awake {
		state, _ := sim.World().Body(id) // This cannot fail, since the world has just listed the body.
		p, q := state.Pose.Position, state.Pose.Rotation
		one := uint64(id.Index)
		for _, value := range [...]float64{p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W} {
			one = mix(one, math.Float64bits(value))
		}
		sum += one // A sum does not depend on the bodies' order.
	}
	events := sim.Events()
	for i := range events {
		sum = mix(mix(sum, math.Float64bits(events[i].Time)), uint64(events[i].Body.Index))
	}
	return uint16(mix(sum, 0) >> 48)
}

func mix(sum, value uint64) uint64 { return (bits.RotateLeft64(sum, 32) ^ value) * 0x9e3779b97f4a7c15 }
