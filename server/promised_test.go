package server

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/internal/testkit"
	"github.com/heftsim/heft/server/internal/link"
	"github.com/heftsim/heft/server/internal/plain"
)

func TestPromisedNamesStay(t *testing.T) {
	s, err := New(Config{Open: func(string) (Room, error) { return Room{}, nil }})
	if err != nil {
		t.Fatal(err)
	}
	offered := []string{"protocol " + link.Binary, "protocol " + link.JSON, "down " + link.WelcomeType}
	for _, r := range s.routes() {
		if r.public {
			offered = append(offered, "route public "+r.pattern)
		}
		if r.admin {
			offered = append(offered, "route admin "+r.pattern)
		}
	}
	for reason, code := range link.Codes {
		offered = append(offered, fmt.Sprint("reason ", reason, " ", code))
	}
	for _, word := range plain.Verbs() {
		offered = append(offered, "do "+word)
	}
	offered = append(offered, typesDown(t)...)
	testkit.CheckPromised(t, "testdata/promised.txt", append(offered, metricNames(t, s.metrics)...))
}

func typesDown(t *testing.T) (lines []string) {
	t.Helper()
	sim, err := heft.New(heft.DefaultSettings())
	if err != nil {
		t.Fatal(err)
	}
	view := plain.NewView(sim, nil)
	for _, text := range []plain.Text{view.Changes(nil), view.Events(nil), plain.Draining(), plain.Warning("")} {
		var message struct{ Type string }
		if data, err := text(); err != nil || json.Unmarshal(data, &message) != nil {
			t.Fatalf("%s: %v", data, err)
		}
		lines = append(lines, "down "+message.Type)
	}
	return lines
}

func metricNames(t *testing.T, m *metrics) (lines []string) {
	t.Helper()
	families, err := m.registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	for _, family := range families {
		if !strings.HasPrefix(family.GetName(), "heft_") {
			continue
		}
		for _, series := range family.GetMetric() {
			line := "metric " + family.GetName() + " " + strings.ToLower(family.GetType().String())
			for _, label := range series.GetLabel() {
				line += " " + label.GetName() + "=" + label.GetValue()
			}
			lines = append(lines, line)
		}
	}
	return lines
}
