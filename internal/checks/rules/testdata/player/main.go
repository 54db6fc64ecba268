// Command player prints the result of `run SCENARIO` or `replay [LOG]`, as heft does with --json.
// It leaves out the network and the plots, so that it is quick to build for another CPU.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func scenario(verb string, names []string) *scenarios.Scenario {
	if verb == "run" {
		return must(scenarios.Builtin(names[0]))
	}
	open := arm.OpenSample
	if len(names) > 0 {
		open = func(options xrinput.Options) (*xrinput.Reader, error) { return xrinput.Open(names[0], options) }
	}
	return must(scenarios.Builtin("practice")).WithLogs(scenarios.Log{Player: "a", Open: open})
}

func main() {
	result := must(scenario(os.Args[1], os.Args[2:]).Run(context.Background(), scenarios.Options{}))
	must(os.Stdout.Write(must(json.Marshal(result))))
}
