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
	// views are the model, and then the same with what throws show poorly set otherwise: the share of
	// timing in their scatter, and whether people let go where it matters little. A range covers them all.
	views []view
	// areAlike says that the throws cannot tell gain from lead. A last view then allows every pair that centres them.
	areAlike bool
	// chosen changes as few settings as the throws allow.
	chosen point
	// isAtPeak says that its lead is from the hand's peak speed, and not from the misses.
	isAtPeak bool
	// thresholds do as well as the best one. isStep says that all give the same frames.
	thresholds span
	isStep     bool
}

// view is a model with its best point.
type view struct {
	model
	least point
}

func viewOf(m model) view { return view{m, m.best()} }

func newFit(attempts []*attempt, start grip.Profile, free Settings) *fit {
	var f fit
	var v view
	v.model, v.least = newModel(attempts, start, free).settled()
	if f.thresholds = only(v.threshold); free[Threshold] {
		v = f.chooseThreshold(v)
	}
	f.views = []view{v}
	const doubt = 1.5
	for _, timing := range []float64{v.scatter.timing / doubt, v.scatter.timing * doubt} {
		other := v.model
		other.scatter = scatterOf(v.shots(v.least.lead), v.least.gain, timing)
		f.views = append(f.views, viewOf(other))
	}
	careless := v.model
	careless.steadiness /= doubt
	f.views = append(f.views, viewOf(careless))
	if f.areAlike = free[Gain] && free[Lead] && v.areAlike(); f.areAlike {
		balance := v.model
		balance.onlyBalances = true
		f.views = append(f.views, viewOf(balance))
	}
	f.choose(start)
	return &f
}

// chooseThreshold returns the view under the best threshold, if that is clearly better than its own.
// Gain and lead are fitted anew under each, so one wins only by what they cannot do.
func (f *fit) chooseThreshold(own view) view {
	// Plain is in standard errors, and high since it is the best of many.
	const plain, worse, step = 3, 2, 0.05
	views, best := []view{own}, own
	f.isStep = true
	for _, threshold := range (span{lowestThreshold, highestThreshold}).steps(step) {
		m, keeps := own.opening(math.Round(threshold*100) / 100)
		if !keeps {
			continue
		}
		v := view{m, own.least}
		if !slices.Equal(m.opened, own.opened) {
			v, f.isStep = viewOf(m), false
		}
		if views = append(views, v); v.least.loss < best.least.loss {
			best = v
		}
	}
	f.thresholds = nowhere()
	for _, v := range views {
		if advantage(best, v) < worse || v.threshold == own.threshold && advantage(best, v) < plain {
			f.thresholds = f.thresholds.with(v.threshold)
		}
	}
	if advantage(best, own) < plain {
		return own
	}
	best.model, best.least = best.settled()
	return best
}

// advantage returns by how many standard errors one view explains the same throws better than another.
func advantage(a, b view) float64 {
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

// allowance is how far above the least a loss may be, at 95%, with so many settings held.
func (f *fit) allowance(held float64) float64 {
	const fitted = 4 // gain, lead, and two of the scatter's four that bear on them
	return held * distuv.F{D1: held, D2: float64(len(f.views[0].attempts) - fitted)}.Quantile(0.95)
}

// excess returns how much loss it costs to keep within two spans, in the view that minds least.
func (f *fit) excess(gains, leads span) float64 {
	least := math.Inf(1)
	for _, v := range f.views {
		least = min(least, v.within(gains, leads).best().loss-v.least.loss)
	}
	return least
}

// tooWide is the loss at which the throws have twice their least spread. Settings may centre them, and yet do that.
func (f *fit) tooWide() float64 { return f.views[0].lossAtSpread(2) + f.allowance(1) }

// choose leaves the gain, the lead or both at their start, unless the throws speak against it.
func (f *fit) choose(start grip.Profile) {
	const near = 0.02 // s
	v, gain, lead := f.views[0], only(start.Gain), only(start.Lead)
	byLead, byGain, byBoth := v.within(gain, v.leads).best(), v.within(v.gains, lead).best(), v.least
	leadDoes := f.excess(gain, v.leads) < f.allowance(1) && byLead.loss < f.tooWide()
	gainDoes := f.excess(v.gains, lead) < f.allowance(1) && byGain.loss < f.tooWide()
	startDoes := (leadDoes && gainDoes || f.areAlike) && f.excess(gain, lead) < f.allowance(2) && v.within(gain, lead).best().loss < f.tooWide()
	if f.areAlike { // almost any lead has a gain that centres such throws, so that is too little to ask
		if peak, isPlausible := v.atPeak(); isPlausible {
			byBoth = peak
		}
		leadDoes = leadDoes && math.Abs(byLead.lead-byBoth.lead) < near
		gainDoes = gainDoes && math.Abs(byGain.lead-byBoth.lead) < near
	}
	switch {
	case startDoes:
		f.chosen = point{gain: start.Gain, lead: start.Lead}
	case leadDoes && (!gainDoes || f.areAlike || byLead.loss < byGain.loss): // in doubt, a late grip is the usual fault
		f.chosen = byLead
	case gainDoes:
		f.chosen = byGain
	default:
		f.chosen, f.isAtPeak = byBoth, byBoth != v.least
	}
}

// isAstray reports whether the throws, at their best, scatter as no one's would who aimed at these targets.
func (f *fit) isAstray() bool {
	const most = 0.3 // of the speed, or radians
	s := f.views[0].scatter
	return max(s.speed, s.pitch, s.side) > most
}

// profile returns a start with the chosen settings, rounded far below what throws can tell.
func (f *fit) profile(start grip.Profile) grip.Profile {
	if f.chosen.gain != start.Gain {
		start.Gain = math.Round(f.chosen.gain*1e3) / 1e3
	}
	if f.chosen.lead != start.Lead {
		start.Lead = math.Round(f.chosen.lead*1e4) / 1e4
	}
	if _, own := thresholdsOf(start); f.views[0].threshold != own {
		start.GripOpens = f.views[0].threshold
	}
	return start
}

// ranges returns the gains and the leads that the throws allow, each with the other free to make up for it.
func (f *fit) ranges() (gains, leads span) {
	const leadStep, gainStep = 0.001, 1.002
	gains, leads = only(f.chosen.gain), only(f.chosen.lead)
	for _, v := range f.views {
		most := v.least.loss + f.allowance(1)
		for _, lead := range append(v.leads.steps(leadStep), v.least.lead) {
			shots := v.shots(lead)
			p := point{gain: v.guessGain(shots), lead: lead}
			if v.lossOf(shots, p.gain) > most+float64(len(shots)) {
				continue
			}
			if p = v.within(v.gains, only(lead)).descend(p); p.loss > most || v.onlyBalances && f.views[0].lossOf(shots, p.gain) > f.tooWide() {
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
	for _, v := range f.views {
		if v.leads.width() == 0 || v.within(v.gains, span{earliest, 0}).best().loss > v.least.loss-f.allowance(2) {
			return 0
		}
	}
	v := f.views[0]
	return -v.within(v.gains, span{earliest, 0}).best().lead
}
