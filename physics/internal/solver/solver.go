// Package solver finds the impulses of contacts, eight at a time.
//
// A step is cut into substeps. Each of them:
//
//  1. gives the bodies their forces and the last substep's impulses (a warm start);
//  2. pushes: one Gauss-Seidel sweep that keeps gaps from closing past zero, and
//     treats overlap as a stiff, damped spring;
//  3. moves the bodies;
//  4. relaxes: a rigid sweep that takes back the speed which the spring gave.
//
// The scheme is Erin Catto's soft step. Contacts keep their directions through a
// step, so from the second substep on, part 1 is simply each body's last change of
// velocity over again, and needs no pass over the contacts.
//
// Contacts are coloured so that no two of a colour share a dynamic body. The order
// within a colour then cannot matter, which makes lanes and goroutines safe.
// A large world is solved a few islands at a time, so that they stay in the cache.
package solver

//go:generate go run ./gen

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/team"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Solver holds a step's bodies and contacts. Index 0 of both is inert: it stands for
// all that does not move, and for no contact.
type Solver struct {
	Bodies    []Body
	Manifolds []Manifold
	Substeps  int
	Substep   float64 // s

	graph
	grouper             grouper
	kernels             *kernels
	params, extraParams [2]params // for free and for anchored contacts

	team *team.Team
	// The work that the team is on. The jobs are made once, so that a step allocates nothing.
	pass                pass
	bodyKernel          bodyKernel
	colour              *colour
	spans               []span
	contactJob, bodyJob team.Job
}

// Joints take part in each substep.
type Joints interface {
	Warm()
	Push()
	Advance()
	Relax()
}

type noJoints struct{}

func (noJoints) Warm()    {}
func (noJoints) Push()    {}
func (noJoints) Advance() {}
func (noJoints) Relax()   {}

type (
	contactKernel func(*params, []block, []Body, []Manifold)
	bodyKernel    func(*params, []Body)
)

// kernels has a version of each contact kernel for free and for anchored contacts.
type kernels struct {
	prepare, push, relax, finish [2]contactKernel
	advance, repeat              bodyKernel
}

var portable = kernels{
	prepare: [2]contactKernel{preparePortable, prepareAnchoredPortable},
	push:    [2]contactKernel{pushPortable, pushAnchoredPortable},
	relax:   [2]contactKernel{relaxPortable, relaxAnchoredPortable},
	finish:  [2]contactKernel{finishPortable, finishPortable},
	advance: advancePortable, repeat: repeatPortable,
}

// New returns a solver for so many steps a second. 0 substeps means as many as it needs.
func New(rate float64, substeps int, usePortable bool, workers *team.Team) *Solver {
	s := &Solver{Bodies: make([]Body, 1), Manifolds: make([]Manifold, 1), team: workers, kernels: &portable}
	s.Manifolds[0].Gap = [4]float32{Unused, Unused, Unused, Unused}
	if !usePortable {
		s.kernels = fastest()
	}
	s.Substeps = max(2, substeps, int(math.Ceil(tuning.SubstepRate/rate)))
	s.Substep = 1 / (rate * float64(s.Substeps))
	for i, pitch := range [2]float64{tuning.ContactPitch, tuning.AnchoredPitch} {
		mend, firmness := Soften(pitch, tuning.ContactDamping, s.Substep)
		s.params[i] = params{every(s.Substep), every(1 / s.Substep), every(mend), every(-tuning.MaxPushSpeed), every(firmness), every(1)}
		s.extraParams[i] = s.params[i]
		s.extraParams[i].Tally = every(0)
	}
	s.contactJob = s.sweepBlocks
	s.bodyJob = s.sweepSpans
	return s
}

// Grow makes room for so many bodies, and keeps those that there are.
func (s *Solver) Grow(bodies int) { s.Bodies = slices.Grow(s.Bodies, bodies-len(s.Bodies))[:bodies] }

// Soften turns a spring into the terms of λ' = firmness·(λ − mass·(speed + mend·error)),
// which is an implicit Euler step of it. pitch is its frequency ÷ the substep rate.
func Soften(pitch, dampingRatio, substep float64) (mend, firmness float64) {
	omega := 2 * math.Pi * pitch / substep
	drag := geom.Mul(2, dampingRatio) + geom.Mul(omega, substep)
	pull := geom.Mul(omega*substep, drag)
	return omega / drag, pull / (1 + pull)
}

// Solve runs the substeps over the contacts that were added. Each body must have its
// velocity in Start, and that plus one substep of its forces in Velocity.
func (s *Solver) Solve(joints Joints) {
	groups := s.grouper.split(len(s.Bodies), s.links, groupSize*s.team.Size())
	for i := range groups {
		s.solveGroup(&groups[i], joints)
		joints = noJoints{}
	}
}

func (s *Solver) solveGroup(group *group, joints Joints) {
	s.arrange(group)
	s.spans = group.spans
	s.sweep(pass{kernel: &s.kernels.prepare, loads: true})
	extra := 0
	if s.jointed {
		extra = tuning.JointedSweeps - 1
	}
	for substep := range s.Substeps {
		if substep > 0 {
			s.eachBody(s.kernels.repeat)
		}
		joints.Warm()
		for left := extra; left >= 0; left-- {
			joints.Push()
			s.sweep(pass{kernel: &s.kernels.push, backwards: substep%2 == 1, extra: left > 0})
		}
		s.eachBody(s.kernels.advance)
		joints.Advance()
		for left := extra; left >= 0; left-- {
			joints.Relax()
			s.sweep(pass{kernel: &s.kernels.relax, backwards: substep%2 == 1, extra: left > 0})
		}
	}
	s.sweep(pass{kernel: &s.kernels.finish})
}

// With fewer than these, sharing the work costs more than it saves.
const leastBlocks, leastSpans = 4, 3

// pass is one sweep over the colours.
type pass struct {
	kernel    *[2]contactKernel
	loads     bool // the blocks have yet to be given their contacts
	backwards bool // but for the anchored colours. Always one way, and a pyramid leans that way.
	extra     bool // only the jointed colours
}

func (s *Solver) sweep(p pass) {
	s.pass = p
	for i := range s.colours {
		if p.backwards && i < s.freeColours {
			i = s.freeColours - 1 - i
		}
		s.colour = &s.colours[i]
		switch {
		case p.extra && s.colour.kind&Jointed == 0:
		case s.colour.serial:
			s.sweepBlocks(0, 0, len(s.colour.blocks))
		default:
			s.team.Run(len(s.colour.blocks), leastBlocks, s.contactJob)
		}
	}
}

func (s *Solver) sweepBlocks(_, from, to int) {
	if s.pass.loads {
		s.load(s.colour, from, to)
	}
	anchored := s.colour.kind / Anchored
	params := &s.params[anchored]
	if s.pass.extra {
		params = &s.extraParams[anchored]
	}
	s.pass.kernel[anchored](params, s.colour.blocks[from:to], s.Bodies, s.Manifolds)
}

func (s *Solver) eachBody(kernel bodyKernel) {
	s.bodyKernel = kernel
	s.team.Run(len(s.spans), leastSpans, s.bodyJob)
}

func (s *Solver) sweepSpans(_, from, to int) {
	for _, rows := range s.spans[from:to] {
		s.bodyKernel(&s.params[0], s.Bodies[rows.from:rows.to])
	}
}
