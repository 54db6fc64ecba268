package session

import (
	"image"
	"testing"
	"time"

	"github.com/heftsim/heft/viewer/viewtest"
)

// rig is a session with a clock of the test's own.
type rig struct {
	*Session
	t    *testing.T
	path string
	time time.Time
}

func open(t *testing.T, text string) *rig {
	t.Helper()
	r := &rig{t: t, path: viewtest.Write(t, "room.yaml", text), time: time.Unix(1, 0)}
	r.Session = viewtest.Must(Open(t.Context(), viewtest.Request(r.path)))(t)
	t.Cleanup(r.Close)
	r.SetArea(image.Rect(0, 40, 1000, 700), 1)
	r.settle()
	return r
}

// pass lets some seconds go by, in frames of 20 ms, and returns how many needed drawing.
func (r *rig) pass(seconds float64) (drawn int) {
	for range int(seconds*50 + 0.5) {
		if r.time = r.time.Add(20 * time.Millisecond); r.Update(r.time) {
			drawn++
		}
	}
	return drawn
}

// settle waits, without the clock moving, for whatever is being loaded or simulated.
func (r *rig) settle() {
	for r.Update(r.time); r.IsLoading() || r.Run.IsBusy() && r.hand == nil && r.walk == nil; r.Update(r.time) {
		time.Sleep(time.Millisecond)
	}
}

func (r *rig) keys(names ...string) {
	for _, name := range names {
		r.Key(name)
		r.settle()
	}
}

// pointAt moves the pointer to a body, and returns the pixel.
func (r *rig) pointAt(name string) (x, y float64) {
	r.t.Helper()
	x, y, visible := r.View().Project(r.Cursor.Body(name).Pose.Position)
	if !visible {
		r.t.Fatalf("%s is out of view", name)
	}
	r.Move(x, y)
	return x, y
}

func (r *rig) click() {
	r.Press(LeftButton, false)
	r.Release(LeftButton, r.time)
	r.settle()
}

func (r *rig) wantStep(want uint64) {
	r.t.Helper()
	if r.Cursor.Step != want {
		r.t.Errorf("at step %d, not %d", r.Cursor.Step, want)
	}
}
