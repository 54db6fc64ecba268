package main

import (
	"io"
	"testing"
	"time"

	"github.com/heftsim/heft/internal/scenes"
)

func TestEnginesTakeTurnsAndMediansAreCompared(t *testing.T) {
	order := ""
	taking := func(title string, msAStep ...int) engine {
		return engine{title, func(trial) (o outcome, _ error) {
			order += title
			o.cpu, msAStep = time.Duration(msAStep[0]*scenes.Steps)*time.Millisecond, msAStep[1:]
			return o, nil
		}}
	}
	engines, all := []engine{taking("a", 1, 9, 2), taking("b", 8, 7, 8)}, []scenes.Scene{{Name: "heap"}}
	times, err := timeScenes(engines, all, 3, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	if order != "abbaab" {
		t.Errorf("they ran in the order %s", order)
	}
	const want = `| CPU ms a step: median (least–most) | heap |
|---|--:|
| a | 2.000 (1.000–9.000) |
| b | 8.000 (7.000–8.000) |
| a's time ÷ that of | heap |
|---|--:|
| b | 0.25 |
`
	if absolute, ratios := speedTables(engines, all, times); absolute.String()+ratios.String() != want {
		t.Errorf("got\n%v%vwant\n%s", absolute, ratios, want)
	}
}
