package batch

import (
	"context"
	"errors"
	"io"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func TestResultsKeepTheOrderOfTheirJobs(t *testing.T) {
	jobs := make([]int, 1000)
	for i := range jobs {
		jobs[i] = i
	}
	var progress strings.Builder
	squares, err := Map(t.Context(), jobs, &progress, "logs", func(n int) int { return n * n })
	for i, square := range squares {
		if err != nil || square != i*i {
			t.Fatalf("result %d is %d (%v)", i, square, err)
		}
	}
	if text := progress.String(); text != "" {
		t.Errorf("what is no terminal got %q", text)
	}
}

// Each job waits for all the others, so this ends only if they run at once.
func TestEveryCoreHasAJob(t *testing.T) {
	var started sync.WaitGroup
	cores := runtime.GOMAXPROCS(0)
	started.Add(cores)
	results, err := Map(t.Context(), make([]int, cores), io.Discard, "jobs", func(int) bool {
		started.Done()
		started.Wait()
		return true
	})
	if err != nil || len(results) != cores {
		t.Errorf("%d results (%v)", len(results), err)
	}
}

func TestAnInterruptStartsNoMoreJobs(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var count atomic.Int64
	_, err := Map(ctx, make([]int, 100_000), io.Discard, "jobs", func(int) int64 {
		interrupt()
		return count.Add(1)
	})
	if !errors.Is(err, context.Canceled) || int(count.Load()) > runtime.GOMAXPROCS(0) {
		t.Errorf("%d jobs ran (%v)", count.Load(), err)
	}
}
