package cli_test

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/internal/serving/certs"
	"github.com/heftsim/heft/scenarios"
)

// startServer runs `heft serve` on a free loopback port. Stopping it, as a signal does, gives its log.
func startServer(t *testing.T, args ...string) (address string, stop func() string) {
	t.Helper()
	ctx, signal := context.WithCancel(context.Background())
	banner, out := io.Pipe()
	var log bytes.Buffer
	exit := make(chan int, 1)
	go func() {
		exit <- cli.Main(ctx, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...), out, &log)
		_ = out.Close()
	}()
	stop = sync.OnceValue(func() string {
		signal()
		if code := <-exit; code != 0 {
			t.Errorf("the server exits with %d\n%s", code, &log)
		}
		return log.String()
	})
	t.Cleanup(func() { stop() })
	line, _ := bufio.NewReader(banner).ReadString('\n')
	_, address, found := strings.Cut(strings.TrimSpace(line), "quic://")
	if !found {
		t.Fatalf("the server says %q\n%s", line, stop())
	}
	return address, stop
}

func TestAJoinedLogThrowsAsItDoesAloneAndItsRecordingReplays(t *testing.T) {
	inFolder(t, map[string]string{"toss.jsonl": toss()})
	thrown := func(text string) [3]float64 {
		for _, e := range decode[struct{ Events []scenarios.Event }](t, text).Events {
			if e.Type == "object_thrown" && e.Player == "toss" {
				return *e.Velocity
			}
		}
		t.Fatalf("no throw in %s", text)
		return [3]float64{}
	}
	address, stop := startServer(t, "practice", "--record", "rooms")
	alone := thrown(heft(t, 0, "replay", "toss.jsonl", "--json").out)
	online := thrown(heft(t, 0, "join", "quic://"+address, "--log", "toss.jsonl", "--json", "--wait", "1s").out)
	for i := range alone {
		if d := online[i] - alone[i]; d*d > 0.01*0.01 {
			t.Errorf("thrown at %v online, and at %v alone", online, alone)
		}
	}
	contains(t, heft(t, 0, "join", "ws://"+address, "--log", "toss.jsonl", "--player", "👩\u200d🚀\u3000ada", "--wait", "1s").out,
		"Joined the room lobby as 👩\u200d🚀\u3000ada: practice at 90 Hz.\n", "5.00 m/s", "ada: picked up 1, thrown 1, dropped 0, refused 0.\n")

	hash := regexp.MustCompile(`hash=([0-9a-f]{16})`).FindStringSubmatch(stop())
	files, _ := filepath.Glob("rooms/lobby-*.room")
	if hash == nil || len(files) != 1 {
		t.Fatalf("recorded %q\n%s", files, stop())
	}
	contains(t, heft(t, 0, "replay", files[0], "--json").out, `"hash":"`+hash[1])
	contains(t, heft(t, 2, "join", "ws://"+address, "--log", "toss.jsonl").errs, "cannot join ws://"+address)
}

func TestALogFarFromItsOriginIsExplained(t *testing.T) {
	log := `{"heft_log":1}` + "\n"
	for i := range 100 {
		log += fmt.Sprintf(`{"t":%v,"head":{"position":[%v,1.6,0]}}`+"\n", float64(i)/200, 35+float64(i)/1000)
	}
	inFolder(t, map[string]string{"far.jsonl": log})
	address, stop := startServer(t, "practice")
	contains(t, heft(t, 0, "join", address, "--log", "far.jsonl").errs, "far.jsonl: the head is over 10 m", "--align")
	contains(t, stop(), "poses are too far", "player=far")
}

func writeCertificate(t *testing.T) tls.Certificate {
	t.Helper()
	pair, err := certs.SelfSigned(time.Hour, "127.0.0.1")
	if err != nil {
		t.Fatal(err)
	}
	certificate, key, err := certs.PEM(pair)
	if err != nil || os.WriteFile("cert.pem", certificate, 0o600) != nil || os.WriteFile("key.pem", key, 0o600) != nil {
		t.Fatal("cannot write the certificate", err)
	}
	return pair
}

func TestServingWithTLSAndTokens(t *testing.T) {
	const secret = "0123456789abcdef0123456789abcdef"
	fromPowerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(secret + "\r\n")
	inFolder(t, map[string]string{"toss.jsonl": toss(), "secret": fromPowerShell})
	writeCertificate(t)
	address, stop := startServer(t, "practice", "--tls-cert", "cert.pem", "--tls-key", "key.pem", "--secret-file", "secret", "--json")
	join := []string{"join", "wss://" + address, "--log", "toss.jsonl", "--wait", "0", "--ca", "cert.pem"}
	contains(t, heft(t, 2, join...).errs, "unauthorized: this server needs a join token")
	contains(t, heft(t, 2, join[:4]...).errs, "certificate")

	writeCertificate(t) // a renewal
	if later := time.Now().Add(time.Minute); os.Chtimes("cert.pem", later, later) != nil {
		t.Fatal("cannot date the certificate")
	}
	t.Setenv("HEFT_SECRET", secret)
	contains(t, heft(t, 2, "token", "--player", "ada", "--valid", "721h").errs, "at most 30 days")
	contains(t, heft(t, 2, "token", "--player", "ada\x1b").errs, "control character")
	token := heft(t, 0, "token", "--room", "den", "--player", "ada").out
	t.Setenv("HEFT_TOKEN", token)
	contains(t, heft(t, 0, join...).out, "Joined the room den as ada")
	if log := stop(); strings.Contains(log, strings.TrimSpace(token)) || !strings.Contains(log, `"player":"ada"`) {
		t.Errorf("the log must have the player, and not the token:\n%s", log)
	}
}

func TestBadServerCommandsSayWhy(t *testing.T) {
	inFolder(t, map[string]string{"short": "hunter2\n", "empty": ""})
	for line, want := range map[string]string{
		"serve":                             "one scene",
		"serve vr-lob":                      "vr-lab",
		"serve air --listen 7777":           "not a host and a port",
		"serve air --tls-cert short":        "go together",
		"serve air --secret-file short":     "short: a secret of 7 bytes",
		"serve air --secret-file empty":     "empty: there is no secret",
		"serve air --origin game.test":      "a scheme and a host",
		"serve air --record short":          "--record",
		"serve air --max-rooms 0":           "1 or more",
		"serve air --listen 192.0.2.7:7777": "needs TLS and authentication: give --tls-cert",
		"token":                             "--player",
		"token --player a":                  "HEFT_SECRET",
		"token --player a --valid 0":        "more than 0",
		"join":                              "one URL",
		"join ftp://localhost":              "is like ws://",
		"join ftp://localhost --ca short":   "no PEM certificate",
		"join ftp://localhost --log none":   "none",

		"serve air --tls-cert short --tls-key short": "short and short",
	} {
		contains(t, heft(t, 2, strings.Fields(line)...).errs, want)
	}
}
