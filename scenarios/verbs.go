package scenarios

import "slices"

// verb declares one kind of entry in a script: its word after "do", its other keys, and how it is read into a T.
type verb[T any] struct {
	word string
	keys []key
	read func(r *reader, f fields, into *T)
}

// vocabulary is the set of verbs that some script may use.
type vocabulary[T any] struct {
	verbs []verb[T]
	words []string
	forms []*form
}

func entryKeys(do rule) []key {
	return []key{
		{"t", nonNegative, required, "When, in seconds."},
		{"do", do, required, "What happens. The other keys depend on it."},
	}
}

// newVocabulary gives each verb a form, which the schema calls "SCRIPT.VERB".
func newVocabulary[T any](script string, groups ...[]verb[T]) vocabulary[T] {
	v := vocabulary[T]{verbs: slices.Concat(groups...)}
	for _, verb := range v.verbs {
		v.words = append(v.words, verb.word)
		v.forms = append(v.forms, newForm(script+"."+verb.word, `"do: `+verb.word+`"`, entryKeys(aText), verb.keys))
	}
	return v
}

// rule returns the schema of an entry, whose keys depend on its verb.
func (v vocabulary[T]) rule(script string) rule {
	var cases []rule
	for i, word := range v.words {
		hasVerb := rule{"required": []string{"do"}, "properties": rule{"do": rule{"const": word}}}
		cases = append(cases, rule{"if": hasVerb, "then": v.forms[i].ref()})
	}
	entry := newForm(script, "", entryKeys(oneOf(v.words...)))
	return define(script, entry.rule.with(rule{"additionalProperties": true, "allOf": cases}))
}

// read reads an entry of a script by its verb.
func (v vocabulary[T]) read(r *reader, n *node, into *T) {
	if !n.IsMapping() {
		n.Want("a mapping such as {t: 1, do: " + v.words[0] + ", …}")
	}
	i := n.Need("do", "an entry of a script").Choice(-1, v.words...)
	if i < 0 {
		return
	}
	if f := v.forms[i].open(n); f.OK() {
		v.verbs[i].read(r, f, into)
	}
}
