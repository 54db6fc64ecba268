package heft_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

var handSeeds = flag.Int("seeds", 24, "how many rooms the random play of hands tries")

// The room of that play is this far from its middle to each thin wall, and twice as high.
const roomHalf = 1.2

// handPlay is a closed room with a table, props, a basket, handles and docks, and a player who rummages in it.
type handPlay struct {
	*simtest.Rig
	random *rand.Rand
	walls  []physics.BodyID
	props  []physics.BodyID // the bodies that are free unless something has them
	all    []physics.BodyID // those and the handles

	strokes [2]stroke
	origin  geom.Pose
	jumpsAt float64 // when the player next teleports or turns
	speed   float64 // the greatest that a hand has given to a point half a metre away
}

// stroke takes a hand smoothly from one pose to another, in the play space.
type stroke struct {
	from, to   geom.Pose
	start, end float64
	grip       float64
}

// playTime is for how many seconds the hands are at work.
const playTime = 8

func (p *handPlay) between(low, high float64) float64 {
	return geom.Lerp(low, high, p.random.Float64())
}

func (p *handPlay) around(size float64) geom.Vec3 {
	return geom.V(p.between(-size, size), p.between(-size, size), p.between(-size, size))
}

func newHandPlay(t *testing.T, seed int) *handPlay {
	t.Helper()
	p := &handPlay{Rig: simtest.NewAt(t, []float64{90, 72, 60, 120}[seed%4]), random: rand.New(rand.NewPCG(uint64(seed), 20))}
	p.origin, p.jumpsAt = geom.At(geom.Vec3{}), p.between(1, 3)
	for _, out := range []geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {Y: 1}} {
		size := geom.V(2.6, 2.6, 2.6).AddScaled(out.Abs(), 0.04-2.6)
		p.walls = append(p.walls, p.Wall(physics.Box{Size: size}, geom.V(0, roomHalf, 0).AddScaled(out, roomHalf+0.02)))
	}
	p.walls = append(p.walls, p.Floor, p.Wall(physics.Box{Size: geom.V(2*roomHalf, 0.03, 0.7)}, geom.V(0, 0.785, 0.35-roomHalf)))
	p.addProps()
	p.addHandles()
	for side := range p.strokes {
		p.strokes[side].to = geom.At(geom.V(0.4*float64(side)-0.2, 1.2, -0.3))
	}
	p.Join(p.rummage).Rate = []float64{72, 90, 120}[seed%3]
	return p
}

func (p *handPlay) addProp(shape physics.Shape, at geom.Vec3, kg float64, change func(*heft.BodyDef)) physics.BodyID {
	id := p.Add(shape, at, func(def *heft.BodyDef) {
		def.Mass, def.Grabbable = kg, true
		def.Grab.Physical = p.random.IntN(3) == 0
		def.Grab.FarRule = manipulation.NeverFar // At the end of a ray it would rightly go far faster than the hand.
		if !def.Grab.Physical && p.random.IntN(2) == 0 {
			def.Grab.FarRule = manipulation.PullIn
		}
		change(def)
	})
	p.props = append(p.props, id)
	p.all = append(p.all, id)
	return id
}

func (p *handPlay) addProps() {
	plain := func(*heft.BodyDef) {}
	for i := range 6 {
		size := p.between(0.01, 0.06)
		shape := []physics.Shape{
			physics.Sphere{Radius: size}, simtest.Cube(2 * size), physics.Cylinder{Radius: size, Height: size}, physics.Box{Size: geom.V(0.01, 0.01, 0.25)},
		}[p.random.IntN(4)]
		p.addProp(shape, geom.V(0.16*float64(i)-1, 0.87, -0.7), math.Exp(p.between(-5, 1.5)), plain)
	}
	p.addProp(simtest.Cube(0.5), geom.V(0.8, 0.25, 0.6), 200, func(def *heft.BodyDef) { def.Grabbable = false })

	basket := physics.Compound{Parts: []physics.Part{{Shape: physics.Box{Size: geom.V(0.26, 0.01, 0.26)}}}}
	for _, out := range []geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		side := physics.Box{Size: geom.V(0.26, 0.12, 0.26).AddScaled(out.Abs(), -0.25)}
		basket.Parts = append(basket.Parts, physics.Part{Shape: side, Position: out.Scale(0.125).Add(geom.V(0, 0.06, 0))})
	}
	p.addProp(basket, geom.V(0.15, 0.805, -0.7), 0.4, plain)
	p.addProp(physics.Sphere{Radius: 0.035}, geom.V(0.15, 0.85, -0.7), 0.15, plain)

	gun := p.addProp(physics.Box{Size: geom.V(0.04, 0.06, 0.3)}, geom.V(0.5, 0.83, -0.8), 1, func(def *heft.BodyDef) {
		def.Dock = &dock.Dock{Position: geom.V(0.06, 0, 0), Accepts: []string{"magazine"}}
		def.Grab.Points = []grip.Point{{Pose: geom.At(geom.V(0, 0, 0.1))}}
	})
	p.addProp(physics.Box{Size: geom.V(0.08, 0.04, 0.05)}, geom.V(0.56, 0.83, -0.8), 0.3, func(def *heft.BodyDef) { def.Tags = []string{"magazine"} })
	p.addHandle(physics.Box{Size: geom.V(0.03, 0.02, 0.1)}, geom.V(0.5, 0.87, -0.85), 0.1, manipulation.Handle{
		Kind: manipulation.Slider, Axis: geom.V(0, 0, 1), Parent: gun, Travel: grip.Travel{Limited: true, High: 0.05, Hertz: 5, DampingRatio: 1},
	})
}

func (p *handPlay) addHandle(shape physics.Shape, at geom.Vec3, kg float64, handle manipulation.Handle) {
	id := p.Add(shape, at, func(def *heft.BodyDef) { def.Mass = kg })
	simtest.Must(p.T, p.AddHandle(id, handle))
	p.all = append(p.all, id)
}

func (p *handPlay) addHandles() {
	p.addHandle(physics.Box{Size: geom.V(0.03, 1.8, 0.6)}, geom.V(-0.9, 0.92, 0.4), 12, manipulation.Handle{
		Kind: manipulation.Hinge, Axis: simtest.Up, Pivot: geom.V(0, 0, 0.3), Travel: grip.Travel{Limited: true, Low: -2, High: 2, Damping: 2},
	})
	p.addHandle(physics.Box{Size: geom.V(0.4, 0.1, 0.4)}, geom.V(0, 0.7, -0.75), 2, manipulation.Handle{
		Kind: manipulation.Slider, Axis: geom.V(0, 0, 1), Travel: grip.Travel{Limited: true, High: 0.35},
	})
}

// rummage is the player's gesture. An open hand goes to a body, and a closed one anywhere, through walls too.
func (p *handPlay) rummage(t float64, f *xrinput.Frame, _ *xrinput.Controller) {
	if t >= p.jumpsAt && t < playTime {
		p.jumpsAt = t + p.between(1, 3)
		p.origin = geom.Pose{Position: p.around(0.7).Mul(geom.V(1, 0, 1)), Rotation: p.origin.Rotation.Turned(geom.V(0, p.between(0.6, 5.6), 0))}
	}
	f.Origin = p.origin
	for side := range p.strokes {
		s := &p.strokes[side]
		if t >= s.end && t < playTime {
			p.beginStroke(s, t)
		}
		share := min((t-s.start)/(s.end-s.start), 1)
		pose := s.from.Lerp(s.to, share*share*(3-2*share))
		f.Hands[side] = xrinput.Controller{Device: xrinput.TrackedAt(pose), Grip: s.grip * simtest.Closed(t, 0, playTime)}
	}
}

func (p *handPlay) beginStroke(s *stroke, now float64) {
	s.from, s.start = s.to, now
	s.to.Rotation = geom.QuatFromRotationVector(p.around(0.9))
	s.to.Position = geom.V(0, 1, 0).Add(p.around(0.9))
	switch {
	case s.grip == 0 && s.end > 0:
		s.grip = 1
	case p.random.IntN(2) == 0 || s.end == 0:
		s.grip = 0
		s.to.Position = p.origin.Unapply(p.State(p.all[p.random.IntN(len(p.all))]).Centre)
	}
	way := s.from.Position.Dist(s.to.Position) + s.from.Rotation.TurnTo(s.to.Rotation).Len()/2
	s.end = now + max(way/p.between(0.7, 2.5), 0.2)
	p.speed = max(p.speed, 1.5*way/(s.end-now))
}

// Run it with -seeds 1000 for more.
func TestRandomPlayOfHandsFlingsNothingAndLosesNothing(t *testing.T) {
	seen := map[event.Type]int{}
	for seed := range *handSeeds {
		p := newHandPlay(t, seed)
		fall, fastest := math.Sqrt(2*simtest.Gravity*2*roomHalf), 0.0
		for p.Time() < playTime+2 {
			p.Advance()
			for _, id := range p.all {
				fastest = max(fastest, p.State(id).Velocity.Len())
			}
		}
		simtest.About(t, fmt.Sprintf("seed %d: the speed past three times the hand's and a fall", seed), max(fastest-3*p.speed-fall, 0), 0, 0)
		for _, id := range p.props {
			p.checkInRoom(seed, id)
		}
		for _, e := range p.Seen {
			seen[e.Type]++
		}
	}
	for _, kind := range []event.Type{event.ObjectThrown, event.HandleChanged, event.Docked, event.Undocked} {
		if seen[kind] == 0 {
			t.Errorf("no play had the event %s", kind)
		}
	}
}

func (p *handPlay) checkInRoom(seed int, id physics.BodyID) {
	p.T.Helper()
	centre := p.State(id).Centre
	if away := centre.Sub(geom.V(0, roomHalf, 0)).Abs(); max(away.X, away.Y, away.Z) > roomHalf {
		p.T.Errorf("seed %d: body %d has ended outside the room, at %.2f", seed, id.Index, centre)
	}
	for _, wall := range p.walls {
		if gap, err := p.World().Gap(id, wall, 0); err != nil || gap < -0.005 {
			p.T.Errorf("seed %d: body %d has ended %.3f m deep in wall %d (%v)", seed, id.Index, -gap, wall.Index, err)
		}
	}
}
