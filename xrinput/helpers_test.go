package xrinput_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/xrinput"
)

const header = `{"heft_log":1}` + "\n"

// log is all that a reader gave.
type log struct {
	frames []xrinput.Frame
	xrinput.Report
	err error // other than io.EOF
}

// drain takes the results of a function that opens a log.
func drain(r *xrinput.Reader, err error) (l log) {
	if err != nil {
		return log{err: err}
	}
	for {
		f, err := r.Next()
		if err != nil {
			l.Report, l.err = r.Report(), r.Close()
			if !errors.Is(err, io.EOF) {
				l.err = err
			}
			return l
		}
		l.frames = append(l.frames, f)
	}
}

func parse(text string, options xrinput.Options) log {
	return drain(xrinput.NewReader(strings.NewReader(text), "log", options))
}

func (l log) must(tb testing.TB) log {
	tb.Helper()
	if l.err != nil {
		tb.Fatal(l.err)
	}
	return l
}

// defect returns the first defect of a kind, or one with a count of 0.
func (l log) defect(kind xrinput.DefectKind) xrinput.Defect {
	for _, d := range l.Defects {
		if d.Kind == kind {
			return d
		}
	}
	return xrinput.Defect{}
}

// refused checks that reading ended in an *Error whose message has a start and a cause.
func (l log) refused(t *testing.T, start, cause string) {
	t.Helper()
	if _, ok := errors.AsType[*xrinput.Error](l.err); !ok || !strings.HasPrefix(l.err.Error(), start) || !strings.Contains(l.err.Error(), cause) {
		t.Errorf("the error is %v, want %q with %q", l.err, start, cause)
	}
}

func mentions(t *testing.T, sentences []string, want string) {
	t.Helper()
	if !strings.Contains(strings.Join(sentences, "\n"), want) {
		t.Errorf("no %q in %q", want, sentences)
	}
}

// release is a hand that opens, and how it then moves.
type release struct {
	closed, opened float64
	grip.Motion
}

// motions returns the motion that a throw would have in each frame, as a game would find it.
func (l log) motions(hand xrinput.Hand) []grip.Motion {
	var history grip.History
	motions := make([]grip.Motion, len(l.frames))
	for i, f := range l.frames {
		c := f.Hands[hand]
		if !c.Tracked || c.Jumped {
			history.Reset()
		}
		if c.Tracked {
			history.Add(grip.Sample{Time: f.Time, Pose: c.Pose})
		}
		motions[i] = history.Estimate()
	}
	return motions
}

func (l log) fastest(hand xrinput.Hand) (speed float64) {
	for _, m := range l.motions(hand) {
		speed = max(speed, m.Velocity.Len())
	}
	return speed
}

func (l log) releases(hand xrinput.Hand) (releases []release) {
	closed := math.NaN()
	for i, motion := range l.motions(hand) {
		switch f := l.frames[i]; {
		case math.IsNaN(closed) && f.Hands[hand].Grip >= xrinput.DefaultGripCloses:
			closed = f.Time
		case !math.IsNaN(closed) && f.Hands[hand].Grip <= xrinput.DefaultGripOpens:
			releases, closed = append(releases, release{closed, f.Time, motion}), math.NaN()
		}
	}
	return releases
}

// script returns frames of a still head and a right hand on a path.
func script(rate float64, count int, path func(time float64) geom.Pose) []xrinput.Frame {
	frames := make([]xrinput.Frame, count)
	for i := range frames {
		f := &frames[i]
		f.Time, f.Origin = float64(i)/rate, geom.At(geom.Vec3{})
		f.Head = xrinput.TrackedAt(geom.At(geom.V(0, 1.6, 0)))
		f.Hands[xrinput.Left].Pose = geom.At(geom.Vec3{})
		f.Hands[xrinput.Right].Device = xrinput.TrackedAt(path(f.Time))
	}
	return frames
}

func asHeft(tb testing.TB, frames []xrinput.Frame) string {
	tb.Helper()
	var text strings.Builder
	w := xrinput.NewWriter(&text, "")
	for i := range frames {
		if err := w.Write(&frames[i]); err != nil {
			tb.Fatal(err)
		}
	}
	return text.String()
}

func zipped(tb testing.TB, text string) string {
	tb.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, text)
	if err = errors.Join(err, w.Close()); err != nil {
		tb.Fatal(err)
	}
	return packed.String()
}

func near(t *testing.T, what string, got, want geom.Vec3, within float64) {
	t.Helper()
	if !(got.Dist(want) <= within) {
		t.Fatalf("%s is %v, want %v within %g", what, got, want, within)
	}
}

func samePose(t *testing.T, what string, got, want geom.Pose, within float64) {
	t.Helper()
	near(t, what+"'s position", got.Position, want.Position, within)
	near(t, what+"'s turn from the truth", got.Rotation.TurnTo(want.Rotation), geom.Vec3{}, within)
}

func turn(axis geom.Vec3, degrees float64) geom.Quat {
	return geom.AxisAngle(axis, geom.Radians(degrees))
}

var xAxis, yAxis, zAxis = geom.V(1, 0, 0), geom.V(0, 1, 0), geom.V(0, 0, 1)
