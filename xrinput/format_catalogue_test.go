package xrinput_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// asCatalogue writes frames as a catalogue table, with an unnamed index first and the clock last.
func asCatalogue(frames []xrinput.Frame) string {
	var text strings.Builder
	for _, device := range []string{"head", "left_hand", "right_hand"} {
		for _, column := range strings.Fields("pos_x pos_y pos_z rot_w rot_x rot_y rot_z") {
			text.WriteString("," + device + "_" + column)
		}
	}
	text.WriteString(",delta_time_ms\n")
	for i, f := range frames {
		fmt.Fprint(&text, i)
		for _, d := range []xrinput.Device{f.Head, f.Hands[xrinput.Left].Device, f.Hands[xrinput.Right].Device} {
			if p, q := d.Pose.Position.Scale(100), d.Pose.Rotation; d.Tracked {
				fmt.Fprintf(&text, ",%.5f,%.5f,%.5f,%.7f,%.7f,%.7f,%.7f", p.X, p.Y, p.Z, q.W, q.X, q.Y, q.Z)
			} else {
				text.WriteString(",,,,,,,")
			}
		}
		fmt.Fprintf(&text, ",%.5f\n", 1000*f.Time)
	}
	return text.String()
}

// waving is a slow, smooth path within an arm's reach.
func waving(time float64) geom.Pose {
	return geom.Pose{
		Position: geom.V(0.3*math.Sin(3*time), 1.2+0.1*math.Cos(2*time), -0.4),
		Rotation: turn(geom.V(1, 2, 3), 20+40*time),
	}
}

func TestCatalogueGivesMetresAndSeconds(t *testing.T) {
	frames := script(75, 50, waving)
	l := parse(asCatalogue(frames), xrinput.Options{}).must(t)
	if l.Format != "catalogue" || l.Grip != xrinput.GripPeaks || l.Frames != 50 || l.Left.Untracked != 50 || len(l.Guesses) != 5 {
		t.Fatalf("the report is %+v", l.Report)
	}
	for i, f := range l.frames {
		samePose(t, "the hand", f.Hands[xrinput.Right].Pose, waving(f.Time), 1e-6)
		samePose(t, "the head", f.Head.Pose, frames[i].Head.Pose, 1e-6)
	}
}

func eachLine(text string, change func(string) string) string {
	var changed strings.Builder
	for line := range strings.Lines(text) {
		changed.WriteString(change(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return changed.String()
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

func TestTablesReadTheSameHoweverTheyAreSaved(t *testing.T) {
	clean := asCatalogue(script(75, 20, waving))
	names, rows, _ := strings.Cut(clean, "\n")
	want := parse(clean, xrinput.Options{}).must(t)
	for name, text := range map[string]string{
		"semicolons and decimal commas": strings.NewReplacer(",", ";", ".", ",").Replace(clean),
		"quoted decimal commas": eachLine(clean, func(line string) string {
			return `"` + strings.NewReplacer(",", `","`, ".", ",").Replace(line) + `"`
		}),
		"tabs":             strings.ReplaceAll(clean, ",", "\t"),
		"spaces":           strings.ReplaceAll(clean, ",", " , "),
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":           inUTF16("🎾 throws\n"+clean, binary.LittleEndian),
		"UTF-16, big":      inUTF16(clean, binary.BigEndian),
		"gzip":             zipped(t, clean),
		"title rows":       "Session 4, left room\n\n" + clean,
		"blank rows":       strings.ReplaceAll(clean, "\n", "\n\n,,,\n"),
		"trailing commas":  strings.ReplaceAll(clean, "\n", ",,\n"),
		"no last line end": strings.TrimSpace(clean),
		"other spelling":   strings.ToUpper(strings.ReplaceAll(names, "_", " ")) + "\n" + rows,
		"header again":     names + "\n# paused\n" + clean,
		"columns reversed": eachLine(clean, func(line string) string {
			cells := strings.Split(line, ",")
			slices.Reverse(cells)
			return strings.Join(cells, ",")
		}),
	} {
		if got := parse(text, xrinput.Options{}); got.err != nil || !slices.Equal(got.frames, want.frames) {
			t.Errorf("%s: %d frames, which differ (%v)", name, len(got.frames), got.err)
		}
	}
}

func TestDecimalCommasAmongCommasAreRefused(t *testing.T) {
	text := strings.ReplaceAll(asCatalogue(script(75, 20, waving)), ".", ",")
	parse(text, xrinput.Options{}).refused(t, "log:2: ", "decimal commas")
}

func TestBadTablesNameTheLineAndTheCause(t *testing.T) {
	clean := asCatalogue(script(100, 5, waving))
	for _, c := range []struct{ old, changed, start, cause string }{
		{",20.00000\n", ",NaN\n", "log:4: ", `column "delta_time_ms": "NaN" is not a finite number`},
		{",20.00000\n", ",\n", "log:4: ", "empty"},
		{",20.00000\n", "\n", "log:4: ", "23 cells, but the row has 22"},
		{"\n3,0.00000,", "\n#DIV/0!,#DIV/0!,", "log:5: ", "not a number"},
		{",20.00000\n", `,"1,020.0"` + "\n", "log:4: ", "thousands"},
		{"\n3,0.00000,", "\n3,left,", "log:5: ", `column "head_pos_x": "left" is not a number`},
		{"right_hand_rot_w", "w", "log:1: ", "right_hand_rot_x, but no column for its w"},
		{"left_hand_pos_y", "left_hand_pos_x", "log:1: ", "left_hand_pos_x twice"},
		{"delta_time_ms", "score", "log:1: ", "no clock: give its frames a second with --rate"},
		{clean, "delta_time_ms,score\n0,1\n", "log:1: ", "no poses"},
	} {
		parse(strings.Replace(clean, c.old, c.changed, 1), xrinput.Options{}).refused(t, c.start, c.cause)
	}
}

func TestATableCutAnywhereGivesNoFalseFrame(t *testing.T) {
	clean := asCatalogue(script(75, 12, waving))
	want := parse(clean, xrinput.Options{}).must(t)
	for cut := strings.Index(clean, "\n11,") + 2; cut < len(clean); cut++ {
		l := parse(clean[:cut], xrinput.Options{}).must(t)
		// A cut among the clock's decimals cannot be seen, and costs under a millisecond.
		whole := l.Frames == 12 && want.Duration-l.Duration < 0.001
		if !slices.Equal(l.frames[:11], want.frames[:11]) || !whole && (l.Frames != 11 || l.defect(xrinput.CutOff).Line != 13) {
			t.Fatalf("cut at %q: %d frames and %q", clean[cut-12:cut], l.Frames, l.Warnings)
		}
	}
}

func TestCellsThatAreNoPoseAreALostHand(t *testing.T) {
	const names = "delta_time_ms,right_hand_pos_x,right_hand_pos_y,right_hand_pos_z,right_hand_rot_x,right_hand_rot_y,right_hand_rot_z,right_hand_rot_w\n"
	for cells, kind := range map[string]xrinput.DefectKind{
		",,,0,0,0,1":       xrinput.Incomplete,
		"1,,3,0,0,0,1":     xrinput.Incomplete,
		"0,0,0,0,0,0,1":    xrinput.Placeholder,
		"20,110,5,0,0,0,0": xrinput.ZeroRotation,
	} {
		l := parse(names+"0,20,110,5,0,0,0,1\n14,"+cells+"\n", xrinput.Options{}).must(t)
		lost := l.frames[1].Hands[xrinput.Right]
		if lost.Tracked || lost.Pose != l.frames[0].Hands[xrinput.Right].Pose || l.defect(kind).Line != 3 {
			t.Errorf("%s gives %+v and %q", cells, lost, l.Warnings)
		}
		mentions(t, l.Warnings, "no columns for head")
	}
}
