package interact

// Distances, in metres.
const (
	EyeHeight = 1.6
	// Reach is from a desktop player's chest, 1 m above the feet, to a prop's reach point.
	Reach = 1.8
	// Tolerance is what the authority adds to Reach, since it sees players late.
	Tolerance = 0.5
	// Range is how near a prop must be to be highlighted, or focused at all.
	Range = 3.5
)

// RangeInterval is how often, in seconds, the props in range are listed afresh.
const RangeInterval = 0.25

// Limits on props, players and detectors.
const (
	MaxActions = 64  // of a prop
	MaxVerb    = 64  // bytes
	MaxQueued  = 256 // controls and requests of one player that wait; as many drops may wait besides
	MaxSeconds = 1e9 // of any time in an action or a setting
	MaxLength  = 100 // m: of a detector
)
