package playback

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heftsim/heft/viewer"
	"github.com/heftsim/heft/viewer/viewtest"
)

func TestALiveTapeForgetsItsOldestStills(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		run := viewtest.Must(Watch(t.Context(), viewtest.Live(t, 5)))(t)
		defer run.Close()
		run.live.cache.bytesLeft = 100_000
		cursor := viewtest.Must(NewCursor(run))(t)
		for run.IsBusy() {
			time.Sleep(50 * time.Millisecond)
			run.Advance(time.Second)
			if err := cursor.Seek(0); err != nil || cursor.Time != run.Start() || cursor.Player("ada") == nil {
				t.Fatalf("the cursor is at %v s, and the run starts at %v s: %v", cursor.Time, run.Start(), err)
			}
		}
		if kept := run.Duration() - run.Start(); kept < 0.5 || kept > 2 || run.Duration() < 3.5 || run.live.cache.bytesLeft < 0 {
			t.Errorf("%v s of %v s are kept", kept, run.Duration())
		}
	})
}

// mute is a line on which nothing comes.
type mute chan struct{}

func (m mute) Send([]byte) error        { return nil }
func (m mute) Receive() ([]byte, error) { <-m; return nil, io.EOF }
func (m mute) Close()                   { close(m) }

func TestASilentServerIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if _, err := Watch(t.Context(), &viewer.Room{Name: "den", Connection: make(mute)}); err == nil || !strings.Contains(err.Error(), "den: the server has sent nothing for 10 s") {
			t.Errorf("got %v", err)
		}
	})
}
