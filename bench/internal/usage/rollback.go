package usage

import (
	"slices"
	"time"
)

// Rewinder is a world or a Sim, whose savepoints are of type S.
type Rewinder[S any] interface {
	Save(*S) error
	Restore(*S) error
}

// TimeRollbacks saves, steps and restores for as long as more says, and returns the median CPU
// times of a save and of a restore. Each round saves into the next savepoint of a ring.
func TimeRollbacks[S any](r Rewinder[S], ring []S, step func() error, more func() bool) (save, restore time.Duration, err error) {
	var times [3][]time.Duration
	for round := 0; more(); round++ {
		savepoint := &ring[round%len(ring)]
		for i, work := range []func() error{func() error { return r.Save(savepoint) }, step, func() error { return r.Restore(savepoint) }} {
			spent, err := CPUOf(work)
			if err != nil {
				return 0, 0, err
			}
			times[i] = append(times[i], spent)
		}
	}
	return median(times[0]), median(times[2]), nil
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}
