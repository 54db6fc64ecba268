package physics

import "slices"

// registry hands out ids. A slot's generation is odd while it is in use, so the zero
// id, like a stale one, finds nothing.
type registry[T any] struct {
	live        []*T // oldest first
	slots       []*T
	generations []uint32
	free        []uint32
}

func (r *registry[T]) add(item *T) (index, generation uint32) {
	if last := len(r.free) - 1; last >= 0 {
		index, r.free = r.free[last], r.free[:last]
	} else {
		index = uint32(len(r.slots))
		r.slots, r.generations = append(r.slots, nil), append(r.generations, 0)
	}
	r.generations[index]++
	r.slots[index], r.live = item, append(r.live, item)
	return index, r.generations[index]
}

func (r *registry[T]) find(index, generation uint32) *T {
	if uint(index) >= uint(len(r.slots)) || r.generations[index] != generation {
		return nil
	}
	return r.slots[index]
}

func (r *registry[T]) remove(index uint32) {
	r.live = without(r.live, r.slots[index])
	r.slots[index] = nil
	r.generations[index]++
	r.free = append(r.free, index)
}

// without removes an item, if it is there, and keeps the order.
func without[T any](list []*T, item *T) []*T {
	if i := slices.Index(list, item); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}
