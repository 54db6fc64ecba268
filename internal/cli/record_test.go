package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/spf13/cobra"
)

func runRecord(ctx context.Context, out io.Writer, args ...string) (code int, errs string) {
	var said strings.Builder
	c := &console{out: bufio.NewWriter(out), errs: &said, stdout: out}
	root := &cobra.Command{Use: "heft", SilenceErrors: true, SilenceUsage: true}
	root.AddCommand(c.recordCommand())
	code = c.execute(ctx, root, append([]string{"record", "--listen", ":0"}, args...))
	return code, said.String()
}

func TestRecordRefusesBeforeItListens(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("old.jsonl", []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel() // so that a case that is wrongly accepted still returns
	for args, want := range map[string]string{
		"":                              "needs -o",
		"a b -o new.jsonl":              "one scene",
		"-o old.jsonl":                  "never overwrites",
		"-o missing/new.jsonl":          "cannot write it",
		"-o new.jsonl.gz":               "plain JSON Lines",
		"-o new.jsonl --rate 0":         "from 30 to 240",
		"-o -":                          "a new file",
		"practise -o new.jsonl":         "practice",
		"-o new.jsonl --listen 8765":    "a host and a port",
		"-o new.jsonl --listen [::]:0":  "--wifi",
		"-o new.jsonl --estimator goto": "godot",
	} {
		if code, errs := runRecord(ended, io.Discard, strings.Fields(args)...); code != exitBadInput || !strings.Contains(errs, want) {
			t.Errorf("record %s exits with %d: %s", args, code, errs)
		}
	}
	kept, _ := os.ReadFile("old.jsonl")
	if files, _ := filepath.Glob("*"); len(files) != 1 || string(kept) != "mine" {
		t.Errorf("the folder has %v, and the old file %q", files, kept)
	}
}

func TestRecordReloadsItsProfileAndEndsCleanly(t *testing.T) {
	t.Chdir(t.TempDir())
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.WriteFile("my arm.json", []byte(`{"heft_profile":1}`), 0o666))
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, out, err := os.Pipe()
	must(err)
	defer printed.Close() //nolint:errcheck // it was only read
	exited := make(chan int, 1)
	go func() {
		code, _ := runRecord(ctx, out, "-o", "log.jsonl", "--profile", "my arm.json")
		exited <- code
		_ = out.Close() // which ends the reading
	}()

	lines := bufio.NewReader(printed)
	first, _ := lines.ReadString('\n')
	port := regexp.MustCompile(`adb reverse tcp:(\d+) tcp:\d+`).FindStringSubmatch(first)
	if port == nil {
		t.Fatalf("it starts with %q", first)
	}
	socket, _, err := websocket.Dial(ctx, "ws://127.0.0.1:"+port[1]+"/live", nil)
	must(err)
	exchange := func(message, until string) {
		t.Helper()
		must(socket.Write(ctx, websocket.MessageText, []byte(message)))
		for answer := []byte{}; !strings.Contains(string(answer), until); must(err) {
			_, answer, err = socket.Read(ctx)
		}
	}
	exchange(`{"version":1,"page":"a"}`, "welcome")
	exchange(`{"n":1,"t":1}`, `"saved":1`)
	must(os.WriteFile("my arm.json", []byte(`{"heft_profile":1,"gain":-1}`), 0o666))
	exchange(`{"n":2,"t":1.5}`, "my arm.json:1")
	must(socket.CloseNow())

	interrupt()
	rest, _ := io.ReadAll(lines)
	kept := filepath.Join("log.scene", "my arm.json")
	if profile, _ := os.ReadFile(kept); string(profile) != `{"heft_profile":1}` {
		t.Errorf("the take's copy of its profile has %q", profile)
	}
	want := "wrote log.jsonl: 2 frames, 0.50 s\nTo play it again: heft replay log.jsonl --profile '" + kept + "'\n"
	if code := <-exited; code != exitDone || !strings.HasSuffix(string(rest), want) {
		t.Errorf("it exits with %d after:\n%s", code, rest)
	}
}
