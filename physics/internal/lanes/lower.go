package lanes

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A backEnd chooses the instructions of one kind of CPU. Its assembly names the registers
// ITEM and PARAMS, which point at the first lane that is being computed.
type backEnd interface {
	machine() machine
	// constant returns the address of a vector that has these bits in every lane.
	constant(bits uint32) string
	// constantData declares all that constant has been asked for.
	constantData() string
	// function returns a kernel's whole assembly, from its TEXT line on.
	function(k *Kernel) string

	arithmetic(l *lowering, n *node, in []*vector) *vector
	// interleave takes elements from a and b in turn, within each group of four lanes.
	interleave(l *lowering, how interleaving, a, b *vector) *vector
	// loadRows returns four fields of the rows: vector i has those of lane i, then of lane i+4.
	loadRows(l *lowering, n *node) [4]*vector
	// storeRows is the reverse of loadRows.
	storeRows(l *lowering, n *node, rows [4]*vector)
	// storePairs writes two fields to each row. Vector i has those of lanes 2i and 2i+1.
	storePairs(l *lowering, n *node, pairs [2]*vector)
}

// machine is what the parts that all back ends share must know of one.
type machine struct {
	name, arch string // The name ends those of the kernels, and arch is a GOARCH.
	macros     string // They begin the assembly file.
	registers  int
	prefix     string // It makes a vector register's name of its number.
	move       string // This instruction loads or stores a vector.
	clone      string // This is the format of a copy from one numbered register to another.
	spillSlot  func(i int) string
}

// An interleaving takes from the low or the high half of four lanes, singly or in pairs.
type interleaving int

const (
	lowSingles interleaving = iota
	highSingles
	lowPairs
	highPairs
)

// instruction is a line or two of assembly over values that have no register yet.
type instruction struct {
	// text has {0}, {1}, … for the inputs and {out} for the result. A # before the
	// brace asks for a register's bare number.
	text   string
	inputs []*vector
	out    *vector
	// inPlace replaces text where the result must overwrite an input. It has a form for each input.
	inPlace   []string
	anyFirst  bool   // Input 0 may be in memory.
	symmetric bool   // Inputs 0 and 1 may trade places.
	keeps     string // The instruction stores input 0 at this address, where it then stays.
}

// vector is a float32 for each lane, in a register, in memory or in both.
type vector struct {
	home     string // This is its address, if it is in memory.
	register int    // It counts from 1, and is 0 for none.
	slot     int    // It counts from 1, if home is a spill slot.
	uses     []int  // These instructions will read it.
}

// A lowering turns a kernel's nodes into instructions.
type lowering struct {
	*Kernel
	backEnd
	code      []instruction
	vectors   map[*node]*vector
	picks     map[*node][4]*vector
	homes     map[string]*vector
	lastStore map[string]*node
	heldRows  []*node // The row registers have been set for these, in this order.
}

// assemble returns the assembly for some of a kernel's nodes, and how many spill slots it uses.
func (k *Kernel) assemble(b backEnd, nodes []*node) (body string, spillSlots int) {
	l := lowering{Kernel: k, backEnd: b,
		vectors: map[*node]*vector{}, picks: map[*node][4]*vector{}, homes: map[string]*vector{}, lastStore: map[string]*node{}}
	for _, n := range nodes {
		if n.op == opStore {
			l.lastStore[l.fieldOf(n)] = n
		}
	}
	for _, n := range nodes {
		if n.note != "" {
			l.plain("\n// %s", n.note)
		}
		l.vectors[n] = l.node(n)
	}
	lines, spillSlots := allocate(b.machine(), l.code)
	for i, line := range lines {
		if line != "" {
			lines[i] = "\t" + line
		}
	}
	return strings.Join(lines, "\n"), spillSlots
}

func (l *lowering) node(n *node) *vector {
	var in []*vector
	for _, arg := range n.args {
		in = append(in, l.vectors[arg])
	}
	switch n.op {
	case opLoad:
		return l.inMemory(l.fieldOf(n))
	case opParam:
		return l.inMemory(offset(l.Params, n.fields[0], 32) + "(PARAMS)")
	case opConstant:
		return l.inMemory(l.constant(math.Float32bits(n.constant)))
	case opGather:
		l.picks[n] = l.transpose(l.loadRows(l, n))
	case opPick:
		return l.picks[n.args[0]][n.place]
	case opStore:
		l.store(n, in[0])
	case opScatter:
		if len(in) == 2 {
			l.storePairs(l, n, [2]*vector{l.interleave(l, lowSingles, in[0], in[1]), l.interleave(l, highSingles, in[0], in[1])})
		} else {
			l.storeRows(l, n, l.transpose([4]*vector(in)))
		}
	default:
		return l.arithmetic(l, n, in)
	}
	return nil
}

// store writes a field. If nothing overwrites the field later, a computed value needs no
// spill slot from here on, and a later load can use its register.
func (l *lowering) store(n *node, v *vector) {
	home := l.fieldOf(n)
	in := instruction{text: l.machine().move + " {0}, " + home, inputs: []*vector{v}}
	delete(l.homes, home)
	if v.home == "" && l.lastStore[home] == n {
		in.keeps = home
		l.homes[home] = v
	}
	l.code = append(l.code, in)
}

// inItem returns the address of an offset in the item that a node works on.
func (l *lowering) inItem(n *node, offset string) string {
	if n.second {
		offset += "+" + l.Item + "__size"
	}
	return offset + "(ITEM)"
}

func (l *lowering) fieldOf(n *node) string { return l.inItem(n, offset(l.Item, n.fields[0], 32)) }

// indexOf returns the address of the number of the row that a lane picks.
func (l *lowering) indexOf(n *node, lane int) string {
	return l.inItem(n, fmt.Sprintf("%s_%s+%d", l.Item, n.rows.Index, 4*lane))
}

// offset turns "Gap[2]" into the assembler's "Block_Gap+64".
func offset(structure, field string, elementSize int) string {
	name, index, _ := strings.Cut(strings.TrimSuffix(field, "]"), "[")
	if i, _ := strconv.Atoi(index); i > 0 {
		return fmt.Sprintf("%s_%s+%d", structure, name, i*elementSize)
	}
	return structure + "_" + name
}

func (l *lowering) inMemory(home string) *vector {
	if l.homes[home] == nil {
		l.homes[home] = &vector{home: home}
	}
	return l.homes[home]
}

func (l *lowering) plain(format string, args ...any) { l.effect(fmt.Sprintf(format, args...)) }

func (l *lowering) effect(text string, inputs ...*vector) {
	l.code = append(l.code, instruction{text: text, inputs: inputs})
}

// compute adds an instruction, and returns its result.
func (l *lowering) compute(in instruction, inputs ...*vector) *vector {
	in.inputs = inputs
	in.out = &vector{}
	l.code = append(l.code, in)
	return in.out
}

// holdRows chooses one of so many sets of row registers, and reports whether it has the
// rows already. If none has them, the set that was filled longest ago is taken.
func (l *lowering) holdRows(n *node, sets int) (set int, held bool) {
	for i := max(0, len(l.heldRows)-sets); i < len(l.heldRows); i++ {
		if l.heldRows[i].sameRows(n) {
			return i % sets, true
		}
	}
	l.heldRows = append(l.heldRows, n)
	return (len(l.heldRows) - 1) % sets, false
}

// The arguments are a pointer to the params, and then a slice for the items and for each table.
const pointerBytes, sliceBytes = 8, 24

func (k *Kernel) argumentBytes() int { return pointerBytes + sliceBytes*(1+len(k.Tables)) }

// tableBase returns the operand that has the address of a table's first row.
func (k *Kernel) tableBase(table Table) string {
	return fmt.Sprintf("%s_base+%d(FP)", table.Name, pointerBytes+sliceBytes*(1+slices.Index(k.Tables, table)))
}

// transpose turns a 4×4 block in each group of four lanes.
func (l *lowering) transpose(in [4]*vector) (out [4]*vector) {
	for i, singles := range []interleaving{lowSingles, highSingles} {
		first := l.interleave(l, singles, in[0], in[1])
		second := l.interleave(l, singles, in[2], in[3])
		out[2*i] = l.interleave(l, lowPairs, first, second)
		out[2*i+1] = l.interleave(l, highPairs, first, second)
	}
	return out
}
