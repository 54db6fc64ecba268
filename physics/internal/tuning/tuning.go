// Package tuning holds the main tolerances and constants that shape how bodies
// behave. Changing one changes results, and so hashes.
package tuning

// The solver.
const (
	// SubstepRate is the least number of substeps a second.
	SubstepRate = 450

	// A contact is a stiff, heavily damped spring, whose frequency is this share of the
	// substep rate: 75 Hz by default. One that carries its own body's weight sinks by
	// g/(2π·hertz)². At 1/4, stacks never come to rest. Against a body that cannot yield
	// it can be stiffer.
	ContactPitch   = 1.0 / 6
	AnchoredPitch  = 1.0 / 3
	ContactDamping = 10

	// JointPitch and JointDamping do the same for joints.
	JointPitch   = 2.0 / 3
	JointDamping = 4
	// Joints are swept up to JointSweeps times a pass, until no speed changes by more than
	// JointPrecision, in m/s or rad/s.
	JointSweeps    = 8
	JointPrecision = 1e-3

	// JointedSweeps is how often a pass goes between joints and the contacts of their bodies.
	JointedSweeps = 3

	// MaxPushSpeed, in m/s, bounds how fast an overlap is undone.
	MaxPushSpeed = 1
	// MaxMendSpeed, in m/s or rad/s, bounds how fast a joint that was pulled apart closes.
	MaxMendSpeed = 20

	// BounceSpeed, in m/s, is the least impact that bounces. Lower, and bouncy
	// things would never rest.
	BounceSpeed = 1
	// A bounce is swept up to BounceSweeps times, until no speed changes by more than
	// BouncePrecision, in m/s. At most MaxShaken contacts pass it on.
	BounceSweeps    = 32
	BouncePrecision = 1e-5
	MaxShaken       = 64

	// MaxAudited is the most bodies in a group whose energy is checked, unless it has
	// joints. A pile loses far more than it can gain.
	MaxAudited = 16

	// MaxMassRatio is how much heavier than a squeezed body its load may seem.
	MaxMassRatio = 10
	// CrowdRatio is the same for many bodies together.
	CrowdRatio = 8
	// LoadGravity, in m/s², turns the force of a squeeze into the mass of a load.
	LoadGravity = 9.81
)

// Collision, in metres.
const (
	// Margin is the gap within which bodies at rest get a contact. Moving ones get
	// one as far ahead as they can go in a step.
	Margin = 0.004
	// Graze is the overlap that a passing body ignores, which is what makes a seam
	// smooth. A contact also ends only once its gap is wider than this.
	Graze = 0.001
	// Recycle is how far two bodies may move before their contact is made anew.
	Recycle = 0.001
	// SmallShare bounds Graze and Recycle for small bodies, as a share of their thickness.
	SmallShare = 0.05
	// LeastSlop is the least to which that share brings Graze.
	LeastSlop = 1e-4
	// Touch is how near a sweep comes to the touch that it looks for.
	Touch = 1e-5
	// Padding is added round a moving body's bounds, so that small moves find no new pairs.
	Padding = 0.01
	// StepsAhead is how many more steps of its motion they take in.
	StepsAhead = 2
	// Parts are swept to their meeting if they move sideways by more than this share of
	// their thickness in a step. A round part's normal depends far more on where it is hit.
	SweepShare      = 0.25
	RoundSweepShare = 0.02
	// FastShare is the share of its thickness that a body may move in a step unguarded.
	FastShare = 0.25
	// GuardDepth is the overlap that the guard against tunnelling always allows
	// bodies that are thick enough for it.
	GuardDepth = 0.01
	// BackOffShare is how fast continuous collision parts what it deflects, as a share of the
	// allowed overlap in each step. Without it a pair could creep deeper step by step.
	BackOffShare = 0.25
	// Continuous collision counts the impacts of each body in a step. The first BouncingImpacts
	// bounce. After TurningImpacts the body stops turning, and after MaxImpacts it halts.
	BouncingImpacts = 2
	TurningImpacts  = 8
	MaxImpacts      = 24
	// LateHit is how far past a step's end, as a share of the step, a hit still counts.
	LateHit = 0.002
)

// Sleep.
const (
	// A group sleeps when no point of it has moved faster than SleepSpeed, in m/s,
	// for SleepTime seconds.
	SleepSpeed = 0.01
	SleepTime  = 0.5
	// DriftSpeed takes SleepSpeed's place where friction would not stop a body
	// anyway: afloat, or driven by a motor.
	DriftSpeed = 1e-5
	// SleepCheck is the number of steps between looks for groups that can sleep.
	SleepCheck = 8
)
