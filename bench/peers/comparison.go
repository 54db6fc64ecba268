package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// A row has one value for each engine, which is +Inf where the engine has none.
type row struct {
	name   string
	values []float64
}

// ratio returns the first engine's value divided by the least of the others.
func (r row) ratio() float64 {
	least := slices.Min(r.values[1:])
	if math.IsInf(least, 1) {
		return least
	}
	return r.values[0] / least
}

// cell gives three significant digits, but at most four decimals.
func cell(value float64) string {
	if math.IsInf(value, 1) {
		return "–"
	}
	if value < 5e-5 {
		return "0"
	}
	decimals := 2 - int(math.Floor(math.Log10(value)))
	return strconv.FormatFloat(value, 'f', min(max(decimals, 0), 4), 64)
}

func (c comparison) table(title string, rows []row) table {
	t := table{{title}}
	for _, e := range c.engines {
		t[0] = append(t[0], e.title)
	}
	for _, row := range rows {
		cells := []string{row.name}
		for _, value := range row.values {
			cells = append(cells, cell(value))
		}
		t = append(t, cells)
	}
	return t
}

// tableWithRatios adds a column of ratios, if there is a peer.
func (c comparison) tableWithRatios(title string, rows []row) table {
	t := c.table(title, rows)
	if len(c.engines) > 1 {
		t[0] = append(t[0], c.engines[0].title+" ÷ the best peer")
		for i, row := range rows {
			t[i+1] = append(t[i+1], cell(row.ratio()))
		}
	}
	return t
}

// tableWithMean also adds a row with the geometric mean of the ratios.
func (c comparison) tableWithMean(title string, rows []row) table {
	t := c.tableWithRatios(title, rows)
	if len(c.engines) == 1 || len(rows) < 2 {
		return t
	}
	sum := 0.0
	for _, row := range rows {
		sum += math.Log(row.ratio())
	}
	last := make([]string, len(t[0]))
	last[0] = fmt.Sprintf("geometric mean of %d", len(rows))
	last[len(last)-1] = cell(math.Exp(sum / float64(len(rows))))
	return append(t, last)
}
