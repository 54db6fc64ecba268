package tune

import (
	"math"

	"github.com/heftsim/heft/internal/lab"
)

// long returns by what part of its speed, roughly, a launch goes long at a gain.
func (a aim) long(gain float64) float64 {
	lift, drop := a.lift*gain, a.drop/gain
	return (lift - drop) / (math.Abs(lift) + drop)
}

// areAlike reports whether the throws differ too little to tell gain from lead.
//
// In each swing the range rises and falls. Only throws that are let go at different places on
// that hill answer differently to a lead, and timing alone scatters those places by about 10 ms.
func (v view) areAlike() bool {
	const reach, human, quartiles = 0.02, 0.011, 1.349 // s; s; deviations between them
	var slopes, bends lab.Sample
	for i, a := range v.attempts {
		at := func(later float64) float64 { return a.aimAt(v.opened[i] - v.least.lead + later).long(v.least.gain) }
		slopes = append(slopes, (at(reach)-at(-reach))/(2*reach))
		bends = append(bends, (at(reach)-2*at(0)+at(-reach))/(reach*reach))
	}
	places := (slopes.Quantile(0.75) - slopes.Quantile(0.25)) / quartiles / math.Abs(bends.Median())
	return places < max(human, 1.2*v.scatter.timing)
}

// imbalance is the loss for throws that are alike, which say only whether as many go long as short. It is a sign test's χ².
func imbalance(shots []shot, gain float64) float64 {
	const soft = 0.02 // of the speed: it gives the search a slope
	var sum, squares float64
	for i := range shots {
		sign := math.Tanh(shots[i].aim.long(gain) / soft)
		sum, squares = sum+sign, squares+sign*sign
	}
	return sum * sum / max(squares, soft)
}
