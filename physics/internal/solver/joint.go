package solver

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// JointKind is as physics.JointKind.
type JointKind uint8

// The kinds. gen/joint.go has their equations.
const (
	Fixed JointKind = iota
	Hinge
	Slider
	Ball
	Distance
	Drive
)

// JointSettings are those of physics.JointSettings.
type JointSettings struct {
	Limited                   bool
	Low, High, Cone           float64
	Hertz, DampingRatio, Rest float64
	MotorSpeed, MotorForce    float64
	MaxForce, MaxTorque       float64
}

// A joint's impulses are those of its six rows, where they are locked, and then these.
const (
	limitImpulse  = 6
	coneImpulse   = 7
	springImpulse = 8  // on the value, and on the two rows of a ball's swing
	motorImpulse  = 11 // likewise
	jointImpulses = 14
)

// Joint is what lasts of a joint from step to step.
type Joint struct {
	Kind JointKind
	JointSettings
	// The frames are in the axes of each body, from its centre of mass. They start out
	// equal in the world, with X along the joint's axis. A Drive's FrameA is its target.
	FrameA, FrameB geom.Pose
	Length         float64 // of a rod
	JointState
}

// JointState is the part of a joint that a step changes.
type JointState struct {
	// TargetVelocity and TargetSpin are those of a Drive's target, in A's axes. They hold for one step.
	TargetVelocity, TargetSpin geom.Vec3

	Angle float64 // about that of a hinge; it keeps count of the whole turns
	// Forces are those of the last substep, which the next step starts from.
	Forces [jointImpulses]float32
	// Strain, in J, is those forces times the errors of their rows, and PeakStrain the most that it was in the last step.
	Strain, PeakStrain float32
	// Opened, in m², is the square of the distance between anchors that should meet, less half of what it was a step before.
	Opened float32
	// Force and Torque are the means over the last step: on B, about its anchor.
	Force, Torque geom.Vec3
}

// placedJoint is a joint in a step, with its frames in the world.
type placedJoint struct {
	*Joint
	rows           [2]int32
	kind           kind
	frameA, frameB geom.Quat
	armA, armB     geom.Vec3
	separation     geom.Vec3
	shareOfB       float32 // of the two bodies' mass
	// A joint that is alone, or is solved directly, is solved exactly and need not be soft.
	lone, direct bool

	// These are for chains: which one it is in, and how far along; and whether B leads onwards.
	chain, along         int32
	searched, onwardsIsB bool
}

// jointBlock is up to eight joints that share no dynamic body.
type jointBlock struct {
	A, B             [8]int32 // spare lanes have 0
	PushedA, PushedB [8]int32 // the same, but 0 for a body that is not dynamic
	Used             int32
	_                [7]int32

	// What the step begins with, in world axes.
	FrameA               [4]lane
	StartArmA, StartArmB [3]lane
	StartSeparation      [3]lane
	// The force acts at a point between the anchors. These are the shares of the way there from each.
	ReachA, ReachB lane
	// These are 1 or 0. Radial makes the first axis that from anchor to anchor. Slides is for a slider.
	Radial, Slides                    lane
	Length, Low, High                 lane
	BiasRate, MassScale, ImpulseScale lane

	// What is found anew whenever the bodies have moved.
	Axes               [9]lane
	ArmA, ArmB         [3]lane
	MassA, MassB       [7]lane
	LowGap, HighGap    lane
	ValueMass          lane
	Strain, PeakStrain lane // as in a JointState, with impulses for forces

	// A kernel for three rows reads only the start of each of these.
	Locked      [6]lane // 1 or 0
	Error       [6]lane
	Bias        [6]lane
	Inverse     [21]lane
	Half, First [jointImpulses]lane // as in a contactBlock
	Impulse     [6]lane             // of the step so far: linear and angular, in world axes

	// Chains. Onwards is 1 if B is the body that the next joint shares, and −1 if A is.
	Onwards         lane
	Coupling        [9]lane
	Carried, Passed [3]lane

	// The rest is for joints with angular rows. Twists is 1 if row 3 follows the twist,
	// and 0 if it stays on A's axis.
	FrameB                     [4]lane
	Twists, CountsTurns, Angle lane
	TwistAxis                  [3]lane
	ValueAxis, ConeAxis        [2]lane // as weights of rows 0 and 3, and of rows 4 and 5
	ValueColumn, ConeColumn    [6]lane
	Cone, ConeGap, ConeMass    lane

	// Springs and motors. Swings is 1 if they act on the swing too.
	Stiffness, Damping, Rest lane
	MotorSpeed, MaxMotor     lane
	Swings                   lane
	Stretch                  [3]lane
	SwingMass                [2]lane

	// Drives.
	Target     [6]lane // its velocity and spin, in its own axes
	MaxImpulse [2]lane // linear and angular
	Braking    lane
	Reaction   [18]lane
}

func (j *Joint) motored() bool { return j.MotorForce > 0 }

// blockKind returns the simplest kind of block that can hold the joint.
func (j *Joint) blockKind() kind {
	switch {
	case j.Kind == Drive || j.Kind == Fixed && j.Hertz > 0:
		return driveJoints
	case j.Hertz > 0 || j.motored():
		return poweredJoints
	case j.Kind == Distance || j.Kind == Ball && !j.Limited && j.Cone == 0:
		return pointJoints
	default:
		return angularJoints
	}
}

// lockedRows returns a bit for each of the six.
func (j *Joint) lockedRows() uint8 {
	if j.Kind == Distance && !j.Limited && j.Hertz == 0 && !j.motored() {
		return 1
	}
	return [...]uint8{Fixed: 0b111111, Hinge: 0b110111, Slider: 0b111110, Ball: 0b000111, Distance: 0, Drive: 0}[j.Kind]
}

// wholeTurns returns the part of a hinge's angle that is kept out of single precision.
func (j *Joint) wholeTurns() float64 {
	if j.Kind != Hinge {
		return 0
	}
	return geom.Mul(2*math.Pi, math.Round(j.Angle/(2*math.Pi)))
}

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

// usage returns how many rows and impulses the kernels of a kind of block use.
func (k kind) usage() (rows, impulses int) {
	switch k {
	case pointJoints, chainJoints:
		return 3, limitImpulse + 1
	case angularJoints:
		return 6, coneImpulse + 1
	case driveJoints:
		return 6, 6
	default:
		return 6, jointImpulses
	}
}

// load puts a joint into a lane.
func (b *jointBlock) load(at int32, j *placedJoint, k kind, t *timing) {
	at &= 7
	setQuat(&b.FrameA, at, j.frameA)
	setVec(&b.StartArmA, at, j.armA)
	setVec(&b.StartArmB, at, j.armB)
	setVec(&b.StartSeparation, at, j.separation)
	b.Radial[at] = oneIf(j.Kind == Distance)
	b.Slides[at] = oneIf(j.Kind == Slider)
	switch {
	case j.Kind == Distance:
		b.ReachA[at], b.ReachB[at] = 0, 0
	case j.Kind == Slider || k == driveJoints:
		b.ReachA[at], b.ReachB[at] = 1, 0
	default:
		b.ReachA[at], b.ReachB[at] = j.shareOfB, 1-j.shareOfB
	}

	b.Strain[at], b.PeakStrain[at] = 0, 0
	rows, impulses := k.usage()
	locked := j.lockedRows()
	for i := range rows {
		b.Locked[i][at] = float32(locked >> i & 1)
		b.Impulse[i][at] = 0
	}
	for i, force := range j.Forces[:impulses] {
		b.Half[i][at] = force * t.anchored.HalfSubstep[0]
	}
	if k.hasAngles() {
		setQuat(&b.FrameB, at, j.frameB)
	}
	if k == driveJoints {
		b.loadDrive(at, j, t)
		return
	}

	soft := &t.softJoint
	switch {
	case j.direct:
		soft = &softness{}
	case j.lone:
		soft = &t.loneJoint
	case k == chainJoints:
		soft = &t.chainJoint
	}
	b.BiasRate[at] = soft.biasRate
	b.MassScale[at] = soft.massScale
	b.ImpulseScale[at] = soft.impulseScale
	b.Onwards[at] = 2*oneIf(j.onwardsIsB) - 1
	b.loadRange(at, j.Joint)
	if k.hasAngles() {
		b.loadAngles(at, j.Joint)
	}
	if k == poweredJoints {
		b.loadSpring(at, j, t)
		b.Rest[at] = float32(j.Rest - j.wholeTurns())
		b.MotorSpeed[at] = float32(j.MotorSpeed)
		b.MaxMotor[at] = float32(j.MotorForce * t.substep / 2)
		b.Swings[at] = oneIf(j.Kind == Ball)
	}
}

// unlimited stands for a limit that is never met.
const unlimited = 1e15

func (b *jointBlock) loadRange(at int32, j *Joint) {
	b.Length[at] = 0
	b.Low[at] = -unlimited
	b.High[at] = unlimited
	switch {
	case j.Limited:
		turns := j.wholeTurns()
		b.High[at] = float32(j.High - turns)
		if j.Kind != Distance || j.Low > 0 { // a rope's ends may pass each other
			b.Low[at] = float32(j.Low - turns)
		}
	case j.Kind == Distance:
		b.Length[at] = float32(j.Length)
	}
}

func (b *jointBlock) loadAngles(at int32, j *Joint) {
	b.Twists[at] = oneIf(j.Kind == Ball && j.Limited)
	b.CountsTurns[at] = oneIf(j.Kind == Hinge)
	b.Angle[at] = float32(j.Angle - j.wholeTurns())
	b.ValueAxis[0][at] = oneIf(j.Kind == Slider || j.Kind == Distance)
	b.ValueAxis[1][at] = 1 - b.ValueAxis[0][at]
	b.Cone[at] = unlimited
	if j.Cone > 0 {
		b.Cone[at] = float32(j.Cone)
	}
}

// loadSpring sets the terms of a spring of frequency ω and damping ratio ζ over half a substep h:
//
//	Δv = −h/2·(ω²·(x + θ·h·v) + 2ζω·v), with v the speed after Δv.
//
// θ = 0 keeps energy and θ = 1 is stable at any stiffness, so θ grows with ωh.
func (b *jointBlock) loadSpring(at int32, j *placedJoint, t *timing) (stiffness, damping float64) {
	turn := geom.Mul(2*math.Pi*j.Hertz, t.substep) // ωh
	if !j.lone && !j.direct {
		turn = min(turn, maxSpringTurn)
	}
	square := geom.Mul(turn, turn)
	stiffness = square / (2 * t.substep)
	damping = geom.Mul(min(1, square), square/2) + geom.Mul(j.DampingRatio, turn)
	b.Stiffness[at], b.Damping[at] = float32(stiffness), float32(damping)
	return stiffness, damping
}

// maxSpringTurn bounds ωh for a spring that shares its bodies with other constraints. Any
// stiffer, and single iterations would shake it. It is 100 Hz at the usual substep.
const maxSpringTurn = 1.4

func (b *jointBlock) loadDrive(at int32, j *placedJoint, t *timing) {
	stiffness, damping := b.loadSpring(at, j, t)
	setVec((*[3]lane)(b.Target[:3]), at, j.FrameA.Rotation.Unrotate(j.TargetVelocity))
	setVec((*[3]lane)(b.Target[3:]), at, j.FrameA.Rotation.Unrotate(j.TargetSpin))
	b.MaxImpulse[0][at], b.MaxImpulse[1][at] = unlimited, unlimited
	if j.Kind == Drive {
		b.MaxImpulse[0][at] = float32(j.MaxForce * t.substep / 2)
		b.MaxImpulse[1][at] = float32(j.MaxTorque * t.substep / 2)
	}
	// A damped spring closes an error x at the speed x/lag. One with little damping is meant to swing.
	b.Braking[at] = unlimited
	if j.DampingRatio > 0.25 || damping > 0.05 {
		lag := damping / stiffness
		b.Braking[at] = float32(min(2*lag*lag/t.substep, unlimited))
	}
}

// store gives a joint the results of its lane.
func (b *jointBlock) store(at int32, j *Joint, k kind, t *timing) {
	at &= 7
	rows, impulses := k.usage()
	for i := range impulses {
		j.Forces[i] = b.Half[i][at] * 2 * t.anchored.Rate[0]
	}
	j.Force, j.Torque = vecAt(b.Impulse[:3], at).Scale(1/t.step), geom.Vec3{}
	if rows > 3 {
		j.Torque = vecAt(b.Impulse[3:], at).Scale(1 / t.step)
	}
	j.Opened = 0
	if k != driveJoints && j.lockedRows()&7 == 7 {
		j.Opened = float32(vecAt(b.Error[:3], at).LenSq() - geom.Mul(vecAt(b.StartSeparation[:], at).LenSq(), 0.5))
	}
	j.Strain = b.Strain[at] * 2 * t.anchored.Rate[0]
	j.PeakStrain = b.PeakStrain[at] * 2 * t.anchored.Rate[0]
	switch j.Kind {
	case Hinge:
		j.Angle = j.wholeTurns() + float64(b.Angle[at])
	case Drive:
		// Rounding must not take them past their limits.
		j.Force, j.Torque = j.Force.ClampLen(j.MaxForce), j.Torque.ClampLen(j.MaxTorque)
		j.TargetVelocity, j.TargetSpin = geom.Vec3{}, geom.Vec3{}
	default:
	}
}

// ScaleForces multiplies the warm start.
func (j *Joint) ScaleForces(share float32) { scale(j.Forces[:], share) }

// Finite reports whether the last step left the joint's numbers so.
func (j *Joint) Finite() bool {
	var sum float32
	for _, force := range &j.Forces {
		sum += force
	}
	return geom.IsFinite(float64(sum) + j.Angle + j.Force.LenSq() + j.Torque.LenSq())
}
