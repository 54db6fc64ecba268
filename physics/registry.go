package physics

import (
	"slices"

	"github.com/heftsim/heft/internal/rewind"
)

// registry hands out ids, and keeps its items in order of age. A slot's generation is odd
// while it is in use, so the zero id, like a stale one, finds nothing.
type registry[T any] struct {
	slots       []*T
	generations []uint32
	free        []uint32

	// byAge has the items, oldest first. A removal leaves nil in it, so that it takes constant
	// time. The gaps are closed when the list is next read, or when they make up half of it.
	byAge   []*T
	indices []uint32 // the slot of each entry of byAge
	ages    []int32  // each slot's place in byAge
	gaps    int

	pages rewind.Pages // of every list but free, so that a rollback copies only what has changed
}

// count returns the number of items.
func (r *registry[T]) count() int { return len(r.byAge) - r.gaps }

// live returns the items, oldest first. The slice is valid until the next addition or removal.
func (r *registry[T]) live() []*T {
	if r.gaps > 0 {
		r.closeGaps()
	}
	return r.byAge
}

func (r *registry[T]) closeGaps() {
	kept := 0
	for i, item := range r.byAge {
		switch {
		case item == nil:
			r.pages.Touch(i)
			continue
		case kept < i:
			index := r.indices[i]
			r.byAge[kept], r.indices[kept] = item, index
			r.ages[index] = int32(kept)
			r.pages.Touch(i)
			r.pages.Touch(int(index))
		}
		kept++
	}
	clear(r.byAge[kept:])
	r.byAge, r.indices = r.byAge[:kept], r.indices[:kept]
	r.gaps = 0
}

func (r *registry[T]) add(item *T) (index, generation uint32) {
	if len(r.free) == 0 {
		r.addSlot()
	}
	last := len(r.free) - 1
	index, r.free = r.free[last], r.free[:last]
	r.generations[index]++
	r.put(index, item)
	return index, r.generations[index]
}

// addSlot makes a free slot that has never been used.
func (r *registry[T]) addSlot() {
	r.pages.Touch(len(r.slots))
	r.free = append(r.free, uint32(len(r.slots)))
	r.slots = append(r.slots, nil)
	r.generations = append(r.generations, 0)
}

// put fills a slot with the newest item.
func (r *registry[T]) put(index uint32, item *T) {
	for len(r.ages) <= int(index) {
		r.pages.Touch(len(r.ages))
		r.ages = append(r.ages, 0)
	}
	r.pages.Touch(int(index))
	r.pages.Touch(len(r.byAge))
	r.slots[index] = item
	r.ages[index] = int32(len(r.byAge))
	r.byAge = append(r.byAge, item)
	r.indices = append(r.indices, index)
}

func (r *registry[T]) find(index, generation uint32) *T {
	if uint(index) >= uint(len(r.slots)) || r.generations[index] != generation {
		return nil
	}
	return r.slots[index]
}

func (r *registry[T]) remove(index uint32) {
	r.pages.Touch(int(index))
	r.pages.Touch(int(r.ages[index]))
	r.slots[index] = nil
	r.generations[index]++
	r.free = append(r.free, index)
	r.byAge[r.ages[index]] = nil
	r.gaps++
	if r.gaps > r.count() {
		r.closeGaps()
	}
}

// copyFrom makes a registry equal to its copy, or the other way round.
func (r *registry[T]) copyFrom(source *registry[T]) {
	for span := range r.pages.Follow(&source.pages) {
		rewind.CopySpan(&r.slots, source.slots, span)
		rewind.CopySpan(&r.generations, source.generations, span)
		rewind.CopySpan(&r.byAge, source.byAge, span)
		rewind.CopySpan(&r.indices, source.indices, span)
		rewind.CopySpan(&r.ages, source.ages, span)
	}
	rewind.Copy(&r.free, source.free)
	r.gaps = source.gaps
}

// without removes an item, if it is there, and keeps the order. It is quickest for the last.
func without[T any](list []*T, item *T) []*T {
	for i := range slices.Backward(list) {
		if list[i] == item {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}

// withRoom returns a list with room for so many more items. If it has to grow, it at least doubles.
// Growing by a quarter, as append does, touches five times the list's final size in fresh memory.
func withRoom[T any](list []T, more int) []T {
	if len(list)+more <= cap(list) {
		return list
	}
	return append(make([]T, 0, max(len(list)+more, 2*cap(list))), list...)
}
