package scenarios

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/heftsim/heft/internal/text/spelling"
)

// names are those that a scenario gives to one kind of thing, in order.
type names struct {
	kind  string // such as "body"
	list  []string
	index map[string]int
}

// declare reads a thing's name. One without gets its kind and number: "body-3".
func (ns *names) declare(thing *node, number int) string {
	name := thing.Get("name").Text(fmt.Sprintf("%s-%d", ns.kind, number))
	if ns.has(name) {
		cmp.Or(thing.Get("name"), thing).Failf("there is another %s named %q", ns.kind, name)
	}
	ns.add(name)
	return name
}

func (ns *names) add(name string) {
	if ns.index == nil {
		ns.index = map[string]int{}
	}
	ns.index[name] = len(ns.list)
	ns.list = append(ns.list, name)
}

func (ns *names) has(name string) bool {
	_, found := ns.index[name]
	return found
}

// refer reads a name that must have been declared, or be one of the others given. An absent one is "".
func (ns *names) refer(n *node, others ...string) string {
	name := n.Text("")
	if n.OK() && !ns.has(name) && !slices.Contains(others, name) {
		n.Failf("there is no %s named %q: %s", ns.kind, name, spelling.Hint(name, slices.Concat(ns.list, others)))
	}
	return name
}

// freeName returns a name, with a number after it if it is taken.
func freeName(name string, isTaken func(string) bool) string {
	free := name
	for n := 2; isTaken(free); n++ {
		free = fmt.Sprintf("%s-%d", name, n)
	}
	return free
}

// named adds the kind and name of the thing concerned to an error, if there is one.
func named(kind, name string, err error) error {
	if err != nil {
		return fmt.Errorf("%s %q: %w", kind, name, err)
	}
	return nil
}
