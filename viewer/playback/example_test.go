package playback_test

import (
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer/mesh"
	"github.com/heftsim/heft/viewer/playback"
)

// A viewer of your own simulates a run, seeks in it, and draws each body's meshes at the body's pose.
func Example() {
	const text = "heft: 1\nduration: 1\nbodies: [{name: crate, shape: {box: [1, 1, 1]}, position: [0, 10, 0]}]"
	scenario, err := scenarios.Parse(strings.NewReader(text), "fall.yaml")
	if err != nil {
		log.Fatal(err)
	}
	run, err := playback.New(scenario, scenarios.Options{}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for run.IsBusy() {
		run.Advance(time.Second)
	}
	cursor, err := playback.NewCursor(run)
	if err != nil {
		log.Fatal(err)
	}

	var meshes mesh.Cache
	for _, seconds := range []float64{1, 0.5} {
		if err := cursor.Seek(seconds); err != nil {
			log.Fatal(err)
		}
		crate := cursor.Body("crate")
		for _, part := range meshes.Parts(cursor.Properties(crate).Shape) {
			fmt.Printf("%.1f s: %d triangles at a height of %.1f m\n", seconds, len(part.Mesh.Indices)/3, crate.Pose.Position.Y)
		}
	}
	// Output:
	// 1.0 s: 12 triangles at a height of 5.1 m
	// 0.5 s: 12 triangles at a height of 8.8 m
}
