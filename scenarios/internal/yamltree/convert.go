package yamltree

import (
	"slices"

	"github.com/goccy/go-yaml/ast"
)

// convert turns the parser's tree into ours. An alias shares its anchor's
// children, so its cost is counted but not paid.
func (d *Document) convert(source ast.Node) *Node {
	n := &Node{Place: d.placeOf(source.GetToken()), doc: d, size: 1}
	switch source := source.(type) {
	case *ast.AnchorNode:
		n = d.convert(source.Value)
		d.anchors[source.Name.GetToken().Value] = n
	case *ast.AliasNode:
		name := source.Value.GetToken().Value
		anchor, ok := d.anchors[name]
		if !ok {
			n.Failf("the alias *%s has no anchor before it", name)
			break
		}
		place := n.Place
		*n = *anchor
		n.Place = place
	case *ast.SequenceNode:
		n.kind = list
		for _, item := range source.Values {
			n.adopt(d.convert(item))
		}
	case *ast.MappingNode:
		d.fillMapping(n, source.Values)
	case *ast.MappingValueNode:
		d.fillMapping(n, []*ast.MappingValueNode{source})
	case *ast.NullNode:
	case *ast.LiteralNode:
		n.kind, n.text = scalar, source.Value.Value
	case ast.ScalarNode:
		if source.Type() == ast.TagType {
			n.Failf("YAML tags such as %s are not supported", source.GetToken().Value)
		}
		n.kind, n.text = scalar, source.GetToken().Value
	default:
		n.Failf("this form of YAML is not supported")
	}
	return n
}

func (d *Document) fillMapping(n *Node, pairs []*ast.MappingValueNode) {
	n.kind = mapping
	if len(pairs) > 0 && !pairs[0].IsFlowStyle {
		n.Place = d.placeOf(pairs[0].Key.GetToken())
	}
	var merged []*Node
	for _, pair := range pairs {
		value := d.convert(pair.Value)
		switch {
		case !pair.Key.IsMergeKey():
			key := d.convert(pair.Key)
			if n.Get(key.text) != nil {
				key.Failf("the key %q is given twice", key.text)
			}
			value.key, value.keyPlace = key.text, key.Place
			n.adopt(value)
		case value.kind == list:
			merged = append(merged, value.children...)
		default:
			merged = append(merged, value)
		}
	}
	for _, other := range merged {
		n.merge(other)
	}
}

// merge adds the keys of another mapping that n does not have itself.
func (n *Node) merge(other *Node) {
	if other.kind != mapping {
		other.Failf("<< takes a mapping, or a list of them")
		return
	}
	for _, value := range other.children {
		if n.OK() && !slices.ContainsFunc(n.children, func(own *Node) bool { return own.key == value.key }) {
			n.adopt(value)
		}
	}
}

func (n *Node) adopt(child *Node) {
	n.size += child.size
	n.height = max(n.height, child.height+1)
	switch {
	case n.size > MaxValues:
		child.Failf(tooManyByAlias, MaxValues)
		n.size = 1
	case n.height > MaxDepth:
		child.Failf(tooDeep, MaxDepth)
	case n.kind == mapping && len(n.children) == MaxKeys:
		child.Failf(tooManyKeys, MaxKeys)
	default:
		n.children = append(n.children, child)
	}
}
