package server_test

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/heftsim/heft/internal/serving/certs"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
	"github.com/heftsim/heft/server/internal/link"
)

const (
	here     = "127.0.0.1:5000"
	stranger = "192.0.2.7:5000" // only ever a field of a request in memory
	// An admitted request that is no WebSocket handshake gets as far as this.
	admitted = http.StatusUpgradeRequired
)

var secret = []byte("0123456789abcdef0123456789abcdef")

func TestAnOpenServerIsForItsOwnMachine(t *testing.T) {
	s := must(server.New(server.Config{Open: openYard, Origins: []string{"https://*.game.test", "http://[::1]:5173"}}))
	for name, c := range map[string]struct {
		request *http.Request
		want    int
	}{
		"a program":             {request(here, "http://127.0.0.1:7777/rooms/a"), admitted},
		"by name":               {request("[::1]:5000", "http://localhost:7777/"), admitted},
		"its own page":          {request(here, "http://localhost:7777/", "Origin", "http://localhost:7777"), admitted},
		"a listed site":         {request(here, "http://localhost:7777/", "Origin", "https://EU.game.test"), admitted},
		"a listed address":      {request(here, "http://localhost:7777/", "Origin", "http://[::1]:5173"), admitted},
		"that site without TLS": {request(here, "http://localhost:7777/", "Origin", "http://eu.game.test"), 403},
		"a site like it":        {request(here, "http://localhost:7777/", "Origin", "https://eu.game.test.other.test"), 403},
		"another port's page":   {request(here, "http://localhost:7777/", "Origin", "http://localhost:8000"), 403},
		"a sandboxed page":      {request(here, "http://localhost:7777/", "Origin", "null"), 403},
		"a rebound name":        {request(here, "http://other.test:7777/", "Origin", "http://other.test:7777"), 403},
		"a name like loopback":  {request(here, "http://127.0.0.1.other.test:7777/"), 403},
		"another machine":       {request(stranger, "http://127.0.0.1:7777/"), 403},
		"through a proxy":       {request(here, "http://127.0.0.1:7777/", "X-Forwarded-For", "192.0.2.7"), 403},
		"metrics":               {request(here, "http://127.0.0.1:7777/metrics"), 200},
		"rebound metrics":       {request(here, "http://other.test:7777/metrics"), 403},
		"the debug route":       {request(here, "http://127.0.0.1:7777/debug/rooms"), 200},
		"a rebound debug route": {request(here, "http://other.test:7777/debug/rooms"), 403},
		"health from afar":      {request(stranger, "http://other.test/healthz"), 200},
		"a room like a path":    {request(here, "http://localhost/rooms/a%2F..%2Fb"), 400},
		"a long room":           {request(here, "http://localhost/rooms/"+strings.Repeat("a", 65)), 400},
		"a name with an escape": {request(here, "http://localhost/?player=%1B[2J"), 400},
		"a name in Japanese":    {request(here, "http://localhost/?player=あだ"), admitted},
		"an unknown role":       {request(here, "http://localhost/?as=host"), 400},
	} {
		if got, body := answer(s, c.request); got != c.want {
			t.Errorf("%s: %d %s, want %d", name, got, body, c.want)
		}
	}
}

// signed makes a token with no library, as docs/server.md describes it.
func signed(algorithm, claims string, key []byte) string {
	encode := base64.RawURLEncoding.EncodeToString
	text := encode([]byte(`{"alg":"`+algorithm+`","typ":"JWT"}`)) + "." + encode([]byte(claims))
	if algorithm == "none" {
		return text + "."
	}
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return text + "." + encode(mac.Sum(nil))
}

func TestOnlyGoodTokensAdmit(t *testing.T) {
	older := []byte(strings.Repeat("o", 32))
	tokens := must(server.NewTokens(secret, older))
	s := must(server.New(server.Config{Open: openYard, Authenticate: tokens.Authenticate}))
	claims := func(life time.Duration) string {
		return fmt.Sprintf(`{"aud":"heft","room":"a","sub":"ada","exp":%d}`, time.Now().Add(life).Unix())
	}
	good := signed("HS256", claims(time.Hour), secret)
	without := func(text string) string {
		return signed("HS256", strings.Replace(claims(time.Hour), text, `"x"`, 1), secret)
	}
	for name, c := range map[string]struct {
		url, token string
		want       int
	}{
		"made by hand":      {"https://game.test/rooms/a", good, admitted},
		"minted":            {"https://game.test/", must(tokens.Mint(server.Ticket{Room: "a", Player: "ada"}, time.Now().Add(time.Hour))), admitted},
		"in the query":      {"https://game.test/?token=" + good, "", admitted},
		"the older secret":  {"https://game.test/", signed("HS256", claims(time.Hour), older), admitted},
		"none":              {"https://game.test/", "", 401},
		"without TLS":       {"http://game.test/", good, 401},
		"another room":      {"https://game.test/rooms/b", good, 403},
		"expired":           {"https://game.test/", signed("HS256", claims(-time.Minute), secret), 401},
		"for ever":          {"https://game.test/", without(`"exp"`), 401},
		"for any service":   {"https://game.test/", without(`"aud"`), 401},
		"for any room":      {"https://game.test/rooms/a", without(`"room"`), 403},
		"for nobody":        {"https://game.test/?player=ada", without(`"sub"`), 400},
		"another secret":    {"https://game.test/", signed("HS256", claims(time.Hour), []byte("x")), 401},
		"unsigned":          {"https://game.test/", signed("none", claims(time.Hour), nil), 401},
		"metrics are apart": {"https://game.test/metrics", good, 404},
		"so is the dump":    {"https://game.test/debug/rooms", good, 404},
	} {
		if got, body := answer(s, request(stranger, c.url, "Authorization", "Bearer "+c.token)); got != c.want {
			t.Errorf("%s: %d %s, want %d", name, got, body, c.want)
		}
	}
	if got, _ := answer(s.Admin(), request(stranger, "http://localhost/debug/rooms")); got != http.StatusForbidden {
		t.Errorf("another machine gets %d from the debug route", got)
	}
	if got, _ := answer(s.Admin(), request(stranger, "http://game.test/metrics")); got != http.StatusOK {
		t.Errorf("Prometheus gets %d", got)
	}
	if _, err := server.NewTokens([]byte("hunter2")); err == nil {
		t.Error("a short secret is taken")
	}
}

func TestTokensOverTLS(t *testing.T) {
	t.Parallel()
	for _, scheme := range []string{"wss", "quic"} {
		t.Run(scheme, func(t *testing.T) {
			certificate, tokens := must(certs.SelfSigned(time.Hour, "127.0.0.1")), must(server.NewTokens(secret))
			r := serve(t, server.Config{Authenticate: tokens.Authenticate}, &tls.Config{Certificates: []tls.Certificate{certificate}})
			bearer := func(ticket server.Ticket) client.Options {
				return client.Options{Player: "mallory", Token: must(tokens.Mint(ticket, time.Now().Add(time.Hour))), TLS: &tls.Config{RootCAs: certs.Pool(certificate)}}
			}
			options := bearer(server.Ticket{Room: "a", Player: "ada"})
			first := r.join(scheme, "", options)
			if got := first.Welcome(); got.Room != "a" || got.Player != "ada" || got.Scene != "yard" || got.Rate != 90 {
				t.Errorf("welcomed with %+v", got)
			}
			r.wantRefusal(scheme, "b", options, link.Forbidden)
			r.wantRefusal(scheme, "a", client.Options{TLS: options.TLS}, link.Unauthorized)

			if watcher := r.join(scheme, "a", bearer(server.Ticket{Room: "a", Player: "ada", Watch: true})); watcher.Player().Generation != 0 {
				t.Error("a watcher's token gives a player")
			}
			first.playsOn()
			if again := r.join(scheme, "a", options); again.Welcome().Player != "ada" {
				t.Errorf("ada comes back as %s", again.Welcome().Player)
			}
			first.awaitClose(link.Replaced)

			options.TLS = &tls.Config{RootCAs: certs.Pool(must(certs.SelfSigned(time.Hour, "127.0.0.1")))}
			if _, err := client.Dial(t.Context(), r.url(scheme, "a"), options); err == nil || !strings.Contains(err.Error(), "certificate") {
				t.Errorf("a certificate that is not trusted gives %v", err)
			}
		})
	}
}

func TestTheHostsOwnAuthentication(t *testing.T) {
	eachTransport(t, func(c trial) {
		t, scheme := c.T, c.scheme
		r := serve(t, server.Config{Authenticate: func(_ context.Context, a server.Applicant) (server.Ticket, error) {
			switch a.Token {
			case "sesame":
				return server.Ticket{Room: a.Room, Player: "guest " + a.Player}, nil
			case "bug":
				panic("in the hook")
			}
			return server.Ticket{}, errors.New("who?")
		}}, nil)
		r.wantRefusal(scheme, "a", client.Options{Token: "bug"}, link.Unauthorized)
		r.wantRefusal(scheme, "a", client.Options{Token: "barley"}, link.Unauthorized)
		if got := r.join(scheme, "a", client.Options{Token: "sesame", Player: "ali"}).Welcome().Player; got != "guest ali" {
			t.Errorf("joined as %q", got)
		}
	})
}

func TestBadConfigsAreRefused(t *testing.T) {
	for want, config := range map[string]server.Config{
		"Config.Open": {},
		"negative":    {Open: openYard, Limits: server.Limits{Rooms: -1}},
		"1024":        {Open: openYard, Limits: server.Limits{Players: 2000}},
		"a scheme":    {Open: openYard, Origins: []string{"game.test"}},
	} {
		if _, err := server.New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestATokenThatLastsTooLongIsRefusedWithTheLikelyCause(t *testing.T) {
	tokens := must(server.NewTokens(secret))
	s := must(server.New(server.Config{Open: openYard, Authenticate: tokens.Authenticate}))
	const month = 30 * 24 * time.Hour
	now := time.Now()
	present := func(times string, key []byte) (int, string) {
		token := signed("HS256", `{"aud":"heft","room":"a","sub":"ada",`+times+`}`, key)
		return answer(s, request(stranger, "https://game.test/?token="+token))
	}
	for _, times := range []string{
		fmt.Sprintf(`"exp":%d`, now.UnixMilli()),
		fmt.Sprintf(`"exp":%d`, now.UnixNano()),
		fmt.Sprintf(`"exp":%d,"nbf":%[1]d`, now.UnixMilli()),
		fmt.Sprintf(`"exp":%d`, now.Unix()+time.Hour.Milliseconds()),
		fmt.Sprintf(`"exp":%d`, now.Add(month+time.Minute).Unix()),
	} {
		if status, body := present(times, secret); status != http.StatusUnauthorized || !hasAll(body, "30 days", "milliseconds") {
			t.Errorf("%s: %d %s", times, status, body)
		}
		if _, body := present(times, []byte("x")); !strings.Contains(body, "signature") {
			t.Errorf("%s, with another secret: %s", times, body)
		}
	}
	if status, body := present(`"exp":1e300`, secret); status != http.StatusUnauthorized {
		t.Errorf("a time past any clock: %d %s", status, body)
	}
	if status, body := present(fmt.Sprintf(`"exp":%d`, now.Add(month).Unix()), secret); status != admitted {
		t.Errorf("the longest life: %d %s", status, body)
	}
	if _, err := tokens.Mint(server.Ticket{Room: "a", Player: "ada"}, now.Add(month+time.Minute)); err == nil {
		t.Error("a token is minted that no server takes")
	}
}

func TestPlayersNamesAreAnyTextButControlCharacters(t *testing.T) {
	t.Parallel()
	r := serve(t, server.Config{}, nil)
	tokens := must(server.NewTokens(secret))
	for kind, name := range map[string]string{
		"an ideographic space":    "山田\u3000太郎",
		"no-break spaces":         "Jean\u00a0Luc\u202fP",
		"a family":                "👨\u200d👩\u200d👧\u200d👦",
		"a variation selector":    "🏳\ufe0f\u200d🌈 葛\U000e0100",
		"a flag of tags":          "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
		"a non-joiner":            "علی\u200cرضا",
		"a vowel separator":       "ᠰᠠᠷ\u180eᠠ",
		"combining marks":         "Zoe\u0308 1\ufe0f\u20e3",
		"an emoji of Unicode 16":  "\U0001fae9",
		"a vendor's private sign": "\uf8ff fan",
	} {
		if _, err := tokens.Mint(server.Ticket{Room: "a", Player: name}, time.Now()); err != nil {
			t.Errorf("%s: %v", kind, err)
		}
		p := r.join("ws", "a", client.Options{Player: name})
		if got := p.PlayerName(p.Player()); got != name {
			t.Errorf("%s: %q is seated as %q", kind, name, got)
		}
		p.Close()
	}
	for _, name := range []string{
		"a\x00", "a\tb", "a\nb", "\x1b[2J", "a\x7f", "a\u0085", "a\u009b", "a\u2028", "a\u2029", "a\u202eb", "a\u2066b", "a\u200fb",
		"a\u200bb", "\ufeffa", "a\uffff", "a\xff", "a/b", "\u200d\u200c", strings.Repeat("a", 65),
	} {
		r.wantRefusal("ws", "a", client.Options{Player: name}, link.Malformed)
	}
}
