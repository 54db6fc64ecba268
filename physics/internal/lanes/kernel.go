// Package lanes compiles straight-line float32 arithmetic three times: to AVX2 assembly
// that works on eight lanes at once, to NEON assembly that takes four and then the other
// four, and to plain Go that takes them one by one. All do the same operations in the same
// order, so they give the same bits, except in the sign and payload of a NaN.
//
// A kernel is built as a graph (kernel.go), which is pruned (simplify.go). For assembly,
// the graph becomes instructions (lower.go, avx2.go, neon.go), which then get registers
// (registers.go). The package runs only under go generate.
package lanes

import (
	"fmt"
	"slices"
)

// Kernel is a function that does the same to each item of a slice. An item's fields
// are arrays of eight lanes, and are named as in Go: "Gap[2]". The assembly may compute
// lanes that are not in use, so their rows must exist. No lane may read a row that another
// lane of the same item changes.
type Kernel struct {
	Name, Doc string
	Item      string  // the type of an item
	Used      string  // its field that counts the lanes in use, if not all are
	Params    string  // the type of a struct of lanes that all items share
	Tables    []Table // slices that lanes pick rows from
	// Paired lets AVX2 work on two items at once, which hides the waits in a long chain of
	// dependent operations. No item of a call may then read a row that another changes.
	Paired bool

	nodes []*node
	note  string
}

// Table is a slice of structs.
type Table struct{ Name, Type string }

// Rows are the rows of a table that an item's field of eight int32 picks.
type Rows struct {
	Table
	Index string
	// Optional lets a lane discard a scatter by picking row 0. The assembly writes that
	// row all the same, so it must hold nothing of value.
	Optional bool
}

// Value is one number in each lane.
type Value struct {
	kernel *Kernel
	*node
}

type operation uint8

const (
	opLoad operation = iota
	opParam
	opConstant
	opGather // of up to four adjacent fields; opPick takes one of them
	opPick
	opStore
	opScatter
	opAdd
	opSub
	opMul
	opDiv
	opMin
	opMax
	opSqrt
	opAbs
	opGreater
	opSelect
)

// commutes reports whether an operation's two arguments may trade places.
func (op operation) commutes() bool { return op == opAdd || op == opMul }

// signBit is that of a float32.
const signBit = 1 << 31

type node struct {
	op       operation
	args     []*node
	fields   []string
	rows     Rows
	place    int // of a pick in its gather
	constant float32
	note     string
	second   bool // It works on the second item of a pair.
}

// sameRows reports whether two gathers or scatters pick the same rows.
func (n *node) sameRows(other *node) bool {
	return n.rows.Table == other.rows.Table && n.rows.Index == other.rows.Index && n.second == other.second
}

func (k *Kernel) add(n node, args ...Value) Value {
	for _, arg := range args {
		n.args = append(n.args, arg.node)
	}
	if n.op > opConstant {
		n.note, k.note = k.note, ""
	}
	k.nodes = append(k.nodes, &n)
	return Value{k, &n}
}

// Note puts a comment before the next operation.
func (k *Kernel) Note(format string, args ...any) { k.note = fmt.Sprintf(format, args...) }

// Load reads a field of the item. The value must not be used after a store to that field.
func (k *Kernel) Load(format string, args ...any) Value {
	return k.add(node{op: opLoad, fields: []string{fmt.Sprintf(format, args...)}})
}

// Store writes a field of the item.
func (k *Kernel) Store(v Value, format string, args ...any) {
	k.add(node{op: opStore, fields: []string{fmt.Sprintf(format, args...)}}, v)
}

// Param reads a shared field.
func (k *Kernel) Param(field string) Value { return k.add(node{op: opParam, fields: []string{field}}) }

// Constant is x in every lane.
func (k *Kernel) Constant(x float32) Value { return k.add(node{op: opConstant, constant: x}) }

// Gather reads float32 fields that follow each other in a row. The row must go on
// to a multiple of four of them.
func (k *Kernel) Gather(rows Rows, fields ...string) (values []Value) {
	for four := range slices.Chunk(fields, 4) {
		gather := k.add(node{op: opGather, rows: rows, fields: four})
		for place := range four {
			values = append(values, k.add(node{op: opPick, place: place}, gather))
		}
	}
	return values
}

// Scatter writes an even number of fields that follow each other in a row.
func (k *Kernel) Scatter(rows Rows, fields []string, values ...Value) {
	for i := 0; i < len(fields); i += 4 {
		end := min(i+4, len(fields))
		k.add(node{op: opScatter, rows: rows, fields: fields[i:end]}, values[i:end]...)
	}
}

func (v Value) apply(op operation, rest ...Value) Value {
	return v.kernel.add(node{op: op}, append([]Value{v}, rest...)...)
}

// Add returns v + u.
func (v Value) Add(u Value) Value { return v.apply(opAdd, u) }

// Sub returns v − u.
func (v Value) Sub(u Value) Value { return v.apply(opSub, u) }

// Mul returns v·u.
func (v Value) Mul(u Value) Value { return v.apply(opMul, u) }

// Div returns v/u.
func (v Value) Div(u Value) Value { return v.apply(opDiv, u) }

// Min returns v if v < u, else u.
func (v Value) Min(u Value) Value { return v.apply(opMin, u) }

// Max returns v if v > u, else u.
func (v Value) Max(u Value) Value { return v.apply(opMax, u) }

// Sqrt returns √v.
func (v Value) Sqrt() Value { return v.apply(opSqrt) }

// Abs returns |v|.
func (v Value) Abs() Value { return v.apply(opAbs) }

// Greater returns the condition v > u, for Select.
func (v Value) Greater(u Value) Value { return v.apply(opGreater, u) }

// Select returns yes where the condition v holds, and no elsewhere.
func (v Value) Select(yes, no Value) Value { return v.apply(opSelect, yes, no) }

// signature is the list of parameters, which both twins share.
func (k *Kernel) signature() string {
	list := fmt.Sprintf("params *%s, items []%s", k.Params, k.Item)
	for _, table := range k.Tables {
		list += fmt.Sprintf(", %s []%s", table.Name, table.Type)
	}
	return "(" + list + ")"
}
