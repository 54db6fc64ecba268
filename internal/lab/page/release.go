package page

import (
	"fmt"
	"math"
	"sort"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/report/plots"
)

// lineStyle returns how opaque and how wide each of so many lines should be.
func lineStyle(lines int) (opacity, width float64) {
	opacity = min(2.4/math.Sqrt(float64(lines)), 1)
	return opacity, 0.6 + opacity
}

// releases returns the hand's speeds and, unless every release was guessed, their delays.
func (b *builder) releases() []figure {
	if b.GuessedReleases() == len(b.throws) {
		return []figure{b.handSpeeds(wideWidth)}
	}
	return []figure{b.handSpeeds(plotWidth), b.delays()}
}

func (b *builder) handSpeeds(figureWidth float64) figure {
	const (
		reach   = 0.3   // s on each side of the release
		step    = 0.005 // s between the points of the median
		several = 5     // throws, from which on a median is drawn
	)
	chart := plots.NewChart("ms from the release", "hand speed, m/s")
	chart.Include(plots.Point{X: -1000 * reach})
	chart.Include(plots.Point{X: 1000 * reach})
	drawn, caveat := subsample(b.throws, mostLines)
	opacity, width := lineStyle(len(drawn))
	for _, s := range drawn {
		var curve []plots.Point
		for i, time := range s.Swing.Times {
			if math.Abs(time) <= reach {
				curve = append(curve, plots.Point{X: 1000 * time, Y: s.Swing.Speeds[i]})
			}
		}
		chart.Line(curve, faded(b.colour(0), opacity), width)
	}
	caption := "A line for each throw, from the hand's positions on both sides of each frame."
	if len(b.throws) >= several {
		var middle []plots.Point
		for time := -reach; time <= reach; time += step {
			if speeds := b.speedsAt(time); 2*len(speeds) >= len(b.throws) {
				middle = append(middle, plots.Point{X: 1000 * time, Y: speeds.Median()})
			}
		}
		chart.Line(middle, dark, 2)
		caption += " The dark one is their median."
	}
	chart.Mark(0)
	return b.figure(chart, figureWidth, plotHeight, "Hand speed around each release", caption+caveat)
}

// speedsAt returns the speed of each hand that is known at some seconds from its release.
func (b *builder) speedsAt(time float64) (speeds lab.Sample) {
	for _, s := range b.throws {
		times, values := s.Swing.Times, s.Swing.Speeds
		if i := sort.SearchFloat64s(times, time); i > 0 && i < len(times) {
			speeds = append(speeds, geom.Lerp(values[i-1], values[i], (time-times[i-1])/(times[i]-times[i-1])))
		}
	}
	return speeds
}

// delaySample has the milliseconds from each peak to its release, unless that was guessed.
func (b *builder) delaySample() (delays lab.Sample) {
	for _, s := range b.throws {
		if s.Swing.HasPeak && s.Source != lab.Guessed {
			delays = append(delays, 1000*s.Swing.Delay)
		}
	}
	return delays
}

func (b *builder) delays() figure {
	const (
		least = 50 // ms on each side
		bars  = 30
	)
	chart := plots.NewChart("ms from the peak of hand speed to the release", "throws")
	delays := b.delaySample()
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
			chart.Box(plots.Point{X: left + width/20}, plots.Point{X: left + width*19/20, Y: count}, b.colour(0))
		}
	}
	chart.Include(plots.Point{X: low})
	chart.Include(plots.Point{X: high, Y: 5}) // With this much room, the ticks are whole counts.
	chart.Mark(0)

	caption := "To the right of the dashes, the hand was already slowing when it let go."
	if len(delays) > 3 {
		caption += fmt.Sprintf(" The middle half lies from %+.0f to %+.0f ms.", math.Round(delays.Quantile(0.25))+0, math.Round(delays.Quantile(0.75))+0)
	}
	if without := len(b.throws) - len(delays) - b.GuessedReleases(); without > 0 {
		caption += fmt.Sprintf(" Left out, with no peak within 0.3 s: %d.", without)
	}
	if b.GuessedReleases() > 0 {
		caption += " Guessed releases are left out, since they are put at the peak."
	}
	return b.figure(chart, plotWidth, plotHeight, "How long after the peak the grip opened", caption)
}
