package xrinput_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

const (
	personRate   = 80.0
	personFrames = 120
)

// figure is a synthetic device: a position in OpenXR's axes, and degrees to the right, down and clockwise.
type figure struct {
	position         geom.Vec3
	yaw, pitch, roll float64
}

// figureAt is a person who faces 50° to the right, looks around, and waves both hands in front.
func figureAt(device string, time float64) figure {
	side := map[string]float64{"left": -1, "right": 1}[device]
	sway := math.Sin(4*time + side + 0.3)
	place := geom.V(0.22*side+0.06*sway, 1.63-0.4*side*side+0.03*sway, -0.38*side*side+0.04*sway)
	return figure{turn(yAxis, -50).Rotate(place).Add(geom.V(2, 0, 1)), 50 + 25*sway, 12 + 9*math.Cos(3*time), -4 + 3*sway + 30*side}
}

func (f figure) pose() geom.Pose {
	return geom.Pose{Position: f.position, Rotation: turn(yAxis, -f.yaw).Mul(turn(xAxis, -f.pitch)).Mul(turn(zAxis, -f.roll))}
}

// numbers gives the figure as an engine would, from that engine's own definitions.
func (f figure) numbers(kind string) []float64 {
	p, q := f.position, f.pose().Rotation
	wrap := func(degrees float64) float64 { return math.Mod(degrees+360, 360) }
	m := q.Mat()
	x, y, z := m.Column(0), m.Column(1), m.Column(2)
	return map[string][]float64{
		"pos": {p.X, p.Y, p.Z}, "mm": {1000 * p.X, 1000 * p.Y, 1000 * p.Z},
		"xyzw": {q.X, q.Y, q.Z, q.W}, "wxyz": {q.W, q.X, q.Y, q.Z},
		"rad":   {geom.Radians(-f.pitch), geom.Radians(-f.yaw), geom.Radians(-f.roll)},
		"three": {math.Atan2(-m.Column(2).Y, m.Column(2).Z), math.Asin(m.Column(2).X), math.Atan2(-m.Column(1).X, m.Column(0).X)},
		"upos":  {p.X, p.Y, -p.Z}, "uquat": {-q.X, -q.Y, q.Z, q.W}, "ueuler": {wrap(f.pitch), wrap(f.yaw), wrap(-f.roll)},
		"epos": {-100 * p.Z, 100 * p.X, 100 * p.Y}, "erot": {-f.pitch, f.yaw, f.roll},
		"columns": {x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, p.X, p.Y, p.Z, 1},
		"rows":    {x.X, y.X, z.X, p.X, x.Y, y.Y, z.Y, p.Y, x.Z, y.Z, z.Z, p.Z},
		"rpos":    {-p.Z, -p.X, p.Y}, "rquat": {-q.Z, -q.X, q.Y, q.W},
	}[kind]
}

var slot = regexp.MustCompile(`<(\w+) ?(\w*) ?([^>]*)>`)

// rows writes a template for some frames. <head pos> is a figure's numbers between
// commas, and <head pos ;> between another mark; <left upos x=%v y=%v z=%v> formats them.
func rows(template string, from, to int) string {
	var text strings.Builder
	for frame := from; frame < to; frame++ {
		time := float64(frame) / personRate
		text.WriteString(slot.ReplaceAllStringFunc(template, func(found string) string {
			parts := slot.FindStringSubmatch(found)
			held := 40 <= frame && frame < 80
			if value, ok := map[string]any{
				"s": time, "ms": 1000 * time, "frame": frame, "dt": 1 / personRate,
				"unixms": fmt.Sprintf("%.1f", 1.7e12+1000*time), "unixns": 1_700_000_000_000_000_000 + int64(frame)*12_500_000,
				"ticks": 638_500_000_000_000_000 + int64(frame)*125_000,
				"clock": map[bool]string{true: fmt.Sprintf("23:59:%07.4f", 59+time), false: fmt.Sprintf("00:00:%07.4f", time-1)}[time < 1],
				"held":  held, "grip": map[bool]float64{true: 0.95}[held], "state": map[bool]string{true: "Released"}[frame == 80],
			}[parts[1]]; ok {
				return fmt.Sprint(value)
			}
			var numbers []any
			for _, number := range figureAt(parts[1], time).numbers(parts[2]) {
				numbers = append(numbers, fmt.Sprintf("%.7f", number))
			}
			if !strings.Contains(parts[3], "%") {
				mark := strings.ReplaceAll(parts[3], "_", " ")
				if mark == "" {
					mark = ","
				}
				parts[3] = strings.Repeat("%v"+mark, len(numbers)-1) + "%v"
			}
			return fmt.Sprintf(parts[3], numbers...)
		}) + "\n")
	}
	return text.String()
}

func table(names, template string) string { return names + "\n" + rows(template, 0, personFrames) }

// each repeats a template for the three devices, with @ for a device's name and # for its name in a table.
func each(template, separator string, names ...string) string {
	var parts []string
	for i, device := range []string{"head", "left", "right"} {
		name := device
		if names != nil {
			name = names[i]
		}
		parts = append(parts, strings.NewReplacer("@", device, "#", name).Replace(template))
	}
	return strings.Join(parts, separator)
}

// isPerson checks that every frame has the person's time and these devices.
func (l log) isPerson(t *testing.T, within float64, devices ...string) {
	t.Helper()
	if l.must(t).Frames != personFrames {
		t.Fatalf("%d frames, with %q", l.Frames, l.Warnings)
	}
	if devices == nil {
		devices = []string{"head", "left", "right"}
	}
	for i, f := range l.frames {
		time := float64(i) / personRate
		if math.Abs(f.Time-time) > 2e-5 {
			t.Fatalf("frame %d is at %v s, with %q", i, f.Time, l.Guesses)
		}
		for _, name := range devices {
			d := map[string]xrinput.Device{"head": f.Head, "left": f.Hands[xrinput.Left].Device, "right": f.Hands[xrinput.Right].Device}[name]
			if !d.Tracked {
				t.Fatalf("%s is lost in frame %d, with %q", name, i, l.Warnings)
			}
			samePose(t, fmt.Sprintf("with %q, %s", l.Guesses, name), d.Pose, figureAt(name, time).pose(), within)
		}
	}
}

// holds checks that the right hand alone closes, once, and opens at 1 s.
func (l log) holds(t *testing.T) {
	t.Helper()
	if got := l.must(t).releases(xrinput.Right); len(got) != 1 || math.Abs(got[0].closed-0.5) > 0.013 || math.Abs(got[0].opened-1) > 2e-5 || l.Left.Grips > 0 {
		t.Errorf("the releases are %+v, with %q", got, l.Guesses)
	}
}

func mapping(t *testing.T, text string) xrinput.Options {
	t.Helper()
	m, err := xrinput.ReadMapping(strings.NewReader(text), "map")
	if err != nil {
		t.Fatal(err)
	}
	return xrinput.Options{Mapping: m}
}

func folder(files map[string]string, options xrinput.Options) log {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys["visit/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return drain(xrinput.OpenFS(fsys, "visit", options))
}
