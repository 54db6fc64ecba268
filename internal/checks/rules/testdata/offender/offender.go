// Package offender breaks each rule, on the lines that are marked, to show that the checks can fail.
package offender

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"time"
)

type scores map[string]float64

func Offend(s scores, dice *rand.Rand) (sum float64) {
	for _, score := range s { // breaks a rule
		sum += score
	}
	for name := range maps.Keys(s) { // breaks a rule
		fmt.Println(name) // breaks a rule
	}
	for _, name := range slices.Sorted(maps.Keys(s)) {
		sum += math.Sqrt(s[fmt.Sprint(name)]) + float64(dice.IntN(6))
	}
	sum += math.Sin(sum)       // breaks a rule
	sum += dice.NormFloat64()  // breaks a rule
	sum += float64(rand.Int()) // breaks a rule
	if time.Now().IsZero() {   // breaks a rule
		os.Exit(1) // breaks a rule
	}
	return sum
}
