package panels

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer/session"
	"github.com/heftsim/heft/viewer/viewtest"
)

type rig struct {
	*Panels
	t *testing.T
}

// open lays a scenario out at twice the scale, where a mix-up of units would show.
func open(t *testing.T, path string) rig {
	t.Helper()
	request := viewtest.Request(path)
	request.Screenshot = "unused.png" // so that all of it is simulated
	s := viewtest.Must(session.Open(t.Context(), request))(t)
	t.Cleanup(s.Close)
	r := rig{New(s), t}
	r.frame()
	return r
}

func (r rig) frame() {
	r.session.Update(time.Unix(1, 0))
	r.Frame(image.Pt(2560, 1600), 2)
}

func (r rig) pointAt(name string) {
	r.t.Helper()
	at, found := r.Find(name)
	if !found {
		r.t.Fatalf("no control is named %q", name)
	}
	r.Move(float64(at.X), float64(at.Y))
}

func (r rig) click(name string) {
	r.t.Helper()
	r.pointAt(name)
	r.Press(session.LeftButton, false)
	r.Release(session.LeftButton, time.Time{})
	r.frame()
}

func TestRowsJumpToTheirMoment(t *testing.T) {
	r := open(t, viewtest.Write(t, "room.yaml", viewtest.Room))
	if r.click("row 1"); r.Tab() != checksTab || r.session.Time != 4 {
		t.Errorf("the failed check in %s leads to %v s", r.Tab(), r.session.Time)
	}
	r.click(requestsTab)
	if r.click("row 1"); r.session.Time != 1 || r.session.Selected != "ball" {
		t.Errorf("the refusal leads to %v s and %q", r.session.Time, r.session.Selected)
	}
}

func TestButtonsDoWhatTheirKeysDo(t *testing.T) {
	r := open(t, "knockdown")
	for _, name := range []string{"contacts", "paths", "loop", "faster", "next event", "step", "eyes", "? keys", "play"} {
		r.click(name)
	}
	s := r.session
	if !s.Shown["contacts"] || s.Shown["paths"] || !s.Looping || s.Speed != 2 || s.Cursor.Step != 100 || s.Eyes != "a" {
		t.Errorf("%+v, %+v, step %d", s.Options, s.Clock, s.Cursor.Step)
	}
	if s.Help || s.Playing {
		t.Error("a click on the help must close it, and not reach what is under it")
	}
}

func TestTheTimelineScrubsBothWaysAndZoomsAboutThePointer(t *testing.T) {
	r := open(t, "knockdown")
	r.pointAt("timeline")
	r.Press(session.LeftButton, false)
	for _, want := range []float64{4, 1, 0, 5, 2} {
		r.Move(2*r.timeline.xOf(want), 0) // a drag may stray from the timeline
		if r.frame(); math.Abs(r.session.Cursor.Time-want) > 1e-9 {
			t.Errorf("dragged to %v s, it is at %v s", want, r.session.Cursor.Time)
		}
	}
	r.Release(session.LeftButton, time.Time{})

	r.pointAt("timeline")
	under, orbit := r.timeline.timeAt(r.x), r.session.Orbit
	r.Scroll(3)
	if r.frame(); r.timeline.to-r.timeline.from > 2.5 || math.Abs(r.timeline.timeAt(r.x)-under) > 1e-9 || r.session.Orbit != orbit {
		t.Errorf("it shows %v to %v s", r.timeline.from, r.timeline.to)
	}
}

func TestThePlotKeepsThePeakAndIsLevelPastTheLogsEnd(t *testing.T) {
	r := open(t, "knockdown")
	columns := r.timeline.speeds(r.lanes()[0], r.run.Rate)
	if peak := slices.Max(columns); math.Abs(float64(peak)-10) > 0.01 || columns[len(columns)-1] != 0 || math.IsNaN(float64(peak)) {
		t.Errorf("the peak is %v m/s, and the end %v", peak, columns[len(columns)-1])
	}
}

func TestControlsStayInsideAWindowOfAnySize(t *testing.T) {
	for _, name := range append(scenarios.Builtins(), viewtest.Write(t, "empty.yaml", "{heft: 1, duration: 0}")) {
		r := open(t, name)
		r.session.Selected, r.session.Problem = r.session.Cursor.Bodies[0].Name, "a fault\x1b[2J\nof two lines"
		for _, size := range []image.Point{{480, 360}, {770, 360}, {1280, 800}, {600, 1400}} {
			list, _ := r.Frame(size, 1)
			for _, c := range r.controls {
				if c.x < 0 || c.y < 0 || c.right() > float64(size.X) || c.bottom() > float64(size.Y) {
					t.Errorf("%s at %v: %q is at %+v", name, size, c.name, c.box)
				}
			}
			if area := list.View.Area; area.Dx() < 400 || area.Dy() < 150 {
				t.Errorf("%s at %v: the scene has only %v", name, size, area)
			}
		}
	}
}
