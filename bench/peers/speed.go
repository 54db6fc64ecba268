package main

import (
	"fmt"
	"io"
	"math"
	"regexp"

	"github.com/heftsim/heft/bench/internal/usage"
	"github.com/heftsim/heft/bench/scenes"
)

// A comparison times engines against each other. The first of them is the one under test.
type comparison struct {
	engines  []engine
	rounds   int
	seed     uint64
	filter   *regexp.Regexp // It chooses the scenes and the other parts by name.
	progress io.Writer
}

// repeat returns a trial's outcomes, by engine and round. The engines take turns, and
// another goes first in each round, so that a machine whose speed drifts favours none.
func (c comparison) repeat(t trial) ([][]outcome, error) {
	fmt.Fprintln(c.progress, "timing", t.Name)
	outcomes := make([][]outcome, len(c.engines))
	for round := range c.rounds {
		for turn := range c.engines {
			e := (round + turn) % len(c.engines)
			o, err := c.engines[e].run(t)
			if err != nil {
				return nil, fmt.Errorf("%s: %s: %w", c.engines[e].title, t.Name, err)
			}
			outcomes[e] = append(outcomes[e], o)
		}
	}
	return outcomes, nil
}

// sceneTables compares the mean and the worst step of each scene, and how well contacts and joints hold.
func (c comparison) sceneTables() ([]table, error) {
	var means, worsts, overlaps, gaps []row
	for _, recipe := range scenes.Catalogue() {
		if !c.filter.MatchString(recipe.Name) {
			continue
		}
		scene := recipe.Scene(c.seed)
		outcomes, err := c.repeat(fullTrial(scene))
		if err != nil {
			return nil, err
		}
		var mean, worst, overlap, gap []float64
		for _, rounds := range outcomes {
			var plays usage.Plays
			for _, o := range rounds {
				plays = append(plays, o.steps)
			}
			poses := rounds[0].endPoses()
			depth, err := scene.DeepestOverlap(poses)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", scene.Name, err)
			}
			mean = append(mean, plays.MeanStep())
			worst = append(worst, plays.WorstStep())
			overlap = append(overlap, 1000*depth)
			gap = append(gap, 1000*scene.WidestJoint(poses))
		}
		means = append(means, row{scene.Name, mean})
		worsts = append(worsts, row{scene.Name, worst})
		overlaps = append(overlaps, row{scene.Name, overlap})
		if len(scene.Joints) > 0 {
			gaps = append(gaps, row{scene.Name, gap})
		}
	}
	return []table{
		c.tableWithMean("CPU ms a step", means),
		c.tableWithMean("CPU ms of the worst step", worsts),
		c.table("deepest overlap at the end, mm", overlaps),
		c.table("widest joint at the end, mm", gaps),
	}, nil
}

// leastFigure returns a row with each engine's least value of a figure, times a scale.
func leastFigure(name string, outcomes [][]outcome, figure string, scale float64) row {
	r := row{name: name}
	for _, rounds := range outcomes {
		least := math.Inf(1)
		for _, o := range rounds {
			if value, ok := o.figures[figure]; ok {
				least = min(least, scale*value)
			}
		}
		r.values = append(r.values, least)
	}
	return r
}

// queryTables compares the queries, a mesh's memory, and adding and removing bodies.
func (c comparison) queryTables() ([]table, error) {
	if !c.filter.MatchString("queries") {
		return nil, nil
	}
	var costs, found []row
	for _, world := range []scenes.QueryWorld{scenes.MeshQueries(c.seed), scenes.BodyQueries(c.seed)} {
		t := fullTrial(world.Scene)
		t.queries = world.Queries
		outcomes, err := c.repeat(t)
		if err != nil {
			return nil, err
		}
		for _, kind := range scenes.QueryKinds() {
			name := world.Name + ": " + kind.Name
			costs = append(costs, leastFigure(name+", µs", outcomes, kind.Name, 1e6/float64(len(t.queries))))
			found = append(found, leastFigure(name, outcomes, kind.Name+"-found", 1/float64(len(t.queries))))
		}
		if len(t.Bodies) == 1 {
			costs = append(costs, leastFigure("mesh: memory, MB", outcomes, "mesh-bytes", 1e-6))
			continue
		}
		for _, rounds := range outcomes {
			for _, o := range rounds {
				if adding, ok := o.figures["add"]; ok {
					o.figures["add-and-step"] = adding + o.steps[0].Seconds()
				}
			}
		}
		costs = append(costs,
			leastFigure("bodies: adding all, ms", outcomes, "add", 1000),
			leastFigure("bodies: adding all and one step, ms", outcomes, "add-and-step", 1000),
			leastFigure("bodies: removing all, ms", outcomes, "remove", 1000))
	}
	return []table{c.tableWithRatios("queries and edits", costs), c.table("bodies found by a query", found)}, nil
}

// rollbackTables compares saving and restoring the heap at its end.
func (c comparison) rollbackTables() ([]table, error) {
	if !c.filter.MatchString("rollback") {
		return nil, nil
	}
	t := fullTrial(scenes.Heap(10))
	t.rollback = true
	outcomes, err := c.repeat(t)
	if err != nil {
		return nil, err
	}
	rows := []row{leastFigure("save", outcomes, "save", 1000), leastFigure("restore", outcomes, "restore", 1000)}
	return []table{c.tableWithRatios("rolling back heap, CPU ms", rows)}, nil
}

func (c comparison) accuracyTables() ([]table, error) {
	if !c.filter.MatchString("accuracy") {
		return nil, nil
	}
	t, err := accuracyTable(c.engines, allChecks(), c.progress)
	return []table{t}, err
}
