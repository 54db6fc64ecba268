package units

import (
	"slices"
	"strings"

	"github.com/heftsim/heft/geom"
)

// Axes is one of the 48 ways to lay X, Y and Z along a person's right, up and back.
// Its code has a letter for where each of +X, +Y and +Z points: right or left, up or down,
// back or forward. OpenXR's is "rub". The zero value is not known, and converts nothing.
type Axes struct {
	code     string
	source   [3]int     // for each of OpenXR's axes, the log's axis that lies along it
	sign     [3]float64 // and −1 if that one points the other way
	mirrored bool       // the log's axes are left-handed
}

// directions has the letters for OpenXR's +X and −X, +Y and −Y, +Z and −Z.
const directions = "rludbf"

var (
	axesNames = []string{"openxr", "unity", "unreal", "ros", "gltf", "blender", "opencv"}
	axesCodes = []string{"rub", "ruf", "fru", "flu", "luf", "rfu", "rdf"}
)

// The axes of the tools that write most logs.
var (
	OpenXR, _ = ParseAxes("openxr")
	Unity, _  = ParseAxes("unity")
	Unreal, _ = ParseAxes("unreal")
	ROS, _    = ParseAxes("ros")
	OpenCV, _ = ParseAxes("opencv")
)

// ParseAxes takes a name such as "unity", or a code such as "ruf".
func ParseAxes(name string) (a Axes, ok bool) {
	if i := slices.Index(axesNames, name); i >= 0 {
		name = axesCodes[i]
	}
	if len(name) != 3 {
		return Axes{}, false
	}
	for axis, letter := range []byte(name) {
		direction := strings.IndexByte(directions, letter)
		if direction < 0 || a.sign[direction/2] != 0 {
			return Axes{}, false
		}
		a.source[direction/2] = axis
		a.sign[direction/2] = float64(1 - 2*(direction%2))
	}
	a.code = name
	a.mirrored = a.Vector(geom.Vec3{X: 1}).Cross(a.Vector(geom.Vec3{Y: 1})).Dot(a.Vector(geom.Vec3{Z: 1})) < 0
	return a, true
}

// AllAxes lists the 48 conventions.
func AllAxes() (all []Axes) {
	for i := range 6 * 6 * 6 {
		if a, ok := ParseAxes(string([]byte{directions[i/36], directions[i/6%6], directions[i%6]})); ok {
			all = append(all, a)
		}
	}
	return all
}

// String returns the name of the axes if they have one, or else their code.
func (a Axes) String() string {
	if i := slices.Index(axesCodes, a.code); i >= 0 {
		return axesNames[i]
	}
	return a.code
}

// IsNamed reports whether the axes are those of some engine or tool.
func (a Axes) IsNamed() bool { return a.String() != a.code }

// IsLeftHanded reports whether the axes are a mirror image of OpenXR's.
func (a Axes) IsLeftHanded() bool { return a.mirrored }

// Describe returns words such as "left-handed, +Y up, +Z forward".
func (a Axes) Describe() string {
	hand := "right"
	if a.mirrored {
		hand = "left"
	}
	return hand + "-handed, " + a.along(1, 1) + " up, " + a.along(2, -1) + " forward"
}

func (a Axes) along(axis int, sign float64) string {
	if a.sign[axis] == sign {
		return "+" + string("XYZ"[a.source[axis]])
	}
	return "-" + string("XYZ"[a.source[axis]])
}

// Mirror returns the same axes with forward and back exchanged.
func (a Axes) Mirror() Axes {
	mirror, _ := ParseAxes(strings.NewReplacer("b", "f", "f", "b").Replace(a.code))
	return mirror
}

// Vector takes a position or a velocity from these axes to OpenXR's.
func (a *Axes) Vector(v geom.Vec3) geom.Vec3 {
	if a.code == "" {
		return v
	}
	from := v.Array()
	return geom.V(geom.Mul(a.sign[0], from[a.source[0]]), geom.Mul(a.sign[1], from[a.source[1]]), geom.Mul(a.sign[2], from[a.source[2]]))
}

// VectorToLog undoes [Axes.Vector].
func (a *Axes) VectorToLog(v geom.Vec3) geom.Vec3 {
	return geom.V(a.Vector(geom.Vec3{X: 1}).Dot(v), a.Vector(geom.Vec3{Y: 1}).Dot(v), a.Vector(geom.Vec3{Z: 1}).Dot(v))
}

// Axial takes an axis of rotation from these axes to OpenXR's. A mirror reverses it.
func (a *Axes) Axial(v geom.Vec3) geom.Vec3 {
	if a.mirrored {
		return a.Vector(v).Neg()
	}
	return a.Vector(v)
}

// YawPitchRoll returns the order of Euler angles that turns about up, then right, then forward.
func (a *Axes) YawPitchRoll() string {
	for _, order := range eulerOrders {
		if int(order[0]-'x') == a.source[1] && int(order[1]-'x') == a.source[0] {
			return order
		}
	}
	return "yxz"
}
