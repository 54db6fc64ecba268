package tune

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/heftsim/heft/grip"
)

// The thresholds that are tried. Beyond them a light grip would drop things, or a resting finger keep them.
const lowestThreshold, highestThreshold = 0.1, 0.9

// fit is what some attempts say about the settings.
type fit struct {
	// models has the fitted model first. The others are a sensitivity analysis: they vary what the throws show poorly, which is the
	// share of timing in their scatter, and whether people let go where timing matters little. A reported range covers them all.
	models []fittedModel
	// areAlike says that the throws cannot tell gain from lead. A last model then allows every pair that centres them.
	areAlike bool
	// chosen changes as few settings as the throws allow.
	chosen point
	// isAtPeak says that its lead is from the hand's peak speed, and not from the misses.
	isAtPeak bool
	// thresholds is the range of those that do as well as the best one. isStep says that all let go in the same frames.
	thresholds interval
	isStep     bool
}

// fittedModel is a model with its best point.
type fittedModel struct {
	model
	least point
}

func fitModel(m model) fittedModel { return fittedModel{m, m.best()} }

func newFit(attempts []*attempt, start grip.Profile, free Settings) *fit {
	var f fit
	var v fittedModel
	v.model, v.least = newModel(attempts, start, free).withFittedScatter()
	f.thresholds = single(v.threshold)
	if free[Threshold] {
		v = f.chooseThreshold(v)
	}
	f.models = []fittedModel{v}
	const variation = 1.5
	for _, timing := range []float64{v.scatter.timing / variation, v.scatter.timing * variation} {
		other := v.model
		other.scatter = scatterOf(v.shots(v.least.lead), v.least.gain, timing)
		f.models = append(f.models, fitModel(other))
	}
	discounted := v.model
	discounted.determinantWeight /= variation
	f.models = append(f.models, fitModel(discounted))
	f.areAlike = free[Gain] && free[Lead] && v.areAlike()
	if f.areAlike {
		signsOnly := v.model
		signsOnly.usesSignTest = true
		f.models = append(f.models, fitModel(signsOnly))
	}
	f.choose(start)
	return &f
}

// chooseThreshold returns the model under the best threshold, if that is clearly better than its own.
// Gain and lead are fitted anew under each, so one wins only by what they cannot do.
func (f *fit) chooseThreshold(own fittedModel) fittedModel {
	const (
		clearlyBetter = 3 // standard errors; this is high since the best of many is tested
		worse         = 2
		step          = 0.05
	)
	models, best := []fittedModel{own}, own
	f.isStep = true
	for _, threshold := range (interval{lowestThreshold, highestThreshold}).steps(step) {
		m, keeps := own.opening(math.Round(threshold*100) / 100)
		if !keeps {
			continue
		}
		v := fittedModel{m, own.least}
		if !slices.Equal(m.opened, own.opened) {
			v, f.isStep = fitModel(m), false
		}
		models = append(models, v)
		if v.least.loss < best.least.loss {
			best = v
		}
	}
	f.thresholds = emptyInterval()
	for _, v := range models {
		if advantage(best, v) < worse || v.threshold == own.threshold && advantage(best, v) < clearlyBetter {
			f.thresholds = f.thresholds.with(v.threshold)
		}
	}
	if advantage(best, own) < clearlyBetter {
		return own
	}
	best.model, best.least = best.withFittedScatter()
	return best
}

// advantage returns by how many standard errors one model explains the same throws better than another.
func advantage(a, b fittedModel) float64 {
	gains := b.losses(b.least)
	for i, loss := range a.losses(a.least) {
		gains[i] -= loss
	}
	mean, spread := stat.MeanStdDev(gains, nil)
	if spread == 0 {
		return 0
	}
	return mean / stat.StdErr(spread, float64(len(gains)))
}

// criticalExcess is the critical value of an F-test at 95%: how far above its least a loss may be with so many settings held.
func (f *fit) criticalExcess(held float64) float64 {
	const fitted = 4 // gain, lead, and two of the scatter's four that bear on them
	return held * distuv.F{D1: held, D2: float64(len(f.models[0].attempts) - fitted)}.Quantile(0.95)
}

// excess returns how much loss it costs to keep within two intervals, in the model where that costs least.
func (f *fit) excess(gains, leads interval) float64 {
	least := math.Inf(1)
	for _, v := range f.models {
		least = min(least, v.within(gains, leads).best().loss-v.least.loss)
	}
	return least
}

// tooWide is the loss at which the throws have twice their least spread. Settings that centre the throws may still be that bad.
func (f *fit) tooWide() float64 { return f.models[0].lossAtSpread(2) + f.criticalExcess(1) }

// choose leaves the gain, the lead or both at their start, unless the throws speak against it.
func (f *fit) choose(start grip.Profile) {
	const near = 0.02 // s
	v := f.models[0]
	gain, lead := single(start.Gain), single(start.Lead)
	byLead := v.within(gain, v.leads).best()
	byGain := v.within(v.gains, lead).best()
	byBoth := v.least
	leadSuffices := f.excess(gain, v.leads) < f.criticalExcess(1) && byLead.loss < f.tooWide()
	gainSuffices := f.excess(v.gains, lead) < f.criticalExcess(1) && byGain.loss < f.tooWide()
	startSuffices := (leadSuffices && gainSuffices || f.areAlike) && f.excess(gain, lead) < f.criticalExcess(2) && v.within(gain, lead).best().loss < f.tooWide()
	if f.areAlike { // Almost any lead has a gain that centres such throws, so one setting must also agree with the best pair.
		if peak, isPlausible := v.atPeak(); isPlausible {
			byBoth = peak
		}
		leadSuffices = leadSuffices && math.Abs(byLead.lead-byBoth.lead) < near
		gainSuffices = gainSuffices && math.Abs(byGain.lead-byBoth.lead) < near
	}
	switch {
	case startSuffices:
		f.chosen = point{gain: start.Gain, lead: start.Lead}
	case leadSuffices && (!gainSuffices || f.areAlike || byLead.loss < byGain.loss): // In doubt the lead is taken, since a late grip is the usual fault.
		f.chosen = byLead
	case gainSuffices:
		f.chosen = byGain
	default:
		f.chosen, f.isAtPeak = byBoth, byBoth != v.least
	}
}

// missesEverything reports whether the throws, at their best, scatter too widely to have been aimed at these targets.
func (f *fit) missesEverything() bool {
	const most = 0.3 // of the speed, or radians
	s := f.models[0].scatter
	return max(s.speed, s.pitch, s.side) > most
}

// profile returns the starting profile with the chosen settings, rounded far below what throws can tell.
func (f *fit) profile(start grip.Profile) grip.Profile {
	if f.chosen.gain != start.Gain {
		start.Gain = math.Round(f.chosen.gain*1e3) / 1e3
	}
	if f.chosen.lead != start.Lead {
		start.Lead = math.Round(f.chosen.lead*1e4) / 1e4
	}
	if _, own := thresholdsOf(start); f.models[0].threshold != own {
		start.GripOpens = f.models[0].threshold
	}
	return start
}

// ranges returns the gains and the leads that the throws allow, each with the other free to make up for it.
func (f *fit) ranges() (gains, leads interval) {
	const leadStep, gainStep = 0.001, 1.002
	gains, leads = single(f.chosen.gain), single(f.chosen.lead)
	for _, v := range f.models {
		most := v.least.loss + f.criticalExcess(1)
		for _, lead := range append(v.leads.steps(leadStep), v.least.lead) {
			shots := v.shots(lead)
			p := point{gain: v.guessGain(shots), lead: lead}
			if v.lossOf(shots, p.gain) > most+float64(len(shots)) {
				continue
			}
			p = v.within(v.gains, single(lead)).descend(p)
			if p.loss > most || v.usesSignTest && f.models[0].lossOf(shots, p.gain) > f.tooWide() {
				continue
			}
			leads = leads.with(v.leads.clamp(lead - leadStep)).with(v.leads.clamp(lead + leadStep))
			for _, step := range []float64{gainStep, 1 / gainStep} {
				gain := p.gain
				for gain == v.gains.clamp(gain) && v.lossOf(shots, gain) <= most {
					gain *= step
				}
				gains = gains.with(v.gains.clamp(gain))
			}
		}
	}
	return gains, leads
}

// earliness returns by how many seconds the grip clearly opens too soon, which no lead can undo, or else 0.
func (f *fit) earliness() float64 {
	const earliest = -0.08 // s
	for _, v := range f.models {
		if v.leads.width() == 0 || v.within(v.gains, interval{earliest, 0}).best().loss > v.least.loss-f.criticalExcess(2) {
			return 0
		}
	}
	v := f.models[0]
	return -v.within(v.gains, interval{earliest, 0}).best().lead
}
