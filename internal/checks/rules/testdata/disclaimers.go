// Package p has the disclaimer in each place where it can stand.
package p

// System is a type. It is not promised,
// and may change in any release.
type System int

// Idle is covered by its type.
const Idle System = 0

// NewSystem is covered by the type that it returns.
func NewSystem() System { return Idle }

// Helper is a function. It is not promised, and may change in any release.
func Helper() {}

const (
	// Firm is promised.
	Firm = 1
	// Loose is a constant. It is not promised, and may change in any release.
	Loose = 2
)

// Settings is promised.
type Settings struct {
	Rate int
	// Debug is a field. It is not promised, and may change in any release.
	Debug bool
}

// Check is promised.
func (Settings) Check() {}

// Dump is a method. It is not promised, and may change in any release.
func (Settings) Dump() {}
