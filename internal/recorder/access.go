package recorder

import (
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"fmt"
	"io/fs"
	"math/big"
	"net"
	"net/http"
	"path"
	"strings"
	"sync"
)

//go:embed page
var page embed.FS

func listen(address string, wifi bool) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("--listen %q: give a host and a port, such as 127.0.0.1:8765, or only :8765", address)
	}
	switch {
	case wifi:
	case host == "":
		host = "127.0.0.1"
	case !isLoopback(host):
		return nil, fmt.Errorf("--listen %s: away from loopback, WebXR needs HTTPS: add --wifi", address)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fmt.Errorf("%w; --listen chooses another address", err)
	}
	return listener, nil
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

func loopbackURL(address *net.TCPAddr) string {
	if address.IP.Equal(net.IPv4(127, 0, 0, 1)) {
		return fmt.Sprint("http://localhost:", address.Port)
	}
	return "http://" + address.String()
}

// hostsOf returns the addresses at which a headset may find a listener.
func hostsOf(address *net.TCPAddr) (hosts []string) {
	if !address.IP.IsUnspecified() {
		return []string{address.IP.String()}
	}
	all, _ := net.InterfaceAddrs() // without any, there is still loopback
	for _, a := range all {
		if network, ok := a.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			hosts = append(hosts, network.IP.String())
		}
	}
	if hosts == nil {
		return []string{"localhost"}
	}
	return hosts
}

func (r *Recorder) handler() http.Handler {
	files, _ := fs.Sub(page, "page") // the name is valid
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(files))
	routes.HandleFunc("GET /live", r.serveLive)
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if !r.isOwn(request) {
			http.Error(w, "Only heft's own page may connect. Open the address that heft record printed.", http.StatusForbidden)
			return
		}
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'")
		header.Set("Cache-Control", "no-store")
		if path.Ext(request.URL.Path) == ".js" { // The system's table of MIME types may be wrong, and then a module would not load.
			header.Set("Content-Type", "text/javascript; charset=utf-8")
		}
		routes.ServeHTTP(w, request)
	})
}

// isOwn reports whether a request is not from another site's page. Such a page gives
// itself away by its origin or, if it has pointed its own name at loopback, by the host.
func (r *Recorder) isOwn(request *http.Request) bool {
	own := "https://" + request.Host
	if r.pairing == nil {
		own = "http://" + request.Host
		host, _, err := net.SplitHostPort(request.Host)
		if err != nil {
			host = strings.Trim(request.Host, "[]")
		}
		if !isLoopback(host) {
			return false
		}
	}
	origin := request.Header.Get("Origin")
	return origin == "" || strings.EqualFold(origin, own)
}

// maxWrongCodes gives a guesser one chance in 100,000 for each run of heft.
const maxWrongCodes = 10

// pairing trades a short code for a long key, with which a page can come back even after pairing has closed.
type pairing struct {
	code, key string

	mu    sync.Mutex
	wrong int
}

func newPairing() *pairing {
	n, _ := rand.Int(rand.Reader, big.NewInt(1_000_000)) // that reader never fails
	return &pairing{code: fmt.Sprintf("%06d", n), key: rand.Text()}
}

// admit returns what to tell a page that may not record, or "" if it may. It also reports whether an attempt was used up.
func (p *pairing) admit(code, key string) (refusal string, counted bool) {
	const closed = "Too many wrong codes were tried. Start heft record again."
	same := func(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
	code = strings.Join(strings.Fields(code), "")
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case same(key, p.key):
		return "", false
	case p.wrong == maxWrongCodes:
		return closed, false
	case same(code, p.code):
		return "", false
	case code == "":
		return "Type the pairing code that heft record shows.", false
	}
	p.wrong++
	if p.wrong == maxWrongCodes {
		return closed, true
	}
	return fmt.Sprintf("That code is wrong. Attempts left: %d.", maxWrongCodes-p.wrong), true
}
