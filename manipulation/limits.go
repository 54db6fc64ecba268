package manipulation

// Limits on a [Grab] and a [Handle].
const (
	MaxPoints  = 256
	MaxDetents = 1024
	MinScale   = 0.01
	MaxScale   = 100
	MaxSeconds = 10  // of a blend or a pull
	MaxHertz   = 30  // of a handle's spring
	MaxSetting = 1e9 // any other number
)

// PartingTime is how far apart, in seconds, two hands may open and still throw together.
const PartingTime = 0.1

// SettleTime is how long, in seconds, a hand's poses are not trusted after tracking has found it
// again.
const SettleTime = 0.1

// PressRadius is the size, in metres, of the ball with which a hand presses buttons.
const PressRadius = 0.02
