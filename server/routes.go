package server

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// ServeHTTP serves the rooms over WebSocket at /rooms/NAME, and /healthz and /readyz. To mount
// it below a path, use [http.StripPrefix]. A server without authentication is for its own machine
// alone, so it has the routes of [Server.Admin] here too.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.public.ServeHTTP(w, r) }

// Admin serves what players should not see: Prometheus metrics at /metrics and, to this
// machine alone, /debug/rooms and /debug/rooms/NAME. It has /healthz and /readyz too.
func (s *Server) Admin() http.Handler { return s.admin }

// route is a pattern of [http.ServeMux] with its handler, and whether the public and the admin mux serve it.
type route struct {
	pattern       string
	public, admin bool
	handler       http.Handler
}

func (s *Server) routes() []route {
	metrics := promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
	isOpen := s.config.Authenticate == nil
	return []route{
		{"GET /{$}", true, false, http.HandlerFunc(s.serveWebSocket)},
		{"GET /rooms/", true, false, http.HandlerFunc(s.serveWebSocket)},
		{"GET /healthz", true, true, http.HandlerFunc(s.serveHealth)},
		{"GET /readyz", true, true, http.HandlerFunc(s.serveReadiness)},
		{"GET /metrics", false, true, metrics},
		{"GET /metrics", isOpen, false, localOnly(metrics)},
		{"GET /debug/rooms", isOpen, true, localOnly(http.HandlerFunc(s.serveRoomList))},
		{"GET /debug/rooms/{room}", isOpen, true, localOnly(http.HandlerFunc(s.serveRoomDump))},
	}
}

func (s *Server) route() {
	s.public = http.NewServeMux()
	s.admin = http.NewServeMux()
	for _, r := range s.routes() {
		if r.public {
			s.public.Handle(r.pattern, r.handler)
		}
		if r.admin {
			s.admin.Handle(r.pattern, r.handler)
		}
	}
	s.public.HandleFunc("GET /", serveNotFound)
	s.public.HandleFunc("GET /rooms", serveNotFound) // Otherwise it would be redirected, to a path without any prefix.
}

func serveNotFound(w http.ResponseWriter, r *http.Request) {
	text := errWrongPath.Error()
	if r.URL.Path == "/metrics" || strings.HasPrefix(r.URL.Path, "/debug/") {
		text = "metrics and /debug/rooms are on the admin port"
	}
	http.Error(w, text, http.StatusNotFound)
}

func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isLocal(r) {
			http.Error(w, "forbidden: this route is for the server's own machine", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (s *Server) serveHealth(w http.ResponseWriter, _ *http.Request) {
	if s.listenerFailed.Load() {
		http.Error(w, "a listener has failed", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

// serveReadiness stays ready with every room taken, since players must still reach those rooms.
func (s *Server) serveReadiness(w http.ResponseWriter, r *http.Request) {
	if s.isDraining() {
		http.Error(w, "draining", http.StatusServiceUnavailable)
		return
	}
	s.serveHealth(w, r)
}

func (s *Server) serveRoomList(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	names := slices.AppendSeq([]string{}, maps.Keys(s.rooms))
	s.mu.Unlock()
	slices.Sort(names)
	writeJSON(w, map[string][]string{"rooms": names})
}

func (s *Server) serveRoomDump(w http.ResponseWriter, request *http.Request) {
	s.mu.Lock()
	r := s.rooms[request.PathValue("room")]
	s.mu.Unlock()
	if r == nil {
		http.Error(w, "no such room is open", http.StatusNotFound)
		return
	}
	var d dump
	if why := r.call(request.Context(), func() { d = r.dump() }); why != nil {
		http.Error(w, why.Error(), http.StatusServiceUnavailable)
		return
	}
	writeJSON(w, d)
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // It fails only if the client has gone.
}
