package playback

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/scenarios"
)

// Category is the kind of a log entry. It decides the entry's colour.
type Category uint8

// The categories.
const (
	Plain Category = iota
	Granted
	Refused
	Thrown
	Landed
	Warning
)

// Entry is one line in the viewer's lists of events and requests.
type Entry struct {
	Time float64
	// Who is "player/hand", or empty.
	Who, Body string
	// Title and Detail are its text in the list of events.
	Title, Detail string
	// Request and Answer are its text in the list of requests. They are empty if no hand asked for it.
	Request, Answer string
	Category        Category
	// IsMarked puts it on the timeline, where it can be jumped to.
	IsMarked bool
}

// reasons explains the codes with which requests are refused and grips end.
var reasons = map[event.Reason]string{
	"out_of_reach":   "it is too far away",
	"hands_full":     "the hand is not free",
	"occupied":       "another player has it",
	"not_yours":      "it is not this player's",
	"too_heavy":      "it weighs too much",
	"downed":         "the player is down",
	"cooldown":       "it is not ready again",
	"invalid_target": "it cannot be taken",
	"invalid_pose":   "untracked, or far from the head",
	"out_of_sight":   "something hides it",
	"superseded":     "a newer request came first",
	"unavailable":    "it is not on offer",
	"tracking_lost":  "the hand was not seen",
	"cancelled":      "it broke, or focus was lost",
	"target_invalid": "the body is gone",
	"recentered":     "the play space was reset",
}

func explain(reason event.Reason) string {
	if words, known := reasons[reason]; known {
		return string(reason) + ": " + words
	}
	return string(reason)
}

// entryOf describes an event, and reports whether it belongs in the log. An event of an unknown type is listed by its
// name and fields.
func entryOf(e *scenarios.Event) (Entry, bool) {
	entry := Entry{
		Time: e.Time, Who: strings.TrimSuffix(e.Player+"/"+e.Hand, "/"), Body: e.Body, IsMarked: true,
		Title: strings.TrimSpace(strings.ReplaceAll(string(e.Type), "_", " ") + " " + e.Body),
	}
	if e.Type == event.ObjectPickedUp && e.Carried {
		entry.Title = "picked up " + e.Body
		entry.Category = Granted
		entry.Request = "pick up " + e.Body
		entry.Answer = "granted"
		return entry, true
	}
	switch e.Type {
	case event.ObjectPickedUp, event.ContactEnd, event.FocusEnded, event.RequestAnswered, event.Haptic,
		event.PreviewEnded, event.ReservationEnded, event.Fragmented: // Other events say the same.
		return entry, false
	case event.ActionChanged, event.PropUnready, event.PropSelected, event.PropDeselected:
		return entry, false
	case event.PropInteracted:
		entry.Title, entry.Category = e.Verb+" "+e.Body, Granted
		entry.Request, entry.Answer = entry.Title, "done"
	case event.ActionStarted, event.ActionCancelled:
		entry.Title = e.Verb + " " + e.Body
		entry.Detail = strings.TrimPrefix(string(e.Type), "action_")
		entry.IsMarked = false
	case event.FocusStarted, event.PropReady:
		entry.Title, entry.IsMarked = "points at "+e.Body, false
	case event.HandleChanged:
		entry.Title = e.Body + " began to move"
	case event.Used:
		entry.Category = Granted
		entry.Request = "use " + e.Body
		entry.Answer = "granted"
	case event.GripStarted:
		entry.Title, entry.Category = "took "+e.Body, Granted
		entry.Request, entry.Answer = "grab "+e.Body, "granted"
	case event.InteractionRefused:
		entry.Title = "refused " + e.Body
		entry.Detail = explain(e.Reason)
		entry.Category = Refused
		entry.Request, entry.Answer = "refused "+e.Body, entry.Detail
	case event.GripEnded:
		entry.Title = "let go of " + e.Body
		entry.Detail = explain(e.Reason)
		entry.IsMarked = false
	case event.ObjectThrown:
		entry.Title = "threw " + e.Body
		entry.Detail = fmt.Sprintf("%.2f m/s", *e.Speed)
		entry.Category = Thrown
		entry.Request, entry.Answer = "release "+e.Body, "thrown at "+entry.Detail
	case event.ObjectDropped:
		describeDrop(&entry, e)
	case event.ObjectLanded:
		entry.Title = e.Body + " landed"
		entry.Detail = fmt.Sprintf("on %s, %.2f m away", e.Other, *e.Distance)
		entry.Category = Landed
	case event.ContactBegin:
		entry.Title, entry.IsMarked = e.Body+" touched "+e.Other, false
	case event.Impact:
		entry.Title = e.Body + " hit " + e.Other
		entry.Detail = fmt.Sprintf("%.2f m/s, %.3g N·s", *e.Speed, *e.Impulse)
	default:
		if !describeMechanic(&entry, e) {
			entry.Detail = cmp.Or(explain(e.Reason), e.Other)
		}
	}
	return entry, true
}

func describeDrop(entry *Entry, e *scenarios.Event) {
	entry.Title, entry.Request = "dropped "+e.Body, "release "+e.Body
	switch {
	case e.Blocked != nil && *e.Blocked:
		entry.Detail, entry.Category = "in or beyond a wall, so it went back", Warning
	case e.Forced != nil && *e.Forced:
		entry.Request = "keep " + e.Body
		entry.Detail = "against the player's will"
		entry.Category = Warning
	case *e.Speed == 0: // as when an arrow is let down, or a part is left at its dock
		entry.Detail = "at rest"
	default:
		entry.Detail = fmt.Sprintf("at %.2f m/s, too slow for a throw", *e.Speed)
	}
	entry.Answer = "dropped " + entry.Detail
}

// emptyGrab returns the entry for a hand that closed with nothing to take.
func emptyGrab(time float64, hand *Track) Entry {
	const why = "nothing to take within reach or on its ray"
	return Entry{Time: time, Who: hand.Name(), Title: "closed on nothing", Detail: why, Request: "grab", Answer: why, Category: Warning, IsMarked: true}
}

// isRepeat reports whether an event only says that a handle goes on moving.
func (h *History) isRepeat(e *scenarios.Event) bool {
	const pause = 0.3 // s
	if e.Type != event.HandleChanged {
		return false
	}
	last, hasMoved := h.handleMovedAt[e.Body]
	h.handleMovedAt[e.Body] = e.Time
	return hasMoved && e.Time-last < pause
}
