package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// play is a closed room of random things, some joined and perhaps one held. The room's floor
// is at y = 0, and its size is anything from that of a dice cup to that of a hall.
type play struct {
	rig
	d      dice
	half   float64 // of the room's side
	things []physics.BodyID
	speed  float64 // the greatest that a point starts with, or is driven at, or can fall to

	hold     physics.JointID
	from, to geom.Pose // of the hand, in its present stroke
}

// wide returns a number whose logarithm is spread evenly.
func (d dice) wide(low, high float64) float64 {
	return math.Exp(d.between(math.Log(low), math.Log(high)))
}

// slender returns a rod, a plate, a coin or a pencil that fits in a ball of radius size.
func (d dice) slender(size float64) physics.Shape {
	thin := max(size*d.wide(0.02, 0.2), 3e-4)
	switch d.IntN(5) {
	case 0:
		return box(thin, thin, 1.9*size)
	case 1:
		return box(size, thin, 1.5*size)
	case 2:
		return physics.Cylinder{Radius: 0.9 * size, Height: thin}
	case 3:
		return physics.Cylinder{Radius: thin / 2, Height: 1.9 * size}
	default:
		return physics.Capsule{Radius: thin / 2, Length: 1.7 * size}
	}
}

func newPlay(t *testing.T, seed int) *play {
	t.Helper()
	p := &play{rig: newRig(t), d: newDice(seed)}
	d := p.d
	cell := d.wide(0.03, 5)
	p.half = 1.5 * cell
	p.addRoom()

	pace := d.between(0.3, 3) * math.Sqrt(cell)
	p.speed = math.Sqrt(2 * g * 2 * p.half)
	massSpread, jointShare := d.wide(1, 30), float64(d.IntN(3))/3
	for _, i := range d.Perm(27)[:1+d.IntN(12)] {
		at := v(float64(i%3-1), float64(i/9)+0.5, float64(i/3%3-1)).Scale(cell)
		size := cell * d.between(0.15, 0.48)
		shape := d.shape(size)
		if d.IntN(3) == 0 {
			shape = d.slender(size)
		}
		id := p.add(shape, at, turned(d.rotation()), moving(d.vec(pace)), spinning(d.vec(pace/size)),
			friction(max(0, d.between(-0.3, 1))), bouncy(geom.Clamp(d.between(-0.8, 1.1), 0, 1)),
			func(def *physics.BodyDef) { def.Density = 500 * d.wide(1/massSpread, massSpread) })
		s := p.state(id)
		p.speed = max(p.speed, s.Velocity.Len()+s.Spin.Len()*size)
		if d.Float64() < jointShare {
			p.addJoint(id, size)
		}
		p.things = append(p.things, id)
	}
	if seed%3 == 2 {
		p.addHold()
	}
	return p
}

// addRoom makes the room of a mesh, of thick boxes or of planes.
func (p *play) addRoom() {
	middle, kind := v(0, p.half, 0), p.d.IntN(3)
	if kind == 0 {
		p.add(roomMesh(p.t, p.half), middle, static)
		return
	}
	for _, inwards := range []geom.Vec3{xAxis, up, zAxis, xAxis.Neg(), up.Neg(), zAxis.Neg()} {
		at, facing := middle.AddScaled(inwards, -p.half), turned(geom.QuatBetween(up, inwards))
		if kind == 1 {
			p.add(physics.Plane{}, at, facing, static)
		} else {
			p.add(box(2.4*p.half, 0.2*p.half, 2.4*p.half), at.AddScaled(inwards, -0.1*p.half), facing, static)
		}
	}
}

func roomMesh(t *testing.T, half float64) *physics.Mesh {
	t.Helper()
	var corners []geom.Vec3
	for i := range 8 {
		corners = append(corners, v(float64(i&1*2-1), float64(i&2-1), float64(i&4/2-1)).Scale(half))
	}
	return must[*physics.Mesh](t)(physics.NewMesh(corners, [][3]int32{
		{0, 1, 3}, {0, 3, 2}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4}, {2, 3, 7}, {2, 7, 6}, {0, 2, 6}, {0, 6, 4}, {1, 3, 7}, {1, 7, 5},
	}))
}

// addJoint joins a body to an earlier one or to the world, by any joint that stores no energy.
func (p *play) addJoint(id physics.BodyID, size float64) {
	d, centre := p.d, p.state(id).Centre
	def := physics.JointDef{Kind: physics.JointKind(d.IntN(5)), B: id, Anchor: centre.Add(d.vec(size)), AnchorB: centre.Add(d.vec(size / 2)), Axis: d.vec(1)}
	if n := len(p.things); n > 0 && d.IntN(5) > 0 {
		def.A = p.things[max(d.IntN(n), d.IntN(n))]
		def.Anchor = def.Anchor.Lerp(p.state(def.A).Centre, d.Float64())
	}
	if def.Kind != physics.Fixed && d.IntN(2) == 0 {
		def.Limit = physics.Limit{Enabled: true, Low: -d.between(0, 1), High: d.between(0, 1)}
		switch def.Kind {
		case physics.Slider:
			def.Limit.Low, def.Limit.High = def.Limit.Low*size, def.Limit.High*size
		case physics.Distance:
			def.Limit.Low, def.Limit.High = 0, def.Anchor.Dist(def.AnchorB)*d.between(1, 1.5)
		case physics.Ball:
			def.Cone = d.between(0.2, 1.5)
		default:
		}
	}
	if def.Kind != physics.Fixed && d.IntN(5) == 0 {
		def.Motor.MaxForce = p.state(id).Mass * g * size * d.between(0, 1) // friction
	}
	p.join(def)
}

// addHold takes hold of a thing as a hand does, with a drive of limited strength.
func (p *play) addHold() {
	s := p.state(p.things[0])
	force := s.Mass * p.d.wide(20, 600)
	p.to = geom.Pose{Position: s.Centre, Rotation: s.Pose.Rotation}
	p.hold = p.join(physics.JointDef{Kind: physics.Drive, B: p.things[0], Anchor: s.Centre, JointSettings: settings{
		MaxForce: force, MaxTorque: force * p.half / 20, Spring: physics.Spring{Hertz: p.d.between(3, 30), DampingRatio: 1},
	}})
}

// moveHand sends the hand on strokes of 0.4 s, some of which end inside a wall.
func (p *play) moveHand() {
	const stroke = 36
	step := int(p.Steps() % stroke)
	if step == 0 {
		p.from, p.to = p.to, geom.Pose{Position: p.d.vec(1.1 * p.half).Add(v(0, p.half, 0)), Rotation: p.d.rotation()}
	}
	velocity := p.to.Position.Sub(p.from.Position).Scale(90.0 / stroke)
	spin := p.from.Rotation.TurnTo(p.to.Rotation).Scale(90.0 / stroke)
	p.speed = max(p.speed, velocity.Len()+spin.Len()*p.half/3)
	share := float64(step+1) / stroke
	pose := geom.Pose{Position: p.from.Position.Lerp(p.to.Position, share), Rotation: p.from.Rotation.Slerp(p.to.Rotation, share)}
	p.ok(p.SetDriveTarget(p.hold, physics.DriveTarget{Pose: pose, Velocity: velocity, Spin: spin}))
}

// outcome is the worst that happened in a play.
type outcome struct {
	gain      float64 // of energy over its least so far, as a share of the first; 0 with a hold
	speed     float64 // as a multiple of what drove it
	outside   float64 // the farthest that a centre got from the middle, as a share of the way to a wall
	overflows int
}

func (p *play) run(steps int, after func(outcome)) (o outcome) {
	energy := p.energyMeter()
	first := energy()
	least := first
	for range steps {
		if p.hold != (physics.JointID{}) {
			p.moveHand()
		}
		p.Step()
		if p.hold == (physics.JointID{}) {
			now := energy()
			least = min(least, now)
			o.gain = max(o.gain, (now-least)/first)
		}
		for _, id := range p.things {
			s := p.state(id)
			at := s.Centre.Sub(v(0, p.half, 0)).Abs()
			o.outside = max(o.outside, max(at.X, at.Y, at.Z)/p.half)
			o.speed = max(o.speed, s.Velocity.Len()/p.speed)
		}
		for _, e := range p.Events() {
			if e.Kind == physics.Overflow {
				o.overflows++
			}
		}
		after(o)
	}
	return o
}

func checkPlay(t *testing.T, seed int) {
	t.Helper()
	o, what := newPlay(t, seed).run(270, func(outcome) {}), fmt.Sprintf("seed %d: ", seed)
	atMost(t, what+"the gain of energy", o.gain, 0.005)
	// A light thing that is struck or whipped can rightly go several times as fast as a heavy one.
	atMost(t, what+"the greatest speed, as a multiple of what drove it,", o.speed, 10)
	// A thin thing's centre may dip into a wall for a moment. No thing is as small as this margin.
	atMost(t, what+"the way from the middle to a wall", o.outside, 1.1)
	atMost(t, what+"the number of overflows", float64(o.overflows), 0)
}

// Run it with -seeds 100 for 10,000 seeds.
func TestRandomPlayGainsNoEnergyAndStaysInItsRoom(t *testing.T) {
	for seed := range scaled(100) {
		checkPlay(t, seed)
	}
}

// These plays have what is hardest for the solver: links of a few milligrams between loads of
// kilograms, jams, held chains, and small things that tumble on the floor.
func TestTheHardestPlaysGainNoEnergyAndStayInTheirRooms(t *testing.T) {
	for _, seed := range []int{173, 932, 3395, 3642, 4419, 4918, 5394, 5794, 6076, 6097, 7371, 8494} {
		checkPlay(t, seed)
	}
}

// A rod's axis has next to no inertia, so a joint beside it whips the rod round whenever it comes taut.
func TestAThinThingOnASwingingRodGainsNoEnergy(t *testing.T) {
	for seed := range scaled(30) {
		p := &play{rig: newRig(t), d: newDice(seed), half: 100, speed: 1}
		size := p.d.wide(0.01, 0.6)
		pace := p.d.between(0.5, 5) * math.Sqrt(size)
		id := p.add(p.d.slender(size), v(0, 5*size, 0), turned(p.d.rotation()), moving(p.d.vec(pace)), spinning(p.d.vec(pace/size)))
		centre := p.state(id).Centre
		p.join(physics.JointDef{Kind: physics.Distance, B: id, Anchor: centre.Add(p.d.vec(size)), AnchorB: centre.Add(p.d.vec(size / 2))})
		atMost(t, fmt.Sprintf("seed %d: the gain of energy", seed), p.run(270, func(outcome) {}).gain, 0.005)
	}
}
