//go:build unix

package cli_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/server/client"
)

const childArguments = "HEFT_TEST_CHILD"

// TestAsChild is the heft command, in the process that startChild makes. Only a process has signals of its own.
func TestAsChild(t *testing.T) {
	args := os.Getenv(childArguments)
	if args == "" {
		t.Skip("other tests run this in a process of its own")
	}
	syscall.Exit(cli.Main(cli.UntilInterrupt(), strings.Fields(args), os.Stdout, os.Stderr))
}

func orFatal(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startChild runs a command that listens on a free loopback port, and waits until it does. Stopping it must end it with status 0.
func startChild(ctx context.Context, t *testing.T, args string, stdout, stderr io.Writer) (address string, stop func()) {
	t.Helper()
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	orFatal(t, err)
	address = probe.Addr().String()
	orFatal(t, probe.Close())
	self, err := os.Executable()
	orFatal(t, err)
	child := exec.CommandContext(ctx, self, "-test.run=^TestAsChild$")
	child.Env = append(os.Environ(), childArguments+"="+args+" --listen "+address)
	child.Stdout, child.Stderr = stdout, stderr
	orFatal(t, child.Start())
	for {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/healthz", nil)
		if response, err := http.DefaultClient.Do(request); err == nil {
			orFatal(t, response.Body.Close())
			break
		}
		orFatal(t, ctx.Err())
		time.Sleep(20 * time.Millisecond)
	}
	return address, func() {
		t.Helper()
		orFatal(t, child.Process.Signal(syscall.SIGTERM))
		orFatal(t, child.Wait())
	}
}

// eachBadReader runs a test with a pipe whose reader has gone, and with a full one whose reader never reads.
func eachBadReader(t *testing.T, test func(ctx context.Context, t *testing.T, pipe *os.File)) {
	t.Helper()
	t.Parallel()
	for _, reader := range []string{"gone", "stalled"} {
		t.Run(reader, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			r, w, err := os.Pipe()
			orFatal(t, err)
			defer func() { _, _ = r.Close(), w.Close() }()
			if reader == "gone" {
				orFatal(t, r.Close())
			} else {
				orFatal(t, w.SetWriteDeadline(time.Now().Add(200*time.Millisecond)))
				_, _ = w.Write(make([]byte, 1<<20)) // which ends at the deadline, with the pipe full
			}
			test(ctx, t, w)
		})
	}
}

func TestServeOutlivesTheReaderOfItsLog(t *testing.T) {
	eachBadReader(t, func(ctx context.Context, t *testing.T, pipe *os.File) {
		t.Helper()
		folder := t.TempDir()
		address, stop := startChild(ctx, t, "serve practice --record "+folder, pipe, pipe)
		for _, scheme := range []string{"ws", "quic"} {
			conn, err := client.Dial(ctx, scheme+"://"+address, client.Options{Player: scheme})
			orFatal(t, err)
			conn.Close()
		}
		stop()
		contains(t, heft(t, 0, "inspect", folder, "--json").out, `"players":["ws","quic"]`, `"ending":"closed"`)
	})
}

func TestRecordOutlivesTheReadersOfItsOutput(t *testing.T) {
	eachBadReader(t, func(ctx context.Context, t *testing.T, pipe *os.File) {
		t.Helper()
		var errs strings.Builder
		for _, stderr := range []io.Writer{pipe, &errs} {
			log := t.TempDir() + "/log.jsonl"
			address, stop := startChild(ctx, t, "record -o "+log, pipe, stderr)
			socket, _, err := websocket.Dial(ctx, "ws://"+address+"/live", nil) //nolint:bodyclose // the library does
			orFatal(t, err)
			orFatal(t, socket.Write(ctx, websocket.MessageText, []byte(`{"version":1,"page":"a"}`)))
			for n := 1; n <= 3; n++ {
				orFatal(t, socket.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"n":%d,"t":%[1]d}`, n)))
				for answer := []byte{}; !strings.Contains(string(answer), fmt.Sprint(`"saved":`, n)); orFatal(t, err) {
					_, answer, err = socket.Read(ctx)
				}
			}
			orFatal(t, socket.CloseNow())
			stop()
			text, err := os.ReadFile(log)
			orFatal(t, err)
			if frames := strings.Count(string(text), `"t":`); frames != 3 {
				t.Errorf("the log has %d frames:\n%s", frames, text)
			}
		}
		contains(t, errs.String(), "standard output could not be written", "lines dropped: 6\n")
	})
}
