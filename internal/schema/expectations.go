package schema

import "slices"

const eventTypes = `grip_started grip_ended object_picked_up object_thrown object_dropped object_landed interaction_refused
	request_answered used focus_started focus_ended haptic handle_changed button_pressed button_released
	prop_interacted action_started action_cancelled action_changed prop_ready prop_unready prop_selected prop_deselected
	object_handed_over object_marked player_downed player_revived
	nocked unnocked shot docked undocked preview_started preview_ended struck embedded damaged destroyed fragmented reservation_ended
	contact_begin contact_end impact sensor_enter sensor_exit`

const reasons = `released tracking_lost cancelled target_invalid recentered grab impact detent draw shot
	invalid_target invalid_pose hands_full occupied out_of_reach out_of_sight unavailable not_yours superseded too_heavy downed cooldown`

// measure is a number to be near, or [low, high].
var measure = either(number, interval)

var tolerance = keys{{"within", amount, 0.01, "How far off each number and vector may be; a rotation, in degrees (0.5)."}}

var ofEventsAndBodies = keys{
	{"position", vector, nil, "In metres."},
	{"velocity", vector, nil, "In m/s."},
	{"spin", vector, nil, "In rad/s."},
	{"speed", measure, nil, "In m/s."},
	{"value", measure, nil, "Of a handle, in metres or degrees."},
	{"second_value", measure, nil, "Of a joystick, in degrees."},
	{"draw", measure, nil, "Of a bow, from 0 to 1."},
	{"health", measure, nil, "The points that are left."},
}

var ofEvents = keys{
	{"event", oneOf(eventTypes), required, "The type of event. Each has some of the other keys."},
	{"count", either(whole(0, 2e6), tuple(2, whole(0, 2e6))), nil, "How many events match, or [least, most]. By default at least 1."},
	{"t", measure, nil, "When it happens, in seconds."},
	{"after", number, nil, "It happens at this second or later."},
	{"before", number, nil, "It happens at this second or earlier."},
	{"player", text, nil, "Who did it."},
	{"hand", oneOf("left right"), nil, "With which hand."},
	{"body", text, nil, "A name, kind or tag."},
	{"other", text, nil, "The second body: a name, kind or tag."},
	{"bow", text, nil, "A name, kind or tag."},
	{"dock", text, nil, "A name, kind or tag."},
	{"to", text, nil, "The player who is handed it."},
	{"reason", oneOf(reasons), nil, "Why a grip ended, a request was refused, or a haptic cue was given."},
	{"request", measure, nil, "The request's id; a player's count from 1."},
	{"forced", flag, nil, "It was not dropped on purpose."},
	{"blocked", flag, nil, "It was let go in or beyond a wall."},
	{"two_handed", flag, nil, "It takes both hands."},
	{"weight", measure, nil, "In kg."},
	{"charge", measure, nil, "Of a desktop player's throw, from 0 to 1."},
	{"distance_landed", measure, nil, "Level metres from the release to the first touch."},
	{"normal", vector, nil, "The direction towards other."},
	{"impulse", measure, nil, "In N·s."},
	{"damage", measure, nil, "In points of health."},
	{"strength", measure, nil, "Of a haptic cue, from 0 to 1."},
	{"duration", measure, nil, "Of a haptic cue, in seconds."},
	{"verb", text, nil, "The action's name."},
	{"state", oneOf("awake active paused cooling_down completed disabled suppressed"), nil, "The action's new state."},
	{"kind", text, nil, "The prop's kind."},
	{"class", text, nil, "The player's class."},
	{"held_seconds", measure, nil, "How long the action took."},
	{"local", flag, nil, "It never left the player's side."},
}

func expectations() map[string]rule {
	state := slices.Concat(tolerance, keys{
		{"t", amount, nil, "When to look, in seconds. By default at the end."},
		{"present", flag, true, "Whether it is there."},
	})
	rider := either(text, blank, off)

	// An entry is about the first of these that it has as a key.
	entry := ref("expect.player")
	for _, subject := range []string{"body", "joint", "event"} {
		entry = rule{"if": rule{"required": []string{subject}}, "then": ref("expect." + subject), "else": entry}
	}
	isCustom := rule{"required": []string{"event"}, "properties": rule{"event": rule{"type": "string", "pattern": `\.`}}}
	entry = rule{"if": isCustom, "else": entry} // a game's own has its own reasons, so only the reader checks it
	return map[string]rule{
		"expectation": entry.with(rule{"type": "object", "properties": rule{ // for an editor to offer first
			"event": rule{"description": "Expects events of this type."}, "body": rule{"description": "Expects a body's state."},
			"joint": rule{"description": "Expects a joint's state."}, "player": rule{"description": "Expects a player's state."},
		}}),
		"expect.event": mapping(tolerance, ofEvents, ofEventsAndBodies),
		"expect.body": mapping(state, ofEventsAndBodies, keys{
			{"body", text, required, "Its name."},
			{"rotation", rotation, nil, "[x, y, z, w] or {axis, degrees}."},
			{"scale", measure, nil, "Its size, as a factor."},
			{"mass", measure, nil, "In kg."},
			{"asleep", flag, nil, "It is at rest."},
			{"held_by", words, nil, "All the hands on it, each as player/hand."},
			{"docked_to", rider, nil, "A body's name, or null."},
			{"stuck_in", rider, nil, "A body's name, or null."},
			{"seen_by", text, nil, "A player with a net, whose view is judged instead."},
		}),
		"expect.joint": mapping(state, keys{
			{"joint", text, required, "Its name."},
			{"value", measure, nil, "In metres or degrees."},
			{"force", vector, nil, "What it puts on its body, in N."},
			{"torque", vector, nil, "What it puts on its body, in N·m."},
		}),
		"expect.player": mapping(state, keys{
			{"player", text, required, "Their name."},
			{"position", vector, nil, "Of the feet, in metres."},
			{"carrying", words, nil, "All the bodies that they carry."},
			{"tags", words, nil, "All their tags."},
			{"speed_factor", measure, nil, "What their load leaves of their speed, from 0 to 1."},
			{"downed", flag, nil, "They are down."},
		}),
	}
}
