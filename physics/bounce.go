package physics

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// bounces are those of one step.
type bounces struct {
	own []solver.Rebound // of the contacts that bounce

	// One bounce and all that it shakes.
	shaken   []int32
	rebounds []solver.Rebound
	bodies   []*body
	// Their velocities as the substeps left them, and once the stop was finished.
	solved, stopped []solver.Motion
}

// hit is a point's arrival, as the bodies' plans have it.
type hit struct {
	point int
	when  float64 // from 0 to 1
	speed float64 // m/s
}

// hitAt returns when a gap closes, if it does in this step, which lasts so many seconds.
func (a *approach) hitAt(point int, gap, seconds float64) (hit, bool) {
	rate := a.rate[point]
	square := geom.Mul(rate, rate) + geom.Mul(4*a.bend, gap)
	final := math.Sqrt(positive(square))
	if gap <= 0 {
		return hit{point, 0, math.Copysign(final, rate) / seconds}, true
	}
	when := 2 * gap / (rate + final)
	return hit{point, min(when, 1), final / seconds}, square >= 0 && when >= 0 && when <= 1+5*tuning.LateHit
}

// flightTime is the part of the step that the plans of a contact's bodies cover.
func (w *World) flightTime(c *contact) float64 {
	return max(w.dt-max(c.a.delay, c.b.delay), w.dt/1e6)
}

// strike notes the impact of a contact that closed fast, and how it is to bounce.
func (w *World) strike(i int32) {
	c, m := &w.contacts.all[i], &w.solver.Manifolds[i]
	closing, seconds := c.approach(m), w.flightTime(c)
	restitution, pull := max(c.a.material.Restitution, c.b.material.Restitution), 2*closing.bend/(seconds*seconds)
	rebound := w.rebound(i)
	c.a.struck, c.b.struck = true, true
	fastest, bounces := 0.0, false
	for point := range int(c.points) {
		hit, arrives := closing.hitAt(point, float64(c.before[point]), seconds)
		if !arrives {
			continue
		}
		fastest = max(fastest, hit.speed)
		// A point may end a little way off if others took the blow first. If it ends far
		// off, something else stopped it.
		near := tuning.Graze + geom.Mul(hit.speed, w.solver.Substep+geom.Mul(1-hit.when, seconds/2))
		if hit.speed >= tuning.BounceSpeed && float64(m.Gap[point]) < near {
			bounces = restitution > 0
			// It leaves from where the solver stopped it, as if it had bounced at the surface.
			leaving := geom.Mul(restitution, hit.speed)
			rebound.Speed[point] = math.Sqrt(positive(geom.Mul(leaving, leaving) - geom.Mul(2*pull, float64(m.Gap[point]))))
		}
	}
	if fastest >= ImpactSpeed && c.pushed {
		w.touches = append(w.touches, touch{a: c.a, b: c.b, contact: i, impact: true})
	}
	if bounces {
		w.bounces.own = append(w.bounces.own, rebound)
	}
}

// rebound returns a contact's part in a bounce that is not its own.
func (w *World) rebound(i int32) solver.Rebound {
	c := &w.contacts.all[i]
	r := solver.Rebound{Manifold: i, A: c.a.row, B: c.b.row}
	for point, gap := range w.solver.Manifolds[i].Gap[:c.points] {
		// One that is still on its way is left to the next step.
		r.Speed[point] = math.Inf(-1)
		if gap < tuning.Graze {
			r.Speed[point] = min(0, w.solver.Speed(&r, point))
		}
	}
	return r
}

// bounce solves the step's bounces, each together with the contacts that hold its bodies
// up: a ball comes off a crate on the floor as it does off the floor.
func (w *World) bounce() {
	set := &w.bounces
	for i := range set.own {
		w.contacts.all[set.own[i].Manifold].bounce = int32(i + 1)
	}
	for i := range set.own {
		if first := set.own[i].Manifold; w.contacts.all[first].bounce > 0 {
			w.gatherShaken(first)
			w.bounceShaken()
		}
	}
	set.own = set.own[:0]
}

// gatherShaken lists a bouncing contact and the closed ones that it reaches, nearest first.
// Its bodies are theirs, and all that are joined to those.
func (w *World) gatherShaken(first int32) {
	set, all := &w.bounces, w.contacts.all
	set.shaken, all[first].shaken = append(set.shaken[:0], first), true
	w.walk.begin()
	for next := 0; next < len(set.shaken); next++ {
		c, known := &all[set.shaken[next]], len(set.shaken)
		for _, b := range [2]*body{c.a, c.b} {
			if b.motion != Dynamic || w.walk.has(b) {
				continue
			}
			w.walk.add(b)
			for i, other := range w.contactsOf(b) {
				closed := other.bounce > 0 || other.points > 0 && w.solver.Manifolds[i].Least < tuning.Graze
				if closed && !other.shaken && known < tuning.MaxShaken {
					other.shaken, set.shaken = true, append(set.shaken, i)
				}
			}
		}
		slices.SortFunc(set.shaken[known:], w.contacts.compare)
	}
	w.walk.addJoined(0)
	set.bodies = append(set.bodies[:0], w.walk.bodies...)
}

func (w *World) bounceShaken() {
	set, all := &w.bounces, w.contacts.all
	set.rebounds = set.rebounds[:0]
	for _, i := range set.shaken {
		if c := &all[i]; c.bounce > 0 {
			set.rebounds = append(set.rebounds, set.own[c.bounce-1])
			w.takeOff(c.a)
			w.takeOff(c.b)
		} else {
			set.rebounds = append(set.rebounds, w.rebound(i))
		}
	}
	jointed := slices.ContainsFunc(set.bodies, func(b *body) bool { return b.jointed > 0 })
	steady := func() {
		if jointed {
			w.jointSet.Steady()
		}
	}
	// A hit late in the step has had few sweeps, so the stop is finished first.
	set.solved = w.shakenVelocities(set.solved[:0])
	w.solver.Part(set.rebounds, 0, steady)
	set.stopped = w.shakenVelocities(set.stopped[:0])
	w.solver.Part(set.rebounds, math.Inf(1), steady)
	share := w.fairShare()
	for i := range set.rebounds {
		r := &set.rebounds[i]
		r.Given *= share
		w.solver.Rub(r)
		c, m := &all[r.Manifold], &w.solver.Manifolds[r.Manifold]
		if m.Total += float32(r.Given); r.Given > 0 {
			if c.bounce > 0 && !c.pushed {
				w.touches = append(w.touches, touch{a: c.a, b: c.b, contact: r.Manifold, impact: true})
				w.setTouching(r.Manifold, true)
			}
			c.pushed = true
			w.effects[r.A] |= pushed
			w.effects[r.B] |= pushed
		}
		if c.bounce > 0 {
			m.Push, m.Grip, c.pushing = [4]float32{}, [5]float32{}, false
		}
		c.shaken, c.bounce = false, 0
	}
	// The bounce is no part of the last substep's change, which a lead would carry on.
	for i, b := range set.bodies {
		row, solved := &w.solver.Bodies[b.row], &set.solved[i]
		row.Start.Add(row.Velocity.Linear().Sub(solved.Linear()), row.Velocity.Angular().Sub(solved.Angular()))
	}
}

func (w *World) shakenVelocities(dst []solver.Motion) []solver.Motion {
	for _, b := range w.bounces.bodies {
		dst = append(dst, w.solver.Bodies[b.row].Velocity)
	}
	return dst
}

// fairShare cuts a bounce back to the energy that stopping the bodies took, and returns
// the share that is left. By Carnot's theorem that energy is the one of their change of
// velocity. Rebound speeds alone can add energy where several points hit.
func (w *World) fairShare() float64 {
	set := &w.bounces
	taken, given := 0.0, 0.0
	for i, b := range set.bodies {
		stopped, now := &set.stopped[i], &w.solver.Bodies[b.row].Velocity
		taken += b.energy(stopped.Linear().Sub(b.velocity).AddScaled(b.acceleration, -w.dt), stopped.Angular().Sub(b.spin), b.pose.Rotation)
		given += b.energy(now.Linear().Sub(stopped.Linear()), now.Angular().Sub(stopped.Angular()), b.pose.Rotation)
	}
	if given <= taken {
		return 1
	}
	share := math.Sqrt(taken / given)
	for i, b := range set.bodies {
		stopped, now := &set.stopped[i], &w.solver.Bodies[b.row].Velocity
		now.Set(stopped.Linear().Lerp(now.Linear(), share), stopped.Angular().Lerp(now.Angular(), share))
	}
	return share
}

// takeOff gives a body that was in flight its true velocity, with which it will fly on.
func (w *World) takeOff(b *body) {
	if b.motion == Dynamic && !b.supported && !b.bounced && b.jointed == 0 {
		b.bounced = true
		w.solver.Bodies[b.row].Velocity.Add(b.lead, b.spinLead)
	}
}
