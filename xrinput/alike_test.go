package xrinput_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// thrower is a synthetic person in a table of Unity's axes, with a right hand that swings at 5 m/s.
type thrower struct {
	facing, throwing float64 // degrees to the left of OpenXR's forward; the throw's are from the facing
	ahead            float64 // metres that the middle of the swing is in front of the head
	frames           int
}

func (p thrower) table() string {
	text := "time,head_x,head_y,head_z,head_qx,head_qy,head_qz,head_qw,right_x,right_y,right_z\n"
	body := turn(yAxis, p.facing)
	for i := range p.frames {
		swung := turn(yAxis, p.throwing).Rotate(geom.Vec3{Z: -0.3 * math.Tanh(float64(i-40)/6)})
		hand := body.Rotate(geom.V(0.2, 1.3, -p.ahead).Add(swung))
		text += fmt.Sprintf("%v,0,1.6,0,%v,%v,%v,%v,%v,%v,%v\n", float64(i)/100, -body.X, -body.Y, body.Z, body.W, hand.X, hand.Y, -hand.Z)
	}
	return text
}

// readAlike returns the axes of each of some tables, and the last error.
func readAlike(t *testing.T, tables []string) (axes []xrinput.Axes, fault error) {
	t.Helper()
	var paths []string
	dir := t.TempDir()
	for i, text := range tables {
		paths = append(paths, filepath.Join(dir, fmt.Sprintf("%d.csv", i)))
		if err := os.WriteFile(paths[i], []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for i, options := range xrinput.Alike(append(paths, filepath.Join(dir, "missing.csv")), xrinput.Options{})[:len(paths)] {
		r, err := xrinput.Open(paths[i], options)
		if l := drain(r, err); l.err != nil {
			fault = l.err
		} else {
			axes = append(axes, r.Coordinates().Axes)
		}
	}
	return axes, fault
}

// A lone hand needs two signs: it stays in front of the head, and its swing goes forward.
func TestALoneThrowIsReadRightlyOrAskedAbout(t *testing.T) {
	for facing := 0.0; facing < 360; facing += 15 {
		for _, p := range []thrower{{ahead: 0.5}, {ahead: 0}, {ahead: -0.3}, {ahead: 0.5, throwing: 180}, {ahead: -0.5, throwing: 90}} {
			p.facing, p.frames = facing, 80
			if l := parse(p.table(), xrinput.Options{}); p.ahead > 0 && p.throwing == 0 {
				mentions(t, l.must(t).Guesses, "axes: unity")
			} else {
				l.asked(t, "--axes unity")
			}
		}
	}
}

func TestTablesWithTheSameColumnsAreReadAlike(t *testing.T) {
	tables := []string{thrower{ahead: -0.3, frames: 20}.table()}
	for degrees := 90.0; degrees < 270; degrees += 5 {
		tables = append(tables, thrower{throwing: degrees, ahead: 0.3, frames: 80}.table())
	}
	if axes, err := readAlike(t, tables); axes != nil || !errors.Is(err, xrinput.ErrUnclear) {
		t.Errorf("where no log is sure, the axes are %v (%v)", axes, err)
	}
	tables[1] = thrower{ahead: 0.5, frames: 80}.table() // not among the first that are consulted
	if axes, err := readAlike(t, tables); err != nil || !slices.Equal(slices.Compact(axes), []xrinput.Axes{xrinput.Unity}) {
		t.Errorf("where one log is sure, the axes are %v (%v)", axes, err)
	}
}

func TestAStudyWhoseLogsDisagreeStops(t *testing.T) {
	const names = "time,head_x,head_y,head_z,head_qx,head_qy,head_qz,head_qw,left_x,left_y,left_z,right_x,right_y,right_z"
	unity := table(names, "<s>,<head upos>,<head uquat>,<left upos>,<right upos>")
	axes, err := readAlike(t, []string{unity, unity, unity, table(names, "<s>,<head pos>,<head xyzw>,<left pos>,<right pos>")})
	if log := (log{err: err}); len(axes) > 0 {
		t.Errorf("the axes are %v", axes)
	} else {
		log.asked(t, "0.csv shows unity", "3.csv shows openxr")
	}
}
