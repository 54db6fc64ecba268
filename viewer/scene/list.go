package scene

import (
	"image/color"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/viewer/camera"
	"github.com/heftsim/heft/viewer/mesh"
)

// List is everything that one frame draws. Its positions are relative to the eye, in the world's axes.
type List struct {
	View camera.View
	// Scale is the display's scale factor: the pixels for each unit of a line's width.
	Scale float64
	// HasFloor makes the grid at y = 0 opaque. The grid is drawn either way.
	HasFloor bool

	// Opaque casts shadows, Transparent is blended, and Outlined has only its silhouette drawn.
	Opaque, Transparent, Outlined Layer
	// Paths are faint where something hides them. Marks lie over everything.
	Paths, Marks []Line
	Labels       []Label
	// KeepClear has pixels of lines that labels should not cover, if there is another place.
	KeepClear [][2]float64
	Legend    Legend
}

// Layer has one batch, and so one draw call, for each mesh.
type Layer struct {
	Batches []Batch
	index   map[*mesh.Mesh]int
}

// Batch is all the instances of one mesh.
type Batch struct {
	Mesh      *mesh.Mesh
	Instances []Instance
}

// Instance is one placement of a mesh. Its memory layout is the one that the shaders read.
type Instance struct {
	Position [3]float32
	Stretch  float32 // half of a capsule's length
	Rotation [4]float32
	Size     [3]float32 // scales the mesh
	Marked   float32    // 1 shows the mesh's marking
	Colour   color.NRGBA
}

// Line is a segment, or a dot if it has no length. Its memory layout is the one that the shaders read.
type Line struct {
	From   [3]float32
	Width  float32 // pixels
	To     [3]float32
	Colour color.NRGBA
}

// Label is text beside a box of pixels. It goes above the box if there is room, or below if IsBelow is set. Earlier
// labels get the better places.
type Label struct {
	X, Y, HalfWidth, HalfHeight float64
	IsBelow                     bool
	Text                        string
	Colour                      color.NRGBA
}

// Legend names lines by their colours, for lines that lie too close together for labels.
type Legend struct {
	Title string
	Rows  []LegendRow
}

// LegendRow is the legend's entry for the lines of one colour.
type LegendRow struct {
	Name, Value string
	Colour      color.NRGBA
}

func (l *List) reset(view camera.View, scale float64) {
	l.View, l.Scale = view, scale
	for _, layer := range []*Layer{&l.Opaque, &l.Transparent, &l.Outlined} {
		for i := range layer.Batches {
			layer.Batches[i].Instances = layer.Batches[i].Instances[:0]
		}
	}
	l.Paths = l.Paths[:0]
	l.Marks = l.Marks[:0]
	l.Labels = l.Labels[:0]
	l.KeepClear = l.KeepClear[:0]
	l.Legend.Rows = l.Legend.Rows[:0]
}

func (l *List) fromEye(point geom.Vec3) [3]float32 { return mesh.Array(point.Sub(l.View.Eye.Position)) }

// place adds one part of a body or a device, given the pose and scale of the whole.
func (l *List) place(layer *Layer, p mesh.Part, pose geom.Pose, scale float64, colour color.NRGBA) {
	if p.Pose != (geom.Pose{}) {
		pose = pose.Mul(geom.Pose{Position: p.Pose.Position.Scale(scale), Rotation: p.Pose.Rotation})
	}
	q := pose.Rotation
	instance := Instance{
		Position: l.fromEye(pose.Position), Rotation: [4]float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)},
		Size: mesh.Array(p.Size.Scale(scale)), Stretch: float32(p.Stretch * scale), Colour: colour,
	}
	if p.Marked {
		instance.Marked = 1
	}
	i, known := layer.index[p.Mesh]
	if !known {
		i = len(layer.Batches)
		if i == 0 {
			layer.index = map[*mesh.Mesh]int{}
		}
		layer.index[p.Mesh] = i
		layer.Batches = append(layer.Batches, Batch{Mesh: p.Mesh})
	}
	layer.Batches[i].Instances = append(layer.Batches[i].Instances, instance)
}

// pen draws lines of one width and colour.
type pen struct {
	list   *List
	lines  *[]Line
	width  float64
	colour color.NRGBA
}

func (l *List) path(width float64, colour color.NRGBA) pen { return pen{l, &l.Paths, width, colour} }
func (l *List) mark(width float64, colour color.NRGBA) pen { return pen{l, &l.Marks, width, colour} }

func (p pen) line(from, to geom.Vec3) {
	*p.lines = append(*p.lines, Line{p.list.fromEye(from), float32(p.width * p.list.Scale), p.list.fromEye(to), p.colour})
}

func (p pen) dot(at geom.Vec3) { p.line(at, at) }

// ring draws a circle about a unit axis.
func (p pen) ring(centre, axis geom.Vec3, radius float64) {
	const sides = 28
	u := axis.Perpendicular().Unit().Scale(radius)
	v, last := axis.Cross(u), centre.Add(u)
	for side := 1; side <= sides; side++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(side) / sides)
		next := centre.AddScaled(u, cos).AddScaled(v, sin)
		p.line(last, next)
		last = next
	}
}

// arrow draws a line with barbs that face the eye.
func (p pen) arrow(from, to geom.Vec3) {
	p.line(from, to)
	way := to.Sub(from)
	barb := min(way.Len()/3, 9*p.list.Scale*p.list.View.PixelSize(to))
	back := to.AddScaled(way.Unit(), -barb)
	aside := way.Cross(to.Sub(p.list.View.Eye.Position)).Unit()
	p.line(to, back.AddScaled(aside, barb/2))
	p.line(to, back.AddScaled(aside, -barb/2))
}

// label adds text beside a sphere of some radius, if that is in view.
func (l *List) label(at geom.Vec3, radius float64, text string, colour color.NRGBA) {
	l.addLabel(at, radius, radius, Label{Text: text, Colour: colour})
}

// caption adds text below a hand, where it hides less of what the hand does.
func (l *List) caption(at geom.Vec3, text string, colour color.NRGBA) {
	l.addLabel(at, 0.1, 0.1, Label{Text: text, Colour: colour, IsBelow: true})
}

func (l *List) addLabel(at geom.Vec3, halfWidth, halfHeight float64, label Label) {
	const most = 64                 // labels
	const smallest, largest = 4, 80 // pixels of radius
	if x, y, visible := l.View.Project(at); visible && len(l.Labels) < most {
		pixels := func(length float64) float64 {
			return geom.Clamp(length/l.View.PixelSize(at), smallest*l.Scale, largest*l.Scale)
		}
		label.X = x
		label.Y = y
		label.HalfWidth = pixels(halfWidth)
		label.HalfHeight = pixels(halfHeight)
		l.Labels = append(l.Labels, label)
	}
}

// keepClear asks labels to keep off a point.
func (l *List) keepClear(at geom.Vec3) {
	const most = 2000
	if x, y, visible := l.View.Project(at); visible && len(l.KeepClear) < most {
		l.KeepClear = append(l.KeepClear, [2]float64{x, y})
	}
}
