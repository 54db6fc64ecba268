package lanes

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/testkit"
	"github.com/heftsim/heft/physics/internal/cpu"
)

// The types are those of testdata/harness.
var narrow, wide = Table{"narrow", "narrowRow"}, Table{"wide", "wideRow"}

func newKernel(name string) *Kernel {
	return &Kernel{Name: name, Item: "item", Used: "Used", Params: "params", Tables: []Table{narrow, wide}}
}

func rowFields(first, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprintf("F[%d]", first+i))
	}
	return names
}

func everyOperation() *Kernel {
	k := newKernel("operations")
	k.Used = ""
	x, y := k.Load("Near[0]"), k.Load("Near[1]")
	sum, minusZero, infinity := x.Add(y), math.Float32frombits(signBit), float32(math.Inf(1))
	results := []Value{
		sum, x.Sub(y), x.Mul(y), x.Div(y), y.Mul(x), y.Sub(x), x.Min(y), x.Max(y), y.Min(x),
		x.Sqrt(), x.Abs(), x.Greater(y).Select(y, sum), x.Greater(y).Select(sum, x),
		x.Mul(y).Add(y), k.Constant(-1).Times(0), k.Constant(1).Div(k.Constant(0)), k.Constant(0.1).Times(0.7),
	}
	for _, bound := range []float32{0, minusZero, 1, -infinity, float32(math.NaN())} {
		results = append(results, x.AtMost(bound), x.AtLeast(bound), sum.AtMost(bound), sum.AtLeast(bound))
	}
	k.StoreAll("Far", results...)
	return k
}

// readsAndWrites reads fields and rows again after it has written them.
func readsAndWrites() *Kernel {
	k := newKernel("memory")
	x := k.Load("Near[0]")
	k.Store(x, "Near[1]")
	k.Store(x.Add(k.Param("P[1]")), "Near[0]")
	k.Store(k.Load("Near[1]").Add(k.Load("Near[0]")), "Near[2]")

	to := Rows{Table: wide, Index: "B", Optional: true}
	before := k.Gather(to, "F[2]")[0]
	k.Scatter(to, rowFields(2, 6), k.Gather(Rows{Table: narrow, Index: "A"}, rowFields(1, 6)...)...)
	k.Store(k.Gather(to, "F[2]")[0].Sub(before), "Near[3]")
	return k
}

// randomKernel takes its operands from so many of the latest values, which sets the need for registers.
func randomKernel(seed uint64, window int) *Kernel {
	k, random := newKernel(fmt.Sprint("random", seed)), rand.New(rand.NewPCG(seed, 0))
	k.Paired = seed > 0
	values := []Value{k.Constant(0.5)}
	recent := func() Value { return values[len(values)-1-random.IntN(min(window, len(values)))] }
	field := func() string { return fmt.Sprintf("%s[%d]", []string{"Near", "Far"}[random.IntN(2)], random.IntN(64)) }
	rows := func() Rows {
		return Rows{Table: k.Tables[random.IntN(2)], Index: string(rune('A' + random.IntN(5))), Optional: random.IntN(2) == 0}
	}
	makers := []func() Value{
		func() Value { return recent().Add(k.Load("%s", field())) },
		func() Value { return k.Load("%s", field()).Sub(recent()) },
		func() Value { return recent().Mul(recent()).Within(k.Param("P[2]").Abs().Plus(2)) },
		func() Value { return recent().Div(recent().Abs().Plus(1)) },
		func() Value { return recent().Abs().Sqrt().Sub(recent()).AtLeast(-1) },
		func() Value { return recent().Min(recent()).Sub(recent().Max(recent())) },
		func() Value {
			condition := recent().Greater(recent())
			return condition.Select(recent(), recent()).Sub(condition.Select(recent(), recent().Plus(1)))
		},
	}
	for range 500 {
		switch n := random.IntN(20); n {
		case 0:
			values = append(values, k.Gather(rows(), rowFields(random.IntN(4), 1+random.IntN(8))...)...)
		case 1:
			all := []Value{recent(), recent(), recent(), recent(), recent(), recent()}[:2+2*random.IntN(3)]
			k.Scatter(rows(), rowFields(random.IntN(6), len(all)), all...)
		case 2, 3, 4, 5:
			k.Store(recent(), "%s", field())
		default:
			values = append(values, makers[n%len(makers)]())
		}
	}
	return k
}

func TestEveryBackEndGivesTheSameBits(t *testing.T) {
	dir := t.TempDir()
	kernels := []*Kernel{everyOperation(), readsAndWrites(), randomKernel(0, 8), randomKernel(1, 40), randomKernel(2, 300)}
	for _, err := range []error{
		os.CopyFS(dir, os.DirFS("testdata/harness")),
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module harness\n\ngo 1.26\n"), 0o600),
		Write("main", filepath.Join(dir, "kernels"), kernels),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}

	var firstHash string
	for _, arch := range []string{"amd64", "arm64"} {
		t.Run(arch, func(t *testing.T) {
			command := exec.CommandContext(t.Context(), "go", "run", "-exec", runnerFor(t, arch), ".")
			command.Dir = dir
			command.Env = append(os.Environ(), "GOARCH="+arch, "CGO_ENABLED=0")
			hash, err := command.CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n%s", err, hash)
			}
			if firstHash == "" {
				firstHash = string(hash)
			} else if string(hash) != firstHash {
				t.Errorf("the results have the hash %q, but %q on amd64", hash, firstHash)
			}
		})
	}
}

// runnerFor returns the emulator for an architecture, or "" if it needs none.
func runnerFor(t *testing.T, arch string) string {
	t.Helper()
	if arch == "amd64" && !cpu.HasAVX2 {
		t.Skip("this CPU has no AVX2")
	}
	if arch == runtime.GOARCH {
		return ""
	}
	return testkit.NeedProgram(t, "qemu-aarch64")
}

func TestCommonSubexpressionsAreComputedOnce(t *testing.T) {
	k := newKernel("twice")
	k.Store(k.Load("Near[0]").Times(3), "Far[0]")
	k.Store(k.Constant(3).Mul(k.Load("Near[0]")), "Far[1]")
	k.simplify()
	if len(k.nodes) != 5 {
		t.Errorf("%d nodes are left, want a load, a constant, a product and two stores", len(k.nodes))
	}
}

func TestWhatCannotBeCompiledIsRefused(t *testing.T) {
	for cause, build := range map[string]func(*Kernel, Value){
		"uses Near[0] after a store to it": func(k *Kernel, x Value) { k.StoreAll("Near", x.Plus(1), x) },
		"an odd number of fields":          func(k *Kernel, x Value) { k.Scatter(Rows{Table: wide}, rowFields(0, 1), x) },
		"does not list the table other":    func(k *Kernel, x Value) { k.Scatter(Rows{Table: Table{Name: "other"}}, rowFields(0, 2), x, x) },
	} {
		k := newKernel("wrong")
		build(k, k.Load("Near[0]"))
		if err := Write("main", filepath.Join(t.TempDir(), "kernels"), []*Kernel{k}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("the error is %v, want one with %q", err, cause)
		}
	}
}
