// Package schema describes scenarios to editors, as a JSON Schema.
//
// It has every key, with its type, default and unit. What depends on several
// values, such as whether a name exists, is left to the reader.
package schema

import (
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
)

// FileName is what the schema is called beside a scenario.
const FileName = "heft.schema.json"

// Comment is the first line of a YAML file, which points editors at the schema beside it.
const Comment = "# yaml-language-server: $schema=" + FileName + "\n"

// Write writes the schema, in draft 7, which most editors know.
func Write(w io.Writer) error {
	definitions := map[string]rule{}
	for _, part := range []map[string]rule{basics(), bodies(), props(), joints(), players(), scripts(), expectations()} {
		maps.Copy(definitions, part)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(scenario().with(rule{
		"$schema": "http://json-schema.org/draft-07/schema#", "title": "heft scenario, version 1", "definitions": definitions,
		"description": "A scene, the players in it, and what should happen. Metres, seconds and kilograms; right-handed, +Y up, −Z forward.",
	}))
}

// rule is a JSON Schema for one value.
type rule map[string]any

func (r rule) with(more rule) rule {
	all := maps.Clone(r)
	maps.Copy(all, more)
	return all
}

// keys are those of a mapping. The fallback is a default value, nil or required.
type keys []struct {
	name     string
	rule     rule
	fallback any
	meaning  string
}

type requirement struct{}

var required requirement

// mapping has just these keys. If it requires none it may be blank, as in "grab:".
func mapping(groups ...keys) rule {
	r, properties := rule{"type": []string{"object", "null"}, "additionalProperties": false}, map[string]rule{}
	var needed []string
	for _, key := range slices.Concat(groups...) {
		properties[key.name] = key.rule.with(rule{"description": key.meaning})
		if key.fallback == required {
			needed = append(needed, key.name)
			r["type"], r["required"] = "object", needed
		} else if key.fallback != nil {
			properties[key.name]["default"] = key.fallback
		}
	}
	return r.with(rule{"properties": properties})
}

var (
	flag     = rule{"type": "boolean"}
	number   = rule{"type": "number"}
	amount   = rule{"type": "number", "minimum": 0}
	positive = rule{"type": "number", "exclusiveMinimum": 0}
	fraction = between(0, 1)
	text     = rule{"type": []string{"string", "number"}, "minLength": 1}
	blank    = rule{"type": "null"}
	off      = rule{"const": false}

	vector, rotation, interval, words = ref("vector"), ref("rotation"), ref("interval"), ref("words")
)

func basics() map[string]rule {
	return map[string]rule{
		"vector":   tuple(3, number),
		"interval": tuple(2, number),
		"words":    either(text, list(text)),
		"rotation": either(tuple(4, number), ref("turn")),
		"turn": mapping(keys{
			{"axis", vector, required, "What it turns about."},
			{"degrees", number, required, "How far, by the right-hand rule."},
		}),
	}
}

func pose(of string) keys {
	return keys{
		{"position", vector, nil, "Where " + of + " is, in metres."},
		{"rotation", rotation, nil, "How " + of + " is turned: [x, y, z, w] or {axis, degrees}."},
	}
}

func ref(definition string) rule     { return rule{"$ref": "#/definitions/" + definition} }
func between(low, high float64) rule { return number.with(rule{"minimum": low, "maximum": high}) }
func whole(low, high float64) rule   { return between(low, high).with(rule{"type": "integer"}) }
func oneOf(spaced string) rule       { return rule{"enum": strings.Fields(spaced)} }
func either(rules ...rule) rule      { return rule{"anyOf": rules} }
func list(item rule) rule            { return rule{"type": []string{"array", "null"}, "items": item} }

func tuple(length int, item rule) rule {
	return rule{"type": "array", "items": item, "minItems": length, "maxItems": length}
}
