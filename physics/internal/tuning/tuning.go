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
	ContactHertzShare   = 1.0 / 6
	AnchoredHertzShare  = 1.0 / 5
	ContactDampingRatio = 10

	// JointHertzShare and JointDampingRatio do the same for joints. Any stiffer, and long
	// chains shake.
	JointHertzShare   = 1.0 / 5
	JointDampingRatio = 3

	// A lone joint and a chain are solved exactly, and are not soft. They correct their errors at these
	// rates, in 1/s, which do not grow with the substeps, since a little of a correction's speed stays.
	RigidJointBias = 200
	ChainJointBias = 60
	// An island that is solved directly is moved back onto its constraints at these rates, in 1/s.
	JointCorrectionRate   = 300
	ContactCorrectionRate = 90

	// MaxPushSpeed, in m/s, bounds how fast an overlap is undone.
	MaxPushSpeed = 1
	// MaxJointCorrection, in m/s or rad/s, bounds how fast a joint that was pulled apart closes.
	MaxJointCorrection = 8

	// GripAcceleration, in rad/s², is the most that a drive's whole torque gives a body about a slender axis.
	GripAcceleration = 1e4

	// A direct solve may take DirectWork × its substep ÷ (twice its bodies + its constraints)
	// iterations, within the least and the most.
	DirectWork      = 3e6
	LeastIterations = 6
	MostIterations  = 40

	// LeastImpact, in m/s, is the least closing speed at which an impact without restitution
	// is solved by itself. The substeps absorb slower ones.
	LeastImpact = 0.5
	// While a bounce is passed on through touching bodies, this share of the least speed for one is enough.
	PassedOnShare = 0.125
	// In a pile, that is done only where a load is over ImpactMassRatio times its support.
	ImpactMassRatio = 6
	// MaxBounces is how often one contact can bounce within BounceWindow seconds.
	MaxBounces   = 12
	BounceWindow = 1.0 / 90
	// MaxImpactBodies is how many bodies, nearest first, take an impact at once. The
	// substeps pass it on to the rest.
	MaxImpactBodies      = 32
	MaxImpactConstraints = 128
	// In a BounceWindow, an island may spend ImpactWork iterations over one constraint on
	// impacts, and ImpactWorkEach more for each constraint that it has.
	ImpactWork     = 4000
	ImpactWorkEach = 24
)

// The choice of a method for each island.
const (
	// An island of at most SmallIsland bodies is examined as soon as it changes. A larger one
	// may wait for IslandWait steps, and as long again for each LargeIsland bodies, up to MostWaits in all.
	SmallIsland = 32
	IslandWait  = 8
	LargeIsland = 256
	MostWaits   = 3

	// EasyMassRatio is the greatest ratio of a load to the body that bears it that needs no
	// more than SubstepRate. Joints are stiffer than contacts, and bear JointLoadAllowance
	// times as much.
	EasyMassRatio      = 20
	JointLoadAllowance = 5
	// Many things on one body, as on a tray, rock it, and count CrowdFactor times their mass.
	CrowdFactor = 8
	// StackSink is the share of its height by which a stack may sink, and BucklingMargin the
	// factor by which a tower is stiffer than its bending needs.
	StackSink      = 0.003
	BucklingMargin = 5

	// Soft joints in a line that give more than MaxChainSag times what one does are a rubber
	// band, and are solved directly. If an island is not tiny and its lines have at most ShortChain
	// bodies, as a ragdoll's do, they may give that much in each ChainSagLength metres, or 0.5%.
	MaxChainSag    = 40
	ShortChain     = 6
	ChainSagLength = 0.25

	// These bound, in radians, how far in one substep a body with joints turns, how far a
	// symmetric top does, and how far a link's whipping goes through its cycle.
	JointedTurn = 0.1
	FreeTurn    = 0.5
	WhipTurn    = 1
	// A tiny island of joints can afford TinyRefinement times the substeps that these ask for.
	TinyRefinement = 3
	// FrozenSpin, in rad/s, is the spin up to which a body's inertia may be held still for a step.
	FrozenSpin = 10
	// RemeasureTurn, in rad, is how far a body turns before its contacts are measured again within the step.
	RemeasureTurn = 0.1
	// RimTurn, in rad, bounds how far the axis of a cylinder swings in one substep.
	RimTurn = 0.04
	// RimRun, in rad, bounds how far its lowest point runs round the rim, down to a tilt of LeastRimTilt.
	RimRun       = 0.15
	LeastRimTilt = 0.04
	// FrozenWobble, in rad/s, takes the place of FrozenSpin for that swing.
	FrozenWobble = 1.5
	// BlowTravel, in m, is how far jointed bodies may go in the substep of an impact.
	BlowTravel = 0.0125

	// An island that would need more than DirectRate substeps a second is solved directly, if
	// it has at most MaxDirectConstraints.
	DirectRate = 900
	// For one that is not tiny, and has a body faster than CalmSpeed in m/s, it is LivelyDirectRate.
	LivelyDirectRate     = 4000
	CalmSpeed            = 0.1
	MaxDirectConstraints = 320

	// A contact is level if the cosine of its slope is at least LevelCosine.
	LevelCosine = 0.95

	// An island's step is refined, to at most MaxAttempts in all, if a body with joints turned by
	// more than RejectedTurn in a substep, a joint opened by MaxJointGap metres, or the strain was
	// over a share of the island's energy. A lone joint can afford the strictest share, and an island
	// that is too large to solve directly only the loosest.
	MaxAttempts  = 4
	RejectedTurn = 0.2
	MaxJointGap  = 0.011
	TinyIsland   = 6
	LoneStrain   = 0.0004
	TinyStrain   = 0.001
	SmallStrain  = 0.005
	StruckStrain = 0.02
	LargeStrain  = 0.2
	// One refinement multiplies the substeps by at least LeastRefinement and at most MostRefinement. Soft
	// constraints get SoftMargin times what their strain asks for, up to MostSoftRefinement; or a direct
	// solve, if DirectPreference times their substep rate is over the rate at which that pays.
	LeastRefinement    = 2
	MostRefinement     = 16
	SoftMargin         = 1.5
	MostSoftRefinement = 4
	DirectPreference   = 2.5
	// Soft constraints that were already refined in this step may have RetryAllowance times as much.
	RetryAllowance = 3
	// A direct solve has failed if it leaves FailedStrain times its island's energy. An island
	// that a kinematic body drives, and whose strain a finer method multiplies by YieldGrowth,
	// gives way at YieldRate substeps a second.
	FailedStrain = 1
	YieldGrowth  = 1.5
	YieldRate    = 900
	// Contacts let their strain go without gain, so in a tiny island only this share of it counts.
	TinyContactStrain = 0.25

	// These bound the work. An island's substep rate is at most SubstepRate times a factor,
	// which is SubstepBudget ÷ its constraints, within the least and the most. If it is solved
	// directly, the factor is also at most DirectSubstepBudget ÷ its bodies.
	SubstepBudget       = 8192
	LeastSubstepFactor  = 1.4
	MostSubstepFactor   = 44
	DirectSubstepBudget = 128
)

// Collision, in metres.
const (
	// SpeculativeDistance is the gap within which bodies at rest get a contact. Moving ones get
	// one as far ahead as they can go in a step.
	SpeculativeDistance = 0.004
	// SteadyDistance takes its place between bodies that lie on others, and so keep to their plans.
	SteadyDistance = 0.0015
	// Slop is the overlap that a passing body ignores, which is what makes a seam
	// smooth. A contact also ends only once its gap is wider than this.
	Slop = 0.001
	// Recycle is how far two bodies may move before their contact is made anew. It must be less
	// than SpeculativeDistance, or a point that was left out could touch meanwhile.
	Recycle = 0.003
	// SmallShare bounds Slop and Recycle for small bodies, as a share of their thickness.
	SmallShare = 0.05
	// LeastSlop is the least to which that share brings Slop.
	LeastSlop = 1e-4
	// TouchTolerance is how near a sweep comes to the touch that it looks for.
	TouchTolerance = 1e-5
	// Padding is added round a moving body's bounds, so that small moves find no new pairs.
	Padding = 0.005
	// StepsAhead is how many more steps of its motion they take in.
	StepsAhead = 2
	// Parts are swept to their time of impact if they move sideways by more than this share of
	// their thickness in a step. A round part's normal depends far more on where it is hit, and
	// the normal of parts that only jostle matters little.
	SweepShare       = 0.25
	RoundSweepShare  = 0.02
	JostleSweepShare = 1
	// FastShare is the share of its thickness that a body may move in a step without continuous collision.
	FastShare = 0.25
	// AllowedOverlap is the overlap that continuous collision always allows
	// bodies that are thick enough for it.
	AllowedOverlap = 0.01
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

// Kinematic bodies of limited strength.
const (
	// HandGyration, in m, is the radius of gyration of the mass that moves such a body.
	HandGyration = 0.1
	// ProxyHertz is the frequency of the spring that pulls its proxy, up to its strength.
	ProxyHertz = 100
	// A proxy that lags catches up at CatchUpSpeed, in m/s, plus CatchUpRate, in 1/s, times its lag.
	CatchUpSpeed = 0.25
	CatchUpRate  = 5
	// MostLag, in m, is how far it is held back before it passes through what holds it.
	MostLag = 0.05
	// It passes through a body at once if it presses that against a wall whose normal has at least this cosine to its own.
	CrushCosine = 0.9
	// HardCrushCosine is enough once the force is CrushAcceleration, in m/s², times that body's mass.
	HardCrushCosine   = 0.5
	CrushAcceleration = 200
	// PassingClearance, in m, is the gap at which the two meet again.
	PassingClearance = 0.003
)

// Mounted bodies and guides.
const (
	// A kinematic body passes through a mounted one that resists it with ForcedAcceleration, in m/s², times its mass.
	ForcedAcceleration = 1000
	// GuideAcceleration, in m/s², is the most that a guide gives to what it moves.
	GuideAcceleration = 2e4
	// A contact pushes along a joint's freedom if the cosine between its normal and that is over LeastLeverage.
	LeastLeverage = 0.05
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
)
