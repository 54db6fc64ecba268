package schema

import (
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
)

func scenario() rule {
	return mapping(keys{
		{"heft", rule{"const": 1}, required, "The format's version, 1."},
		{"$schema", text, nil, "Where an editor finds this schema. heft passes over it."},
		{"description", either(text, blank), nil, "A line about the scenario."},
		{"rate", between(physics.MinRate, physics.MaxRate), 90, "Steps a second."},
		{"duration", amount, nil, "Seconds to run. By default, until the inputs end and all is at rest, at most 10 s past the inputs."},
		{"gravity", vector, []float64{0, -9.81, 0}, "In m/s²."},
		{"bounce_speed", between(physics.MinBounceSpeed, physics.MaxSpeed), physics.DefaultSettings().BounceSpeed, "The least closing speed, in m/s, at which bodies bounce."},
		{"floor", either(flag, ref("floor")), true, "An endless floor at y = 0, named floor; or its surface."},
		{"sleep", flag, true, "Bodies at rest stop costing time."},
		{"workers", whole(1, physics.MaxWorkers), 1, "Goroutines that share a step. Results do not depend on it."},
		{"contacts", flag, false, "The default for every body's contacts."},
		{"profiles", rule{"type": []string{"object", "null"}, "additionalProperties": ref("profile")}, nil, "Named settings for grab and handle."},
		{"throw", either(text, ref("throw")), nil, "How tracked players throw: an estimator's name, a profile's file, or its keys."},
		{"bodies", list(ref("body")), nil, "The things in the scene."},
		{"supply", ref("supply"), nil, "A body of which a copy appears in every hand that closes."},
		{"joints", list(ref("joint")), nil, "What joins bodies. Points and axes are in the world, at the start."},
		{"players", list(ref("player")), nil, "Each has a log, keys or, on a desktop, a position."},
		{"script", list(ref("script")), nil, "Pushes, removals and changes to joints, by time."},
		{"expect", list(ref("expectation")), nil, "What the run must show. If one fails, heft run exits with 1."},
	})
}

var surface = keys{
	{"friction", amount, 0.6, "A pair takes the geometric mean."},
	{"restitution", fraction, 0, "A pair takes the larger. Nothing bounces at under bounce_speed."},
	{"rolling_resistance", amount, nil, "Resisting torque ÷ (normal force × radius). By default 0.01 for round shapes, else 0."},
	{"layer", text, "default", "A word that other bodies can ignore. There can be 32."},
	{"ignores", words, nil, "The layers that it passes through."},
	{"contacts", flag, nil, "Report its contacts and impacts. By default, as the scenario says."},
}

var matter = keys{
	{"name", text, nil, "By default body-1, body-2 and so on. Copies get this name and a number."},
	{"shape", ref("shape"), required, "Such as {sphere: 0.1} or {box: [1, 1, 1]}."},
	{"scale", positive, 1, "Resizes the shape about its origin. The mass follows its cube."},
	{"mass", positive, nil, "In kg, at scale 1. In place of density."},
	{"density", positive, 500, "In kg/m³."},
	{"drag", amount, 0, "The drag coefficient in air, on a quarter of the surface area; 0.47 for a smooth ball."},
	{"magnus", amount, 0, "Lift coefficient ÷ spin ratio; about 1 for sports balls."},
	{"linear_damping", amount, 0, "The c in dv/dt = −c·v, in 1/s."},
	{"angular_damping", amount, 0, "The c in dω/dt = −c·ω, in 1/s."},
	{"kind", text, nil, "What telemetry calls it, and an expected event can match. By default its name."},
	{"tags", words, nil, "Words that docks, actions, players' filters and expected events match."},
	{"passes_through", words, nil, "Bodies, by name, that it does not collide with."},
	{"grab", either(flag, text, ref("grab")), nil, "{} lets hands hold it. Its keys, or a profile's name, say how."},
	{"bow", either(flag, ref("bow")), nil, "It shoots along its −Z from its origin. It needs grab."},
	{"arrow", flag, false, "It lies along its Z, with its tip at −Z."},
	{"dock", either(off, ref("dock")), nil, "A socket for parts."},
	{"strike", either(off, ref("strike")), nil, "An edge that strikes while the body is held."},
	{"spear", either(off, ref("spear")), nil, "A tip that sticks."},
	{"health", either(flag, positive, ref("health")), nil, "It can be destroyed: true, its points, or their keys."},
}

var placed = keys{
	{"motion", oneOf("dynamic kinematic static"), nil, "A kinematic body keeps its velocity and spin. By default dynamic, but static for a mesh or a sensor."},
	{"velocity", vector, nil, "Of the centre of mass, in m/s, in world axes."},
	{"spin", vector, nil, "In rad/s, in world axes."},
	{"sensor", flag, false, "It stops nothing, and reports what enters and leaves it."},
	{"handle", either(text, ref("handle")), nil, "Makes it a drawer, door, lever, wheel, joystick or button: its keys, or a profile's name."},
	{"usable", flag, false, "A free hand can focus on it, and use it with the trigger."},
	{"quiver", words, nil, "Arrows, by name, that ride this body as they lie at the start."},
	{"reach_point", vector, nil, "What a desktop player's reach is measured to, in metres in the body's axes. By default its origin."},
	{"actions", list(ref("action")), nil, "What players can do with it."},
	{"spawner", ref("spawner"), nil, "An action that gives a copy of an item."},
}

var keep = keys{{"keep", whole(1, 100_000), 32, "Past so many copies, the oldest free one is removed."}}

var grab = keys{
	{"hold", oneOf("direct physics"), "direct", "A direct hold follows the hand; a physical one pulls with limited strength."},
	{"scale", either(flag, interval), nil, "[least, most] lets two hands resize it; true is [0.25, 4]."},
	{"shared", flag, false, "Two players may hold it."},
	{"points", list(ref("grip_point")), nil, "Where hands take it."},
	{"use_points", oneOf("preferred only never"), "preferred", "Preferred takes a point within reach, and else anywhere."},
	{"blend", positive, 0.1, "Seconds that it takes to align to a point."},
	{"far", oneOf("hold pull never"), "hold", "What a hand's ray does: hold it at range, pull it in, or nothing."},
	{"pull", positive, 0.3, "Seconds that a pull takes."},
	{"toggle", flag, false, "It stays in the hand until the grip has been pressed again."},
	{"break_distance", positive, 1, "Metres that a hand may get from its grip on a physical hold, a handle or a shared body."},
	{"force", positive, 400, "Of each hand in a physical hold, in N."},
	{"torque", positive, 20, "Of each hand in a physical hold, in N·m."},
	{"stiffness", positive, 4000, "Of each hand in a physical hold, in N/m."},
}

var handle = keys{
	{"slide", vector, nil, "A drawer's axis, in its own axes."},
	{"turn", vector, nil, "The axis of a door, lever, knob or wheel."},
	{"tilt", tuple(2, vector), nil, "A joystick's two axes."},
	{"press", vector, nil, "A push button's axis."},
	{"range", interval, nil, "[low, high] in metres or degrees, which must take in 0. By default endless, but [0, 0.01] for a button."},
	{"parent", text, nil, "The body that it rides. By default the world."},
	{"friction", amount, 0, "In m/s² or degrees/s². With this or damping, it coasts after release."},
	{"damping", between(0, 100), 0, "In 1/s."},
	{"spring", ref("spring"), nil, "Pulls it back to rest."},
	{"detents", list(number), nil, "Values that click, in metres or degrees."},
	{"snap", positive, nil, "It settles into a detent within so many metres or degrees. By default any distance, or none with a spring."},
}

func bodies() map[string]rule {
	profiled := keys{{"profile", text, nil, "The name of the settings to start from."}}
	twoHands, axle := oneOf("primary midpoint"), "A point on the axis of a turn or tilt, in metres. By default its origin."
	return map[string]rule{
		"floor":  mapping(surface),
		"body":   mapping(matter, surface, pose("the shape's origin"), placed, carried),
		"supply": mapping(matter, surface, keep),
		"shape": mapping(keys{
			{"sphere", positive, nil, "Its radius, in metres."},
			{"box", tuple(3, positive), nil, "Its full sizes, in metres."},
			{"capsule", tuple(2, amount), nil, "[radius, length between the caps' centres] along Y, in metres."},
			{"cylinder", tuple(2, positive), nil, "[radius, height] along Y, in metres."},
			{"hull", list(vector), nil, "The convex hull of these points, in metres."},
			{"mesh", either(text, ref("mesh")), nil, "Static triangles from a Wavefront OBJ file."},
			{"compound", list(ref("part")), nil, "One rigid body of any shapes but meshes."},
		}).with(rule{"type": "object", "minProperties": 1, "maxProperties": 1}),
		"mesh": mapping(keys{
			{"file", text, required, "Its path, from the scenario's folder."},
			{"unit", oneOf("m cm mm in ft"), "m", "The file's unit of length."},
			{"axes", oneOf("openxr unity unreal z_up"), "openxr", "The file's axes."},
		}),
		"part": mapping(pose("the part"), keys{{"shape", ref("shape"), required, "Any shape but a mesh."}}),

		"grab":    mapping(grab, profiled, keys{{"pivot", twoHands, "primary", "What stays put between two hands."}}),
		"handle":  mapping(handle, profiled, keys{{"pivot", vector, nil, axle}}),
		"profile": mapping(grab, handle, keys{{"pivot", either(twoHands, vector), nil, "As in grab, or as in handle."}}),
		"grip_point": mapping(pose("the hand, in the body's frame,"), keys{
			{"hand", oneOf("either left right"), "either", "The hand that it suits."},
			{"to", vector, nil, "Makes a line grip from position to here, in metres."},
			{"align", flag, true, "The body blends to the point; false keeps the offset."},
		}),

		"bow": mapping(keys{
			{"brace", amount, 0.15, "Where the string rests on +Z, in metres."},
			{"draw", positive, 0.55, "How much farther it goes, in metres."},
			{"speed", positive, 22, "Of an arrow at full draw, in m/s."},
		}),
		"dock": mapping(pose("a seated part's origin"), keys{
			{"accepts", words, required, "Tags, of which a part needs one."},
			{"distance", positive, 0.12, "Metres that a part may be off."},
			{"degrees", between(0, 180), 35, "How far a part may be turned."},
			{"blend", amount, 0.1, "Seconds that it takes to seat."},
		}),
		"strike": mapping(keys{
			{"from", vector, required, "One end of the edge, in metres in the body's axes."},
			{"to", vector, required, "Its other end."},
			{"radius", amount, 0.02, "In metres."},
			{"min_speed", amount, 1.2, "The least that strikes, in m/s."},
		}),
		"spear": mapping(keys{
			{"tip", vector, required, "In metres, in the body's axes."},
			{"depth", amount, 0.15, "How deep it sticks, in metres."},
		}),
		"health": mapping(keys{
			{"points", positive, 10, "The damage that destroys it."},
			{"hard_speed", amount, 3, "The least closing speed of an impact that harms it, in m/s."},
			{"fragments", whole(0, strike.MaxFragments), 0, "How many pieces it leaves."},
		}),
	}
}

var jointSettings = keys{
	{"limit", interval, nil, "[low, high] of its value, in metres or degrees."},
	{"cone", positive.with(rule{"maximum": 180}), nil, "The degrees by which a ball joint may swing off its axis."},
	{"spring", ref("spring"), nil, "Pulls its value to rest."},
	{"motor", ref("motor"), nil, "Drives its value at a speed."},
	{"max_force", amount, nil, "A drive's strength, in N. Without it, position is left alone."},
	{"max_torque", amount, nil, "A drive's strength, in N·m. Without it, rotation is left alone."},
	{"target", ref("target"), nil, "A drive's goal, in the frame of to. By default where it starts."},
}

func joints() map[string]rule {
	return map[string]rule{
		"joint": mapping(jointSettings, keys{
			{"name", text, nil, "By default joint-1, joint-2 and so on."},
			{"type", oneOf("fixed hinge slider ball distance drive"), required, "What it leaves free."},
			{"body", text, required, "The body that moves."},
			{"to", text, nil, "What it is joined to. By default the world."},
			{"anchor", vector, nil, "The shared point, or the end on body, in metres. By default that body's origin."},
			{"to_anchor", vector, nil, "A distance joint's other end, in metres. By default the origin of to."},
			{"axis", vector, nil, "Of a hinge, slider or ball."},
			{"collide", flag, false, "The two bodies still collide."},
		}),
		"spring": mapping(keys{
			{"hertz", amount, required, "Its natural frequency."},
			{"damping_ratio", amount, 1, "1 settles fastest without swinging."},
			{"rest", number, 0, "The value at which it is slack, in metres or degrees."},
		}),
		"motor": mapping(keys{
			{"speed", number, 0, "In m/s or degrees a second. At 0 it is friction."},
			{"max_force", amount, required, "In N or N·m."},
		}),
		"target": mapping(pose("the anchor's goal")).with(rule{"type": "object", "required": []string{"position"}}),
	}
}
