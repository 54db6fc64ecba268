package interact

import (
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Highlight says how a renderer should mark a prop for a player.
type Highlight uint8

// The highlights.
const (
	Unmarked Highlight = iota
	InRange
	Targeted
)

// Widget is a model of the one widget that a desktop player has.
type Widget struct {
	// Highlight is Unmarked to hide it, InRange to draw attention to the nearest
	// prop, and Targeted to show all the rest.
	Highlight Highlight
	Body      physics.BodyID
	Point     geom.Vec3 // the prop's reach point, in the world

	Prompt
	// Key is empty for an action that needs none.
	Key string
	// Choice counts from 1, up to Choices.
	Choice, Choices int
	// Progress is from 0 to 1.
	Progress float64
}

// Counter returns such text as "1 of 3", or "" if there is nothing to cycle through.
func (w *Widget) Counter() string {
	if w.Choices < 2 {
		return ""
	}
	return fmt.Sprintf("%d of %d", w.Choice, w.Choices)
}
