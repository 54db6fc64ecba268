package main

import (
	"fmt"
	"io"

	"github.com/heftsim/heft/internal/scenes"
)

// timeScenes returns CPU milliseconds a step, by engine, scene and round. Engines
// take turns on each scene, and each round another goes first, so that a machine
// whose speed drifts favours none.
func timeScenes(engines []engine, all []scenes.Scene, rounds int, progress io.Writer) ([][]samples, error) {
	times := make([][]samples, len(engines))
	for e := range times {
		times[e] = make([]samples, len(all))
	}
	for round := range rounds {
		fmt.Fprintf(progress, "timing, round %d of %d\n", round+1, rounds)
		for s, scene := range all {
			for turn := range engines {
				e := (round + turn) % len(engines)
				o, err := engines[e].run(whole(scene))
				if err != nil {
					return nil, fmt.Errorf("%s: %s: %w", engines[e].title, scene.Name, err)
				}
				times[e][s] = append(times[e][s], 1000*o.cpu.Seconds()/scenes.Steps)
			}
		}
	}
	return times, nil
}

// speedTables returns the times, and those of the first engine divided by each other's.
func speedTables(engines []engine, all []scenes.Scene, times [][]samples) (absolute, ratios table) {
	absolute, ratios = table{{"CPU ms a step: median (least–most)"}}, table{{engines[0].title + "'s time ÷ that of"}}
	for _, scene := range all {
		absolute[0], ratios[0] = append(absolute[0], scene.Name), append(ratios[0], scene.Name)
	}
	for e, engine := range engines {
		timeRow, ratioRow := []string{engine.title}, []string{engine.title}
		for s, own := range times[e] {
			timeRow = append(timeRow, fmt.Sprintf("%.3f (%s)", own.median(), own.span()))
			ratioRow = append(ratioRow, fmt.Sprintf("%.2f", times[0][s].median()/own.median()))
		}
		absolute = append(absolute, timeRow)
		if e > 0 {
			ratios = append(ratios, ratioRow)
		}
	}
	return absolute, ratios
}
