package lanes

import (
	"fmt"
	"math"
	"slices"
)

// simplify merges nodes that compute the same, and drops those that no store needs.
func (k *Kernel) simplify() {
	k.mergeCommon()
	needed := map[*node]bool{}
	for _, n := range slices.Backward(k.nodes) {
		if needed[n] || n.op == opStore || n.op == opScatter {
			needed[n] = true
			for _, arg := range n.args {
				needed[arg] = true
			}
		}
	}
	// The note of a dropped node passes down to the next operation.
	note := ""
	for _, n := range k.nodes {
		if n.note != "" {
			note = n.note
		}
		if needed[n] && n.op > opConstant {
			n.note, note = note, ""
		}
	}
	k.nodes = slices.DeleteFunc(k.nodes, func(n *node) bool { return !needed[n] })
}

// mergeCommon eliminates common subexpressions by value numbering. Each node's arguments
// are replaced by the first nodes that had the same values.
func (k *Kernel) mergeCommon() {
	numbers := map[*node]int{} // A value's number is the place of its first node.
	first := map[string]int{}
	stores, scatters := map[string]int{}, map[Table]int{} // These tell a read from one before a write.
	for i, n := range k.nodes {
		var args []int
		for j, arg := range n.args {
			args = append(args, numbers[arg])
			n.args[j] = k.nodes[numbers[arg]]
		}
		if n.op.commutes() {
			slices.Sort(args)
		}
		version := 0
		switch n.op {
		case opStore:
			stores[n.fields[0]]++
			continue
		case opScatter:
			scatters[n.rows.Table]++
			continue
		case opLoad:
			version = stores[n.fields[0]]
		case opGather:
			version = scatters[n.rows.Table]
		default:
		}
		key := fmt.Sprint(n.op, args, n.fields, n.rows, n.place, math.Float32bits(n.constant), version)
		if _, seen := first[key]; !seen {
			first[key] = i
		}
		numbers[n] = first[key]
	}
}

// check finds what cannot be compiled. The code reads a field where the value is used,
// so a load that is used after its field was overwritten would get the new value.
func (k *Kernel) check() error {
	loads, stale := map[string][]*node{}, map[*node]bool{}
	for _, n := range k.nodes {
		for _, arg := range n.args {
			if stale[arg] {
				return fmt.Errorf("%s uses %s after a store to it", k.Name, arg.fields[0])
			}
		}
		if (n.op == opGather || n.op == opScatter) && !slices.Contains(k.Tables, n.rows.Table) {
			return fmt.Errorf("%s does not list the table %s", k.Name, n.rows.Name)
		}
		switch n.op {
		case opLoad:
			loads[n.fields[0]] = append(loads[n.fields[0]], n)
		case opStore:
			for _, load := range loads[n.fields[0]] {
				stale[load] = true
			}
		case opScatter:
			if len(n.fields)%2 != 0 {
				return fmt.Errorf("%s scatters an odd number of fields to %s", k.Name, n.rows.Name)
			}
		default:
		}
	}
	return nil
}
