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
		tape := viewtest.Must(Watch(t.Context(), viewtest.Live(t, 5)))(t)
		defer tape.Close()
		tape.live.album.room = 100_000
		cursor := viewtest.Must(NewCursor(tape))(t)
		for tape.IsBusy() {
			time.Sleep(50 * time.Millisecond)
			tape.Advance(time.Second)
			if err := cursor.Seek(0); err != nil || cursor.Time != tape.Start() || cursor.Player("ada") == nil {
				t.Fatalf("the cursor is at %v s, and the tape starts at %v s: %v", cursor.Time, tape.Start(), err)
			}
		}
		if kept := tape.Duration() - tape.Start(); kept < 0.5 || kept > 2 || tape.Duration() < 3.5 || tape.live.album.room < 0 {
			t.Errorf("%v s of %v s are kept", kept, tape.Duration())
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
		if _, err := Watch(t.Context(), &viewer.Room{Name: "den", Line: make(mute)}); err == nil || !strings.Contains(err.Error(), "den: the server has sent nothing for 10 s") {
			t.Errorf("got %v", err)
		}
	})
}
