package plain

import (
	"cmp"
	"math"
	"strconv"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/physics"
)

// These ids stand for a name that nothing has, so that the request gets the usual refusal. A zero id would mean
// whatever is in hand.
var (
	noSuchBody   = physics.BodyID{Index: math.MaxUint32, Generation: 1}
	noSuchPlayer = claim.PlayerID{Index: math.MaxUint32, Generation: 1}
)

// names gives each body or player a name of its own, though the game's labels may be empty or alike.
type names[ID comparable] struct {
	of  map[ID]string
	ids map[string]ID
}

func newNames[ID comparable]() names[ID] { return names[ID]{map[ID]string{}, map[string]ID{}} }

// add names those of the present ids that are new. A name is free again once its owner no longer exists.
func (n *names[ID]) add(present []ID, label func(ID) string, exists func(ID) bool) {
	for _, id := range present {
		if _, named := n.of[id]; named {
			continue
		}
		stem := cmp.Or(label(id), "unnamed")
		name := stem
		for i := 2; n.isTaken(name, exists); i++ {
			name = stem + "#" + strconv.Itoa(i)
		}
		n.of[id], n.ids[name] = name, id
	}
}

func (n *names[ID]) isTaken(name string, exists func(ID) bool) bool {
	id, found := n.ids[name]
	return found && exists(id)
}

// prune forgets the ids that no longer exist. Until it is called, events can still name them.
func (n *names[ID]) prune(exists func(ID) bool) {
	for id, name := range n.of {
		if exists(id) {
			continue
		}
		delete(n.of, id)
		if n.ids[name] == id {
			delete(n.ids, name)
		}
	}
}

// find returns the zero id for no name, and missing for an unknown one.
func (n *names[ID]) find(name string, missing ID) ID {
	id, found := n.ids[name]
	if !found && name != "" {
		return missing
	}
	return id
}
