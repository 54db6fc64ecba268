package server

import (
	"context"
	"crypto/tls"
	"errors"
	"net/url"
	"testing"
	"time"

	"github.com/heftsim/heft/server/internal/link"
)

// These tests ask only for the decision, so that a wrong one would still bind nothing.

func TestOnlyLoopbackNeedsNoSetUp(t *testing.T) {
	open := &Server{}
	guarded := &Server{config: Config{Authenticate: func(context.Context, Applicant) (Ticket, error) { return Ticket{}, nil }}}
	for address, isLoopback := range map[string]bool{
		"127.0.0.1:7777": true, "127.8.8.8:0": true, "[::1]:7777": true, "localhost:7777": true,
		":7777": false, "0.0.0.0:7777": false, "[::]:7777": false, "192.0.2.7:7777": false, "localhost.other.test:7777": false,
	} {
		for _, err := range []error{open.mayListen(address, nil), open.mayListen(address, &tls.Config{}), guarded.mayListen(address, nil)} {
			if errors.Is(err, ErrExposed) == isLoopback {
				t.Errorf("%s: %v", address, err)
			}
		}
		if err := guarded.mayListen(address, &tls.Config{}); err != nil {
			t.Errorf("%s, with TLS and authentication: %v", address, err)
		}
	}
}

func TestAnOpenServerRefusesQUICFromAfar(t *testing.T) {
	s := &Server{accepting: t.Context()}
	if _, why := s.admit(t.Context(), Applicant{Address: "192.0.2.7:5000", Private: true}, &url.URL{}); why == nil || why.Reason != link.Forbidden {
		t.Errorf("got %v", why)
	}
}

func TestTicksDoNotDrift(t *testing.T) {
	s := schedule{start: time.Unix(0, 0), rate: 90}
	for range 90 * 3600 {
		if late, _ := s.done(s.due().Add(11 * time.Millisecond)); late {
			t.Fatal("a tick that ends before the next is late")
		}
	}
	if got := s.due().Sub(s.start); got != time.Hour {
		t.Errorf("an hour of ticks takes %v", got)
	}
}

func TestShortStallsAreMadeUpAndLongOnesSkipped(t *testing.T) {
	for stall, want := range map[time.Duration][2]int64{105 * time.Millisecond: {9, 0}, 1005 * time.Millisecond: {1, 89}} {
		s := schedule{start: time.Unix(0, 0), rate: 90}
		var got [2]int64
		for {
			late, skipped := s.done(s.start.Add(stall))
			if !late {
				break
			}
			got = [2]int64{got[0] + 1, got[1] + skipped}
		}
		if got != want {
			t.Errorf("after %v, late and skipped are %v, want %v", stall, got, want)
		}
	}
}

func TestAFullOutboxDropsItsMemberAndNeverBlocks(t *testing.T) {
	m := (&Server{open: t.Context()}).newMember(seat{}, nil, overQUIC, "")
	for range outboxSize {
		m.offer(output{})
	}
	if m.connected.Err() != nil {
		t.Fatal("dropped too soon")
	}
	if m.offer(output{}); m.connected.Err() == nil || causeOf(m.connected).Reason != link.Slow {
		t.Errorf("got %v", context.Cause(m.connected))
	}
}

func TestRoomsShareAFewPhasesEvenly(t *testing.T) {
	const tick = 10 * time.Millisecond
	table := scheduler{epoch: time.Unix(0, 0)}
	counts := map[time.Duration]int{}
	for i := range 10 * phases {
		now := table.epoch.Add(time.Duration(i) * 1234567 * time.Microsecond)
		s := table.add(now, 100)
		if wait := s.due().Sub(now); wait < 0 || wait > tick {
			t.Errorf("room %d waits %v for its first tick", i, wait)
		}
		counts[s.due().Sub(table.epoch).Round(time.Microsecond)%tick]++
	}
	for phase := range phases {
		if counts[time.Duration(phase)*tick/phases] != 10 {
			t.Fatalf("rooms by phase: %v", counts)
		}
	}
}

func TestTheServersLatenessIsMadeGood(t *testing.T) {
	for late, want := range map[time.Duration]int{0: 200, 5 * time.Second: 700, time.Hour: 6200} {
		a, taken := newRateLimit(100, "messages", func(time.Time) time.Duration { return late }), 0
		for a.take(time.Unix(1, 0), 1) == nil {
			taken++
		}
		if taken != want {
			t.Errorf("after a stall of %v, %d messages may come at once, want %d", late, taken, want)
		}
	}
}

func TestASilenceSavesUpNoMoreThanItsLength(t *testing.T) {
	for quiet, want := range map[time.Duration]int{time.Second: 200, 5 * time.Second: 500, time.Hour: 6000} {
		a, now, taken := newRateLimit(100, "messages", func(time.Time) time.Duration { return 0 }), time.Unix(1, 0), 0
		for range 3 { // silences do not add up
			now = now.Add(quiet)
			if closed := a.take(now, 0); closed != nil {
				t.Fatal(closed)
			}
		}
		for a.take(now, 1) == nil {
			taken++
		}
		if taken != want {
			t.Errorf("after %v of silence, %d messages may come at once, want %d", quiet, taken, want)
		}
	}
}
