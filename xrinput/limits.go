package xrinput

// Limits on a log, well above real use. Past one, reading stops with an error.
// Those on lines and columns are in internal/text.
const (
	maxDistance = 1e7        // metres from the origin, on any axis
	maxGap      = 3600       // seconds between two frames
	maxDuration = 100 * 3600 // seconds
	maxRewind   = 256 << 20  // bytes kept of a stream that cannot seek, to read its start twice
)

// maxLookahead bounds the rows that a stage holds. It is a second at 4 kHz; in
// a faster log a stage looks less far ahead.
const maxLookahead = 4096
