package rewind

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
)

type ringNode struct {
	next   *ringNode
	values []int
}

type outsider struct{ count int }

type machine struct {
	ring    *ringNode
	lists   [2][]string
	other   *outsider
	lookups map[int]int `rewind:"-"`
	paged   Paged[int]
	sparse  Sparse[[]int]
}

func TestALogRestoresInPlaceAllButWhatItIsToldToLeave(t *testing.T) {
	first := &ringNode{values: []int{1, 2}}
	first.next = &ringNode{next: first, values: []int{3}}
	m := &machine{ring: first, lists: [2][]string{1: {fmt.Sprint("a", 1)}}, other: &outsider{}}
	log := NewLog(m, m.other)
	log.Save()

	first.next.values[0], first.values = 9, append(first.values, 7)
	first.next, m.ring = nil, nil
	m.lists[1][0], m.other.count = "b", 5
	m.lookups = map[int]int{1: 1}
	runtime.GC() // Only the log has the second node and the first string now.
	log.Restore()

	if m.ring != first || first.next.next != first || !slices.Equal(first.values, []int{1, 2}) || first.next.values[0] != 3 || m.lists[1][0] != "a1" {
		t.Errorf("it is restored as %+v, with %+v", m, first)
	}
	if m.other.count != 5 || m.lookups == nil {
		t.Error("the foreign object or the tagged field was restored")
	}
}

func TestAMapWithoutTheTagIsFound(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("it was passed over in silence")
		}
	}()
	NewLog(&struct{ inner *struct{ counts map[int]int } }{}, nil).Save()
}

func TestTablesComeBackInAnyOrder(t *testing.T) {
	m, dice := &machine{}, rand.New(rand.NewPCG(1, 1))
	describe := func() string { return fmt.Sprint(m.paged.Rows(), m.sparse.Rows()) }
	var logs [4]*Log
	var saved [len(logs)]string
	for round := range 3000 {
		index, i := dice.Uint32N(uint32(1+round/10)), dice.IntN(len(logs))
		switch dice.IntN(5) {
		case 0:
			*m.paged.Edit(index) = round
		case 1:
			row := m.sparse.Use(index)
			*row = append((*row)[:len(*row)/2], round)
		case 2:
			if logs[i] == nil {
				logs[i] = NewLog(m, nil)
			}
			logs[i].Save()
			saved[i] = describe()
		case 3:
			if logs[i] == nil {
				continue
			}
			if logs[i].Restore(); describe() != saved[i] {
				t.Fatalf("round %d: the tables are %s, want %s", round, describe(), saved[i])
			}
		}
	}
}
