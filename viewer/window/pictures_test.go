//go:build cgo && linux

package window

import (
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heftsim/heft/viewer/viewtest"
)

// write runs the viewer to its end, and opens the file that it wrote.
func (d *desktop) write(name string, args ...string) *os.File {
	d.t.Helper()
	if out, err := command(d.t, d.name, d.dir, args...).CombinedOutput(); err != nil {
		d.t.Fatalf("%q: %v\n%s", args, err, out)
	}
	file := viewtest.Must(os.Open(filepath.Join(d.dir, name)))(d.t)
	d.t.Cleanup(func() { _ = file.Close() })
	return file
}

func (d *desktop) screenshot(args ...string) *image.RGBA {
	d.t.Helper()
	decoded := viewtest.Must(png.Decode(d.write("out.png", append(args, "--screenshot=out.png")...)))(d.t)
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}

const ballAt = "{heft: 1, duration: 0.1, bodies: [{name: ball, shape: {sphere: 0.5}, position: [%d, 0.5, %[1]d]}]}"

func TestABallIsLitSmoothAndShadowedAnywhereInTheWorld(t *testing.T) {
	d := newDesktop(t)
	shoot := func(place int) *image.RGBA {
		return d.screenshot(viewtest.Write(t, "s.yaml", fmt.Sprintf(ballAt, place)), "--bare", "--size=480x360")
	}
	near, far := shoot(0), shoot(100_000)
	var shadow, blended, different int
	shades := map[uint8]bool{}
	for y := 1; y < 360; y++ {
		for x := 1; x < 479; x++ {
			c, left, right := near.RGBAAt(x, y), near.RGBAAt(x-1, y), near.RGBAAt(x+1, y)
			switch {
			case left.R < left.B && int(right.G) > int(c.G)+12 && int(c.G) > int(left.G)+12 && right.R > right.B:
				blended++ // part floor and part ball
			case c.R > c.B:
				shades[c.R] = true
			case y > 180 && c.B < 48:
				shadow++
			}
			if other := far.RGBAAt(x, y); max(c.R, other.R)-min(c.R, other.R) > 24 {
				different++
			}
		}
	}
	if len(shades) < 60 || shadow < 2000 || blended < 20 || different > 100 {
		t.Errorf("%d shades, %d pixels of shadow, %d of smoothed edge, and %d that differ 140 km away", len(shades), shadow, blended, different)
	}
}

func TestDrawCallsGoByShapeAndNotByBody(t *testing.T) {
	d := newDesktop(t)
	calls := func(bodies int) int {
		text := "heft: 1\nduration: 0\nbodies:\n"
		for i := range bodies {
			text += fmt.Sprintf("  - {shape: {%s}, position: [%d, 1, %d]}\n", []string{"box: [0.9, 1, 0.9]", "cylinder: [0.45, 1]"}[i%2], i%32, i/32)
		}
		return d.start(viewtest.Write(t, "s.yaml", text), "--at=0", "--size=800x600").latest.Load().Calls
	}
	if two, thousand := calls(2), calls(1000); two != thousand {
		t.Errorf("%d calls for 2 bodies, and %d for 1,000", two, thousand)
	}
}

func TestAGIFHasItsLengthAndSize(t *testing.T) {
	d := newDesktop(t)
	file := d.write("out.gif", "knockdown", "--gif=out.gif", "--at=1.1", "--seconds=0.1", "--speed=0.5", "--size=480x360", "--scale=1.5")
	animation := viewtest.Must(gif.DecodeAll(file))(t)
	if len(animation.Image) != 5 || animation.Delay[0] != 4 || animation.Config.Width != 720 {
		t.Errorf("%d frames of %d pixels across, with delays %v", len(animation.Image), animation.Config.Width, animation.Delay)
	}
}

func TestWhatIsMissingIsSaidInOneSentence(t *testing.T) {
	d := newDesktop(t)
	for _, c := range []struct{ env, output, want string }{
		{"DISPLAY=", "out.png", "xvfb-run"},
		{"MESA_GL_VERSION_OVERRIDE=2.1", "out.png", "needs OpenGL 3.3"},
		{inStereo + "=1", "out.png", "no pixel format"},
		{"LANG=C", "missing/out.png", "missing/out.png: cannot write it"},
	} {
		cmd := command(t, d.name, d.dir, "knockdown", "--size=480x360", "--screenshot", c.output)
		cmd.Env = append(cmd.Env, c.env)
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 2 || strings.Count(string(out), "\n") != 1 || !strings.Contains(string(out), c.want) {
			t.Errorf("with %s: %v: %s", c.env, cmd.ProcessState, out)
		}
	}
}
