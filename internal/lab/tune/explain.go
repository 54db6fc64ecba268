package tune

import (
	"math"
	"slices"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab"
)

// The widest ranges that count as knowing a setting.
const (
	tightGain = 1.2   // high over low
	tightLead = 0.025 // s
)

// explain gives each free setting its range and status, and says what to record next.
func (r *Result) explain(f *fit, free Settings) {
	gains, leads := f.ranges()
	intervals := []interval{gains, leads, f.thresholds}
	isLoose := Settings{Gain: gains.high/gains.low > tightGain, Lead: leads.width() > tightLead || f.areAlike}
	for s, finding := range r.Settings.All() {
		if !free[s] {
			continue
		}
		finding.Range = &[2]float64{math.Round(intervals[s].low*1e4) / 1e4, math.Round(intervals[s].high*1e4) / 1e4}
		switch isChanged := finding.Value != finding.Start; {
		case isChanged && isLoose[s]:
			finding.Status = Uncertain
			finding.Why = "it helps throws like these, but they are too few or too alike to pin it down"
		case isChanged:
			finding.Status = Fitted
		case isLoose[s]:
			finding.Status = Untold
			finding.Why = "the throws are too few or too alike to tell, so it is left as it was"
		case intervals[s].clamp(finding.Start) != finding.Start:
			finding.Status = Kept
			finding.Why = "the fit would move it, but that did not clearly help the throws left out"
		default:
			finding.Status, finding.Why = Kept, "the throws agree with it as it is"
		}
	}
	if free[Threshold] {
		r.explainThreshold(f, free)
	}
	r.advise(f, free, isLoose)
}

func (r *Result) explainThreshold(f *fit, free Settings) {
	switch finding := &r.Settings.Threshold; {
	case !slices.ContainsFunc(f.models[0].attempts, func(a *attempt) bool { return !a.MarkedByTable }):
		finding.Range = nil
		finding.Status = Untold
		finding.Why = "the trials table gives the releases, so the grip plays no part"
	case f.isStep:
		finding.Range = nil
		finding.Status = Untold
		finding.Why = "every threshold lets go in the same frame; record the grip's analogue value to tune it"
	case finding.Status == Kept && free[Lead] && f.models[0].threshold == finding.Start:
		finding.Status = Untold
		finding.Why = "on these grips another threshold is only a delay, which the lead covers"
	}
}

func (r *Result) advise(f *fit, free, isLoose Settings) {
	const maxSideBias = 0.05 // radians
	v := f.models[0]
	var sides lab.Sample
	for _, s := range v.shots(f.chosen.lead) {
		sides = append(sides, s.aim.side)
	}
	if sides.Quantile(0.25) > maxSideBias || sides.Quantile(0.75) < -maxSideBias {
		r.note("Most throws pass %.0f° to one side, which no setting corrects. Check where the targets are.", math.Abs(sides.Median())*180/math.Pi)
	}
	if f.isAtPeak && r.Verdict == Helps {
		r.note("The misses say little about the lead, so it is the time by which the grip opens after the hand's peak speed.")
	}
	switch {
	case (isLoose[Gain] || isLoose[Lead]) && free[Gain] && free[Lead]:
		r.note("Gain and lead can make up for each other here. To tell them apart, record more throws that differ: " +
			"lobs and flat ones, overarm and underarm, near and far. Or --fix the one that you know.")
	case isLoose[Gain] || isLoose[Lead]:
		r.note("Four times as many throws would about halve the range.")
	}
	if threshold := r.Settings.Threshold; threshold.Status == Fitted && threshold.Value == highestThreshold && !free[Lead] {
		r.note("The threshold is as high as is safe, and the grip may still open late. Let release_lead be fitted too.")
	}
	if early := f.earliness(); early > 0 {
		r.note("The grip seems to open about %.0f ms too soon, which a lead cannot undo. The other settings may be making up for it.", early*1000)
	}
	if v.leads.width() > 0 && r.Profile.Lead == grip.MaxLead || v.gains.width() > 0 && (r.Profile.Gain == grip.MinGain || r.Profile.Gain == grip.MaxGain) {
		r.note("A setting is at its limit. Check the log's units and clock with `heft inspect`.")
	}
}
