package scenes

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// VRRoom is a room as four people play in it. It has a mesh level, 200 props that are mostly
// asleep, three doors, four drawers and two ragdolls. Hands 2n and 2n+1 are one player's, and
// the hands' bodies and joints come last in their lists.
func VRRoom(seed uint64) Scene { return vrRoom(newRandom(seed)) }

// roomBuilder builds the VR room. The level is the scene's first body, and is made last.
type roomBuilder struct {
	Scene
	random random
	level  surface
	props  []prop
}

const (
	levelBody   = 0
	vrRoomSteps = 900
)

// A prop stands upright with its origin at that height, and is at most 0.15 m wide.
type prop struct {
	shape  physics.Shape
	height float64
}

func vrRoom(r random) Scene {
	f := roomBuilder{random: r}
	f.Scene = Scene{Name: "vr-room", Bodies: make([]physics.BodyDef, 1), WarmUp: 180, Steps: vrRoomSteps, Sleep: true}
	f.props = []prop{
		{box(0.1, 0.04, 0.11), 0.02},
		{box(0.08, 0.08, 0.08), 0.04},
		{physics.Cylinder{Radius: 0.04, Height: 0.1}, 0.05},
		{physics.Cylinder{Radius: 0.035, Height: 0.18}, 0.09},
		{physics.Sphere{Radius: 0.05}, 0.05},
		{pebble(r, 20, geom.V(0.06, 0.04, 0.05)), 0.04},
	}
	f.level.addBox(geom.V(0, 1.5, 0), geom.V(12, 3, 8).Neg())
	doors := f.addDoors()
	drawer := f.addDrawers()
	f.addTables()
	f.addShelves()
	crate := geom.V(-3, 0, -0.5)
	f.addCrate(crate)
	stick := f.add(turned(physics.Capsule{Radius: 0.02, Length: 0.8}, crate.Add(geom.V(0.11, 0.43, 0.11)), geom.Identity()))
	bat := f.add(body(physics.Capsule{Radius: 0.03, Length: 0.7}, physics.Dynamic, -1, 1.8, -0.5))
	book := f.add(body(box(0.03, 0.2, 0.3), physics.Dynamic, 0.78, tableHeight+0.11, 1.3))
	first := f.addRagdoll(r, geom.V(-4.7, 0.135, 2.9))
	second := f.addRagdoll(r, geom.V(-2.9, 0.135, 2.9))
	f.Bodies[levelBody] = f.level.body()

	swing := func(door, period int) {
		pivot := f.Bodies[door].Position.AddScaled(axisX, -doorWidth/2)
		f.addHand(door, geom.V(0.4, 0, 0), physics.Ball, Stroke{Pivot: pivot, Turn: axisY.Scale(1.4), Period: period})
	}
	// One player swings a door, and stirs the crate with a stick.
	swing(doors[0], 270)
	f.addHand(stick, geom.V(0, 0.35, 0), physics.Fixed, Stroke{Pivot: crate, Turn: axisY.Scale(2 * math.Pi), Period: 360})
	// One swings another door, and a bat.
	swing(doors[1], 200)
	f.addHand(bat, geom.V(0, -0.3, 0), physics.Fixed, Stroke{Pivot: geom.V(-1, 1.3, -0.5), Turn: axisZ.Scale(-1.6), Period: 90})
	// One works a drawer, and sweeps props off a table with a book.
	f.addHand(drawer, geom.V(0, 0.12, 0.2), physics.Ball, Stroke{Travel: geom.V(0, 0, 0.3), Period: 150})
	f.addHand(book, geom.V(0, 0.08, 0), physics.Fixed, Stroke{Travel: geom.V(1.45, 0, 0), Period: 600})
	// One lifts a ragdoll by a forearm, and drags the other by a shin.
	f.addHand(first+7, geom.Vec3{}, physics.Ball, Stroke{Travel: geom.V(-0.3, 1.2, 0), Period: 300})
	f.addHand(second+5, geom.Vec3{}, physics.Ball, Stroke{Travel: geom.V(0.6, 0.6, 0), Period: 240})
	return f.Scene
}

// placeProps stands rows × columns of random props around a point of a level surface.
func (b *roomBuilder) placeProps(about geom.Vec3, rows, columns int, spacing float64) {
	for i := range rows * columns {
		p := b.props[b.random.source.IntN(len(b.props))]
		at := geom.V(centred(i%columns, columns, spacing), p.height+0.002, centred(i/columns, rows, spacing))
		b.add(turned(p.shape, about.Add(at), geom.AxisAngle(axisY, b.random.within(math.Pi))))
	}
}

const doorWidth = 0.9

// addDoors divides the room with a wall that has three doors in it.
func (b *roomBuilder) addDoors() (doors []int) {
	for i := range 4 {
		b.level.addBox(geom.V(centred(i, 4, 4), 1.5, -2), geom.V(3, 3, 0.1))
	}
	for i := range 3 {
		at := geom.V(centred(i, 3, 4), 1.03, -2)
		door := b.add(turned(box(doorWidth, 2, 0.04), at, geom.Identity()))
		b.join(levelBody, door, hinge(at.AddScaled(axisX, -doorWidth/2), axisY, degrees(-100, 100)))
		doors = append(doors, door)
	}
	return doors
}

// addDrawers hangs four drawers under a counter, with two props in each, and returns the first.
func (b *roomBuilder) addDrawers() int {
	first := len(b.Bodies)
	shape := physics.Compound{Parts: openBox(0.42, 0.22, 0.02)}
	b.level.addBox(geom.V(2.5, 0.92, -0.6), geom.V(2.1, 0.04, 0.5))
	for i := range 4 {
		at := geom.V(2.5+centred(i, 4, 0.5), 0.65, -0.6)
		slider := physics.JointDef{Kind: physics.Slider, Anchor: at, Axis: axisZ}
		slider.Limit = physics.Limit{Enabled: true, High: 0.35}
		b.join(levelBody, b.add(turned(shape, at, geom.Identity())), slider)
		b.placeProps(at, 1, 2, 0.18)
	}
	return first
}

// openBox returns a square bottom and four sides. The origin is on top of the bottom.
func openBox(width, height, thickness float64) []physics.Part {
	parts := []physics.Part{part(box(width, thickness, width), 0, -thickness/2, 0)}
	for _, side := range walls(width, height, thickness) {
		parts = append(parts, physics.Part{Shape: side.Shape, Position: side.Position, Rotation: side.Rotation})
	}
	return parts
}

const tableHeight = 0.75

// addTables adds four tables with 24 props on each, and three chairs between them.
func (b *roomBuilder) addTables() {
	for i := range 4 {
		x := centred(i, 4, 3)
		b.level.addBox(geom.V(x, tableHeight-0.025, 1), geom.V(1.6, 0.05, 0.9))
		for leg := range 4 {
			b.level.addBox(geom.V(x+centred(leg/2, 2, 1.5), 0.35, 1+centred(leg%2, 2, 0.8)), geom.V(0.06, 0.7, 0.06))
		}
		b.placeProps(geom.V(x, tableHeight, 1), 4, 6, 0.22)
	}
	for i := range 3 {
		b.add(body(chair(), physics.Dynamic, centred(i, 3, 3), 0.422, 1))
	}
}

// addShelves adds three shelves with 24 props on each.
func (b *roomBuilder) addShelves() {
	for i := range 3 {
		top := geom.V(1, times(i+1, 0.5), 3.8)
		b.level.addBox(top.AddScaled(axisY, -0.02), geom.V(4, 0.04, 0.35))
		b.placeProps(top, 1, 24, 0.16)
	}
}

// addCrate puts four sides on the floor, and drops 18 props between them.
func (b *roomBuilder) addCrate(at geom.Vec3) {
	for _, side := range walls(0.8, 0.5, 0.04) {
		b.level.addBox(at.Add(side.Position), side.Shape.(physics.Box).Size)
	}
	b.placeProps(at, 3, 3, 0.22)
	b.placeProps(at.AddScaled(axisY, 0.2), 3, 3, 0.22)
}
