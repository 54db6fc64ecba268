package heft

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/physics"
)

// Fault returns an error that describes one of the last step's events, with the names of its
// bodies, if that event is a fault of the physics (see [event.Type.IsFault]). For any other event
// it returns nil.
func (s *Sim) Fault(e *event.Event) error {
	s.ready()
	switch e.Type {
	case event.Overflow:
		return fmt.Errorf("body %s was stopped: its masses or forces are too great for the solver", s.quotedName(e.Body))
	case event.Crowded:
		place := fmt.Sprintf("where %s meets %s", s.quotedName(e.Body), s.quotedName(e.Other))
		if e.Body == e.Other {
			place = "among the parts of " + s.quotedName(e.Body)
		}
		return fmt.Errorf("too many shapes overlap %s. A shape may have %d pairs, and all together %d more (%d with triangles). Set aside: %s",
			place, physics.PairsPerPart, physics.SharedPairs, physics.SharedTrianglePairs, s.someNames(s.world.Crowded(nil)))
	default:
		return nil
	}
}

// someNames names the first few of some bodies, and counts the rest.
func (s *Sim) someNames(ids []physics.BodyID) string {
	const most = 3
	var names []string
	for _, id := range ids[:min(len(ids), most)] {
		names = append(names, s.quotedName(id))
	}
	if len(ids) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(ids)-most)
	}
	return strings.Join(names, ", ")
}

// quotedName returns a body's name in quotes. A body without one goes by its owner's name, or else
// by its index.
func (s *Sim) quotedName(id physics.BodyID) string {
	owner, _ := s.Owner(id)
	if name := cmp.Or(s.BodyLabel(id).Name, s.PlayerLabel(owner).Name); name != "" {
		return strconv.Quote(name)
	}
	return fmt.Sprintf("#%d", id.Index)
}
