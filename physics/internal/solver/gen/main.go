// Command gen writes the solver's kernels. This is where their arithmetic is read
// and changed; package solver has the method.
package main

import (
	"log"
	"slices"

	"github.com/heftsim/heft/physics/internal/lanes"
)

func main() {
	if err := lanes.Write("solver", "kernels", slices.Concat(bodyKernels(), contactKernels(), jointKernels(), chainKernels())); err != nil {
		log.Fatal(err)
	}
}
