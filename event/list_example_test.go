package event_test

import (
	"fmt"

	"github.com/heftsim/heft/event"
)

func ExampleList() {
	var events event.List
	events.Add(event.Event{Time: 0.009, Type: event.GripEnded, Reason: event.Released})
	events.Add(event.Event{Time: 0.009, Type: event.ObjectThrown})
	events.Add(event.Event{Time: 0.002, Type: event.ObjectLanded})
	events.Sort()
	for _, e := range events {
		fmt.Println(e.Time, e.Type)
	}
	// Output:
	// 0.002 object_landed
	// 0.009 grip_ended
	// 0.009 object_thrown
}
