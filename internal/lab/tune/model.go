package tune

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab"
)

// span is the values from low to high.
type span struct{ low, high float64 }

func only(value float64) span { return span{value, value} }

// nowhere is the span that has yet to take in a value.
func nowhere() span { return span{math.Inf(1), math.Inf(-1)} }

func (s span) clamp(value float64) float64 { return geom.Clamp(value, s.low, s.high) }
func (s span) with(value float64) span     { return span{min(s.low, value), max(s.high, value)} }
func (s span) width() float64              { return s.high - s.low }

// steps returns values from end to end, about a step apart.
func (s span) steps(step float64) []float64 {
	values := make([]float64, 1+int(math.Round(s.width()/step)))
	for i := range values {
		values[i] = s.low + s.width()*float64(i)/float64(max(1, len(values)-1))
	}
	return values
}

// model is some attempts under one threshold and one scatter, whose gain and lead may lie in two spans.
type model struct {
	attempts     []*attempt
	threshold    float64
	opened       []float64 // when each grip opens
	scatter      scatter
	gains, leads span
	// steadiness is the credit that a lead gets for letting go where errors matter little. The likelihood gives it 1.
	steadiness float64
	// onlyBalances asks no more than that the throws centre on their targets.
	onlyBalances bool
}

// point is a gain and a lead, with their loss.
type point struct{ gain, lead, loss float64 }

func newModel(attempts []*attempt, start grip.Profile, free Settings) model {
	m := model{attempts: attempts, scatter: usual, steadiness: 1, gains: only(start.Gain), leads: only(start.Lead)}
	if free[Gain] {
		m.gains = span{grip.MinGain, grip.MaxGain}
	}
	if free[Lead] {
		m.leads = span{0, grip.MaxLead}
	}
	_, threshold := thresholdsOf(start)
	m, _ = m.opening(threshold)
	return m
}

// opening returns the model under another threshold, and whether that keeps every throw.
func (m model) opening(threshold float64) (model, bool) {
	m.threshold, m.opened = threshold, make([]float64, len(m.attempts))
	for i, a := range m.attempts {
		moment, ok := a.opening(threshold)
		if !ok {
			return m, false
		}
		m.opened[i] = a.Moments[moment].Time
	}
	return m, true
}

func (m model) within(gains, leads span) model {
	m.gains, m.leads = gains, leads
	return m
}

func (m model) shots(lead float64) []shot {
	shots := make([]shot, len(m.attempts))
	for i, a := range m.attempts {
		shots[i] = a.shotAt(m.opened[i] - lead)
	}
	return shots
}

// guessGain returns the median of the gains with which each shot would hit.
func (m model) guessGain(shots []shot) float64 {
	var gains lab.Sample
	for i := range shots {
		if shots[i].aim.lift > 0 {
			gains = append(gains, shots[i].aim.gainToHit())
		}
	}
	if len(gains) == 0 {
		return m.gains.clamp(1)
	}
	return m.gains.clamp(gains.Median())
}

// best returns the point of least loss. A swing passes each range twice, on
// its way up and down, so there may be two valleys: each is searched.
func (m model) best() point {
	const step = 0.0075 // s
	var line []point
	for _, lead := range m.leads.steps(step) {
		shots := m.shots(lead)
		gain := m.guessGain(shots)
		line = append(line, point{gain, lead, m.lossOf(shots, gain)})
	}
	best := line[0]
	for _, p := range line {
		if p.loss < best.loss {
			best = p
		}
	}
	hopeless := best.loss + float64(len(m.attempts))
	for i, p := range line {
		if p.loss <= min(line[max(i-1, 0)].loss, line[min(i+1, len(line)-1)].loss, hopeless) {
			if p = m.descend(p); p.loss < best.loss {
				best = p
			}
		}
	}
	return best
}

// descend returns the bottom of a point's valley.
func (m model) descend(from point) point {
	const gainStep, leadStep, tolerance = 0.03, 0.004, 0.005
	at := func(x []float64) point {
		return point{gain: m.gains.clamp(from.gain * math.Exp(x[0]*gainStep)), lead: m.leads.clamp(from.lead + x[len(x)-1]*leadStep)}
	}
	start := []float64{0, 0}
	if m.gains.width() == 0 || m.leads.width() == 0 {
		start = start[:1]
	}
	shots, lead := m.shots(from.lead), from.lead
	x, least := minimise(start, 1, tolerance, func(x []float64) float64 {
		p := at(x)
		if p.lead != lead {
			shots, lead = m.shots(p.lead), p.lead
		}
		return m.lossOf(shots, p.gain)
	})
	bottom := at(x)
	bottom.loss = least
	return bottom
}

// settled returns the model with the scatter that its throws show, and its best point. Each depends on the other.
func (m model) settled() (model, point) {
	best := m.best()
	for range 2 {
		m.scatter = scatterOf(m.shots(best.lead), best.gain, 0)
		best = m.best()
	}
	return m, best
}

// losses returns that of each attempt.
func (m model) losses(p point) []float64 {
	losses := make([]float64, len(m.attempts))
	for i, s := range m.shots(p.lead) {
		losses[i] = m.lossOf([]shot{s}, p.gain)
	}
	return losses
}
