// This program is built with the kernels that lanes_test.go generates. It compares the assembly
// with the portable code, and each operation with plain Go. It then prints a hash of the results.
package main

import (
	"fmt"
	"hash/fnv"
	"log"
	"math"
	"math/rand/v2"
	"slices"
)

type lane = [8]float32

type params struct{ P [4]lane }

// item is so large that Far lies beyond the reach of an offset in one arm64 instruction.
type item struct {
	Near          [64]lane
	A, B, C, D, E [8]int32
	_             [70_000]byte
	Far           [64]lane
	Used          int32
}

// narrowRow has fields that are not aligned to a vector.
type narrowRow struct {
	_ float32
	F [12]float32
}

type wideRow struct {
	_ [1000]float32
	F [12]float32
}

type kernel = func(*params, []item, []narrowRow, []wideRow)

type memory struct {
	params params
	items  []item
	narrow []narrowRow
	wide   []wideRow
}

// newMemory gives each lane rows of its own, but for a spare lane, which has row 0.
func newMemory(used []int32, next func() float32) memory {
	rows := 1 + 5*8*len(used)
	m := memory{items: make([]item, len(used)), narrow: make([]narrowRow, rows), wide: make([]wideRow, rows)}
	free := rand.New(rand.NewPCG(1, 2)).Perm(rows - 1)
	for i := range m.items {
		it := &m.items[i]
		it.Used = used[i]
		for _, index := range []*[8]int32{&it.A, &it.B, &it.C, &it.D, &it.E} {
			for lane := range it.Used {
				index[lane] = int32(1 + free[0])
				free = free[1:]
			}
		}
	}
	for _, number := range m.numbers() {
		*number = next()
	}
	return m
}

// numbers lists all that has a meaning, which leaves out spare lanes and row 0.
func (m *memory) numbers() (all []*float32) {
	add := func(numbers []float32) {
		for i := range numbers {
			all = append(all, &numbers[i])
		}
	}
	for i := range m.params.P {
		add(m.params.P[i][:])
	}
	for i := range m.items {
		it := &m.items[i]
		for field := range it.Near {
			add(it.Near[field][:it.Used])
			add(it.Far[field][:it.Used])
		}
	}
	for i := 1; i < len(m.narrow); i++ {
		add(m.narrow[i].F[:])
		add(m.wide[i].F[:])
	}
	return all
}

func (m memory) after(k kernel) memory {
	m.items, m.narrow, m.wide = slices.Clone(m.items), slices.Clone(m.narrow), slices.Clone(m.wide)
	k(&m.params, nil, m.narrow, m.wide)
	k(&m.params, m.items, m.narrow, m.wide)
	return m
}

// bits makes all NaNs alike, since CPUs differ in their sign and payload.
func bits(x float32) uint32 {
	if x != x {
		return 0x7fc00000
	}
	return math.Float32bits(x)
}

var results = fnv.New64a()

// compare returns the memory after a kernel, and the share of NaNs in it.
func compare(name string, m memory, portable, fast kernel) (memory, float64) {
	want, got := m.after(portable), m.after(fast)
	wanted, nans := want.numbers(), 0
	for i, number := range got.numbers() {
		if bits(*number) != bits(*wanted[i]) {
			log.Fatalf("%s: number %d is %v in assembly, but %v in Go", name, i, *number, *wanted[i])
		}
		if *number != *number {
			nans++
		}
		fmt.Fprintln(results, bits(*number))
	}
	return got, float64(nans) / float64(len(wanted))
}

var (
	minusZero = math.Float32frombits(1 << 31)
	infinity  = float32(math.Inf(1))
	nan       = float32(math.NaN())
	// The last is a signalling NaN.
	awkward = []float32{0, minusZero, 1, -1, 0.1, -3.3, 1e-45, -1e-39, 1e-20, 3e38, -3e38, infinity, -infinity, nan, math.Float32frombits(0x7f800001)}
)

func pick(condition bool, yes, no float32) float32 {
	if condition {
		return yes
	}
	return no
}

// expected has the results of everyOperation in lanes_test.go, in its order.
func expected(x, y float32) []float32 {
	sum := x + y
	want := []float32{
		sum, x - y, x * y, x / y, y * x, y - x, pick(x < y, x, y), pick(x > y, x, y), pick(y < x, y, x),
		float32(math.Sqrt(float64(x))), float32(math.Abs(float64(x))), pick(x > y, y, sum), pick(x > y, sum, x),
		float32(x*y) + y, minusZero, infinity, float32(0.1) * float32(0.7),
	}
	for _, bound := range []float32{0, minusZero, 1, -infinity, nan} {
		want = append(want, pick(x < bound, x, bound), pick(x > bound, x, bound), pick(sum < bound, sum, bound), pick(sum > bound, sum, bound))
	}
	return want
}

func checkOperations() {
	count := len(awkward)
	m := newMemory(slices.Repeat([]int32{8}, (count*count+7)/8), func() float32 { return 7 })
	for i := range count * count {
		m.items[i/8].Near[0][i%8] = awkward[i/count]
		m.items[i/8].Near[1][i%8] = awkward[i%count]
	}
	m, _ = compare("operations", m, portableKernels.operations, assembly.operations)
	for i := range count * count {
		x, y := awkward[i/count], awkward[i%count]
		for field, want := range expected(x, y) {
			if got := m.items[i/8].Far[field][i%8]; bits(got) != bits(want) {
				log.Fatalf("operation %d gives %v for %v and %v, want %v", field, got, x, y, want)
			}
		}
	}
}

// checkMemory follows readsAndWrites in lanes_test.go.
func checkMemory(before memory) {
	m, _ := compare("memory", before, portableKernels.memory, assembly.memory)
	for i := range m.items {
		was, is := &before.items[i], &m.items[i]
		for lane := range is.Used {
			x, from := was.Near[0][lane], before.narrow[is.A[lane]].F
			got := []float32{is.Near[0][lane], is.Near[1][lane], is.Near[2][lane], is.Near[3][lane]}
			got = append(got, m.wide[is.B[lane]].F[2:8]...)
			sum := x + m.params.P[1][lane]
			want := append([]float32{sum, x, x + sum, from[1] - before.wide[is.B[lane]].F[2]}, from[1:7]...)
			if !slices.Equal(got, want) {
				log.Fatalf("item %d, lane %d has %v, want %v", i, lane, got, want)
			}
		}
	}
}

func main() {
	checkOperations()
	random := rand.New(rand.NewPCG(3, 4))
	m := newMemory([]int32{8, 1, 4, 5, 0, 8, 7}, func() float32 { return float32(random.IntN(4001)-2000) / 999 })
	checkMemory(m)
	portable := []kernel{portableKernels.random0, portableKernels.random1, portableKernels.random2}
	for i, fast := range []kernel{assembly.random0, assembly.random1, assembly.random2} {
		if _, nans := compare(fmt.Sprint("random", i), m, portable[i], fast); nans > 0.01 {
			log.Fatalf("random%d gives %.0f%% NaN, which would hide faults", i, 100*nans)
		}
	}
	fmt.Printf("%x\n", results.Sum64())
}
