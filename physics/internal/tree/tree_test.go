package tree

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/heftsim/heft/geom"
)

func randomBox(r *rand.Rand) Box {
	vec := func() geom.Vec3 { return geom.V(r.Float64(), r.Float64(), r.Float64()) }
	return Around(vec().Scale(10), vec())
}

func TestATreeFindsWhatAListDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var tree Tree
	boxes, leaves := map[int32]Box{}, map[int32]int32{}
	for range 200 {
		moved := map[int32]bool{}
		for range 20 {
			item := r.Int32N(150)
			box := randomBox(r)
			switch _, there := boxes[item]; {
			case !there:
				leaves[item] = tree.Insert(box, item)
			case r.IntN(4) == 0:
				tree.Remove(leaves[item])
				delete(boxes, item)
				delete(moved, item)
				continue
			default:
				tree.Move(leaves[item], box)
			}
			boxes[item], moved[item] = box, true
		}
		tree.Refit()

		probe := randomBox(r)
		ray := Ray{Origin: probe.Min, Direction: probe.Extent().Unit()}
		want, got := map[[2]int32]int{}, map[[2]int32]int{}
		for a, box := range boxes {
			for b, other := range boxes {
				if a < b && (moved[a] || moved[b]) && box.Overlaps(&other) {
					want[[2]int32{a, b}]++
				}
			}
			if box.Overlaps(&probe) {
				want[[2]int32{-1, a}]++
			}
			if ray.entry(&box) <= 5 {
				want[[2]int32{-2, a}]++
			}
		}
		for share := range 3 {
			tree.Pairs(share, share+1, 3, func(a, b int32) { got[[2]int32{min(a, b), max(a, b)}]++ })
		}
		tree.Query(&probe, func(item int32) { got[[2]int32{-1, item}]++ })
		tree.Cast(&ray, 5, func(item int32) float64 { got[[2]int32{-2, item}]++; return 5 })
		var settled []int32
		tree.Settle(func(item int32) { settled = append(settled, item) })
		if slices.Sort(settled); !maps.Equal(got, want) || !slices.Equal(settled, slices.Sorted(maps.Keys(moved))) {
			t.Fatalf("the tree found %d things and %d moves; the list %d and %d", len(got), len(settled), len(want), len(moved))
		}
	}
}

func TestItemsInARowOrInOnePlaceDoNotMakeAList(t *testing.T) {
	for _, apart := range []float64{1, 1e-4, 0} {
		var tree Tree
		var leaves []int32
		for i := range int32(4096) {
			leaves = append(leaves, tree.Insert(Around(geom.V(apart*float64(i), 0, 0), geom.V(0.4, 0.4, 0.4)), i))
		}
		for _, leaf := range leaves {
			depth := 0
			for i := leaf; i != 0; i = tree.nodes[i].parent {
				depth++
			}
			if depth > 40 {
				t.Fatalf("%v m apart, a leaf is %d deep", apart, depth)
			}
		}
	}
}
