package recorder

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// protocolVersion is the version of the messages here and in page/messages.js. Each is one JSON object.
const protocolVersion = 1

// hello is a page's first message. Each later one is a sample.
type hello struct {
	Version int    `json:"version"`
	Page    string `json:"page"` // a random name, which stays until the page is loaded again
	Device  string `json:"device"`
	Code    string `json:"code"`
	Key     string `json:"key"`
}

// notice is a message about the connection itself.
type notice struct {
	// Type is welcome; pair, which asks for the code; or bye, after which the page must not come back by itself.
	Type string `json:"type"`
	Text string `json:"text,omitempty"`
	Key  string `json:"key,omitempty"`
	// FrameRate, in a welcome, is the one that the page should ask its headset for.
	FrameRate float64 `json:"frameRate,omitempty"`
	// Saved is the number of the page's last sample that is in the log.
	Saved int64 `json:"saved"`
}

// sample is a frame from a page. On the wire it is a line of a pose log, with the keys "n" and "rate" added.
type sample struct {
	xrinput.Frame
	number int64   // from 1
	rate   float64 // the headset's nominal frame rate, or 0
}

// decodeSample returns a sample whose frame the log's reader and the simulation are sure to accept.
// A device with values that no tracker could have measured is untracked, so that one bad pose does not end a recording.
func decodeSample(message []byte) (sample, error) {
	const latest = 1e10 // s, where a float64 still has microseconds
	s, err := decodeWhole(message)
	if err != nil {
		s, err = decodeWhole(withoutBadDevices(message))
	}
	switch {
	case err != nil:
		return s, fmt.Errorf("a message is no frame: %w", err)
	case s.number < 1:
		return s, errors.New("a frame has no number")
	case math.Abs(s.Time) > latest:
		return s, fmt.Errorf("frame %d has no usable time", s.number)
	}
	return s, nil
}

func decodeWhole(message []byte) (s sample, err error) {
	decoder := xrinput.FrameDecoder{OtherKey: func(key, value []byte) error {
		switch string(key) {
		case "n":
			return json.Unmarshal(value, &s.number)
		case "rate":
			return json.Unmarshal(value, &s.rate)
		}
		return nil
	}}
	if s.Frame, err = decoder.Decode(message); err != nil {
		return s, err
	}
	return s, checkRange(&s.Frame)
}

// checkRange returns an error if a frame has a position, velocity or spin that no tracker could have measured.
func checkRange(f *xrinput.Frame) error {
	const most = 1000 // m, m/s or rad/s
	vectors := []geom.Vec3{f.Origin.Position, f.Head.Pose.Position, f.Head.Velocity, f.Head.Spin}
	for _, c := range f.Hands {
		vectors = append(vectors, c.Pose.Position, c.Velocity, c.Spin, c.Aim.Position, c.ThrowVelocity)
	}
	for _, v := range vectors {
		if !(v.Len() <= most) {
			return fmt.Errorf("%v is beyond the limit of %d", v, most)
		}
	}
	return nil
}

// withoutBadDevices returns a message without each device that cannot be decoded by itself.
func withoutBadDevices(message []byte) []byte {
	var keys map[string]json.RawMessage
	if json.Unmarshal(message, &keys) != nil {
		return message
	}
	for _, device := range []string{"head", "left", "right"} {
		if _, err := decodeWhole(fmt.Appendf(nil, `{"t":0,%q:%s}`, device, keys[device])); err != nil {
			delete(keys, device)
		}
	}
	cleaned, _ := json.Marshal(keys) // What was just parsed can be written.
	return cleaned
}
