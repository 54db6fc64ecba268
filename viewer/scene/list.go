package scene

import (
	"image/color"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/viewer/camera"
	"github.com/heftsim/heft/viewer/mesh"
)

// List is all that one frame draws. Its positions are given from the eye, in the world's axes.
type List struct {
	View camera.View
	// Scale is the display's: pixels for each unit of a line's width.
	Scale float64
	// HasFloor fills the grid, which lies at y = 0 either way.
	HasFloor bool

	// Solid casts shadows, Glass is seen through, and Outlined has only its silhouette drawn.
	Solid, Glass, Outlined Layer
	// Paths are faint where something hides them. Marks lie over everything.
	Paths, Marks []Line
	Labels       []Label
	// Spared are pixels of lines that labels had better not cover.
	Spared [][2]float64
	Legend Legend
}

// Layer has one batch, and so one draw call, for each mesh.
type Layer struct {
	Batches []Batch
	index   map[*mesh.Mesh]int
}

// Batch is the places where a mesh is drawn.
type Batch struct {
	Mesh      *mesh.Mesh
	Instances []Instance
}

// Instance is laid out as the shaders read it.
type Instance struct {
	Position [3]float32
	Stretch  float32 // half of a capsule's length
	Rotation [4]float32
	Size     [3]float32 // scales the mesh
	Marked   float32    // 1 shows the mesh's marking
	Colour   color.NRGBA
}

// Line is a dot if it has no length. It is laid out as the shaders read it.
type Line struct {
	From   [3]float32
	Width  float32 // pixels
	To     [3]float32
	Colour color.NRGBA
}

// Label is text beside a box of pixels: above it if there is room, unless IsBelow. Earlier labels get the better places.
type Label struct {
	X, Y, HalfWidth, HalfHeight float64
	IsBelow                     bool
	Text                        string
	Colour                      color.NRGBA
}

// Legend names lines that lie too close for labels, by their colours.
type Legend struct {
	Title string
	Rows  []LegendRow
}

// LegendRow is about the lines of one colour.
type LegendRow struct {
	Name, Value string
	Colour      color.NRGBA
}

func (l *List) reset(view camera.View, scale float64) {
	l.View, l.Scale = view, scale
	for _, layer := range []*Layer{&l.Solid, &l.Glass, &l.Outlined} {
		for i := range layer.Batches {
			layer.Batches[i].Instances = layer.Batches[i].Instances[:0]
		}
	}
	l.Paths, l.Marks, l.Labels, l.Spared = l.Paths[:0], l.Marks[:0], l.Labels[:0], l.Spared[:0]
	l.Legend.Rows = l.Legend.Rows[:0]
}

func (l *List) fromEye(point geom.Vec3) [3]float32 { return mesh.Array(point.Sub(l.View.Eye.Position)) }

// place adds a part of something that has a pose and a scale.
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
		if i = len(layer.Batches); i == 0 {
			layer.index = map[*mesh.Mesh]int{}
		}
		layer.index[p.Mesh], layer.Batches = i, append(layer.Batches, Batch{Mesh: p.Mesh})
	}
	layer.Batches[i].Instances = append(layer.Batches[i].Instances, instance)
}

// pen draws lines of one look.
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
	back, aside := to.AddScaled(way.Unit(), -barb), way.Cross(to.Sub(p.list.View.Eye.Position)).Unit()
	p.line(to, back.AddScaled(aside, barb/2))
	p.line(to, back.AddScaled(aside, -barb/2))
}

// label writes beside a ball of some radius, if that is in view.
func (l *List) label(at geom.Vec3, radius float64, text string, colour color.NRGBA) {
	l.addLabel(at, radius, radius, Label{Text: text, Colour: colour})
}

// caption writes below a hand, where it hides less of its work.
func (l *List) caption(at geom.Vec3, text string, colour color.NRGBA) {
	l.addLabel(at, 0.1, 0.1, Label{Text: text, Colour: colour, IsBelow: true})
}

func (l *List) addLabel(at geom.Vec3, halfWidth, halfHeight float64, label Label) {
	const most, smallest, largest = 64, 4, 80 // labels; pixels of radius
	if x, y, visible := l.View.Project(at); visible && len(l.Labels) < most {
		pixels := func(length float64) float64 {
			return geom.Clamp(length/l.View.PixelSize(at), smallest*l.Scale, largest*l.Scale)
		}
		label.X, label.Y, label.HalfWidth, label.HalfHeight = x, y, pixels(halfWidth), pixels(halfHeight)
		l.Labels = append(l.Labels, label)
	}
}

// spare asks labels to keep off a point.
func (l *List) spare(at geom.Vec3) {
	const most = 2000
	if x, y, visible := l.View.Project(at); visible && len(l.Spared) < most {
		l.Spared = append(l.Spared, [2]float64{x, y})
	}
}
