package stored

import (
	"encoding/binary"
	"errors"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/codec"
)

// History codes a hand's samples.
func History(c *codec.Coder, h *grip.History) {
	data, err := EncodeHistory(h)
	c.Fail(err)
	if c.Bytes(&data); c.Reading() {
		c.Fail(DecodeHistory(h, data))
	}
}

// Parting codes the moment at which one of two hands opened.
func Parting(c *codec.Coder, t *grip.Parting) {
	for i := range t.Hands {
		History(c, &t.Hands[i])
		c.Vec(&t.Offsets[i])
	}
	codec.Int(c, &t.Pivot)
	codec.Int(c, &t.Stays)
	c.Check(t.Stays < 2, "a parting names a third hand")
}

// Profile codes how a player's throws are made.
func Profile(c *codec.Coder, p *grip.Profile) {
	c.Text((*string)(&p.Estimator))
	c.Float(&p.Gain, &p.Lead, &p.AimAssist, &p.AimDegrees, &p.GripOpens)
	codec.Slice(c, &p.GainCurve, func(point *grip.CurvePoint) { c.Float(&point.Speed, &point.Gain) })
	if c.Reading() {
		c.Fail(p.Check())
	}
}

// EncodeHistory returns the samples as bytes. Equal histories give equal bytes.
func EncodeHistory(h *grip.History) (b []byte, err error) {
	samples := h.Samples(make([]grip.Sample, 0, h.Len()))
	for i := 0; i < len(samples) && err == nil; i++ {
		b, err = binary.Append(b, binary.LittleEndian, &samples[i])
	}
	return b, err
}

// DecodeHistory restores a history from exactly the bytes of [EncodeHistory].
func DecodeHistory(h *grip.History, data []byte) error {
	var restored grip.History
	for len(data) > 0 {
		var s grip.Sample
		size, err := binary.Decode(data, binary.LittleEndian, &s)
		before := restored.Len()
		restored.Add(s)
		if err != nil || restored.Len() == before {
			return errors.New("grip: the bytes are not a history of samples")
		}
		data = data[size:]
	}
	*h = restored
	return nil
}
