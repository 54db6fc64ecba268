package lanes

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// General registers, which the assembly names.
const registerNames = `#define ITEM   DI
#define END    SI
#define PARAMS R12
#define SPILL  R13
#define TABLE  R14

// The byte offset in TABLE of each lane's row.
#define ROW0 AX
#define ROW1 BX
#define ROW2 CX
#define ROW3 DX
#define ROW4 R8
#define ROW5 R9
#define ROW6 R10
#define ROW7 R11
`

// instruction is a line or two of assembly over values that have no register yet.
type instruction struct {
	// text has {0}, {1}, … for the inputs and {out} for the result. An x before the
	// brace asks for a register's low half.
	text      string
	inputs    []*vector
	out       *vector
	anyFirst  bool // input 0 may be in memory
	symmetric bool // inputs 0 and 1 may trade places
}

// vector is eight float32, in a register, in memory or in both.
type vector struct {
	home     string // where it is in memory, if it is
	register int    // from 1; 0 for none
	slot     int    // from 1, if home is a spill slot
	uses     []int  // the instructions that will read it
}

type lowering struct {
	*Kernel
	code      []instruction
	vectors   map[*node]*vector
	picks     map[*node][4]*vector
	homes     map[string]*vector
	rows      Rows // those that the ROW registers hold
	constants map[uint32]bool
}

var asmNames = map[operation]string{
	opAdd: "VADDPS", opSub: "VSUBPS", opMul: "VMULPS", opDiv: "VDIVPS", opMin: "VMINPS", opMax: "VMAXPS",
	opGreater: "VCMPPS $0x1e,",
}

// lower turns the kernel into instructions, and notes the constants that they read.
func (k *Kernel) lower(constants map[uint32]bool) []instruction {
	l := lowering{Kernel: k, constants: constants,
		vectors: map[*node]*vector{}, picks: map[*node][4]*vector{}, homes: map[string]*vector{}}
	for _, n := range k.live() {
		if n.note != "" {
			l.plain("\n// %s", n.note)
		}
		l.vectors[n] = l.node(n)
	}
	return l.code
}

func (l *lowering) node(n *node) *vector {
	var in []*vector
	for _, arg := range n.args {
		in = append(in, l.vectors[arg])
	}
	switch n.op {
	case opLoad:
		return l.inMemory(offset(l.Item, n.fields[0], 32) + "(ITEM)")
	case opParam:
		return l.inMemory(offset(l.Params, n.fields[0], 32) + "(PARAMS)")
	case opConstant:
		return l.constant(math.Float32bits(n.constant))
	case opGather:
		l.picks[n] = l.gather(n)
	case opPick:
		return l.picks[n.args[0]][n.place]
	case opStore:
		home := offset(l.Item, n.fields[0], 32) + "(ITEM)"
		l.effect("VMOVUPS {0}, "+home, in[0])
		delete(l.homes, home)
	case opScatter:
		l.scatter(n, in)
	case opSqrt:
		return l.compute("VSQRTPS {0}, {out}", in[0])
	case opAbs:
		return l.binary("VANDPS", in[0], l.constant(1<<31-1))
	case opSelect:
		return l.compute("VBLENDVPS {2}, {0}, {1}, {out}", in[1], in[2], in[0])
	default:
		out := l.binary(asmNames[n.op], in[0], in[1])
		l.code[len(l.code)-1].symmetric = n.op == opAdd || n.op == opMul
		return out
	}
	return nil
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

func (l *lowering) constant(bits uint32) *vector {
	l.constants[bits] = true
	return l.inMemory(fmt.Sprintf("all%08x<>(SB)", bits))
}

func (l *lowering) plain(format string, args ...any) { l.effect(fmt.Sprintf(format, args...)) }

func (l *lowering) effect(text string, inputs ...*vector) {
	l.code = append(l.code, instruction{text: text, inputs: inputs})
}

func (l *lowering) compute(text string, inputs ...*vector) *vector {
	out := &vector{}
	l.code = append(l.code, instruction{text: text, inputs: inputs, out: out, anyFirst: true})
	return out
}

// binary takes its operands in Intel's order, which Go's assembler reverses.
func (l *lowering) binary(name string, a, b *vector) *vector {
	return l.compute(name+" {0}, {1}, {out}", b, a)
}

// address returns a function that gives the place of a node's fields in a lane's row.
func (l *lowering) address(n *node) func(lane int) string {
	if l.rows.Table != n.rows.Table {
		at := 32 // past params and items
		for i := 0; l.Tables[i] != n.rows.Table; i++ {
			at += 24
		}
		l.plain("MOVQ %s_base+%d(FP), TABLE", n.rows.Name, at)
	}
	if l.rows != n.rows {
		for lane := range 8 {
			l.plain("IMUL3L $%s__size, %s_%s+%d(ITEM), ROW%d", n.rows.Type, l.Item, n.rows.Index, 4*lane, lane)
		}
	}
	l.rows = n.rows
	return func(lane int) string {
		return fmt.Sprintf("%s(TABLE)(ROW%d*1)", offset(n.rows.Type, n.fields[0], 4), lane)
	}
}

func (l *lowering) gather(n *node) [4]*vector {
	at := l.address(n)
	var rows [4]*vector
	for i := range rows {
		rows[i] = l.compute(fmt.Sprintf("VMOVUPS %s, x{out}\nVINSERTF128 $1, %s, {out}, {out}", at(i), at(i+4)))
	}
	return l.transpose(rows)
}

func (l *lowering) scatter(n *node, in []*vector) {
	at := l.address(n)
	if len(in) == 2 {
		for i, name := range []string{"VUNPCKLPS", "VUNPCKHPS"} {
			low := l.binary(name, in[0], in[1])
			high := l.compute("VEXTRACTF128 $1, {0}, x{out}", low)
			l.code[len(l.code)-1].anyFirst = false
			const pair = "VMOVLPS x{0}, %s\nVMOVHPS x{0}, %s"
			l.effect(fmt.Sprintf(pair, at(2*i), at(2*i+1)), low)
			l.effect(fmt.Sprintf(pair, at(2*i+4), at(2*i+5)), high)
		}
		return
	}
	for i, row := range l.transpose([4]*vector(in)) {
		l.effect(fmt.Sprintf("VMOVUPS x{0}, %s\nVEXTRACTF128 $1, {0}, %s", at(i), at(i+4)), row)
	}
}

// transpose turns a 4×4 block in each half of four vectors.
func (l *lowering) transpose(in [4]*vector) (out [4]*vector) {
	for i, name := range []string{"VUNPCKLPS", "VUNPCKHPS"} {
		first, second := l.binary(name, in[0], in[1]), l.binary(name, in[2], in[3])
		out[2*i], out[2*i+1] = l.binary("VUNPCKLPD", first, second), l.binary("VUNPCKHPD", first, second)
	}
	return out
}
