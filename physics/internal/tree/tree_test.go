package tree

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/heftsim/heft/geom"
)

// places are where the tests put their boxes: near the origin, and at the edge of the world.
var places = []geom.Vec3{{}, {X: 5e7, Y: -5e7, Z: 5e7}}

func randomVec(r *rand.Rand) geom.Vec3 { return geom.V(r.Float64(), r.Float64(), r.Float64()) }

// randomBox has whole coordinates half of the time, so that many boxes only just touch.
func randomBox(r *rand.Rand, place geom.Vec3) Box {
	if r.IntN(2) == 0 {
		low := place.Add(geom.V(float64(r.IntN(10)), float64(r.IntN(10)), float64(r.IntN(10))))
		return Box{low, low.Add(geom.V(1, float64(r.IntN(2)), 1))}
	}
	return Around(place.AddScaled(randomVec(r), 10), randomVec(r))
}

func randomRay(r *rand.Rand, place geom.Vec3) Ray {
	ray := Ray{Origin: randomBox(r, place).Min, Extent: geom.V(1e-7, 1e-7, 1e-7)}
	ray.Direction = randomVec(r).Sub(randomVec(r)).Mul(geom.V(float64(r.IntN(2)), float64(r.IntN(2)), float64(r.IntN(2)))).Unit()
	if r.IntN(2) == 0 {
		ray.Extent = randomVec(r)
	}
	return ray
}

// distanceTo is the plain reference for a Cast. It is infinite for a miss.
func distanceTo(r *Ray, box Box) float64 {
	low, high := box.Min.Sub(r.Origin).Sub(r.Extent), box.Max.Sub(r.Origin).Add(r.Extent)
	if r.Direction == (geom.Vec3{}) {
		return low.Max(high.Neg()).Max(geom.Vec3{}).Len()
	}
	enter, exit := 0.0, math.MaxFloat64
	for axis := range 3 {
		if speed := r.Direction.At(axis); speed != 0 {
			enter = max(enter, min(low.At(axis)/speed, high.At(axis)/speed))
			exit = min(exit, max(low.At(axis)/speed, high.At(axis)/speed))
		} else if low.At(axis) > 0 || high.At(axis) < 0 {
			return math.Inf(1)
		}
	}
	if enter > exit {
		return math.Inf(1)
	}
	return enter
}

// compareSearches checks that a tree finds each item that a list does, once, and none that is clearly too far.
func compareSearches(t *testing.T, r *rand.Rand, tree *Tree, boxes map[int32]Box, place geom.Vec3) {
	t.Helper()
	const reach, blur = 5, 1e-3
	probe, ray := randomBox(r, place), randomRay(r, place)
	overlapped, reached := map[int32]int{}, map[int32]int{}
	var query Query
	for item := range query.Items(tree, &probe) {
		overlapped[item]++
	}
	var cast Cast
	cast.Start(tree, &ray)
	for item, found := cast.Next(reach); found; item, found = cast.Next(reach) {
		reached[item]++
	}
	for item, box := range boxes {
		wide := box.Grown(blur)
		if len(boxes) == 1 {
			wide = box.Grown(1000) // A lone item is not tested.
		}
		if count := overlapped[item]; count < int(Bit(box.Overlaps(&probe))) || count > int(Bit(wide.Overlaps(&probe))) {
			t.Fatalf("a query of %v found %v %d times", probe, box, count)
		}
		if count := reached[item]; count < int(Bit(distanceTo(&ray, box) <= reach-1e-7)) || count > int(Bit(distanceTo(&ray, wide) <= reach)) {
			t.Fatalf("a cast of %v found %v %d times", ray, box, count)
		}
		delete(overlapped, item)
		delete(reached, item)
	}
	if len(overlapped)+len(reached) > 0 {
		t.Fatalf("items that are not there were found: %v and %v", overlapped, reached)
	}
}

func TestADynamicTreeFindsWhatAListDoes(t *testing.T) {
	for _, place := range places {
		r := rand.New(rand.NewPCG(1, 2))
		var tree Dynamic
		var items []int32
		boxes := map[int32]Box{}
		for round := range 1200 {
			removals := 1 + 5*(round/300%2) // it grows and shrinks in turn
			for range 1 + r.IntN(20) {
				box := randomBox(r, place)
				switch choice := r.IntN(12); {
				case len(items) == 0 || choice < 3:
					item := tree.Insert(box)
					items, boxes[item] = append(items, item), box
				case choice < 3+removals:
					i := r.IntN(len(items))
					tree.Remove(items[i])
					delete(boxes, items[i])
					items = slices.Delete(items, i, i+1)
				default:
					item := items[r.IntN(len(items))]
					tree.Move(item, &box)
					boxes[item] = box
				}
			}
			tree.Update()
			compareSearches(t, r, &tree.Tree, boxes, place)
		}
	}
}

func TestBoxesThatGoFarStayPrecise(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, count := range []int{5, 500} {
		var tree Dynamic
		boxes := map[int32]Box{}
		for range count {
			box := randomBox(r, places[0])
			boxes[tree.Insert(box)] = box
		}
		tree.Update()
		for item := range int32(count) {
			box := Box{boxes[item].Min.Add(places[1]), boxes[item].Max.Add(places[1])}
			boxes[item] = box
			tree.Move(item, &box)
		}
		tree.Update()
		for range 100 {
			compareSearches(t, r, &tree.Tree, boxes, places[1])
		}
	}
}

func TestABuiltTreeFindsWhatAListDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, place := range places {
		for _, count := range []int{1, 4, 5, 33, 257, 3000} {
			boxes := make([]Box, count)
			for i := range boxes {
				boxes[i] = randomBox(r, place)
			}
			tree, order := Build(boxes)
			runs, seen := map[int32]Box{}, make([]int, count)
			for _, n := range tree.nodes {
				for _, c := range n.children[:n.count] {
					if !c.isLeaf() {
						continue
					}
					from, to := Run(c.item())
					runs[c.item()] = Nowhere()
					for _, i := range order[from:to] {
						runs[c.item()] = runs[c.item()].Union(boxes[i])
						seen[i]++
					}
				}
			}
			if slices.Min(seen) != 1 || slices.Max(seen) != 1 {
				t.Fatalf("of %d boxes, some are in %d leaves and some in %d", count, slices.Min(seen), slices.Max(seen))
			}
			for range 50 {
				compareSearches(t, r, &tree, runs, place)
			}
		}
	}
}

func TestItemsInARowOrInOnePlaceDoNotMakeAList(t *testing.T) {
	for _, apart := range []float64{1, 1e-4, 0} {
		var tree Dynamic
		for i := range 4096 {
			tree.Insert(Around(geom.V(apart*float64(i), 0, 0), geom.V(0.4, 0.4, 0.4)))
			tree.Update()
		}
		for _, leaf := range tree.leaves {
			depth := 1
			for at := leaf.slot; at.node() != 0; at = tree.nodes[at.node()].parent {
				depth++
			}
			if depth > 8 {
				t.Fatalf("%v m apart, a leaf is %d deep", apart, depth)
			}
		}
	}
}

func TestTheAssemblyAgreesWithItsPortableTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for round := range 20_000 {
		place := places[round%2]
		tree := Tree{make([]node, 1)}
		n := &tree.nodes[0]
		var boxes [width]Box
		for lane := range boxes {
			boxes[lane] = randomBox(r, place)
		}
		n.fill(make([]child, width), boxes[:])
		probe, ray := randomBox(r, place), randomRay(r, place)
		if ray.Direction == (geom.Vec3{}) {
			continue
		}
		var query Query
		var cast Cast
		query.Start(&tree, &probe)
		cast.Start(&tree, &ray)
		var got, want [width]float32
		sameBits := func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }
		if overlapLanes(n, &query.box) != overlapLanesPortable(n, &query.box) ||
			rayLanes(n, &cast.ray, 5, &got) != rayLanesPortable(n, &cast.ray, 5, &want) || !slices.EqualFunc(got[:], want[:], sameBits) {
			t.Fatalf("they differ for %v and %v among %v", probe, ray, boxes)
		}
		if nearLanes(n, &query.box, 5, &got) != nearLanesPortable(n, &query.box, 5, &want) || !slices.EqualFunc(got[:], want[:], sameBits) {
			t.Fatalf("the distances differ from %v to %v", probe, boxes)
		}
	}
}
