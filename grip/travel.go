package grip

// Travel is how one freedom of a handle behaves. Values are in metres or
// radians, and start at 0. The zero value is endless, and stays where it is let go.
type Travel struct {
	// Low and High bound the value, if Limited. They must differ, and take in 0.
	Limited   bool
	Low, High float64
	// Friction, a deceleration, and Damping, in 1/s, slow a free handle. With
	// either, it keeps the speed that it is let go at, and coasts.
	Friction, Damping float64
	// Hertz, up to 30, is the frequency of a spring that returns it to Rest.
	// DampingRatio is the spring's: 0 rings on, and 1 settles soonest.
	Hertz, DampingRatio, Rest float64
	// Detents are values that click as they pass. A free handle that stops within
	// Snap of one settles into it. A Snap of 0 means any distance, or none with a spring.
	Detents []float64
	Snap    float64
}
