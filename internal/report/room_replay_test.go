package report

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/scenarios"
)

// randomPlay has several bodies picked up, thrown, caught, dropped and landing, all at once.
func randomPlay(n int) *scenarios.Result {
	random := rand.New(rand.NewPCG(1, 2))
	result := &scenarios.Result{Name: "play", Room: &scenarios.RoomReport{}}
	last := map[string]event.Type{}
	for i := range n {
		e := scenarios.Event{
			Time: float64(i) / 100, Type: event.ObjectPickedUp, Body: fmt.Sprint("ball-", random.IntN(20)), Player: fmt.Sprint("p", random.IntN(3)),
			Other: "floor", Speed: new(random.Float64()), Distance: new(random.Float64()), Velocity: &[3]float64{1, 1, 0}, Spin: &[3]float64{},
			Reason: event.TrackingLost, Forced: new(true), Blocked: new(false),
		}
		switch last[e.Body] {
		case event.ObjectPickedUp:
			e.Type = event.GripEnded
		case event.GripEnded:
			e.Type = []event.Type{event.ObjectThrown, event.ObjectDropped}[random.IntN(2)]
		case event.ObjectThrown:
			e.Type = []event.Type{event.ObjectLanded, event.ObjectPickedUp}[random.IntN(2)]
		}
		last[e.Body] = e.Type
		result.Events = append(result.Events, e, scenarios.Event{Time: e.Time, Type: event.HandleChanged, Body: "lever"})
		result.Time = e.Time
	}
	return result
}

func TestAReportInPartsHasTheRowsOfAWholeOne(t *testing.T) {
	rows := func(text string) (rows []string) {
		for line := range strings.Lines(text) {
			if strings.Contains(line, "ball-") {
				rows = append(rows, strings.Join(strings.Fields(line), " "))
			}
		}
		slices.Sort(rows)
		return rows
	}
	for _, n := range []int{0, 500, 3*partEvents + 500} {
		result := randomPlay(n)
		var whole, parts strings.Builder
		Replay(&whole, result)
		streamed := NewRoomReplay(&parts)
		for _, e := range result.Events {
			if streamed.Add(e); len(streamed.events) > partEvents+60 {
				t.Fatalf("%d events are kept", len(streamed.events))
			}
		}
		result.Events = nil
		streamed.Finish(result)

		want := rows(whole.String())
		switch {
		case n < partEvents && parts.String() != whole.String():
			t.Errorf("got\n%s\nwant\n%s", &parts, &whole)
		case !slices.Equal(rows(parts.String()), want):
			t.Errorf("of %d events, the parts have other rows", n)
		case n > partEvents && !strings.Contains(parts.String(), fmt.Sprintf("In all 4 parts: %d holds", len(want))):
			t.Errorf("the report ends with %s", parts.String()[parts.Len()-300:])
		}
	}
}
