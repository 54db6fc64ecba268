package codec_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
)

var format = codec.Format{Name: "sample", Magic: "SMPL", Version: 2}

type sample struct {
	big   uint64
	small int8
	on    bool
	half  float32
	name  string
	poses []geom.Pose
}

func (s *sample) layout(c *codec.Coder) {
	codec.Int(c, &s.big)
	codec.Int(c, &s.small)
	c.Bool(&s.on)
	c.Float32(&s.half)
	c.Text(&s.name)
	codec.Slice(c, &s.poses, func(p *geom.Pose) { c.Pose(p) })
}

func TestFieldsComeBackAndAnyDamageIsFound(t *testing.T) {
	want := sample{math.MaxUint64, -7, true, 0.1, "héft", []geom.Pose{geom.At(geom.V(1, 2, 3))}}
	data, err := format.Encode(want.layout)
	if err != nil {
		t.Fatal(err)
	}
	var got sample
	if err := format.Decode(data, got.layout); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v; want %+v", got, err, want)
	}
	for i := range data {
		flipped := append([]byte(nil), data...)
		flipped[i] ^= 0x10
		if format.Decode(flipped, got.layout) == nil || format.Decode(data[:i], got.layout) == nil {
			t.Fatalf("damage at byte %d went unseen", i)
		}
	}
}

func TestWellSealedFaultsAreNamed(t *testing.T) {
	newer := format
	newer.Version++
	huge := 1 << 40
	for cause, c := range map[string]struct {
		format codec.Format
		write  func(*codec.Coder)
	}{
		"version 3":      {newer, new(sample).layout},
		"ends too early": {format, func(*codec.Coder) {}},
		"out of range":   {format, func(c *codec.Coder) { codec.Int(c, &huge); codec.Int(c, &huge) }},
		"NaN":            {format, (&sample{half: float32(math.NaN())}).layout},
		"past its end":   {format, func(c *codec.Coder) { new(sample).layout(c); c.Count(0) }},
	} {
		data, _ := c.format.Encode(c.write)
		if err := format.Decode(data, new(sample).layout); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}
