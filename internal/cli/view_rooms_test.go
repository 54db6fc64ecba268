package cli_test

import (
	"bytes"
	"context"
	"encoding/pem"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/viewer"
	"github.com/heftsim/heft/viewer/session"
	"github.com/heftsim/heft/viewer/viewtest"
)

func TestTheViewerWatchesARoomWithATokenOverTLS(t *testing.T) {
	scene := viewtest.Must(scenarios.Builtin("vr-lab"))(t)
	tokens := viewtest.Must(server.NewTokens(bytes.Repeat([]byte("test"), 16)))(t)
	rooms := viewtest.Must(server.New(server.Config{Authenticate: tokens.Authenticate, Open: func(string) (server.Room, error) {
		game, err := scene.Room(scenarios.Options{})
		return server.Room{Game: game, Scene: scene.Name}, err
	}}))(t)
	site := httptest.NewTLSServer(rooms)
	defer site.Close()
	defer func() {
		now, cancel := context.WithCancel(t.Context())
		cancel()
		_ = rooms.Shutdown(now) // which says only that it did not wait
	}()
	inFolder(t, map[string]string{
		"ca.pem": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: site.Certificate().Raw})),
		"token":  viewtest.Must(tokens.Mint(server.Ticket{Room: "den", Player: "coach", Watch: true}, time.Now().Add(time.Hour)))(t),
	})
	t.Setenv("HEFT_TOKEN", "")

	watch := func(flags ...string) (code int, said string) {
		var errs bytes.Buffer
		code = cli.ViewerMain(t.Context(), append(flags, strings.Replace(site.URL, "https", "wss", 1)), &errs, &errs, func(ctx context.Context, r viewer.Request) error {
			s, err := session.Open(ctx, r)
			if err == nil {
				defer s.Close()
				if s.Run.Scenario.Name != "den" || s.Cursor.Body("hammer") == nil {
					t.Errorf("the room %q has %d bodies", s.Run.Scenario.Name, len(s.Cursor.Bodies))
				}
			}
			return err
		})
		return code, errs.String()
	}
	if code, said := watch("--ca=ca.pem", "--token-file=token"); code != 0 {
		t.Error(said)
	}
	if code, said := watch("--ca=ca.pem"); code != 2 || !strings.Contains(said, "token") {
		t.Errorf("without a token: %d, %s", code, said)
	}
}
