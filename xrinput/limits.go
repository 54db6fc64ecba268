package xrinput

// Limits on a log, well above real use. Past one, reading stops with an error.
const (
	maxDistance = 1e7 // metres from the origin, on any axis
)
