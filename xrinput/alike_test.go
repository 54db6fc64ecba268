package xrinput_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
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

// readAlike returns the axes of each of some tables, and all their warnings.
func readAlike(t *testing.T, tables []string) (axes []xrinput.Axes, warnings []string) {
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
		warnings = append(warnings, drain(r, err).must(t).Warnings...)
		axes = append(axes, r.Coordinates().Axes)
	}
	return axes, warnings
}

func TestALoneThrowShowsItsAxesWhicheverWayItFaces(t *testing.T) {
	for facing := 0.0; facing < 360; facing += 15 {
		for _, ahead := range []float64{-0.3, 0, 0.5} {
			l := parse(thrower{facing: facing, ahead: ahead, frames: 80}.table(), xrinput.Options{}).must(t)
			mentions(t, l.Guesses, "axes: unity")
			if doubted := strings.Contains(strings.Join(l.Warnings, ""), "check --axes"); doubted != (ahead <= 0) {
				t.Errorf("facing %v°, and %v m ahead: the warnings are %q", facing, ahead, l.Warnings)
			}
		}
	}
}

func TestTablesWithTheSameColumnsAreReadAlike(t *testing.T) {
	var tables []string
	for degrees := 0.0; degrees < 360; degrees += 9 {
		tables = append(tables, thrower{throwing: degrees, ahead: 0.3, frames: 80}.table())
	}
	axes, warnings := readAlike(t, append(tables, thrower{ahead: -0.3, frames: 20}.table()))
	for i, got := range axes {
		if got != xrinput.Unity {
			t.Errorf("log %d is read as %s", i, got)
		}
	}
	mentions(t, warnings, "40.csv: it is read as unity, as the other logs with these columns show, but alone it looks like openxr")
}

func TestALogThatIsSureKeepsItsAxesAmongOthers(t *testing.T) {
	const names = "time,head_x,head_y,head_z,head_qx,head_qy,head_qz,head_qw,left_x,left_y,left_z,right_x,right_y,right_z"
	unity := table(names, "<s>,<head upos>,<head uquat>,<left upos>,<right upos>")
	axes, _ := readAlike(t, []string{unity, unity, unity, table(names, "<s>,<head pos>,<head xyzw>,<left pos>,<right pos>")})
	if fmt.Sprint(axes) != "[unity unity unity openxr]" {
		t.Errorf("the axes are %v", axes)
	}
}
