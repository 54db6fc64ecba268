package physics

import (
	"cmp"
	"slices"
)

// walk is a set of bodies that a search through contacts and joints has reached.
type walk struct {
	bodies []*body
	mark   uint64 // a body that it reaches is marked with this plus its index
}

func (w *walk) begin() { w.bodies, w.mark = w.bodies[:0], w.mark+uint64(len(w.bodies))+1 }

func (w *walk) has(b *body) bool { return b.walked >= w.mark }

func (w *walk) add(b *body) {
	if !w.has(b) {
		b.walked = w.mark + uint64(len(w.bodies))
		w.bodies = append(w.bodies, b)
	}
}

// indexOf returns the place in the list of a body that the walk has.
func (w *walk) indexOf(b *body) int { return int(b.walked - w.mark) }

func sortByAge(bodies []*body) {
	slices.SortFunc(bodies, func(a, b *body) int { return cmp.Compare(a.serial, b.serial) })
}
