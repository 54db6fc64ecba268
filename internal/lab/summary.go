package lab

import (
	"iter"
	"math"
	"slices"

	"github.com/heftsim/heft/grip"
)

// Throws yields each throw with its measures, of which the first is by the first estimator.
func (r *Results) Throws() iter.Seq2[*Throw, []Measure] {
	return func(yield func(*Throw, []Measure) bool) {
		for _, log := range r.Logs {
			for i, t := range log.Throws {
				if !yield(t, log.Measures[i]) {
					return
				}
			}
		}
	}
}

// Only returns the results of the first so many estimators, and of the game.
func (r *Results) Only(count int) *Results {
	isOther := func(e grip.Estimator) bool { return e != Game && slices.Index(r.Estimators, e) >= count }
	only := *r
	only.Estimators = slices.DeleteFunc(slices.Clone(r.Estimators), isOther)
	only.Logs = nil
	for _, log := range r.Logs {
		kept := Measured{Recording: log.Recording}
		for _, measures := range log.Measures {
			kept.Measures = append(kept.Measures, slices.DeleteFunc(slices.Clone(measures), func(m Measure) bool { return isOther(m.Estimator) }))
		}
		only.Logs = append(only.Logs, kept)
	}
	return &only
}

// Counts returns how many throws there are, how many logs could not be read, and how many others have no throw.
func (r *Results) Counts() (throws, unread, empty int) {
	for _, log := range r.Logs {
		throws += len(log.Throws)
		if log.Err != nil {
			unread++
		} else if len(log.Throws) == 0 {
			empty++
		}
	}
	return throws, unread, empty
}

// GuessedReleases returns how many of the throws have a release that was guessed.
func (r *Results) GuessedReleases() (count int) {
	for t := range r.Throws() {
		if t.Source == Guessed {
			count++
		}
	}
	return count
}

// Sample is one measure of many throws.
type Sample []float64

// Quantile returns the value that a part of the sample lies below, as R and pandas do. It is NaN for no values.
func (s Sample) Quantile(part float64) float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	sorted, place := slices.Sorted(slices.Values(s)), part*float64(len(s)-1)
	low := int(place)
	return sorted[low] + (place-float64(low))*(sorted[min(low+1, len(s)-1)]-sorted[low])
}

// Median is the quantile of one half.
func (s Sample) Median() float64 { return s.Quantile(0.5) }

// Summary is what one estimator made of all the throws, in metres and seconds.
type Summary struct {
	Estimator       grip.Estimator
	Speed, Distance Sample
	// These are of the throws that have a score. See [Score].
	Error, Along, Lateral Sample
	// SpeedRatio is its speed over the reference's for the same throw, and DegreesOff the degrees between their directions.
	SpeedRatio, DegreesOff Sample
}

// Reference returns the estimator that the others are compared with: the centred fit if that is among them, else the first.
func (r *Results) Reference() grip.Estimator {
	if slices.Contains(r.Estimators, grip.Centred) {
		return grip.Centred
	}
	return r.Estimators[0]
}

// Summaries returns a summary for each estimator.
func (r *Results) Summaries() []Summary {
	all := make([]Summary, len(r.Estimators))
	for i, e := range r.Estimators {
		all[i].Estimator = e
	}
	for _, measures := range r.Throws() {
		reference := measures[slices.Index(r.Estimators, r.Reference())].Launch
		for _, m := range measures {
			all[slices.Index(r.Estimators, m.Estimator)].add(&m, reference)
		}
	}
	return all
}

func (s *Summary) add(m *Measure, reference *grip.Launch) {
	if m.Launch == nil {
		return
	}
	velocity := m.Launch.Velocity
	s.Speed = append(s.Speed, velocity.Len())
	if m.Landing != nil {
		s.Distance = append(s.Distance, m.Landing.Distance)
	}
	if m.Score != nil {
		s.Error = append(s.Error, m.Score.Error)
		s.Along = append(s.Along, m.Score.Along)
		s.Lateral = append(s.Lateral, m.Score.Lateral)
	}
	if reference != nil && reference.Velocity.Len() > 0 {
		s.SpeedRatio = append(s.SpeedRatio, velocity.Len()/reference.Velocity.Len())
		s.DegreesOff = append(s.DegreesOff, velocity.Angle(reference.Velocity)*180/math.Pi)
	}
}
