package solver

import (
	"slices"

	"github.com/heftsim/heft/physics/internal/team"
)

// stage is one thing that is done to every block of constraints in turn.
type stage uint8

const (
	loading   stage = iota // fill the block, and prepare it
	preparing              // find the effective masses, and give the warm start
	warming                // give the warm start
	measuring              // bring a contact's gaps up to date, which the velocity pass also does
	positionPass
	velocityPass
	tallying  // add a joint's impulses to those of the step
	finishing // write the results back
	stages
)

type (
	contactKernel = func(*params, []contactBlock, []Body, []Manifold)
	jointKernel   = func(*params, []jointBlock, []Body)
	bodyKernel    = func(*params, []Body)
)

// stageRunner runs kernels over a batch, and shares them among the team.
type stageRunner struct {
	kernels        *kernelSet
	contactKernels [kinds][forms][stages]contactKernel
	jointKernels   [kinds][stages]jointKernel
	team           *team.Team

	// This is the work that the team is on. The jobs are made once, so that a step allocates nothing.
	stage                       stage
	colour                      *colour
	bodyKernel                  bodyKernel
	rotorParams                 params
	blockJob, bodyJob, rotorJob team.Job
}

func (s *Solver) bind(portable bool, workers *team.Team) {
	k := fastest()
	if portable {
		k = &portableKernels
	}
	s.kernels, s.team = k, workers
	s.blockJob = s.runBlocks
	s.bodyJob = s.runSpans
	s.rotorJob = s.runRotors

	contacts := func(prepare, warm, measure, position, velocity contactKernel) [stages]contactKernel {
		return [stages]contactKernel{
			preparing: prepare, warming: warm, measuring: measure,
			positionPass: position, velocityPass: velocity, finishing: k.finishContacts,
		}
	}
	general := [kinds][stages]contactKernel{
		dynamicContacts:   contacts(k.prepareShifting, k.warmShifting, k.measureShifting, k.positionDynamic, k.velocityDynamic),
		shiftingContacts:  contacts(k.prepareShifting, k.warmShifting, k.measureShifting, k.positionShifting, k.velocityShifting),
		kinematicContacts: contacts(k.prepareStatic, k.warmStatic, k.measureShifting, k.positionKinematic, k.velocityKinematic),
		staticContacts:    contacts(k.prepareStatic, k.warmStatic, k.measureStatic, k.positionStatic, k.velocityStatic),
	}
	for kind := range kinds {
		for f := range forms {
			s.contactKernels[kind][f] = general[kind]
		}
	}
	simpler := func(kind kind, f form, prepare, position, velocity contactKernel) {
		kernels := &s.contactKernels[kind][f]
		kernels[preparing] = prepare
		kernels[positionPass] = position
		kernels[velocityPass] = velocity
	}
	simpler(dynamicContacts, 0, k.prepareDynamicPoint, k.positionDynamicPoint, k.velocityDynamicPoint)
	simpler(dynamicContacts, rolling, k.prepareDynamicRollingPoint, k.positionDynamicRollingPoint, k.velocityDynamicRollingPoint)
	simpler(dynamicContacts, severalPoints, k.prepareDynamicEdge, k.positionDynamicEdge, k.velocityDynamicEdge)
	simpler(dynamicContacts, severalPoints|overTwoPoints, k.prepareDynamicFace, k.positionDynamicFace, k.velocityDynamicFace)
	simpler(staticContacts, 0, k.prepareStaticPoint, k.positionStaticPoint, k.velocityStaticPoint)
	simpler(staticContacts, rolling, k.prepareStaticRollingPoint, k.positionStaticRollingPoint, k.velocityStaticRollingPoint)
	simpler(staticContacts, severalPoints, k.prepareStaticEdge, k.positionStaticEdge, k.velocityStaticEdge)
	simpler(staticContacts, severalPoints|overTwoPoints, k.prepareStaticFace, k.positionStaticFace, k.velocityStaticFace)

	joints := func(prepare, warm, position, velocity, tally jointKernel) [stages]jointKernel {
		return [stages]jointKernel{
			loading: prepare, preparing: prepare, warming: warm,
			positionPass: position, velocityPass: velocity, tallying: tally,
		}
	}
	s.jointKernels = [kinds][stages]jointKernel{
		driveJoints:   joints(k.prepareDrive, k.warmDrive, k.positionDrive, k.velocityDrive, k.tallyDrive),
		poweredJoints: joints(k.preparePowered, k.warmPowered, k.positionPowered, k.velocityPowered, k.tallyPowered),
		angularJoints: joints(k.prepareAngular, k.warmAngular, k.positionAngular, k.velocityAngular, k.tallyAngular),
		chainJoints:   joints(k.prepareChain, k.warmPoint, nil, nil, k.tallyPoint),
		pointJoints:   joints(k.preparePoint, k.warmPoint, k.positionPoint, k.velocityPoint, k.tallyPoint),
	}
}

func (s *Solver) growBlocks() {
	joints := int(s.jointBlocks)
	contacts := len(s.lanes) - joints
	s.jointLanes = slices.Grow(s.jointLanes[:0], joints)[:joints]
	s.contactLanes = slices.Grow(s.contactLanes[:0], contacts)[:contacts]
}

func (s *Solver) jointBlockOf(l *link) *jointBlock { return &s.jointLanes[l.place>>3] }

func (s *Solver) contactBlockOf(l *link) *contactBlock {
	return &s.contactLanes[l.place>>3-s.jointBlocks]
}

// With fewer than these, sharing the work costs more than it saves.
const leastBlocks, leastSpans = 4, 3

// runStage takes every colour through a stage. Backwards reverses the colours that are not
// anchored, and the blocks of a serial colour.
func (s *Solver) runStage(p stage, backwards bool) {
	for i := range s.colours {
		if backwards && i < s.freeColours {
			i = s.freeColours - 1 - i
		}
		c := &s.colours[i]
		if backwards && c.sharesBodies() {
			s.stage, s.colour = p, c
			for block := int(c.count); block > 0; block-- {
				s.runBlocks(0, block-1, block)
			}
		} else {
			s.runColour(p, c)
		}
	}
}

// sharesBodies reports whether any of a colour's blocks may share bodies. A kernel, which may
// work on two blocks at once, must then be given one at a time.
func (c *colour) sharesBodies() bool { return c.serial && c.kind != chainJoints }

func (s *Solver) runColour(p stage, c *colour) {
	s.stage, s.colour = p, c
	switch count := int(c.count); {
	case c.sharesBodies():
		for block := range count {
			s.runBlocks(0, block, block+1)
		}
	case c.serial || count < leastBlocks:
		s.runBlocks(0, 0, count)
	default:
		s.team.Run(count, leastBlocks, s.blockJob)
	}
}

func (s *Solver) runBlocks(_, from, to int) {
	c := s.colour
	from += int(c.first)
	to += int(c.first)
	if c.kind.isJoint() {
		s.runJoints(s.jointLanes[from:to], s.lanes[from:to])
	} else {
		s.runContacts(s.contactLanes[from-int(s.jointBlocks):to-int(s.jointBlocks)], s.lanes[from:to])
	}
}

// loadingRun is how many blocks are filled and prepared at a time, while they are in the nearest cache.
const loadingRun = 4

func (s *Solver) runContacts(blocks []contactBlock, rowSets []blockRows) {
	k, p := s.colour.kind, &s.timing.free
	if k.anchored() {
		p = &s.timing.anchored
	}
	measure := s.contactKernels[k][generalForm][measuring]
	if s.stage == preparing && k == shiftingContacts {
		measure(p, blocks, s.Bodies, s.Manifolds) // the warm start acts where the centre is now
	}
	if s.stage != loading {
		s.runByForm(s.stage, p, blocks, rowSets)
		return
	}
	for from := 0; from < len(blocks); from += loadingRun {
		run := blocks[from:min(from+loadingRun, len(blocks))]
		for i := range run {
			b, h := &run[i], &rowSets[from+i]
			b.A = h.a
			b.B = h.b
			b.M = h.index
			b.Used = h.used
		}
		s.kernels.loadContacts(p, run, s.Bodies, s.Manifolds)
		for i := range run {
			// The signs of zeros could reach a rotor's rotation, and the direct solver reads every row.
			if h := &rowSets[from+i]; s.batch.Rotating {
				h.form = generalForm
			} else if run[i].Rolling != (lane{}) {
				h.form |= rolling
			}
		}
		if k == shiftingContacts || k == kinematicContacts {
			measure(p, run, s.Bodies, s.Manifolds)
		}
		s.runByForm(preparing, p, run, rowSets[from:])
	}
}

// runByForm gives each run of blocks with one form to that form's kernel for a stage.
func (s *Solver) runByForm(at stage, p *params, blocks []contactBlock, rowSets []blockRows) {
	kernels := &s.contactKernels[s.colour.kind]
	for from, to := 0, 1; from < len(blocks); from, to = to, to+1 {
		f := rowSets[from].form
		for to < len(blocks) && rowSets[to].form == f {
			to++
		}
		if kernel := kernels[f][at]; kernel != nil {
			kernel(p, blocks[from:to], s.Bodies, s.Manifolds)
		}
	}
}

func (s *Solver) runJoints(blocks []jointBlock, rowSets []blockRows) {
	k := s.colour.kind
	switch s.stage {
	case loading:
		for i := range blocks {
			s.loadJoints(&blocks[i], &rowSets[i], k)
		}
	case finishing:
		for i := range blocks {
			for at, index := range rowSets[i].index[:rowSets[i].used] {
				blocks[i].store(int32(at), s.joints[index].Joint, k, &s.timing)
			}
		}
	default:
	}
	if kernel := s.jointKernels[k][s.stage]; kernel != nil {
		kernel(&s.timing.free, blocks, s.Bodies)
	}
	switch {
	case k != chainJoints:
	case s.stage == loading || s.stage == preparing:
		s.runChain(s.kernels.factorChain, blocks)
	case s.stage == positionPass || s.stage == velocityPass:
		s.solveChain(blocks)
	}
}

func (s *Solver) loadJoints(b *jointBlock, h *blockRows, k kind) {
	if h.used < 8 {
		*b = jointBlock{} // or the spare lanes' old numbers could decay into subnormal ones, which are slow
	}
	b.A = h.a
	b.B = h.b
	b.Used = h.used
	for at := range h.used {
		b.PushedA[at&7] = s.rowIfDynamic(h.a[at&7])
		b.PushedB[at&7] = s.rowIfDynamic(h.b[at&7])
		b.load(at, &s.joints[h.index[at&7]], k, &s.timing)
	}
}

func (s *Solver) rowIfDynamic(row int32) int32 {
	if s.members[row].batch == 0 {
		return 0
	}
	return row
}

// eachBody runs a kernel over the batch's bodies, and the kinematic ones that it meets.
func (s *Solver) eachBody(kernel bodyKernel) {
	s.bodyKernel = kernel
	s.team.Run(len(s.batch.spans), leastSpans, s.bodyJob)
	for _, row := range s.kinematic {
		kernel(&s.timing.free, s.Bodies[row:row+1])
	}
}

func (s *Solver) runSpans(_, from, to int) {
	for _, rows := range s.batch.spans[from:to] {
		s.bodyKernel(&s.timing.free, s.Bodies[rows.from:rows.to])
	}
}

// rotate turns the rotors for so many seconds.
func (s *Solver) rotate(seconds float64) {
	s.rotorParams.Substep = every(seconds)
	s.team.Run(len(s.rotorBlocks), 4*leastBlocks, s.rotorJob)
}

func (s *Solver) runRotors(_, from, to int) {
	s.kernels.rotate(&s.rotorParams, s.rotorBlocks[from:to], s.Bodies)
}
