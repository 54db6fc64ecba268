package recorder_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func (r *rig) get(path, host, origin string) (int, http.Header, string) {
	r.Helper()
	request, err := http.NewRequestWithContext(r.Context(), http.MethodGet, r.url+path, nil)
	r.must(err)
	if request.Host = host; origin != "" {
		request.Header.Set("Origin", origin)
	}
	response, err := r.client.Do(request)
	r.must(err)
	defer response.Body.Close() //nolint:errcheck // it was only read
	body, err := io.ReadAll(response.Body)
	r.must(err)
	return response.StatusCode, response.Header, string(body)
}

// The names here are only headers. Every request goes to the recorder on loopback.
func TestOtherSitesAreRefused(t *testing.T) {
	for _, wifi := range []bool{false, true} {
		r := start(t, "practice", wifi)
		if status, header, body := r.get("/", "", ""); status != http.StatusOK || !strings.Contains(body, "Start recording") ||
			!strings.Contains(header.Get("Content-Security-Policy"), "default-src 'self'") {
			t.Errorf("the page comes as %d, %v", status, header)
		}
		otherScheme := strings.NewReplacer("https:", "http:", "http:", "https:").Replace(r.url)
		for _, origin := range []string{"https://other.example", "null", "http://127.0.0.1:1", otherScheme} {
			if status, _, _ := r.get("/live", "", origin); status != http.StatusForbidden {
				t.Errorf("the origin %s gets %d", origin, status)
			}
		}
	}
	r := start(t, "practice", false)
	if status, _, _ := r.get("/live", "other.example:8765", "http://other.example:8765"); status != http.StatusForbidden {
		t.Errorf("a name that was pointed at loopback gets %d", status)
	}
	if status, _, _ := r.get("/", "localhost:9000", ""); status != http.StatusOK {
		t.Errorf("a port that adb forwards gets %d", status)
	}
}

func TestAnAddressTypedWithoutHTTPSFindsThePage(t *testing.T) {
	r := start(t, "practice", true)
	r.url = strings.Replace(r.url, "https:", "http:", 1)
	if status, _, body := r.get("/", "", ""); status != http.StatusOK || !strings.Contains(body, "Start recording") {
		t.Errorf("plain HTTP gets %d: %s", status, body)
	}
	r.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	if status, _, body := r.get("/live", "", ""); status != http.StatusTemporaryRedirect || body != "" {
		t.Errorf("plain HTTP is served with %d: %s", status, body)
	}
}

func TestNothingIsAcceptedWithoutTheCode(t *testing.T) {
	r := start(t, "practice", true)
	code := r.pairingCode()
	refused := func(with object, want string) {
		t.Helper()
		p := r.connect("stranger", with)
		defer p.hangUp()
		if p.answer.Type != "pair" || p.answer.Key != "" || !strings.Contains(p.answer.Text, want) {
			t.Fatalf("%v is answered with %+v", with, p.answer)
		}
		p.send(swing(1, 3)...)
	}
	refused(nil, "Type the pairing code")
	refused(object{"key": "stale"}, "Type the pairing code")
	refused(object{"code": "wrong"}, "left: 9")
	paired := r.connect("a", object{"code": code})
	paired.hangUp()
	for range 8 {
		refused(object{"code": "wrong"}, "wrong")
	}
	refused(object{"code": "wrong"}, "Too many")
	refused(object{"code": code}, "Too many")

	back := r.connect("a", object{"key": paired.answer.Key})
	back.save(swing(1, 1)...)
	back.hangUp()
	if takes := r.stop(); len(takes) != 1 || takes[0].Frames != 1 {
		t.Errorf("the takes are %+v", takes)
	}
}

func TestNewPageReplacesAnIdleOne(t *testing.T) {
	r := start(t, "practice", false)
	idle := r.connect("a", nil)
	next := r.connect("b", nil)
	defer next.hangUp()
	if why := idle.farewell(); next.answer.Type != "welcome" || !strings.Contains(why, "taken over") {
		t.Errorf("the new page is told %+v, and the old one %q", next.answer, why)
	}
	if old := r.connect("c", object{"version": 0}); !strings.Contains(old.answer.Text, "another version") {
		t.Errorf("a page of another version is told %+v", old.answer)
	}
}
