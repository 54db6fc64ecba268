package engine

import (
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/bench/scenes"
)

// BenchmarkAddAndRemove adds 10,000 bodies to a new world, and removes them in a random order.
// It times the first step too, since an engine can put off work until then.
func BenchmarkAddAndRemove(b *testing.B) {
	scene := scenes.BodyQueries(*seed).Scene
	order := rand.New(rand.NewPCG(*seed, 0)).Perm(len(scene.Bodies))
	var adding, stepping, removing least
	for b.Loop() {
		var run *scenes.Run
		adding.time(b, func() (err error) {
			run, err = scene.Start(settingsOf(scene))
			return err
		})
		stepping.time(b, run.Step)
		removing.time(b, func() error {
			for _, i := range order {
				if err := run.World.RemoveBody(run.IDs[i]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	report(b, adding.ms(), "cpu-ms/add")
	report(b, stepping.ms(), "cpu-ms/first-step")
	report(b, removing.ms(), "cpu-ms/remove")
}
