package heft

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/physics"
)

// Fault puts one of the last step's events into words, with the names of its bodies, if it is a
// fault of the physics: see [event.Type.IsFault]. For any other event it returns nil.
func (s *Sim) Fault(e *event.Event) error {
	if e.Type == event.Overflow {
		return fmt.Errorf("body %s was stopped: its masses or forces are too great for the solver", s.quotedName(e.Body))
	}
	return nil
}

// quotedName returns a body's name, or that of the player whose part it is, or else its index.
func (s *Sim) quotedName(id physics.BodyID) string {
	owner, _ := s.Owner(id)
	if name := cmp.Or(s.BodyLabel(id).Name, s.PlayerLabel(owner).Name); name != "" {
		return strconv.Quote(name)
	}
	return fmt.Sprintf("#%d", id.Index)
}
