// Package batch runs many independent jobs on every core, and shows how far it has got.
package batch

import (
	"context"
	"io"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Map calls do for each job, on every core, and returns the results in the jobs' order. If progress is a terminal, it
// shows a bar that is labelled with a plural noun. Once ctx is cancelled, it starts no more jobs.
func Map[Job, Result any](ctx context.Context, jobs []Job, progress io.Writer, noun string, do func(Job) Result) ([]Result, error) {
	results, done := make([]Result, len(jobs)), make(chan struct{})
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(jobs) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				results[i] = do(jobs[i])
				done <- struct{}{}
			}
		})
	}
	go func() {
		workers.Wait()
		close(done)
	}()
	show, count := progressBar(progress, len(jobs), noun), 0
	for range done {
		count++
		show(count)
	}
	return results, ctx.Err()
}

// progressBar draws a bar on a terminal. A file or a pipe gets nothing.
func progressBar(w io.Writer, total int, noun string) (show func(count int)) {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(noun),
			progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(50*time.Millisecond))
		return func(count int) { _ = bar.Set(count) } // results matter more than a bar
	}
	return func(int) {}
}
