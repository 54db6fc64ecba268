package team

import "testing"

func TestEveryItemIsDoneOnce(t *testing.T) {
	for _, workers := range []int{0, 1, 2, 7} {
		team, done := New(workers), make([]int, 1000)
		const steps, bursts = 20, 10
		for range steps {
			team.Start()
			for range bursts {
				team.Run(len(done), 1, func(_, from, to int) {
					for i := from; i < to; i++ {
						done[i]++
					}
				})
			}
			team.Stop()
		}
		for i, times := range done {
			if times != steps*bursts {
				t.Fatalf("%d workers did item %d %d times, want %d", workers, i, times, steps*bursts)
			}
		}
	}
}
