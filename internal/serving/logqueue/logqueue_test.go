package logqueue

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
)

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(text []byte) (int, error) { return f(text) }

func TestEveryLineIsWrittenInOrderOrReportedInItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const total = 100_000
		var got bytes.Buffer
		resume := make(chan struct{})
		q := New(func(lines int) { fmt.Fprintln(&got, "dropped", lines) })
		w := q.Writer(writerFunc(func(text []byte) (int, error) {
			<-resume
			return got.Write(text)
		}))
		fmt.Fprintln(w, 0)
		synctest.Wait()
		for i := 1; i < total; i++ {
			fmt.Fprintln(w, i)
		}
		if missing := q.Flush(); missing != total {
			t.Errorf("%d lines are missing while the reader is stalled", missing)
		}
		close(resume)
		q.Flush()
		fmt.Fprintln(w, "after")
		missing := q.Flush()

		kept := total - q.Dropped()
		var want strings.Builder
		for i := range kept {
			fmt.Fprintln(&want, i)
		}
		fmt.Fprint(&want, "dropped ", total-kept, "\nafter\n")
		if got.String() != want.String() || missing != 0 || kept < 1000 || kept > capacity/overhead {
			t.Errorf("%d lines were kept, %d are missing, and the log ends with %q", kept, missing, got.Bytes()[got.Len()-40:])
		}
	})
}

func TestLinesThatCannotBeWrittenAreCounted(t *testing.T) {
	broken := writerFunc(func([]byte) (int, error) { return 0, io.ErrClosedPipe })
	panicking := writerFunc(func([]byte) (int, error) { panic("a bug") })
	for _, w := range []io.Writer{broken, panicking} {
		log, q := NewLogger(slog.New(slog.NewTextHandler(w, nil)))
		for range 3 {
			log.With("room", "a").WithGroup("player").Info("joined")
		}
		if missing := q.Flush(); missing != 3 || q.Dropped() != 3 {
			t.Errorf("%d lines are missing, and %d dropped", missing, q.Dropped())
		}
	}
}
