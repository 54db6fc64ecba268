package xrinput_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/heftsim/heft/xrinput"
)

// asBSOR writes the synthetic person as a replay whose header claims some count of frames.
func asBSOR(frames int, claimed uint32) string {
	word := binary.LittleEndian.AppendUint32
	data := append(word(nil, 0x442d3d69), 1, 0)
	for i := range 16 {
		if i == 13 {
			data = word(data, 1234)
		}
		text := map[int]string{4: "Zoë", 5: "steam", 7: "Synthetic"}[i]
		data = append(word(data, uint32(len([]rune(text)))), text...) // in characters, as old replays have it
	}
	data = word(append(append(data, make([]byte, 21)...), 1), claimed)
	for frame := range frames {
		time := float64(frame) / personRate
		data = word(word(data, math.Float32bits(float32(time))), personRate)
		for _, device := range []string{"head", "left", "right"} {
			f := figureAt(device, time)
			for _, number := range slices.Concat(f.numbers("upos"), f.numbers("uquat")) {
				data = word(data, math.Float32bits(float32(number)))
			}
		}
	}
	return string(data)
}

func TestBSORGivesItsFramesAndHeadset(t *testing.T) {
	replay := asBSOR(personFrames, personFrames) + "\x02notes and walls"
	for _, saved := range []string{replay, zipped(t, replay)} {
		l := parse(saved, xrinput.Options{})
		if l.isPerson(t, 1e-5); l.Format != "bsor" || l.Device != "Synthetic" || len(l.Warnings) > 0 {
			t.Errorf("the report is %+v", l.Report)
		}
	}
}

func TestBSORCutAnywhereSaysSo(t *testing.T) {
	replay, header := asBSOR(3, 3), len(asBSOR(0, 0))
	for cut := 4; cut < len(replay); cut++ {
		switch l, whole := parse(replay[:cut], xrinput.Options{}), (cut-header)/92; {
		case cut < header:
			l.refused(t, "log: ", "cut off before its frames")
		case whole == 0:
			l.refused(t, "log: ", "no frames")
		case l.must(t).Frames != whole || l.defect(xrinput.CutOff).Line != whole+1:
			t.Fatalf("cut at %d: %d frames and %q", cut, l.Frames, l.Warnings)
		}
	}
}

func TestBadBSORHeadersAreRefused(t *testing.T) {
	replay := asBSOR(3, 3)
	parse(asBSOR(3, math.MaxInt32), xrinput.Options{}).refused(t, "log: ", "2147483647 frames, beyond the limit")
	parse(replay[:6]+"\xff\xff\xff\xff"+replay[10:], xrinput.Options{}).refused(t, "log: ", "-1 bytes in a string")
	parse(replay[:4]+"\x02"+replay[5:], xrinput.Options{}).refused(t, "log: ", "version 2")
	parse(replay[:len(replay)-4]+"\xff\xff\xff\x7f", xrinput.Options{}).refused(t, "log:3: ", "not a finite number")
}
