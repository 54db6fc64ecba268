// Command gen writes the solver's kernels. This is where their arithmetic is read
// and changed; package solver has the method.
package main

import (
	"fmt"
	"log"

	"github.com/heftsim/heft/physics/internal/lanes"
)

var (
	bodies    = lanes.Table{Name: "bodies", Type: "Body"}
	manifolds = lanes.Table{Name: "manifolds", Type: "Manifold"}

	manifoldRows = lanes.Rows{Table: manifolds, Index: "M"}
)

func main() {
	kernels := []*lanes.Kernel{advance(), repeat(), finish()}
	for _, anchored := range []bool{false, true} {
		kernels = append(kernels, prepare(anchored), push(anchored), relax(anchored))
	}
	if err := lanes.Write("solver", "kernels", kernels); err != nil {
		log.Fatal(err)
	}
}

func advance() *lanes.Kernel {
	k := &lanes.Kernel{Name: "advance", Doc: "moves bodies through a substep.", Item: "Body", Params: "params"}
	k.Store(k.Load("Moved").Add(k.Load("Velocity").Mul(k.Param("Substep"))), "Moved")
	return k
}

func repeat() *lanes.Kernel {
	k := &lanes.Kernel{Name: "repeat", Doc: "gives bodies the last substep's change of velocity again.", Item: "Body", Params: "params"}
	velocity := k.Load("Velocity")
	next := velocity.Add(velocity.Sub(k.Load("Start")))
	k.Store(velocity, "Start")
	k.Store(next, "Velocity")
	return k
}

func finish() *lanes.Kernel {
	k := newContact("finish", "writes gaps and impulses back to the manifolds.", false)
	gaps := k.loadAll("Gap", 4)
	least := gaps[0].Min(gaps[1]).Min(gaps[2].Min(gaps[3]))
	k.Note("NaN if anything has overflowed")
	least = least.Add(sum(gaps).Add(sum(k.loadAll("Grip", 4))).Add(k.Load("Grip[4]")).Add(k.Load("Total")).Add(k.Load("Pushed")).Mul(k.Constant(0)))
	k.Scatter(manifoldRows, elements("Gap", 4), gaps...)
	k.Scatter(manifoldRows, elements("Push", 4), k.loadAll("Push", 4)...)
	k.Scatter(manifoldRows, append(elements("Grip", 5), "Total", "Pushed", "Least"),
		append(k.loadAll("Grip", 5), k.Load("Total"), k.Load("Pushed"), least)...)
	return k.Kernel
}

func elements(field string, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprintf("%s[%d]", field, i))
	}
	return names
}
