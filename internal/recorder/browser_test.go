package recorder_test

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/recorder/browsertest"
)

// screenshot returns where a picture goes. HEFT_SCREENSHOTS names a folder in which to keep them.
func screenshot(t *testing.T, name string) string {
	t.Helper()
	return filepath.Join(cmp.Or(os.Getenv("HEFT_SCREENSHOTS"), t.TempDir()), name)
}

func TestEmulatedQuestRecordsWhatReplays(t *testing.T) {
	browsertest.Need(t)
	r, picture := start(t, "practice", false), screenshot(t, "stereo.png")
	var page struct {
		Seen        [][4]float64
		Painted     []string
		AfterReload int
	}
	browsertest.Run(t, "throw.js", &page, r.url, picture)
	takes := r.stop()
	if len(takes) != 1 {
		t.Fatalf("there are %d takes", len(takes))
	}
	r.hasEveryFrame(page.Seen, page.AfterReload)
	r.isStereo(picture)

	events := r.replays(takes[0])
	if got := endings(events); got != "released cancelled released recentered released cancelled" {
		t.Errorf("the grips end as: %s", got)
	}
	throws, landings := only(events, event.ObjectThrown), only(events, event.ObjectLanded)
	if len(throws) != 2 || len(landings) != 2 {
		t.Fatalf("there are %d throws and %d landings", len(throws), len(landings))
	}
	if got := geom.Vec3FromArray(*throws[0].Velocity); got.Dist(geom.V(0, 3, -6)) > 0.01 || throws[0].Hand != "right" {
		t.Errorf("the controller throws at %v", got)
	}
	if throws[1].Hand != "left" {
		t.Errorf("the pinch throws with the %s hand", throws[1].Hand)
	}
	for i, throw := range throws {
		for _, figure := range []string{fmt.Sprintf("%.2f m/s", *throw.Speed), fmt.Sprintf("%.2f m", *landings[i].Distance)} {
			if !slices.Contains(page.Painted, figure) || !strings.Contains(r.terminal.String(), figure) {
				t.Errorf("the replay's %s was not both on the board and in the terminal", figure)
			}
		}
	}
}

// hasEveryFrame compares the log with the times and places that the emulator gave the page.
func (r *rig) hasEveryFrame(seen [][4]float64, afterReload int) {
	r.Helper()
	header, lines := r.linesOf(r.output)
	var events []string
	var untracked, inferred, withVelocity, withTrigger int
	for _, l := range lines {
		if l.Event != "" {
			events = append(events, l.Event)
		}
	}
	if got := strings.Join(events, " "); got != "focus_lost focus_gained recenter focus_lost recenter focus_gained focus_lost" {
		r.Errorf("the log's events are: %s", got)
	}
	lines = slices.DeleteFunc(lines, func(l line) bool { return l.Event == "focus_lost" }) // which are no frames of the headset's
	if len(lines) != len(seen)+afterReload || !strings.Contains(header, `"device":"Quest 3"`) {
		r.Fatalf("the page saw %d and %d frames, but the log has %d under %s", len(seen), afterReload, len(lines), header)
	}
	for i, frame := range seen {
		l := lines[i]
		if math.Abs(l.T-frame[0]) > 1e-6 {
			r.Fatalf("frame %d was at %v s, but is logged at %v s", i, frame[0], l.T)
		}
		if l.Right == nil {
			untracked++
			continue
		}
		if l.Right.Inferred {
			inferred++
		}
		isController := l.Right.Trigger == 0.25
		if off := geom.Vec3FromArray([3]float64(l.Right.Position)).Dist(geom.V(frame[1], frame[2], frame[3])); isController && off > 2e-6 || l.Right.Aim == nil {
			r.Fatalf("frame %d was %v, but is logged as %+v", i, frame, *l.Right)
		}
		if isController {
			withTrigger++
		}
		if slices.Equal(l.Right.Velocity, []float64{0, 3, -6}) {
			withVelocity++
		}
	}
	if untracked != 5 || inferred != 40 || withVelocity != 24 || withTrigger < 150 {
		r.Errorf("the right hand is untracked in %d frames and inferred in %d, has a velocity in %d and a trigger in %d", untracked, inferred, withVelocity, withTrigger)
	}
}

// isStereo finds the floor, and the closed hand, which is gold, in each half of a picture. The left eye must see that further right.
func (r *rig) isStereo(path string) {
	r.Helper()
	file, err := os.Open(path)
	r.must(err)
	defer file.Close() //nolint:errcheck // it was only read
	picture, err := png.Decode(file)
	r.must(err)
	size := picture.Bounds().Size()
	if sky, ground := brightness(picture, 5, 5), brightness(picture, 5, size.Y-5); ground > 0.8*sky {
		r.Errorf("there is no floor: the top has a brightness of %v, and the bottom %v", sky, ground)
	}
	var count, sum [2]int
	for y := size.Y / 2; y < size.Y; y++ {
		for x := range size.X {
			if red, green, blue, _ := picture.At(x, y).RGBA(); red > 0x8000 && green > red*3/4 && blue < red*2/5 {
				eye := 2 * x / size.X
				count[eye], sum[eye] = count[eye]+1, sum[eye]+x%(size.X/2)
			}
		}
	}
	if min(count[0], count[1]) < 200 {
		r.Fatalf("the eyes see %v pixels of the hand", count)
	}
	// The eyes are 63 mm apart, the hand is about 0.35 m away, and the focal length is 350 pixels.
	if disparity := sum[0]/count[0] - sum[1]/count[1]; disparity < 40 || disparity > 90 {
		r.Errorf("the hand's disparity is %d pixels", disparity)
	}
}

func brightness(picture image.Image, x, y int) float64 {
	return float64(color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y)
}

func TestPageExplainsItselfAndPairs(t *testing.T) {
	browsertest.Need(t)
	r := start(t, "practice", true)
	var page struct{ NoHeadset, NoWebXR, Wrong string }
	browsertest.Run(t, "pair.js", &page, r.url, r.pairingCode(), screenshot(t, "start.png"))
	if !strings.Contains(page.NoWebXR, "has no WebXR") || !strings.Contains(page.NoHeadset, "cannot record") || !strings.Contains(page.Wrong, "left: 9") {
		t.Errorf("the page says %+v", page)
	}
	if takes := r.stop(); len(takes) != 1 || takes[0].Frames < 10 {
		t.Errorf("the takes are %+v", takes)
	}
}
