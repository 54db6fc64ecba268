package tune

import (
	"cmp"
	"math"
	"slices"

	"github.com/heftsim/heft/internal/lab"
)

// Folds is how many parts the throws are dealt into. Each is thrown with settings that were fitted to the others.
const Folds = 5

// Misses sums up how far some throws missed, in metres. The figures are nil if none could be measured.
type Misses struct {
	Median *float64 `json:"median"`
	Mean   *float64 `json:"mean"`
	P90    *float64 `json:"p90"`
	// Along and Lateral are medians with a sign: long or high, and to the right.
	Along   *float64 `json:"along"`
	Lateral *float64 `json:"lateral"`
	// Unmeasured throws never landed, or never reached an upright target's plane. The figures leave them out.
	Unmeasured int `json:"unmeasured"`
}

func missesOf(scores []*lab.Score) (m Misses) {
	var errors, along, lateral lab.Sample
	sum := 0.0
	for _, s := range scores {
		if s != nil {
			errors = append(errors, s.Error)
			along = append(along, s.Along)
			lateral = append(lateral, s.Lateral)
			sum += s.Error
		}
	}
	m.Unmeasured = len(scores) - len(errors)
	if len(errors) > 0 {
		m.Median = new(errors.Median())
		m.Mean = new(sum / float64(len(errors)))
		m.P90 = new(errors.Quantile(0.9))
		m.Along, m.Lateral = new(along.Median()), new(lateral.Median())
	}
	return m
}

// comparison compares the misses of the same throws before and after tuning.
type comparison struct {
	nearer, further int
	// evidence is Wilcoxon's signed-rank statistic in standard errors. It is positive if they came nearer.
	evidence float64
}

func compare(before, after []*lab.Score) (c comparison) {
	const same = 1e-6 // m
	var improvements []float64
	for i := range before {
		if improvement := missOf(before[i]) - missOf(after[i]); math.Abs(improvement) > same { // false if neither has a score
			improvements = append(improvements, improvement)
		}
	}
	slices.SortStableFunc(improvements, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	var sum, squares float64
	for i, improvement := range improvements {
		rank := float64(i + 1)
		sum += math.Copysign(rank, improvement)
		squares += rank * rank
		if improvement > 0 {
			c.nearer++
		} else {
			c.further++
		}
	}
	c.evidence = sum / math.Sqrt(max(squares, 1))
	return c
}

// helps reports whether the throws came nearer, by a one-sided test at 2.5%.
func (c comparison) helps() bool { return c.evidence > 1.96 }

// foldOf deals throws out in turn, but each round starts one further on, so that
// targets which come round in a fixed order do not each fall into one fold.
func foldOf(index int) int { return (index + index/Folds) % Folds }

// without returns the attempts that are not in a fold.
func without(attempts []*attempt, fold int) (rest []*attempt) {
	for i, a := range attempts {
		if foldOf(i) != fold {
			rest = append(rest, a)
		}
	}
	return rest
}
