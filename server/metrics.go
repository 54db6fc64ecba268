package server

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/server/internal/link"
)

// metrics are one server's Prometheus metrics. No label takes a value that a client chose, so the number of series is
// fixed.
type metrics struct {
	registry *prometheus.Registry

	rooms                   prometheus.Gauge
	roomFailures            prometheus.Counter
	recordingFailures       prometheus.Counter
	physicsFaults           *prometheus.CounterVec
	clients                 *prometheus.GaugeVec
	refusals, departures    *prometheus.CounterVec
	messages, bytes         *prometheus.CounterVec
	ticks, late, skipped    prometheus.Counter
	tickSeconds, lagSeconds prometheus.Histogram
}

func newMetrics(droppedLogLines func() int) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	seconds := func(name, help string) prometheus.Histogram {
		return with.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(25e-6, 2, 14)})
	}
	m := &metrics{
		registry:     registry,
		rooms:        with.NewGauge(prometheus.GaugeOpts{Name: "heft_rooms", Help: "Rooms that are open."}),
		clients:      with.NewGaugeVec(prometheus.GaugeOpts{Name: "heft_clients", Help: "Players and watchers in rooms."}, []string{"transport"}),
		roomFailures: counter("heft_room_failures_total", "Rooms that an error or a panic ended.").WithLabelValues(),
		refusals:     counter("heft_refusals_total", "Clients that were not let in.", "reason"),
		departures:   counter("heft_departures_total", "Clients that left or were dropped.", "reason"),
		messages:     counter("heft_messages_total", "Messages from and to clients.", "transport", "direction"),
		bytes:        counter("heft_message_bytes_total", "Bytes of messages, without the transport's own.", "transport", "direction"),
		ticks:        counter("heft_ticks_total", "Ticks of all rooms.").WithLabelValues(),
		late:         counter("heft_ticks_late_total", "Ticks that ended after the next was due.").WithLabelValues(),
		skipped:      counter("heft_ticks_skipped_total", "Ticks given up by rooms that were too far behind.").WithLabelValues(),
		tickSeconds:  seconds("heft_tick_seconds", "The work of one tick."),
		lagSeconds:   seconds("heft_tick_lag_seconds", "From when a tick was due to when it ended."),
	}
	m.recordingFailures = counter("heft_recording_failures_total", "Rooms whose recording stopped early, or could not begin.").WithLabelValues()
	with.NewCounterFunc(
		prometheus.CounterOpts{Name: "heft_log_lines_dropped_total", Help: "Lines that the log was too slow for, or failed to take."},
		func() float64 { return float64(droppedLogLines()) })
	m.physicsFaults = counter("heft_physics_faults_total", "What the rooms' physics could not simulate as it was asked to.", "type")
	m.physicsFaults.WithLabelValues(string(event.Overflow))
	m.physicsFaults.WithLabelValues(string(event.Crowded))
	for reason := range link.Codes { // Prometheus can compute a rate only if it has seen the zero before the first count.
		m.refusals.WithLabelValues(string(reason))
		m.departures.WithLabelValues(string(reason))
	}
	for _, t := range []transport{overWebSocket, overQUIC, overJSON} {
		m.clients.WithLabelValues(string(t))
		m.meter(t, "in")
		m.meter(t, "out")
	}
	return m
}

func (m *metrics) noteTick(work, lag time.Duration, late bool, skipped int64) {
	m.ticks.Inc()
	m.tickSeconds.Observe(work.Seconds())
	m.lagSeconds.Observe(lag.Seconds())
	if late {
		m.late.Inc()
		m.skipped.Add(float64(skipped))
	}
}

// meter returns a function that counts the messages of one direction, "in" or "out".
func (m *metrics) meter(t transport, direction string) func(message []byte) {
	messages := m.messages.WithLabelValues(string(t), direction)
	bytes := m.bytes.WithLabelValues(string(t), direction)
	return func(message []byte) {
		messages.Inc()
		bytes.Add(float64(len(message)))
	}
}
