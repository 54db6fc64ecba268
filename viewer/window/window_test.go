//go:build cgo && linux

package window

import (
	"image"
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jezek/xgb/xproto"

	"github.com/heftsim/heft/viewer/scene"
	"github.com/heftsim/heft/viewer/viewtest"
	"github.com/heftsim/heft/xrinput"
)

const small = "--size=900x600"

func TestKeysAndPanelsDrivePlayback(t *testing.T) {
	v := newDesktop(t).start(viewtest.Write(t, "room.yaml", viewtest.Room), "--at=0", small)
	v.do("key Right Right Left shift+Right plus l 2")
	v.until("a step and a second", func(s *state) bool { return s.Step == 91 && s.Speed == 2 && s.Looping && s.Shown["velocities"] })
	v.do("key n n n")
	s := v.until("the landing", func(s *state) bool { return s.Step == 243 })
	v.untilSeen("the throw's arc", s.Area, scene.Gold, 300)

	v.do("mousemove", s.Controls["Requests"], "click 1")
	s = v.until("the requests", func(now *state) bool { return now.Controls["row 1"] != s.Controls["row 1"] })
	v.do("mousemove", s.Controls["row 1"], "click 1")
	v.until("the refusal", func(s *state) bool { return s.Step == 90 && s.Selected == "ball" })

	v.do("mousemove", s.Controls["timeline"], "mousedown 1")
	v.until("the middle of the run", func(s *state) bool { return math.Abs(s.Time-3) < 0.05 })
	v.do("mousemove", image.Pt(0, s.Controls["timeline"].Y), "mouseup 1 key space")
	v.until("playing from the start", func(s *state) bool { return s.Playing && s.Step > 0 })
	v.do("key space question")
	v.until("the help", func(s *state) bool { return s.Help && !s.Playing })
	v.untilSeen("the help's card", around(image.Pt(450, 300), 100), scene.RGB(0x15181f), 30_000)

	v.do("key ctrl+q")
	if <-v.ended; v.err != nil {
		t.Errorf("on quitting: %v\n%s", v.err, &v.errs)
	}
}

func TestTheMouseSelectsAndMovesTheCameraAndThenNothingIsDrawn(t *testing.T) {
	v := newDesktop(t).start(viewtest.Write(t, "room.yaml", viewtest.Room), "--at=0", small)
	first := v.latest.Load()
	crate := first.Bodies["crate"]
	v.untilSeen("no outline", around(crate, 40), scene.Blue, 0)
	v.do("mousemove", crate, "click 1")
	v.untilSeen("an outline", around(crate, 40), scene.Blue, 100)

	v.do("mousedown 1 mousemove", crate.Add(image.Pt(80, 0)), "mouseup 1")
	v.until("an orbit", func(s *state) bool { return s.Orbit.Yaw < first.Orbit.Yaw-0.3 && s.Selected == "crate" })
	v.do("mousedown 3 mousemove", crate, "mouseup 3")
	v.until("a pan", func(s *state) bool { return s.Orbit.Target != first.Orbit.Target })
	v.do("click 4")
	v.until("a zoom", func(s *state) bool { return s.Orbit.Distance < first.Orbit.Distance })
	v.do("key f")
	framed := v.until("the crate framed", func(s *state) bool { return s.Orbit.Distance < 2 })

	idle := v.until("five idle turns", func(s *state) bool { return s.Turns > framed.Turns+5 })
	if idle.Frames != framed.Frames {
		t.Errorf("%d frames were drawn while it was paused and untouched", idle.Frames-framed.Frames)
	}
}

func TestEditsReloadFaultsShowAndDropsOpen(t *testing.T) {
	path := viewtest.Write(t, "room.yaml", viewtest.Room)
	v := newDesktop(t).start(path, "--at=2", small)
	area, alarm := v.latest.Load().Area, scene.RGB(0x4a1f27)

	viewtest.Rewrite(t, path, strings.Replace(viewtest.Room, "mass: 1,", "mas: 1,", 1))
	v.until("the fault, over the last run", func(s *state) bool { return strings.Contains(s.Problem, "room.yaml:6") && s.Throws == 1 })
	v.untilSeen("the fault's card", area, alarm, 10_000)

	viewtest.Rewrite(t, path, strings.ReplaceAll(viewtest.Room, "crate", "chest"))
	s := v.until("the edit, at the same moment", func(s *state) bool { return s.Bodies["chest"] != image.Point{} && s.Step == 180 })
	v.untilSeen("the card gone", around(area.Min.Add(image.Pt(60, 30)), 10), alarm, 0)

	v.drop(s.Window, viewtest.Write(t, "my wave.jsonl", `{"heft_log":1}`+"\n"+
		`{"t":0,"right":{"position":[300,1,0],"grip":1}}`+"\n"+`{"t":0.2,"right":{"position":[300,1.1,0],"grip":0}}`+"\n"))
	v.until("the dropped log, in view", func(s *state) bool {
		return strings.HasPrefix(s.Title, "my wave in practice") && s.Bodies["ball-1"] != image.Point{}
	})
}

func TestTheMouseThrowsAndSavesALog(t *testing.T) {
	v := newDesktop(t).start(viewtest.Write(t, "room.yaml", viewtest.Room), "--at=6", small)
	v.do("key h")
	s := v.until("a hand", func(s *state) bool { return s.IsHand })
	crate := s.Bodies["crate"]
	v.do("mousemove", crate, "mousedown 1")
	v.until("the crate held", func(s *state) bool { return s.Held["crate"] })
	lifted := crate.Sub(image.Pt(0, 60))
	v.do("mousemove", lifted)
	v.until("the crate lifted", func(s *state) bool { return s.Bodies["crate"].In(around(lifted, 8)) })

	// Made while paused, the last move and the release fall in one frame, however slow the machine.
	v.do("key space")
	v.until("a pause", func(s *state) bool { return !s.Playing })
	v.do("mousemove", lifted.Add(image.Pt(200, -20)), "mouseup 1 key space")
	v.until("a throw", func(s *state) bool { return s.Throws == 2 })
	v.do("key s")
	v.until("the log saved", func(s *state) bool { return s.Notice == "Saved play-1.jsonl" })

	log := viewtest.Must(xrinput.Open(filepath.Join(v.dir, "play-1.jsonl"), xrinput.Options{}))(t)
	defer log.Close() //nolint:errcheck // it was only read
	v.check(xrinput.NewWriter(io.Discard, "").WriteAll(log))
	if report := log.Report(); report.Right.Grips != 1 || report.Duration < 6 {
		t.Errorf("the log is %+v", report)
	}
}

func TestAWalkerUsesCyclesDropsAndThrows(t *testing.T) {
	const room = `heft: 1
bodies:
  - {name: cup, motion: kinematic, shape: {sphere: 0.1}, position: [0, 1.6, -1], carry: {}}
  - {name: mug, motion: kinematic, shape: {sphere: 0.1}, position: [0, 1.6, -1.5], carry: {}}
  - {name: door, motion: static, shape: {box: [2, 3, 0.2]}, position: [0, 1.5, -3], actions: [{verb: knock}, {verb: open, seconds: 60}]}
`
	v := newDesktop(t).start(viewtest.Write(t, "room.yaml", room), small)
	v.do("key v")
	v.until("a prompt", func(s *state) bool { return s.Me.Widget.Title == "cup" })
	v.do("key e")
	v.until("the cup carried", func(s *state) bool { return s.Held["cup"] && s.Me.Widget.Title == "mug" })
	v.do("key e keydown w")
	v.until("the door reached", func(s *state) bool { return s.Held["mug"] && s.Me.Status.Feet.Z < -2 })
	v.do("keyup w key q keydown e")
	v.until("progress", func(s *state) bool { return s.Me.Widget.Counter() == "2 of 2" && s.Me.Widget.Progress > 0 })
	v.do("keyup e key g keydown f")
	v.until("a charge", func(s *state) bool { return !s.Held["mug"] && s.Me.Status.Charge > 0.2 })
	v.do("keyup f")
	v.until("a throw", func(s *state) bool { return s.Throws == 1 })
	v.do("mousemove_relative 5 0 sleep 0.2 mousemove_relative 100 0")
	v.until("a turn to the right", func(s *state) bool { return s.Me.Status.Eye.Forward().X > 0.1 })
}

func TestItHonoursTheDisplaysScaleAndResizes(t *testing.T) {
	d := newDesktop(t)
	d.setProperty(d.root, xproto.AtomResourceManager, xproto.AtomString, "Xft.dpi: 192\n")
	v := d.start("knockdown", "--at=0", "--size=600x400")
	s := v.latest.Load()
	if s.Area.Min.Y != 80 || s.Area.Dx() != 1200 {
		t.Errorf("at twice the scale, the scene has %v", s.Area)
	}
	v.do("windowsize", s.Window, image.Pt(1390, 990))
	s = v.until("a wider scene", func(s *state) bool { return s.Area.Dx() == 1390 })
	v.untilSeen("the panel in the new corner", image.Rect(1380, 980, 1390, 990), scene.RGB(0x15181f), 100)
	v.do("mousemove", s.Controls["play"], "click 1")
	v.until("a click at that scale", func(s *state) bool { return s.Step > 0 })
}
