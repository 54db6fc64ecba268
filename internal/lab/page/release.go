package page

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/report/plots"
	"github.com/heftsim/heft/xrinput"
)

// crowd returns how opaque and how wide each of so many lines should be.
func crowd(lines int) (opacity, width float64) {
	opacity = min(2.4/math.Sqrt(float64(lines)), 1)
	return opacity, 0.6 + opacity
}

func (a *author) handSpeeds() figure {
	const reach, step, several = 0.3, 0.005, 5 // s on each side; s; throws
	chart := plots.NewChart("ms from the release", "hand speed, m/s")
	chart.Include(plots.Point{X: -1000 * reach})
	chart.Include(plots.Point{X: 1000 * reach})
	drawn, caveat := spread(a.shots, mostLines)
	opacity, width := crowd(len(drawn))
	for _, s := range drawn {
		var curve []plots.Point
		for i, time := range s.Swing.Times {
			if math.Abs(time) <= reach {
				curve = append(curve, plots.Point{X: 1000 * time, Y: s.Swing.Speeds[i]})
			}
		}
		chart.Line(curve, faded(a.colour(0), opacity), width)
	}
	caption := "A line for each throw, from the hand's positions on both sides of each frame."
	if len(a.shots) >= several {
		var middle []plots.Point
		for time := -reach; time <= reach; time += step {
			if speeds := a.speedsAt(time); 2*len(speeds) >= len(a.shots) {
				middle = append(middle, plots.Point{X: 1000 * time, Y: speeds.Median()})
			}
		}
		chart.Line(middle, dark, 2)
		caption += " The dark one is their median."
	}
	chart.Mark(0)
	return a.figure(chart, plotWidth, plotHeight, "Hand speed around each release", caption+caveat)
}

// speedsAt returns the speed of each hand that is known at some seconds from its release.
func (a *author) speedsAt(time float64) (speeds lab.Sample) {
	for _, s := range a.shots {
		times, values := s.Swing.Times, s.Swing.Speeds
		if i := sort.SearchFloat64s(times, time); i > 0 && i < len(times) {
			speeds = append(speeds, geom.Lerp(values[i-1], values[i], (time-times[i-1])/(times[i]-times[i-1])))
		}
	}
	return speeds
}

// delaySample has the milliseconds from each peak to its release.
func (a *author) delaySample() (delays lab.Sample) {
	for _, s := range a.shots {
		if s.Swing.HasPeak {
			delays = append(delays, 1000*s.Swing.Delay)
		}
	}
	return delays
}

func (a *author) delays() figure {
	const least, bars = 50, 30 // ms on each side
	chart, delays := plots.NewChart("ms from the peak of hand speed to the release", "throws"), a.delaySample()
	low, high := -float64(least), float64(least)
	for _, delay := range delays {
		low, high = min(low, delay), max(high, delay)
	}
	width := plots.RoundStep((high - low) / bars)
	first := math.Floor(low / width)
	counts := make([]float64, int(math.Floor(high/width)-first)+1)
	for _, delay := range delays {
		counts[int(math.Floor(delay/width)-first)]++
	}
	for i, count := range counts {
		if left := (first + float64(i)) * width; count > 0 {
			chart.Box(plots.Point{X: left + width/20}, plots.Point{X: left + width*19/20, Y: count}, a.colour(0))
		}
	}
	chart.Include(plots.Point{X: low})
	chart.Include(plots.Point{X: high, Y: 5}) // so that the counts are whole
	chart.Mark(0)

	caption := "To the right of the dashes, the hand was already slowing when it let go."
	if len(delays) > 3 {
		caption += fmt.Sprintf(" The middle half lies from %+.0f to %+.0f ms.", math.Round(delays.Quantile(0.25))+0, math.Round(delays.Quantile(0.75))+0)
	}
	if without := len(a.shots) - len(delays); without > 0 {
		caption += fmt.Sprintf(" Left out, with no peak within 0.3 s: %d.", without)
	}
	if a.hasInventedGrips() {
		caption += " Logs without buttons are let go at their peaks, so they say nothing here."
	}
	return a.figure(chart, plotWidth, plotHeight, "How long after the peak the grip opened", caption)
}

func (a *author) hasInventedGrips() bool {
	for _, log := range a.Logs {
		if log.Report.Grip == xrinput.GripPeaks && slices.ContainsFunc(log.Throws, func(t *lab.Throw) bool { return !t.Timed }) {
			return true
		}
	}
	return false
}
