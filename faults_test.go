package heft_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/physics"
)

func TestASimReportsAndWordsAFault(t *testing.T) {
	sim, err := heft.New(heft.DefaultSettings())
	if err != nil {
		t.Fatal(err)
	}
	clump := physics.Compound{Parts: slices.Repeat([]physics.Part{{Shape: physics.Sphere{Radius: 1}}}, 700)}
	for _, name := range []string{"", "second"} {
		def := heft.NewBodyDef(clump)
		def.Name = name
		if _, err := sim.AddBody(def); err != nil {
			t.Fatal(err)
		}
	}
	sim.Step()
	events := sim.Events()
	if len(events) != 1 || events[0].Type != event.Crowded {
		t.Fatalf("the events are %+v", events)
	}
	for kind, words := range map[event.Type]string{
		event.Crowded:  `where "second" meets #0`,
		event.Overflow: `body "second" was stopped`,
	} {
		e := events[0]
		e.Type = kind
		if err := sim.Fault(&e); !kind.IsFault() || err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %v; want %s", kind, err, words)
		}
	}
	if err := sim.Fault(&event.Event{Type: event.Impact}); err != nil {
		t.Errorf("an impact is the fault %v", err)
	}
}

func TestACrowdWithinOneBodyIsBlamedOnItsParts(t *testing.T) {
	sim, err := heft.New(heft.DefaultSettings())
	if err != nil {
		t.Fatal(err)
	}
	crowd := event.Event{Type: event.Crowded}
	def := heft.NewBodyDef(physics.Sphere{Radius: 1})
	def.Name = "clump"
	if crowd.Body, err = sim.AddBody(def); err != nil {
		t.Fatal(err)
	}
	crowd.Other = crowd.Body
	if err := sim.Fault(&crowd); err == nil || !strings.Contains(err.Error(), `among the parts of "clump"`) {
		t.Errorf("got %v", err)
	}
}
