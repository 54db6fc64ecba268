package client

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// The addresses are only parsed.
func TestAddresses(t *testing.T) {
	for _, c := range []struct {
		address string
		options Options
		want    string
	}{
		{"127.0.0.1:7777", Options{Player: "a b"}, "ws://127.0.0.1:7777?player=a+b"},
		{"WS://localhost/rooms/a?player=x", Options{Player: "y", Desktop: true}, "ws://localhost/rooms/a?as=desktop&player=x"},
		{"quic://game.test:7777?token=t", Options{Watch: true}, "quic://game.test:7777?as=watcher"},
		{"ws://[::1]:7777", Options{Token: "t"}, "ws://[::1]:7777"},
		{"ws://game.test", Options{Token: "t"}, "would show the token"},
		{"http://game.test?token=t", Options{}, "would show the token"},
		{"ftp://game.test", Options{}, "is like ws://"},
		{"ws://:7777", Options{}, "is like ws://"},
	} {
		target, err := resolveTarget(c.address, &c.options)
		if err == nil && target.String() != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, %v; want %s", c.address, target, err, c.want)
		}
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/elsewhere" {
			t.Error("the token went elsewhere")
			return
		}
		http.Redirect(w, r, "/elsewhere", http.StatusFound)
	}))
	defer other.Close()
	if _, err := Dial(t.Context(), other.URL, Options{Token: "t"}); err == nil || !strings.Contains(err.Error(), "302") {
		t.Errorf("got %v", err)
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	plain, secure, gone := httptest.NewServer(nil), httptest.NewTLSServer(nil), httptest.NewServer(nil)
	defer plain.Close()
	defer secure.Close()
	gone.Close()
	for address, want := range map[string]string{
		"wss://" + plain.Listener.Addr().String():        "use ws://",
		" ws://" + secure.Listener.Addr().String() + " ": "use wss://",
		gone.URL: "is a server listening",
	} {
		if _, err := Dial(t.Context(), address, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", address, err, want)
		}
	}
}
