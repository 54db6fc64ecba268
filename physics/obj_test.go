package physics_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// An L of area 3, as one concave polygon.
const letter = `# a floor
mtllib floor.mtl
o floor
v 2 0 1
v 1 0 1
v 1 0 2
v 0 0 2
v 0 0 0
v 2 0 0
vn 0 1 0
usemtl stone
f 1//1 2//1 3//1 4//1 5//1 6//1
`

func readOBJ(t *testing.T, text string, options physics.OBJOptions) (corners []geom.Vec3, area float64) {
	t.Helper()
	vertices, triangles := must[*physics.Mesh](t)(physics.ReadOBJ(strings.NewReader(text), options)).Triangles()
	for _, triangle := range triangles {
		a, b, c := vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]
		corners, area = append(corners, a, b, c), area+b.Sub(a).Cross(c.Sub(a)).Len()/2
	}
	return corners, area
}

func TestAnOBJReadsTheSameHoweverItWasSaved(t *testing.T) {
	want, area := readOBJ(t, letter, physics.OBJOptions{})
	near(t, "the area", area, 3, 1e-12)
	for name, text := range map[string]string{
		"CRLF":              strings.ReplaceAll(letter, "\n", "\r\n"),
		"a byte order mark": "\uFEFF" + letter,
		"UTF-16":            "\xff\xfe" + strings.Join(strings.Split(letter, ""), "\x00") + "\x00",
		"tabs":              strings.ReplaceAll(letter, " ", "\t "),
		"no last newline":   strings.TrimSpace(letter),
		"vertex colours":    strings.Replace(letter, "v 0 0 0", "v 0 0 0 0.5 0.5 0.5", 1),
		"negative indices":  strings.Replace(letter, "1//1 2//1 3//1", "-6 -5/1 -4/1/1", 1),
		"a continued line":  strings.Replace(letter, "3//1 ", "3//1 \\\n", 1),
	} {
		if got, _ := readOBJ(t, text, physics.OBJOptions{}); !slices.Equal(got, want) {
			t.Errorf("with %s the corners are %v", name, got)
		}
	}
}

func TestAnOBJIsTurnedToOurAxesAndUnit(t *testing.T) {
	for axes, rightUpForward := range map[physics.OBJAxes]string{
		physics.AxesOpenXR: "v 100 0 0\nv 0 200 0\nv 0 0 -300", physics.AxesUnity: "v 100 0 0\nv 0 200 0\nv 0 0 300",
		physics.AxesUnreal: "v 0 100 0\nv 0 0 200\nv 300 0 0", physics.AxesZUp: "v 100 0 0\nv 0 0 200\nv 0 300 0",
	} {
		got, _ := readOBJ(t, rightUpForward+"\nf 1 2 3", physics.OBJOptions{Unit: 0.01, Axes: axes})
		if !slices.Equal(got, []geom.Vec3{v(1, 0, 0), v(0, 2, 0), v(0, 0, -3)}) {
			t.Errorf("axes %d give %v", axes, got)
		}
	}
}

func TestABrokenOBJNamesItsLine(t *testing.T) {
	for text, line := range map[string]int{
		"v 0 0": 1, "v 0 0 0\nv 1 x 0": 2, "v 0 nan 0": 1, "v 0,5 1 1": 1,
		letter + "f 1 2 7": 13, letter + "f 1 2": 13, letter + "f 0 1 2": 13, letter + "f -9 1 2": 13,
		"": 0, "v 0 0 0": 0, "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3": 0,
	} {
		_, err := physics.ReadOBJ(strings.NewReader(text), physics.OBJOptions{})
		placed := &physics.OBJError{}
		if errors.As(err, &placed); err == nil || placed.Line != line {
			t.Errorf("%q gives %v, want a fault on line %d", text, err, line)
		}
	}
}
