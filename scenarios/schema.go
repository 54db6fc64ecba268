package scenarios

import (
	"encoding/json"
	"io"
	"maps"
	"math"
	"slices"
)

// Every key of a scenario is declared once, in a form beside the code that reads it. The reader takes
// the known keys, their ranges and their defaults from the forms (see fields.go), and so does the JSON
// Schema that this file writes for editors. What depends on several values, such as whether a name
// exists, is left to the reader.

// These name the schema for editors. It is not promised, and may change in any release.
const (
	// SchemaFile is what the schema is called beside a scenario.
	SchemaFile = "heft.schema.json"
	// SchemaComment is the first line of a YAML file that points editors at the schema beside it.
	SchemaComment = "# yaml-language-server: $schema=" + SchemaFile + "\n"
)

// WriteSchema writes the JSON Schema of scenarios, in draft 7, which most editors know.
// It is not promised, and may change in any release.
func WriteSchema(w io.Writer) error {
	definitions := map[string]rule{}
	scenarioForm.rule.collect(definitions)
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(scenarioForm.rule.with(rule{
		"$schema":     "http://json-schema.org/draft-07/schema#",
		"title":       "heft scenario, version 1",
		"description": "A scene, the players in it, and what should happen. Metres, seconds and kilograms; right-handed, +Y up, −Z forward.",
		"definitions": definitions,
	}))
}

// rule is the JSON Schema of one value.
type rule map[string]any

// with returns a copy of the rule that has more keywords.
func (r rule) with(more rule) rule {
	all := maps.Clone(r)
	maps.Copy(all, more)
	return all
}

// collect adds every definition that the rule leads to.
func (r rule) collect(definitions map[string]rule) {
	for _, keyword := range slices.Sorted(maps.Keys(r)) {
		var inner []rule
		switch value := r[keyword].(type) {
		case rule:
			inner = []rule{value}
		case []rule:
			inner = value
		case *definition:
			definitions[value.id] = value.rule
			inner = []rule{value.rule}
		}
		for _, r := range inner {
			r.collect(definitions)
		}
	}
}

// definition is a rule that the schema states once, and refers to wherever it is used.
type definition struct {
	id   string
	rule rule
}

const definitionsPath = "#/definitions/"

func (d *definition) ref() rule { return rule{"$ref": d} }

func (d *definition) MarshalText() ([]byte, error) { return []byte(definitionsPath + d.id), nil }

func define(id string, r rule) rule { return (&definition{id, r}).ref() }

// key declares one key of a mapping.
type key struct {
	name string
	rule rule
	// fallback is the key's default value, nil if it has no constant one, or required.
	fallback any
	meaning  string
}

type requirement struct{}

var required requirement

// form declares a mapping that has just certain keys. If it requires none it may be blank, as in "grab:".
type form struct {
	definition
	// owner is what messages call such a mapping: "a spring".
	owner    string
	keys     map[string]*key
	names    []string
	required []string
}

func newForm(id, owner string, groups ...[]key) *form {
	f := &form{owner: owner, keys: map[string]*key{}}
	properties := rule{}
	for _, k := range slices.Concat(groups...) {
		f.keys[k.name] = &k
		f.names = append(f.names, k.name)
		property := k.rule.with(rule{"description": k.meaning})
		if k.fallback == required {
			f.required = append(f.required, k.name)
		} else if k.fallback != nil {
			property["default"] = k.fallback
		}
		properties[k.name] = property
	}
	f.definition = definition{id, rule{"type": []string{"object", "null"}, "properties": properties, "additionalProperties": false}}
	if f.required != nil {
		f.rule = f.rule.with(rule{"type": "object", "required": f.required})
	}
	return f
}

// These are the rules that many keys share.
var (
	aFlag       = rule{"type": "boolean"}
	aNumber     = rule{"type": "number"}
	nonNegative = rule{"type": "number", "minimum": 0.0}
	positive    = rule{"type": "number", "exclusiveMinimum": 0.0}
	aFraction   = between(0, 1)
	aText       = rule{"type": []string{"string", "number"}, "minLength": 1}
	aBlank      = rule{"type": "null"}
	onlyFalse   = rule{"const": false}

	aVector    = define("vector", tuple(3, aNumber))
	anInterval = define("interval", tuple(2, aNumber))
	someWords  = define("words", either(aText, listOf(aText)))
	aRotation  = define("rotation", either(tuple(4, aNumber), axisAngleForm.ref()))
)

func between(low, high float64) rule { return aNumber.with(rule{"minimum": low, "maximum": high}) }

func positiveUpTo(high float64) rule { return positive.with(rule{"maximum": high}) }

// positiveBetween is between for a quantity of which 0 is a likely mistake, and gets a message of its own.
func positiveBetween(low, high float64) rule { return positive.with(between(low, high)) }

func integer(low, high float64) rule { return between(low, high).with(rule{"type": "integer"}) }

func oneOf[T ~string](words ...T) rule { return rule{"enum": plainStrings(words)} }

// suchAs is any text, with words for an editor to offer. The reader has the text checked by the package that uses it.
func suchAs[T ~string](words ...T) rule { return aText.with(rule{"examples": words}) }

func either(rules ...rule) rule { return rule{"anyOf": rules} }

func listOf(item rule) rule { return rule{"type": []string{"array", "null"}, "items": item} }

func tuple(length int, item rule) rule {
	return rule{"type": "array", "items": item, "minItems": length, "maxItems": length}
}

// bounds returns the least and the greatest number that a rule allows.
func (r rule) bounds() (low, high float64) {
	low = math.Inf(-1)
	high = math.Inf(1)
	if minimum, has := r["minimum"].(float64); has {
		low = minimum
	}
	if maximum, has := r["maximum"].(float64); has {
		high = maximum
	}
	return low, high
}

func plainStrings[T ~string](words []T) []string {
	plain := make([]string, len(words))
	for i, word := range words {
		plain[i] = string(word)
	}
	return plain
}
