package scenarios_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/heftsim/heft/scenarios"
)

func Example() {
	const text = `
heft: 1
bodies:
  - {name: ball, shape: {sphere: 0.1}, position: [0, 2, 0]}
expect:
  - {body: ball, position: [0, 0.1, 0], asleep: true}
  - {body: ball, t: 0.5, speed: 3}
`
	s, err := scenarios.Parse(strings.NewReader(text), "drop.yaml")
	if err != nil {
		log.Fatal(err)
	}
	result, err := s.Run(context.Background(), scenarios.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, check := range result.Checks {
		if !check.Passed {
			fmt.Printf("%s:%d: %s\n", check.File, check.Line, check.Message)
		}
	}
	// Output: drop.yaml:7: "ball" at 0.5 s: speed is 4.905, not within 0.01 of 3
}
