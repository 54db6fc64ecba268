package schema

import (
	"maps"
	"slices"
	"strings"
)

func scripts() map[string]rule {
	pushed := keys{
		{"body", text, required, "The dynamic body to push."},
		{"at", vector, nil, "A point in the body's own frame, in metres. By default its centre of mass."},
	}
	all := entries("script", map[string]keys{
		"force": slices.Concat(pushed, keys{
			{"seconds", positive, required, "How long it acts."},
			{"force", vector, nil, "In N, in world axes."},
			{"torque", vector, nil, "In N·m, in world axes."},
		}),
		"impulse": slices.Concat(pushed, keys{
			{"impulse", vector, nil, "In N·s, in world axes."},
			{"angular_impulse", vector, nil, "In N·m·s, in world axes."},
		}),
		"remove": {{"body", text, nil, "The body to remove."}, {"joint", text, nil, "The joint to remove."}},
		"set":    slices.Concat(jointSettings, keys{{"joint", text, required, "The joint to change."}}),
	})

	asked := keys{
		{"hand", oneOf("left right"), "right", "The hand that asks."},
		{"target", text, nil, "The body that it asks for."},
	}
	inHand := keys{{"target", text, nil, "The carried body. By default what was taken last."}}
	maps.Copy(all, entries("deed", map[string]keys{
		"grab let_go use":                 asked,
		"toss":                            slices.Concat(asked, keys{{"charge", fraction, 1, "The part of a full toss."}}),
		"press release down revive leave": nil,
		"net":                             link,
		"move":                            {{"position", vector, required, "Where the feet go, in metres."}},
		"look":                            {{"at", vector, required, "The point to look at, in metres."}},
		"cycle":                           {{"by", rule{"enum": []int{1, -1}}, 1, "To the next action, or the one before."}},
		"drop":                            inHand,
		"hand_over":                       slices.Concat(inHand, keys{{"to", text, required, "The player who gets it."}}),
		"cursor": {
			{"position", vector, required, "Where the camera is, in metres."},
			{"at", vector, required, "The point under the cursor, in metres."},
		},
		"pick_up interact": {
			{"target", text, required, "A body, or a downed player."},
			{"verb", text, nil, "Which of its actions."},
		},
		"throw": slices.Concat(inHand, keys{
			{"aim", vector, nil, "A direction. By default where the player looks."},
			{"charge", amount, nil, "The seconds for which it was charged. By default, fully."},
		}),
	}))
	return all
}

// entries defines an entry of a script, whose keys depend on its verb, and "NAME.VERB" for each of those.
func entries(name string, byVerbs map[string]keys) map[string]rule {
	when := keys{{"t", amount, required, "When, in seconds."}}
	const what = "What happens. The other keys depend on it."

	definitions := map[string]rule{}
	var verbs []string
	var cases []rule
	for _, group := range slices.Sorted(maps.Keys(byVerbs)) {
		for verb := range strings.FieldsSeq(group) {
			definitions[name+"."+verb] = mapping(when, keys{{"do", text, required, what}}, byVerbs[group])
			matches := rule{"required": []string{"do"}, "properties": rule{"do": rule{"const": verb}}}
			verbs, cases = append(verbs, verb), append(cases, rule{"if": matches, "then": ref(name + "." + verb)})
		}
	}
	definitions[name] = mapping(when, keys{{"do", rule{"enum": verbs}, required, what}}).with(rule{"additionalProperties": true, "allOf": cases})
	return definitions
}
