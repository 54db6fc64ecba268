//go:build cgo && linux

package window

import (
	"bufio"
	"encoding/binary"
	"image"
	"image/color"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/heftsim/heft/internal/testkit"
	"github.com/heftsim/heft/viewer/viewtest"
)

// desktop is an X server of the test's own.
type desktop struct {
	t    *testing.T
	name string // for DISPLAY
	dir  string
	conn *xgb.Conn
	root xproto.Window
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	testkit.NeedProgram(t, "Xvfb")
	testkit.NeedProgram(t, "xdotool")
	d := &desktop{t: t, dir: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-fbdir", d.dir, "-nolisten", "tcp", "-noreset")
	out := viewtest.Must(server.StdoutPipe())(t)
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM) // so that it clears its socket away
		_ = server.Wait()
	})
	d.name = ":" + strings.TrimSpace(viewtest.Must(bufio.NewReader(out).ReadString('\n'))(t))
	xgb.Logger.SetOutput(io.Discard)
	d.conn = viewtest.Must(xgb.NewConnDisplay(d.name))(t)
	t.Cleanup(d.conn.Close)
	d.root = xproto.Setup(d.conn).DefaultScreen(d.conn).Root
	return d
}

// do has xdotool send real events. Its arguments are words, numbers and points.
func (d *desktop) do(args ...any) {
	d.t.Helper()
	var words []string
	for _, arg := range args {
		switch v := arg.(type) {
		case string:
			words = append(words, strings.Fields(v)...)
		case uint64:
			words = append(words, strconv.FormatUint(v, 10))
		case image.Point:
			words = append(words, strconv.Itoa(v.X), strconv.Itoa(v.Y))
		}
	}
	cmd := exec.Command("xdotool", words...)
	cmd.Env = append(os.Environ(), "DISPLAY="+d.name)
	if out, err := cmd.CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %q: %v: %s", words, err, out)
	}
}

// screen returns what the server shows, from its XWD file: a header, a colour map, and rows of BGRx.
func (d *desktop) screen() *image.RGBA {
	d.t.Helper()
	data := viewtest.Must(os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0")))(d.t)
	field := func(n int) int { return int(binary.BigEndian.Uint32(data[4*n:])) }
	rows, stride := data[field(0)+12*field(19):], field(12)
	screen := image.NewRGBA(image.Rect(0, 0, field(4), field(5)))
	for y := range field(5) {
		for x := range field(4) {
			p := rows[y*stride+4*x:]
			screen.SetRGBA(x, y, color.RGBA{p[2], p[1], p[0], 255})
		}
	}
	return screen
}

func (d *desktop) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desktop) atom(name string) xproto.Atom {
	return viewtest.Must(xproto.InternAtom(d.conn, false, uint16(len(name)), name).Reply())(d.t).Atom
}

func (d *desktop) setProperty(window xproto.Window, name, kind xproto.Atom, text string) {
	d.check(xproto.ChangePropertyChecked(d.conn, xproto.PropModeReplace, window, name, kind, 8, uint32(len(text)), []byte(text)).Check())
}

// drop plays a file manager's part in the XDND protocol.
func (d *desktop) drop(on uint64, path string) {
	const version = 5
	target, source := xproto.Window(on), viewtest.Must(xproto.NewWindowId(d.conn))(d.t)
	d.check(xproto.CreateWindowChecked(d.conn, 0, source, d.root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil).Check())
	d.check(xproto.SetSelectionOwnerChecked(d.conn, source, d.atom("XdndSelection"), xproto.TimeCurrentTime).Check())
	send := func(to xproto.Window, event xgb.Event) {
		d.check(xproto.SendEventChecked(d.conn, false, to, 0, string(event.Bytes())).Check())
	}
	message := func(name string, second, third uint32) xgb.Event {
		data := xproto.ClientMessageDataUnionData32New([]uint32{uint32(source), second, third, 0, 0})
		return xproto.ClientMessageEvent{Format: 32, Window: target, Type: d.atom(name), Data: data}
	}
	send(target, message("XdndEnter", version<<24, uint32(d.atom("text/uri-list"))))
	send(target, message("XdndDrop", 0, xproto.TimeCurrentTime))
	for {
		event, err := d.conn.WaitForEvent()
		if event == nil {
			d.t.Fatalf("the window never asked for the file: %v", err)
		}
		if ask, ok := event.(xproto.SelectionRequestEvent); ok {
			d.setProperty(ask.Requestor, ask.Property, ask.Target, "file://"+strings.ReplaceAll(path, " ", "%20")+"\r\n")
			send(ask.Requestor, xproto.SelectionNotifyEvent{Requestor: ask.Requestor, Selection: ask.Selection, Target: ask.Target, Property: ask.Property})
			return
		}
	}
}

// count returns how many pixels of an area are close to a colour.
func count(picture *image.RGBA, area image.Rectangle, want color.NRGBA) (n int) {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) < 10 }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := picture.RGBAAt(x, y); near(c.R, want.R) && near(c.G, want.G) && near(c.B, want.B) {
				n++
			}
		}
	}
	return n
}

func around(p image.Point, radius int) image.Rectangle { return image.Rectangle{p, p}.Inset(-radius) }
