package tune

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab"
)

// interval is the values from low to high.
type interval struct{ low, high float64 }

func single(value float64) interval { return interval{value, value} }

// emptyInterval returns an interval that holds no value.
func emptyInterval() interval { return interval{math.Inf(1), math.Inf(-1)} }

func (s interval) clamp(value float64) float64 { return geom.Clamp(value, s.low, s.high) }
func (s interval) with(value float64) interval {
	return interval{min(s.low, value), max(s.high, value)}
}
func (s interval) width() float64 { return s.high - s.low }

// steps returns values from end to end, about a step apart.
func (s interval) steps(step float64) []float64 {
	values := make([]float64, 1+int(math.Round(s.width()/step)))
	for i := range values {
		values[i] = s.low + s.width()*float64(i)/float64(max(1, len(values)-1))
	}
	return values
}

// model is some attempts under one threshold and one scatter, whose gain and lead may lie in two intervals.
type model struct {
	attempts     []*attempt
	threshold    float64
	opened       []float64 // when each grip opens
	scatter      scatter
	gains, leads interval
	// determinantWeight weights the log determinant in the loss, which rewards a lead for letting go where errors matter little. In the true likelihood it is 1.
	determinantWeight float64
	// usesSignTest replaces the likelihood by a sign test, which asks only that the throws centre on their targets.
	usesSignTest bool
}

// point is a gain and a lead, with their loss.
type point struct{ gain, lead, loss float64 }

func newModel(attempts []*attempt, start grip.Profile, free Settings) model {
	m := model{attempts: attempts, scatter: usual, determinantWeight: 1, gains: single(start.Gain), leads: single(start.Lead)}
	if free[Gain] {
		m.gains = interval{grip.MinGain, grip.MaxGain}
	}
	if free[Lead] {
		m.leads = interval{0, grip.MaxLead}
	}
	_, threshold := thresholdsOf(start)
	m, _ = m.opening(threshold)
	return m
}

// opening returns the model under another threshold, and whether that keeps every throw.
func (m model) opening(threshold float64) (model, bool) {
	m.threshold, m.opened = threshold, make([]float64, len(m.attempts))
	for i, a := range m.attempts {
		frame, ok := a.opening(threshold)
		if !ok {
			return m, false
		}
		m.opened[i] = a.Frames[frame].Time
	}
	return m, true
}

func (m model) within(gains, leads interval) model {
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
// its way up and down, so there may be two local minima. Each is searched.
func (m model) best() point {
	const step = 0.0075 // s
	var scan []point
	for _, lead := range m.leads.steps(step) {
		shots := m.shots(lead)
		gain := m.guessGain(shots)
		scan = append(scan, point{gain, lead, m.lossOf(shots, gain)})
	}
	best := scan[0]
	for _, p := range scan {
		if p.loss < best.loss {
			best = p
		}
	}
	hopeless := best.loss + float64(len(m.attempts))
	for i, p := range scan {
		if p.loss <= min(scan[max(i-1, 0)].loss, scan[min(i+1, len(scan)-1)].loss, hopeless) {
			p = m.descend(p)
			if p.loss < best.loss {
				best = p
			}
		}
	}
	return best
}

// descend returns the local minimum near a point.
func (m model) descend(from point) point {
	const (
		gainStep  = 0.03
		leadStep  = 0.004 // s
		tolerance = 0.005
	)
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

// withFittedScatter returns the model with the scatter that its throws show, and its best point. Each depends on the other.
func (m model) withFittedScatter() (model, point) {
	best := m.best()
	for range 2 {
		m.scatter = scatterOf(m.shots(best.lead), best.gain, 0)
		best = m.best()
	}
	return m, best
}

// losses returns the loss of each attempt.
func (m model) losses(p point) []float64 {
	losses := make([]float64, len(m.attempts))
	for i, s := range m.shots(p.lead) {
		losses[i] = m.lossOf([]shot{s}, p.gain)
	}
	return losses
}
