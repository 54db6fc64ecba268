package solver

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Unused is the gap of a manifold's spare points: too wide ever to close.
const Unused = 1e9

// Manifold is a contact between bodies A and B: four points round a centre, where
// friction acts. Its axes are Normal, Tangent and Normal × Tangent. gen/contact.go has its equations.
type Manifold struct {
	Normal   Vec // from A to B
	Friction float32
	Tangent  Vec
	Rolling  float32 // m: resisting torque ÷ normal force

	ArmA Vec // from A's centre of mass to the contact's centre, on A's surface
	// ShiftsA is 1 if the contact's centre stays with B during the step, and so travels over
	// A's surface, as that of a cup on a turntable does. ShiftsB is the reverse. Both are 0 otherwise.
	ShiftsA float32
	ArmB    Vec
	ShiftsB float32
	// A point's gap grows by Lever1 for each radian that B turns about the first
	// tangent, and by Lever2 for the second.
	Lever1, Lever2 [4]float32

	Gap [4]float32 // m; a step brings it up to date

	// The forces on B in the last substep, which the next step starts from.
	NormalForce   [4]float32 // at each point
	FrictionForce [5]float32 // roll about each tangent, twist about the normal, slide along each tangent

	Impulse  float32 // along the normal, in the whole last step
	Pushed   float32 // over 0 if it did anything then, if only to undo an overlap
	LeastGap float32 // or NaN after an overflow

	Restitution float32
}

// Offset returns where a point is, from the contact's centre.
func (m *Manifold) Offset(point int) geom.Vec3 {
	tangent := m.Tangent.Wide()
	return m.Normal.Wide().Cross(tangent).Scale(float64(m.Lever1[point])).AddScaled(tangent, -float64(m.Lever2[point]))
}

// SameNormalCosine is the least cosine between an old normal and a new one for which the old forces are kept.
const SameNormalCosine = 0.8

// NearestPoint returns which of the first so many points has the levers nearest to these.
func (m *Manifold) NearestPoint(count int, lever1, lever2 float32) int {
	// The bits of positive floats sort as they do, and whole numbers compare without a branch.
	best := uint32(math.MaxUint32)
	for i := range count {
		d1, d2 := m.Lever1[i&3]-lever1, m.Lever2[i&3]-lever2
		best = min(best, math.Float32bits(float32(d1*d1)+float32(d2*d2))&^3|uint32(i))
	}
	return int(best & 3)
}

// ScaleForces multiplies the warm start.
func (m *Manifold) ScaleForces(share float32) {
	scale(m.NormalForce[:], share)
	scale(m.FrictionForce[:], share)
}

func scale(numbers []float32, by float32) {
	for i := range numbers {
		numbers[i] *= by
	}
}

// points returns how many of the four are in use.
func (m *Manifold) points() int {
	for i, gap := range &m.Gap {
		if gap >= Unused/2 {
			return i
		}
	}
	return len(m.Gap)
}

// A contact's impulses are those of its four points, and then these.
const (
	rollImpulse     = 4 // and the next
	twistImpulse    = 6
	slideImpulse    = 7 // and the next
	contactImpulses = 9
)

// form is a set of bits for what some contacts need of a kernel. A block's is the union of its
// contacts', and picks the simplest kernel that will do. That never changes a result.
type form uint8

const (
	severalPoints form = 1 << iota
	overTwoPoints
	rolling
	forms
	generalForm = forms - 1
)

// formOfPoints has the form of a contact without rolling resistance, by its number of points.
var formOfPoints = [...]form{2: severalPoints, 3: severalPoints | overTwoPoints, 4: severalPoints | overTwoPoints}

// contactBlock is up to eight contacts that share no dynamic body.
type contactBlock struct {
	A, B, M [8]int32 // bodies and manifold; spare lanes have 0
	Used    int32
	_       [7]int32

	Axes           [9]lane
	ArmA, ArmB     [3]lane
	Lever1, Lever2 [4]lane
	StartGap, Gap  [4]lane
	// Half is the warm start: half of the last substep's impulses. First is the impulses
	// that this substep has given by the end of its position pass.
	Half, First     [contactImpulses]lane
	Impulse, Pushed lane

	PointMass     [4]lane
	Coupling      [6]lane  // the speed at one point for a unit impulse at another
	Response      [16]lane // the same between the contact's six freedoms
	FrictionMass  [3]lane  // roll, twist, slide
	TwistFriction [4]lane  // the torque about the normal that a unit impulse at each point can resist
	Friction      lane
	Rolling       lane

	MassB, MassA [7]lane

	ShiftsA, ShiftsB lane
	Shift, NextShift [2]lane // along the tangents: now, and in the middle of the next substep
	StartShift       [2]lane // what Shift would be if the bodies had not moved; 0 unless it was measured again
}

// markPushed notes that a contact's bodies have left their plans, though it may have given no impulse.
func (b *contactBlock) markPushed(at int32) { b.Pushed[at&7] += math.SmallestNonzeroFloat32 }
