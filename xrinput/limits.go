package xrinput

// Limits on a log, well above real use. Past one, reading stops with an error.
// Those on lines and columns are in internal/text.
const (
	maxDistance = 1e7        // metres from the origin, on any axis
	maxGap      = 3600       // seconds between two frames
	maxDuration = 100 * 3600 // seconds
	maxRewind   = 256 << 20  // bytes kept of a stream that cannot seek, to read its start again
	maxDropped  = 100_000    // rows in a row that give no frame
	maxLabel    = 256        // bytes in the name of a trial or a headset
)

// No headset gives fewer or more frames a second.
const slowestRate, fastestRate = 0.5, 2000

// maxLookahead bounds the rows that a stage holds. It is a second at 4 kHz; in
// a faster log a stage looks less far ahead.
const maxLookahead = 4096
