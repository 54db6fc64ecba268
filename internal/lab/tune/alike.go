package tune

import (
	"math"
	"slices"

	"github.com/heftsim/heft/internal/lab"
)

// long returns roughly by what part of its speed a launch is too fast, at a gain.
func (a aim) long(gain float64) float64 {
	lift, drop := a.lift*gain, a.drop/gain
	return (lift - drop) / (math.Abs(lift) + drop)
}

// Throws are alike if they differ by no more than a person's own scatter would make them.
const (
	humanTiming  = 0.0105 // s
	timingMargin = 2.5    // times their scatter in timing, for those who are steadier than that
	aimMargin    = 1.5    // times their scatter to the side
)

// areAlike reports whether the throws differ too little to tell gain from lead.
//
// Through a swing the direction turns, and the range rises and falls. Throws respond differently to
// a lead only if they differ both in their elevation and in how far from the greatest range they were let go.
func (v fittedModel) areAlike() bool {
	const step = 0.02 // s
	timing := max(min(humanTiming, timingMargin*v.scatter.timing), v.scatter.timing)
	var slopes, curvatures lab.Sample
	for i, a := range v.attempts {
		long := func(later float64) float64 { return a.aimAt(v.opened[i] - v.least.lead + later).long(v.least.gain) }
		slopes = append(slopes, (long(step)-long(-step))/(2*step))
		curvatures = append(curvatures, (long(step)-2*long(0)+long(-step))/(step*step))
	}
	// Elevations may agree at the true lead alone, which is not known.
	return deviation(slopes) < timing*math.Abs(curvatures.Median()) ||
		slices.ContainsFunc(v.leads.steps(step/2), func(lead float64) bool { return v.shareElevation(lead, timing) })
}

// shareElevation reports whether, at a lead, the elevations differ by no more than scatter explains.
func (v fittedModel) shareElevation(lead, timing float64) bool {
	var elevations, turns lab.Sample
	for _, s := range v.shots(lead) {
		elevations = append(elevations, s.aim.elevation)
		turns = append(turns, math.Abs(s.drift.elevation))
	}
	return deviation(elevations) < math.Hypot(timing*turns.Median(), aimMargin*v.scatter.side)
}

// atPeak returns the best point that lets go at the hand's peak speed, as people tend to. Throws that
// are alike say little about the lead, so it is taken for them unless it doubles their spread.
func (v fittedModel) atPeak() (p point, isPlausible bool) {
	var leads lab.Sample
	for i, a := range v.attempts {
		if a.Swing.HasPeak {
			leads = append(leads, a.Swing.Delay+v.opened[i]-a.Frames[a.Opened].Time)
		}
	}
	if 2*len(leads) <= len(v.attempts) || v.leads.clamp(leads.Median()) != leads.Median() {
		return p, false
	}
	_, p = v.within(v.gains, single(leads.Median())).withFittedScatter() // Scatter in timing at one lead may be scatter in speed at another.
	return p, p.loss < v.lossAtSpread(2)
}

// lossAtSpread returns the loss at which the throws spread so many times as far as they do at best.
func (v fittedModel) lossAtSpread(times float64) float64 {
	return v.least.loss + 2*math.Log(times)*float64(len(v.attempts))
}

// deviation estimates the standard deviation from the interquartile range, so that wild throws do not count.
func deviation(s lab.Sample) float64 { return (s.Quantile(0.75) - s.Quantile(0.25)) / 1.349 }

// signTest returns the χ² of a sign test of whether as many throws go long as short. It is the loss for throws that are alike.
func signTest(shots []shot, gain float64) float64 {
	const soft = 0.02 // of the speed; a soft sign gives the search a gradient
	var sum, squares float64
	for i := range shots {
		sign := math.Tanh(shots[i].aim.long(gain) / soft)
		sum += sign
		squares += sign * sign
	}
	return sum * sum / max(squares, soft)
}
