package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/server"
)

type serveFlags struct {
	listen, admin       string
	certificate, key    string
	secretFile, records string
	origins             []string
	limits              server.Limits
	drain               time.Duration
	jsonLog             bool
}

func (f *serveFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.listen, "listen", "127.0.0.1:7777", "the `ADDR` for WebSocket (TCP) and QUIC (UDP); port 0 picks a free one")
	flags.StringVar(&f.certificate, "tls-cert", "", "the PEM `FILE` with the certificate; it is read again when it changes")
	flags.StringVar(&f.key, "tls-key", "", "the PEM `FILE` with its key")
	flags.StringVar(&f.secretFile, "secret-file", "", "admit only tokens signed with the secret in `FILE` (default $"+secretVariable+")")
	flags.StringArrayVar(&f.origins, "origin", nil, "let pages from this `ORIGIN` join, such as https://*.example.com; repeatable")
	flags.StringVar(&f.admin, "admin", "", "serve metrics, health and the debug route at this `ADDR`")
	flags.StringVar(&f.records, "record", "", "write a recording of each room into `DIR`")
	flags.IntVar(&f.limits.Rooms, "max-rooms", 64, "at most `N` rooms at once")
	flags.IntVar(&f.limits.Players, "max-players", 16, "at most `N` players in a room")
	flags.IntVar(&f.limits.Watchers, "max-watchers", 16, "at most `N` watchers in a room")
	flags.DurationVar(&f.limits.Linger, "linger", time.Minute, "the `TIME` that an empty room is kept")
	flags.DurationVar(&f.drain, "drain", 5*time.Second, "the `TIME` that rooms may play on after SIGTERM")
	flags.BoolVar(&f.jsonLog, "json", false, "write the log as JSON Lines")
}

func (f *serveFlags) check() error {
	switch {
	case min(f.limits.Rooms, f.limits.Players, f.limits.Watchers) < 1:
		return errors.New("--max-rooms, --max-players and --max-watchers must be 1 or more")
	case f.limits.Linger <= 0:
		return errors.New("--linger must be more than 0")
	case f.drain < 0:
		return errors.New("--drain must not be negative")
	case (f.certificate == "") != (f.key == ""):
		return errors.New("--tls-cert and --tls-key go together")
	}
	return nil
}

func (c *console) serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve SCENE",
		Short: "Serve rooms of a scene to players on the network",
		Long: "Serves a scene over WebSocket and QUIC. Each room is a copy of it, which opens when its first\n" +
			"client comes. On loopback it needs no set-up. Any other address needs TLS and a secret,\n" +
			"from which `heft token` mints tokens. SIGTERM or an interrupt drains it; a second ends it at once.",
		Example: "  heft serve vr-lab\n  heft serve room.yaml --listen :7777 --tls-cert cert.pem --tls-key key.pem --secret-file secret",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usageError(cmd, errors.New("serve takes one scene: a scenario's file, or a built-in's name such as vr-lab"))
			}
			return flags.check()
		},
		RunE: func(cmd *cobra.Command, args []string) error { return c.serve(cmd.Context(), args[0], &flags) },
	}
	flags.add(cmd)
	return cmd
}

func (c *console) serve(ctx context.Context, sceneName string, flags *serveFlags) error {
	rooms, err := newSceneRooms(sceneName, flags.records)
	if err != nil {
		return err
	}
	config := server.Config{Open: rooms.open, Origins: flags.origins, Limits: flags.limits, Log: slog.New(slog.NewTextHandler(c.errs, nil))}
	if flags.jsonLog {
		config.Log = slog.New(slog.NewJSONHandler(c.errs, nil))
	}
	tokens, err := loadTokens(flags.secretFile)
	if err != nil {
		return err
	}
	if tokens != nil {
		config.Authenticate = tokens.Authenticate
	}
	s, err := server.New(config)
	if err != nil {
		return err
	}
	rooms.log = s.Log()
	c.decoupleOutput() // the log has the server's own queue, whose losses the metrics count
	extendShutdown(ctx)
	if err = c.listen(s, rooms.name(), flags); err == nil {
		<-ctx.Done()
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), flags.drain)
	defer cancel()
	return errors.Join(err, s.Shutdown(grace))
}

// listen takes the server's ports, and says where they are.
func (c *console) listen(s *server.Server, scene string, flags *serveFlags) error {
	certificates, err := watchCertificate(flags.certificate, flags.key, s.Log())
	if err != nil {
		return err
	}
	address, err := s.Listen(flags.listen, certificates)
	if errors.Is(err, server.ErrExposed) {
		return fmt.Errorf("%w: give --tls-cert, --tls-key and --secret-file, or listen on 127.0.0.1", err)
	} else if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	scheme := "ws"
	if certificates != nil {
		scheme = "wss"
	}
	banner := fmt.Sprintf("Serving %s at %s://%s and quic://%[3]s\n", report.Plain(scene), scheme, address)
	if flags.admin != "" {
		if address, err = s.ListenAdmin(flags.admin); err != nil {
			return fmt.Errorf("--admin: %w", err)
		}
		banner += fmt.Sprintf("Metrics at http://%s/metrics\n", address)
	}
	fmt.Fprint(c.out, banner)
	return c.out.Flush()
}
