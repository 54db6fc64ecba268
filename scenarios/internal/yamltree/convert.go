package yamltree

import (
	"strings"

	"go.yaml.in/yaml/v4"
)

const (
	nullTag  = "!!null"
	mergeTag = "!!merge"
)

// convert turns the library's tree into ours. An alias shares its anchor's
// children, so its size is counted but takes no memory.
func (d *Document) convert(source *yaml.Node) *Node {
	n := &Node{Place: d.placeOf(source), doc: d, size: 1}
	switch {
	case d.err != nil:
	case source.Style&yaml.TaggedStyle != 0:
		n.Failf("YAML tags such as %s are not supported", source.Tag)
	case source.Kind == yaml.AliasNode:
		anchor, found := d.anchors[source.Value]
		if !found {
			n.Failf("the alias *%s is inside its own anchor", source.Value)
			break
		}
		*n = *anchor
		n.Place = d.placeOf(source)
	case source.Kind == yaml.SequenceNode:
		n.kind = list
		n.children = make([]*Node, 0, len(source.Content))
		for _, item := range source.Content {
			n.adopt(d.convert(item))
		}
	case source.Kind == yaml.MappingNode:
		d.fillMapping(n, source)
	case source.Tag != nullTag:
		n.kind = scalar
		n.text = source.Value
	}
	if source.Anchor != "" {
		d.anchors[source.Anchor] = n
	}
	return n
}

func (d *Document) placeOf(source *yaml.Node) Place { return d.place(source.Line, source.Column) }

// fillMapping adds a mapping's own keys, and then those that it merges with "<<". The first of a name wins.
func (d *Document) fillMapping(n *Node, source *yaml.Node) {
	n.kind = mapping
	isFlow := source.Style&yaml.FlowStyle != 0
	if !isFlow { // The place is that of the first key, not of an anchor on the line above.
		n.Place = d.placeOf(source.Content[0])
	}
	var merged []*Node
	for i := 0; i < len(source.Content) && d.err == nil; i += 2 {
		key := source.Content[i]
		value := d.convert(source.Content[i+1])
		switch {
		case key.Tag != mergeTag:
			d.addKey(n, key, value, isFlow)
		case value.kind == list:
			merged = append(merged, value.children...)
		default:
			merged = append(merged, value)
		}
	}
	for _, other := range merged {
		if other.kind != mapping {
			other.Failf("<< takes a mapping, or a list of them")
		}
		for _, value := range other.Values() {
			if n.OK() && n.Get(value.key) == nil {
				n.adopt(value)
			}
		}
	}
}

func (d *Document) addKey(n *Node, source *yaml.Node, value *Node, isFlow bool) {
	value.key = source.Value
	value.keyPlace = d.placeOf(source)
	if source.Kind != yaml.ScalarNode || source.Anchor != "" {
		value.key = d.convert(source).Text("")
	}
	switch earlier := n.Get(value.key); {
	case isFlow && source.Style == 0 && strings.Contains(source.Value, ":"):
		n.failAt(value.keyPlace, "%w: a colon needs a space after it", errSyntax)
	case len(value.key) > maxKeyLength:
		n.failAt(value.keyPlace, "a key is too long: the limit is %d bytes", maxKeyLength)
	case earlier != nil:
		n.failAt(value.keyPlace, "the key %q is already defined, on line %d", value.key, earlier.keyPlace.Line)
	}
	n.adopt(value)
}

// adopt adds a child to a list or a mapping, unless that would pass a limit.
func (n *Node) adopt(child *Node) {
	n.size += child.size
	n.height = max(n.height, child.height+1)
	switch {
	case !n.OK():
	case n.size > maxValues:
		child.Failf("aliases make the document too large: the limit is %d values", maxValues)
	case n.height > maxDepth:
		child.Failf("%w", errTooDeep)
	case n.kind == mapping && len(n.children) == maxKeys:
		child.Failf("a mapping has too many keys: the limit is %d", maxKeys)
	case n.kind == list && len(n.children) == maxItems:
		child.Failf("%w", errTooLong)
	default:
		n.children = append(n.children, child)
	}
}
