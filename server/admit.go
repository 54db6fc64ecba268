package server

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/heftsim/heft/internal/text/printable"
	"github.com/heftsim/heft/server/internal/link"
)

// Applicant is a client that asks to join. Only Address and Private can be trusted; the rest is as the client gave it.
type Applicant struct {
	// Ticket is the room and the name that they ask for. Either may be empty.
	Ticket
	// Token is their bearer token, if any.
	Token string
	// Address is the host and port that the connection comes from.
	Address string
	// Private says that the connection has TLS, or comes from this machine.
	Private bool
	// HTTP is the WebSocket's request, with its cookies. It is nil for QUIC.
	HTTP *http.Request

	desktop bool
}

// Ticket says which room a client may join, and under which name.
type Ticket struct {
	// Room has up to 64 ASCII letters, digits, dots, dashes and underscores, and starts with a letter or digit.
	Room string
	// Player has up to 64 bytes of text, with no slash or control character.
	Player string
	// Watch allows only watching.
	Watch bool
}

const (
	defaultRoom   = "lobby"
	defaultPlayer = "player"
	maxName       = 64
)

// roomName matches a room's name, which is then safe in a path, a log and a file's name.
var roomName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)

func (t Ticket) check() error {
	if len(t.Room) > maxName || !roomName.MatchString(t.Room) {
		return fmt.Errorf("a room's name is 1 to %d letters, digits, dots, dashes and underscores, not %.20q", maxName, t.Room)
	}
	unfit := func(r rune) bool { return r == '/' || !printable.Is(r) }
	isBlank := strings.TrimFunc(t.Player, printable.IsJoiner) == ""
	if isBlank || len(t.Player) > maxName || !utf8.ValidString(t.Player) || strings.ContainsFunc(t.Player, unfit) {
		return fmt.Errorf("a player's name is 1 to %d bytes of text, with no slash, control character or invisible formatting, not %.20q", maxName, t.Player)
	}
	return nil
}

var errWrongPath = link.Closing(link.Malformed, "a room's path is /rooms/NAME")

// readTarget fills in what a request's path and query ask for.
func (a *Applicant) readTarget(target *url.URL) *link.ClosedError {
	if room, found := strings.CutPrefix(target.Path, "/rooms/"); found {
		a.Room = strings.TrimSuffix(room, "/")
	} else if target.Path != "/" && target.Path != "" {
		return errWrongPath
	}
	query := target.Query()
	a.Player = query.Get("player")
	a.Token = cmp.Or(a.Token, query.Get("token"))
	switch as := query.Get("as"); as {
	case "", "tracked":
	case "desktop":
		a.desktop = true
	case "watcher":
		a.Watch = true
	default:
		return link.Closing(link.Malformed, "join as tracked, desktop or watcher, not as %.20q", as)
	}
	return nil
}

// admit decides which seat, if any, an applicant may have.
func (s *Server) admit(ctx context.Context, a Applicant, target *url.URL) (seat, *link.ClosedError) {
	if why := s.screen(a); why != nil {
		return seat{}, why
	}
	if why := a.readTarget(target); why != nil {
		return seat{}, why
	}
	ticket := Ticket{Room: cmp.Or(a.Room, defaultRoom), Player: cmp.Or(a.Player, defaultPlayer)}
	if s.config.Authenticate != nil {
		var err error
		if ticket, err = s.authenticate(ctx, a); err != nil {
			return seat{}, link.Closing(link.Unauthorized, "%v", err)
		}
		if a.Room != "" && a.Room != ticket.Room {
			return seat{}, link.Closing(link.Forbidden, "you may join only the room %q", ticket.Room)
		}
	}
	if err := ticket.check(); err != nil {
		return seat{}, link.Closing(link.Malformed, "%v", err)
	}
	ticket.Watch = ticket.Watch || a.Watch
	return seat{Ticket: ticket, desktop: a.desktop, authenticated: s.config.Authenticate != nil}, nil
}

// screen refuses an applicant for where they come from, or because the server is draining. It comes before
// authentication.
func (s *Server) screen(a Applicant) *link.ClosedError {
	switch {
	case s.config.Authenticate == nil && (!link.IsLoopback(a.Address) || a.HTTP != nil && !isLocal(a.HTTP)):
		return link.Closing(link.Forbidden, "without authentication, this server is for its own machine alone")
	case a.HTTP != nil && !s.allowsOrigin(a.HTTP):
		return link.Closing(link.Forbidden, "pages from %.60q may not join", a.HTTP.Header.Get("Origin"))
	case s.isDraining():
		return errDraining
	}
	return nil
}

// authenticate calls the host's hook. If that panics, only this applicant is refused.
func (s *Server) authenticate(ctx context.Context, a Applicant) (ticket Ticket, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			logPanic(s.log, "authentication panicked", fault)
			err = errAuthenticationFailed
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, link.GreetingTimeout)
	defer cancel()
	return s.config.Authenticate(ctx, a)
}

// isLocal reports whether a request was made on this machine, and meant for it. A page that has rebound its own
// name to 127.0.0.1 still sends that name as the Host, and a proxy that relays a stranger says so.
func isLocal(r *http.Request) bool {
	relayed := slices.ContainsFunc([]string{"Forwarded", "X-Forwarded-For", "X-Real-Ip", "Via"}, func(name string) bool {
		return r.Header.Get(name) != ""
	})
	return link.IsLoopback(r.RemoteAddr) && link.IsLoopback(r.Host) && !relayed
}

// allowsOrigin reports whether the page that made a request, if a page did, is the server's own or a listed one.
func (s *Server) allowsOrigin(r *http.Request) bool {
	origin := strings.ToLower(r.Header.Get("Origin"))
	host := strings.ToLower(r.Host)
	if origin == "" || origin == "https://"+host || r.TLS == nil && origin == "http://"+host {
		return true
	}
	return slices.ContainsFunc(s.config.Origins, func(pattern string) bool {
		matched, _ := path.Match(originPattern(pattern), origin) // New has checked the pattern.
		return matched
	})
}

// originPattern makes the brackets of an IPv6 address stand for themselves.
func originPattern(pattern string) string {
	return strings.NewReplacer("[", `\[`, "]", `\]`).Replace(strings.ToLower(strings.TrimSuffix(pattern, "/")))
}

var originShape = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*://[^/\\?\s]+/?$`)

func checkOrigins(patterns []string) error {
	for _, pattern := range patterns {
		if !originShape.MatchString(pattern) {
			return fmt.Errorf("the origin %q must be a scheme and a host, such as https://*.example.com or http://localhost:5173", pattern)
		}
	}
	return nil
}
