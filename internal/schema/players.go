package schema

import (
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/interact"
)

var anyPlayer = keys{
	{"name", text, nil, "By default player-1, player-2 and so on."},
	{"join", amount, 0, "The second at which the player appears, and the log or keys start."},
	{"script", list(ref("deed")), nil, "What the player asks for and does, by time."},
	{"net", ref("net"), nil, "Puts the player behind a seeded, simulated link."},
	{"solid", flag, false, "The player has a capsule and two small spheres, which push bodies."},
	{"grabs_only", words, nil, "Tags of which a body needs one, for the player to grab it."},
	{"grabs_never", words, nil, "Tags of which it must have none."},
	{"focus_rate", positive, 15, "Updates of the focus a second."},
	{"tags", words, nil, "Words for actions to match."},
	{"class", text, nil, "A word for telemetry."},
	{"hold_to_press", amount, 0, "Every press and mash becomes a hold of so many seconds; 0 is off."},
	{"revive_seconds", positive, 3, "How long it takes to revive this player."},
}

var tracked = keys{
	{"log", text, nil, "A pose log in any supported format, from the scenario's folder."},
	{"keys", list(ref("key")), nil, "In place of a log: sparse frames, each with only what it changes."},
	{"buttons", oneOf("hold toggle none"), "hold", "How the grips work; none is for a player who only makes requests."},
	{"grip_closes", fraction, 0.8, "The value at which a hand closes."},
	{"grip_opens", fraction, 0.6, "The value at which it opens."},
	{"pointer", flag, false, "The head is a desktop camera, and the right hand."},
	{"toss_speed", positive, 10, "Of a full toss, in m/s."},
	{"throw", either(text, ref("throw")), nil, "As at the top level, and over that."},
}

var logged = keys{
	{"axes", oneOf("openxr unity unreal ros"), nil, "The log's axes, in place of a guess."},
	{"length_unit", oneOf("m cm mm in"), nil, "The log's unit of length."},
	{"time_unit", oneOf("s ms us ns ticks"), nil, "The log's unit of time."},
	{"angle_unit", oneOf("deg rad"), nil, "The log's unit of angle."},
	{"quaternion", oneOf("xyzw wxyz"), nil, "The order of the log's quaternions, where no names say."},
	{"rate", positive, nil, "The frames a second of a table without a clock."},
	{"mapping", text, nil, "A file that says what a table's columns mean."},
	{"trial", text, nil, "Read only the trial of this name or number."},
	{"grip", oneOf("grip trigger peaks always release"), nil, "What closes a hand. By default the grip, else the trigger, else peaks."},
	{"swing_speed", positive, 3, "The m/s that count as a swing, for peaks."},
	{"floor", number, nil, "The floor's height in the log, in metres."},
	{"align", flag, false, "Start the head over the origin, facing −Z."},
}

var desktop = keys{
	{"position", vector, nil, "A desktop player's feet, in metres. The eyes are 1.6 m above."},
	{"capacity", positive, 30, "The kg that they can carry."},
	{"full_charge", positive, 1, "Seconds that charge a throw fully."},
	{"throw_speed", positive, 12, "Of a full throw, in m/s."},
	{"detector", either(detectors, ref("detector")), "sphere", "What finds the prop in focus: a kind, or its keys."},
	{"choices", whole(1, interact.MaxActions+1), 8, "The most actions listed at once."},
}

var detectors = oneOf("sphere line box volume cone cursor")

var link = keys{
	{"latency", between(0, 5), nil, "Seconds, one way. At first 0."},
	{"jitter", between(0, 5), nil, "Give or take up to so many seconds, which reorders packets. At first 0."},
	{"loss", fraction, nil, "The fraction of packets, each way, that never arrive. At first 0."},
	{"duplication", fraction, nil, "The fraction that arrive twice. At first 0."},
}

func players() map[string]rule {
	estimators := append(grip.Estimators(), grip.ShippedEstimators()...)
	device := keys{{"tracked", flag, nil, "A device is tracked from its first key, until one says false."}}
	return map[string]rule{
		"player": mapping(anyPlayer, tracked, logged, desktop),
		"net":    mapping(link, keys{{"seed", whole(0, 1<<31-1), nil, "Settles every packet's fate. By default the player's number."}}),
		"throw": mapping(keys{
			{"profile", text, nil, "A throw profile's file to start from."},
			{"estimator", rule{"enum": estimators}, grip.Heft, "What turns the hand's last frames into a velocity."},
			{"gain", between(grip.MinGain, grip.MaxGain), 1, "Multiplies the body's velocity, and not its spin."},
			{"gain_curve", list(tuple(2, number)), nil, "Points [speed in m/s, gain] of a further gain."},
			{"release_lead", between(0, grip.MaxLead), 0, "The seconds by which the grip opens late."},
			{"aim_assist", fraction, 0, "The part by which a throw is corrected towards a target."},
			{"aim_degrees", between(grip.MinAimDegrees, grip.MaxAimDegrees), 15, "How far off a throw may be, and still get help."},
			{"grip_opens", between(grip.MinGripOpens, grip.MaxGripOpens), nil, "The value at which the grip opens. By default the player's."},
		}),
		"detector": mapping(keys{
			{"kind", detectors, "sphere", "Its shape."},
			{"length", positive, nil, "Metres from the eyes. By default 2.5, but 100 for a cursor."},
			{"radius", positive, nil, "In metres. By default 0.15 for a sphere, and 1.8 for a volume."},
			{"size", vector, nil, "In metres. By default [0.3, 0.3, 0.3] for a box, and [0.5, 0.5, 1] for a cone."},
			{"degrees", positive.with(rule{"maximum": 90}), 15, "How far off the eyes' line a cone reaches."},
			{"interval", amount, nil, "Seconds between two looks. By default, every step."},
			{"ignore", words, nil, "Bodies, by name, that it passes over."},
			{"line_of_sight", flag, true, "It finds only what nothing hides."},
		}),

		"key": mapping(keys{
			{"t", amount, required, "In seconds. Times must rise."},
			{"head", ref("head"), nil, "The headset, in the play space."},
			{"left", ref("hand"), nil, "The left hand, in the play space."},
			{"right", ref("hand"), nil, "The right hand, in the play space."},
			{"origin", ref("origin"), nil, "Places the play space in the world."},
			{"event", oneOf("recenter focus_lost focus_gained"), nil, "What the headset reports."},
		}),
		"head": mapping(pose("the head"), device),
		"hand": mapping(pose("the hand"), device, keys{
			{"grip", fraction, nil, "How far the grip is squeezed, from this key on."},
			{"trigger", fraction, nil, "How far the trigger is pulled, from this key on."},
			{"aim", ref("aim"), nil, "A pose whose −Z is the pointing ray. By default the hand's."},
		}),
		"aim":    mapping(pose("the ray")),
		"origin": mapping(pose("the play space"), keys{{"travel", flag, false, "It gets there evenly, and not at once."}}),
	}
}

var carried = keys{
	{"carry", either(flag, ref("carry")), nil, "Desktop players can carry it."},
	{"title", text, nil, "What a prompt calls it. By default its kind."},
}

var action = keys{
	{"verb", text, nil, "Its name, unique on the body. By default use, or take for a spawner."},
	{"kind", oneOf("press hold mash hover auto"), nil, "By default press; hold if it has seconds, and mash if it has presses."},
	{"seconds", amount, nil, "How long it takes. By default 1 for a hold, else 0."},
	{"presses", whole(1, 1e6), 5, "That complete a mash."},
	{"gap", positive, 0.5, "The most seconds between two presses of a mash."},
	{"slots", whole(1, 1e6), 1, "Players who can be at it together."},
	{"cooldown", amount, 0, "Seconds after each completion."},
	{"once", flag, false, "It can be completed only once."},
	{"weight", number, 0, "Actions are listed by this first."},
	{"point", vector, nil, "Then by how near the player looks to this point of the body, in metres."},
	{"cycle", flag, true, "False offers it only when it comes first."},
	{"requires", words, nil, "Tags that the player needs. What is in their hands lends them its tags."},
	{"excludes", words, nil, "Tags that the player must not have."},
	{"after", words, nil, "Actions that must have been completed: a verb of this body, or body/verb."},
}

func props() map[string]rule {
	return map[string]rule{
		"action": mapping(action, keys{
			{"local", flag, false, "It never leaves the player's side."},
			{"inserts", words, nil, "Takes a thing with one of these tags from the player's hands, and removes it."},
			{"moves_to", ref("move"), nil, "A pose that a static body jumps to, and back from the next time."},
		}),
		"move": mapping(pose("the body then")),
		"spawner": mapping(action, keep, keys{
			{"item", ref("item"), required, "The body of which it gives copies."},
			{"position", vector, []float64{0, 1, 0}, "Where a copy appears, in metres in the giver's axes."},
		}),
		"item": mapping(matter, surface, carried),
		"carry": mapping(keys{
			{"two_handed", flag, false, "It takes both hands, and cannot be thrown."},
			{"weight", positive, nil, "In kg. By default its mass."},
			{"fragile", flag, false, "It gets a mark whenever it lands from a throw."},
			{"blocks_attack", flag, false, "Who carries it cannot attack."},
		}),
	}
}
