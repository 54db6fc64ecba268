package yamltree

import (
	"slices"
	"strings"
)

// Over returns a mapping with the keys of another that it does not have itself.
// Every value keeps its own place in the file.
func (n *Node) Over(base *Node) *Node {
	joined := *n
	joined.kind, joined.children = mapping, slices.Clone(n.Values())
	for _, value := range base.Values() {
		if n.Get(value.key) == nil {
			joined.children = append(joined.children, value)
		}
	}
	return &joined
}

// IsFlag reports whether the value is one that [Node.Bool] reads.
func (n *Node) IsFlag() bool {
	return n != nil && n.kind == scalar && slices.Contains([]string{"true", "yes", "on", "false", "no", "off"}, strings.ToLower(n.text))
}
