package grip

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// clock has the times of a hand's samples, from the newest back to the latest long gap between them.
type clock struct {
	count  int
	time   [capacity]float64 // seconds, from 0 downwards
	period float64           // of the frames, roughly
}

// read takes the times of a history, from the sample of some age back.
func (c *clock) read(h *History, first int) {
	const gapSeconds, gapPeriods = 0.1, 3 // A long gap is longer than both.
	c.count = h.count - first
	now := h.back(first).Time
	for age := range c.count {
		c.time[age] = h.back(first+age).Time - now
	}
	// The period is the mean of the steps, leaving out the long ones.
	long := -1.5 * c.time[c.count-1] / float64(c.count-1)
	var sum, steps, longest float64
	for age := 1; age < c.count; age++ {
		if step := c.time[age-1] - c.time[age]; step <= long {
			sum += step
			steps++
		} else if step > longest {
			longest = step
		}
	}
	c.period = sum / steps
	gap := max(gapSeconds, gapPeriods*c.period)
	for age := 1; longest > gap && age < c.count; age++ {
		if c.time[age-1]-c.time[age] > gap {
			c.count = age
		}
	}
}

// grid fills in the evenly spaced times that are nearest to the logged ones, and returns the sum of their distances from those.
func (c *clock) grid(times *[window]float64) (off float64) {
	// Number the frames, leaving room for dropped ones, and regress time on number.
	var frame, late, sumN, sumT, sumNN, sumNT float64
	for age := 1; age < c.count; age++ {
		// Half of the last stamp's lateness is carried on, so that two bad stamps make no dropped frame.
		late += c.time[age-1] - c.time[age] - c.period
		frame--
		if late > 0.6*c.period {
			dropped := math.Floor(late/c.period + 0.4)
			frame -= dropped
			late -= geom.Mul(dropped, c.period)
		}
		late = geom.Mul(late, 0.5)
		if age < window {
			times[age] = frame
		}
		sumN += frame
		sumT += c.time[age]
		sumNN += geom.Mul(frame, frame)
		sumNT += geom.Mul(frame, c.time[age])
	}
	count := float64(c.count)
	period := (geom.Mul(count, sumNT) - geom.Mul(sumN, sumT)) / (geom.Mul(count, sumNN) - geom.Mul(sumN, sumN))
	for age := range min(c.count, window) {
		times[age] = geom.Mul(times[age], period)
		off += math.Abs(times[age] - c.time[age])
	}
	return off
}

// dejitter moves the times towards a clock's grid, as far as that makes the path smoother, and
// returns the variance of the path's noise. A headset measures at a steady rate, but a
// game often stamps each pose a little late, and at 10 m/s a millisecond is a centimetre.
func (s *series) dejitter(c *clock) (variance float64) {
	const minPoints, decisiveVotes = 7, 1.5
	var grid [window]float64
	var asLogged, onGrid roughness
	s.measure(&s.time, &asLogged)
	variance = asLogged.variance()
	if s.count < minPoints {
		return variance
	}
	if off := c.grid(&grid); off < instant || s.stepVelocity(0).LenSq()*off*off < variance {
		return variance
	}
	s.measure(&grid, &onGrid)
	part, votes := asLogged.smoothestBlend(&onGrid, variance)
	if part == 0 {
		return variance
	}
	if part == 1 && votes >= decisiveVotes {
		s.time = grid
		return onGrid.variance()
	}
	for age := range s.count {
		grid[age] = geom.Lerp(s.time[age], grid[age], part)
	}
	if votes < decisiveVotes { // A few differences may have decided, so the filter must agree.
		const margin = 1 // At a kink both runs reject a point, and rounding must not break the tie.
		moved := series{s.count, grid, s.value}
		if moved.filter(s.filterStart(), 0, variance).nis+margin >= s.filter(s.filterStart(), 0, variance).nis {
			return variance
		}
	}
	s.time = grid
	for i := range asLogged.count {
		asLogged.differences[i] = asLogged.differences[i].Lerp(onGrid.differences[i], part)
	}
	return asLogged.variance()
}

// smoothestBlend returns the part of the way to another roughness at which their blend is least. From the
// logged times to the grid that is 1 if only the stamps are wrong, and 0 if only the frames are uneven.
// Each difference also has a vote from −1 to 1, which is positive if the other is smaller.
func (r *roughness) smoothestBlend(other *roughness, variance float64) (part, votes float64) {
	const stretch = 1.6 // The result is pushed away from ½, since a clock most often has only one of the two faults.
	along, size := 0.0, 0.0
	for i, difference := range r.differences[:r.count] {
		// This is weighted least squares. Each difference counts about once, so that an outlier does not decide.
		change := difference.Sub(other.differences[i])
		weight := 1 / (difference.LenSq() + other.differences[i].LenSq() + geom.Mul(2, variance) + rounding*rounding)
		along += geom.Mul(weight, difference.Dot(change))
		size += geom.Mul(weight, change.LenSq())
	}
	if !(size > 0) {
		return 0, 0
	}
	return geom.Clamp(0.5+geom.Mul(stretch, along/size-0.5), 0, 1), along + along - size
}
