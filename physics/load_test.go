package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// sizes are those of the things that hands touch, in m.
var sizes = []float64{0.005, 0.04, 0.3, 5}

// stack piles things up a little out of line, each so far above the last, and returns the top one.
func (r rig) stack(d dice, shape physics.Shape, width, height, drop float64, count int) (top physics.BodyID) {
	r.floor()
	for i := range count {
		at := v(d.between(-1, 1)*width/50, height/2+(height+drop)*float64(i), d.between(-1, 1)*width/50)
		top = r.add(shape, at, turned(geom.AxisAngle(up, d.between(-0.05, 0.05))))
	}
	return top
}

func TestTowersAndPilesStandAndSleep(t *testing.T) {
	for _, size := range sizes {
		for name, c := range map[string]struct {
			shape  physics.Shape
			height float64
		}{
			"cubes": {cube(size), size},
			"books": {box(size, size/6, 1.4*size), size / 6},
			"chips": {physics.Cylinder{Radius: size / 2, Height: size / 12}, size / 12},
			"cans":  {physics.Cylinder{Radius: size / 2, Height: size}, size},
		} {
			for _, count := range []int{2, 3, 5, 8, 11, 14, 17, 20} {
				r := newRig(t)
				top := r.stack(newDice(count), c.shape, size, c.height, float64(count%2)*c.height/100, count)
				r.run(6 + 4*math.Sqrt(size))
				what, height := fmt.Sprintf("%d %s of %v m: ", count, name, size), c.height*float64(count)
				near(t, what+"the height", r.state(top).Centre.Y+c.height/2, height, height/100)
				atMost(t, what+"the number awake", float64(r.AwakeCount()), 0)
			}
		}
	}
}

func TestADeckOfCardsKeepsItsHeight(t *testing.T) {
	for _, drop := range []float64{0, 0.00002, 0.0005} {
		r := newRig(t)
		top := r.stack(newDice(1), box(0.063, 0.0003, 0.088), 0.025, 0.0003, drop, 52)
		r.run(2)
		near(t, fmt.Sprint("the height, with gaps of ", drop), r.state(top).Centre.Y+0.00015, 52*0.0003, 52*0.0003/100)
		atMost(t, "the number awake", float64(r.AwakeCount()), 0)
	}
}

func TestALoadSinksLittleAndLeavesItsSupportFree(t *testing.T) {
	for _, size := range sizes {
		for _, ratio := range []float64{8, 30, 100, 1000} {
			r, what := newRig(t, sleepless), fmt.Sprintf("under %v times its mass at %v m: ", ratio, size)
			r.floor(friction(0))
			kg := 500 * size * size * size
			sheet := r.add(box(4*size, size/4, 4*size), v(0, size/8, 0), mass(kg), friction(0))
			load := r.add(cube(size), v(0, 0.8*size, 0), mass(ratio*kg), friction(0))
			r.run(1, func() { atMost(t, what+"the sinking", 0.75*size-r.state(load).Centre.Y, min(0.002, size/50)) })
			for range 45 {
				r.ok(r.ApplyForce(sheet, v(kg*size, 0, 0)))
				r.Step()
			}
			nearVec(t, what+"the sheet's velocity", r.state(sheet).Velocity, v(size/2, 0, 0), size/100+0.003)
			nearVec(t, what+"the load", r.state(load).Centre, v(0, 0.75*size, 0), min(0.002, size/50))
		}
	}
}

// chain hangs a load from the origin by links that point one way. It returns the load, and
// the distance of its centre from the origin.
func (r rig) chain(kind physics.JointKind, links int, link float64, way geom.Vec3, ratio float64) (physics.BodyID, float64) {
	var last physics.BodyID
	for i := range links + 1 {
		joint := way.Scale(link * float64(i))
		shape, options := physics.Shape(physics.Capsule{Radius: link / 10, Length: 0.8 * link}), []option{turned(geom.QuatBetween(up, way)), mass(link)}
		if i == links {
			shape, options = ball(link/2), []option{mass(ratio * link)}
		}
		id := r.add(shape, joint.AddScaled(way, link/2), options...)
		def := physics.JointDef{Kind: kind, A: last, B: id, Anchor: joint, Axis: zAxis}
		if kind == physics.Distance {
			def.Anchor, def.AnchorB = way.Scale(link*max(float64(i)-0.5, 0)), r.state(id).Centre
		}
		r.join(def)
		last = id
	}
	return last, link * (float64(links) + 0.5)
}

func TestAChainHoldsAThousandTimesALink(t *testing.T) {
	for _, link := range []float64{0.005, 0.1, 1} {
		for _, kind := range []physics.JointKind{physics.Ball, physics.Hinge, physics.Distance} {
			for _, c := range []struct {
				links int
				ratio float64
			}{{3, 1000}, {20, 1000}, {20, 30}, {10, 5}, {80, 1000}} {
				if c.links > 20 && (link != 0.1 || kind != physics.Ball) {
					continue
				}
				r := newRig(t)
				load, length := r.chain(kind, c.links, link, xAxis, c.ratio)
				energy := r.energyMeter()
				first, fall := energy(), r.state(load).Mass*g*length
				longest, most := 0.0, 0.0
				r.run(3*math.Sqrt(length/g), func() {
					longest = max(longest, r.state(load).Centre.Len())
					most = max(most, energy())
				})
				what := fmt.Sprintf("%v times one of %d links of %v m on a %v: ", c.ratio, c.links, link, kind)
				near(t, what+"the greatest length, as a share of the first,", longest/length, 1, 0.01)
				atMost(t, what+"the gain of energy", (most-first)/fall, 0.005)
				atMost(t, what+"the loss of energy", (first-energy())/fall, 0.05)
			}
		}
	}
}

func TestAChainThatSnapsTautHolds(t *testing.T) {
	for _, ratio := range []float64{10, 1000} {
		r := newRig(t)
		load, length := r.chain(physics.Ball, 12, 0.1, up.Neg(), ratio)
		r.ok(r.SetVelocity(load, v(0.3, 4, 0.1), none))
		energy := r.energyMeter()
		first := energy()
		r.run(3, func() {
			atMost(t, fmt.Sprint("the length under ", ratio), r.state(load).Centre.Len(), 1.01*length)
			atMost(t, "the gain of energy", (energy()-first)/(r.state(load).Mass*8), 0.005)
		})
	}
}

func TestADeckOfCardsChangesNothingElsewhere(t *testing.T) {
	play := func(withDeck bool) (states []physics.BodyState) {
		r := newRig(t)
		jumble(r, newDice(3), true)
		ids := r.Bodies(nil)
		for i := 0; withDeck && i < 52; i++ {
			r.add(box(0.063, 0.0003, 0.088), v(50, 0.0003*(float64(i)+0.5), 0))
		}
		r.run(2)
		for _, id := range ids {
			states = append(states, r.state(id))
		}
		return states
	}
	for i, want := range play(false) {
		if got := play(true)[i]; got != want {
			t.Fatalf("body %d is %+v with the deck, and %+v without", i, got, want)
		}
	}
}
