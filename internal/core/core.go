// Package core has, in the folders below it, the machinery of a Sim. The public
// packages have only what a host says and is told.
package core

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/core/bows"
	"github.com/heftsim/heft/internal/core/mover"
	"github.com/heftsim/heft/internal/core/props"
	"github.com/heftsim/heft/internal/core/tracker"
	"github.com/heftsim/heft/physics"
)

// Parts are those of one Sim, as package mirror reaches them. Restoring a snapshot replaces them all.
type Parts struct {
	Manipulator *mover.Manipulator
	Hands       *tracker.System
	Props       *props.System
	Bows        *bows.System
	// Traits returns a body's, as the host gave them.
	Traits func(physics.BodyID) hands.Traits
	// AddAs runs a function that adds the Sim's first player, so that they get a given id.
	AddAs func(id claim.PlayerID, add func() error) error
}
