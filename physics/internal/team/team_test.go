package team

import "testing"

func TestEveryItemIsDoneOnce(t *testing.T) {
	for _, workers := range []int{0, 1, 2, 7} {
		team, done := New(workers), make([]int, 1000)
		const steps, bursts = 20, 10
		for range steps {
			team.Start()
			job := func(_, from, to int) {
				for i := from; i < to; i++ {
					done[i]++
				}
			}
			for range bursts / 2 {
				team.Run(len(done), 1, job)
				team.Deal(len(done), 33, job)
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
