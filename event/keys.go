package event

import "strings"

// typeKeys lists the types of heft's own events, but for faults, each with the keys that its [Record] can have.
var typeKeys = []struct {
	kind Type
	keys []string
}{
	{GripStarted, strings.Fields("player hand body")},
	{GripEnded, strings.Fields("player hand body reason")},
	{ObjectPickedUp, strings.Fields("player hand body weight two_handed")},
	{ObjectThrown, strings.Fields("player hand body position velocity spin speed charge")},
	{ObjectDropped, strings.Fields("player hand body position velocity spin speed forced blocked")},
	{ObjectLanded, strings.Fields("player hand body other position distance_landed")},
	{InteractionRefused, strings.Fields("player hand body reason verb local")},
	{RequestAnswered, strings.Fields("player hand body reason request")},
	{Used, strings.Fields("player hand body")},
	{FocusStarted, strings.Fields("player hand body")},
	{FocusEnded, strings.Fields("player hand body")},
	{Haptic, strings.Fields("player hand body reason strength duration")},
	{HandleChanged, strings.Fields("player hand body value second_value")},
	{ButtonPressed, strings.Fields("player hand body")},
	{ButtonReleased, strings.Fields("player hand body")},
	{PropInteracted, strings.Fields("player hand class body kind verb held_seconds other local")},
	{ActionStarted, strings.Fields("player hand body verb duration local")},
	{ActionCancelled, strings.Fields("player hand body verb local")},
	{ActionChanged, strings.Fields("body verb state local")},
	{PropReady, strings.Fields("player body")},
	{PropUnready, strings.Fields("player body")},
	{PropSelected, strings.Fields("player body verb")},
	{PropDeselected, strings.Fields("player body verb")},
	{ObjectHandedOver, strings.Fields("player hand to body")},
	{ObjectMarked, strings.Fields("player body")},
	{PlayerDowned, strings.Fields("player")},
	{PlayerRevived, strings.Fields("player")},
	{Nocked, strings.Fields("player hand body bow")},
	{Unnocked, strings.Fields("player hand body bow")},
	{Shot, strings.Fields("player hand body bow position velocity speed draw")},
	{Docked, strings.Fields("body dock")},
	{Undocked, strings.Fields("player hand body dock")},
	{PreviewStarted, strings.Fields("player hand body dock")},
	{PreviewEnded, strings.Fields("player hand body dock")},
	{Struck, strings.Fields("player hand body other position normal speed")},
	{Embedded, strings.Fields("body other position normal speed")},
	{Damaged, strings.Fields("player hand body other damage health")},
	{Destroyed, strings.Fields("player hand body other position")},
	{Fragmented, strings.Fields("body other")},
	{ReservationEnded, strings.Fields("player hand body other")},
	{ContactBegin, strings.Fields("body other position normal speed impulse")},
	{ContactEnd, strings.Fields("body other")},
	{Impact, strings.Fields("body other position normal speed impulse")},
	{SensorEnter, strings.Fields("body other")},
	{SensorExit, strings.Fields("body other")},
}

// customKeys are the keys that an event of a game's own can have.
var customKeys = strings.Fields(`player hand body other to reason verb request position velocity spin normal
	speed impulse weight distance_landed value second_value strength duration
	draw damage health charge forced blocked two_handed local`)

// Types returns the types of heft's own events, but for faults.
//
// It is not promised, and may change in any release.
func Types() []Type {
	types := make([]Type, len(typeKeys))
	for i, row := range typeKeys {
		types[i] = row.kind
	}
	return types
}

// Keys returns the JSON keys that an event of the type can have, beside t and type. It returns nil for
// a type that is neither one of [Types] nor a game's own. The list must not be changed.
//
// It is not promised, and may change in any release.
func (t Type) Keys() []string {
	if t.IsCustom() {
		return customKeys
	}
	return t.listedKeys()
}

func (t Type) listedKeys() []string {
	for _, row := range typeKeys {
		if row.kind == t {
			return row.keys
		}
	}
	return nil
}
