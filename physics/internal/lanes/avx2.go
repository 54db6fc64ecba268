package lanes

import (
	"fmt"
	"slices"
	"strings"
)

// avx2 is the back end for amd64. It has sixteen registers of eight lanes, and most of
// its instructions can take one operand from memory.
type avx2 struct{ constants []uint32 }

const avx2Macros = `#define ITEM   DI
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

func (*avx2) machine() machine {
	return machine{
		name: "AVX2", arch: "amd64", macros: avx2Macros, registers: 16, prefix: "Y", move: "VMOVUPS",
		spillSlot: func(i int) string { return fmt.Sprintf("%d(SPILL)", 32*i) },
	}
}

const avx2Function = `TEXT ·%[1]sAVX2(SB), 0, $%[2]d-%[3]d
	MOVQ params+0(FP), PARAMS
	MOVQ items_base+8(FP), ITEM
	MOVQ items_len+16(FP), END
	IMUL3Q $%[4]s__size, END, END
	ADDQ ITEM, END
	LEAQ 31(SP), SPILL
	ANDQ $-32, SPILL
%[5]s	JMP more

item:
%[6]s
	ADDQ $%[4]s__size, ITEM

more:
	CMPQ ITEM, END
	JB item
	VZEROUPPER
	RET
`

// avx2Pairs runs while two items are left, and leaves the last of an odd number.
const avx2Pairs = `	JMP morePairs

pair:
%[2]s
	ADDQ $(2*%[1]s__size), ITEM

morePairs:
	LEAQ %[1]s__size(ITEM), AX
	CMPQ AX, END
	JB pair
`

func (b *avx2) function(k *Kernel) string {
	body, slots := k.assemble(b, k.nodes)
	pairs := ""
	if k.Paired {
		pairBody, pairSlots := k.assemble(b, pairUp(k.nodes))
		pairs = fmt.Sprintf(avx2Pairs, k.Item, pairBody)
		slots = max(slots, pairSlots)
	}
	return fmt.Sprintf(avx2Function, k.Name, 32*(slots+1), k.argumentBytes(), k.Item, pairs, body)
}

// pairUp returns the nodes for two items, which take turns. A CPU looks far enough ahead to
// overlap turns of this length, and shorter ones would need more registers at once.
func pairUp(nodes []*node) (both []*node) {
	const turn = 40
	twins := map[*node]*node{}
	for run := range slices.Chunk(nodes, turn) {
		both = append(both, run...)
		for _, n := range run {
			twin := *n
			twin.second = true
			twin.note = ""
			twin.args = nil
			for _, arg := range n.args {
				twin.args = append(twin.args, twins[arg])
			}
			twins[n] = &twin
			both = append(both, &twin)
		}
	}
	return both
}

func (b *avx2) constant(bits uint32) string {
	if !slices.Contains(b.constants, bits) {
		b.constants = append(b.constants, bits)
	}
	return fmt.Sprintf("all%08x<>(SB)", bits)
}

func (b *avx2) constantData() string {
	var text strings.Builder
	for _, bits := range slices.Sorted(slices.Values(b.constants)) {
		fmt.Fprintln(&text)
		for at := 0; at < 32; at += 8 {
			fmt.Fprintf(&text, "DATA all%08x<>+%d(SB)/8, $0x%08[1]x%08[1]x\n", bits, at)
		}
		fmt.Fprintf(&text, "GLOBL all%08x<>(SB), RODATA|NOPTR, $32\n", bits)
	}
	return text.String()
}

var avx2Names = map[operation]string{
	opAdd: "VADDPS", opSub: "VSUBPS", opMul: "VMULPS", opDiv: "VDIVPS", opMin: "VMINPS", opMax: "VMAXPS",
	opGreater: "VCMPPS $0x1e,",
}

// avx2Binary has its inputs in the order of Go's assembler, which is the reverse of Intel's.
func avx2Binary(name string) instruction {
	return instruction{text: name + " {0}, {1}, {out}", anyFirst: true}
}

func (b *avx2) arithmetic(l *lowering, n *node, in []*vector) *vector {
	switch n.op {
	case opSqrt:
		return l.compute(instruction{text: "VSQRTPS {0}, {out}", anyFirst: true}, in[0])
	case opAbs:
		return l.compute(avx2Binary("VANDPS"), l.inMemory(b.constant(signBit-1)), in[0])
	case opSelect:
		return l.compute(avx2Binary("VBLENDVPS {2},"), in[1], in[2], in[0])
	default:
		binary := avx2Binary(avx2Names[n.op])
		binary.symmetric = n.op.commutes()
		return l.compute(binary, in[1], in[0])
	}
}

func (*avx2) interleave(l *lowering, how interleaving, a, b *vector) *vector {
	names := [...]string{lowSingles: "VUNPCKLPS", highSingles: "VUNPCKHPS", lowPairs: "VUNPCKLPD", highPairs: "VUNPCKHPD"}
	return l.compute(avx2Binary(names[how]), b, a)
}

// addresses returns the place of a node's fields in each lane's row.
func (*avx2) addresses(l *lowering, n *node) (at [8]string) {
	if last := len(l.heldRows) - 1; last < 0 || l.heldRows[last].rows.Table != n.rows.Table {
		l.plain("MOVQ %s, TABLE", l.tableBase(n.rows.Table))
	}
	_, held := l.holdRows(n, 1)
	for lane := range at {
		if !held {
			l.plain("IMUL3L $%s__size, %s, ROW%d", n.rows.Type, l.indexOf(n, lane), lane)
		}
		at[lane] = fmt.Sprintf("%s(TABLE)(ROW%d*1)", offset(n.rows.Type, n.fields[0], 4), lane)
	}
	return at
}

func (b *avx2) loadRows(l *lowering, n *node) (rows [4]*vector) {
	at := b.addresses(l, n)
	for i := range rows {
		rows[i] = l.compute(instruction{text: fmt.Sprintf("VMOVUPS %s, X#{out}\nVINSERTF128 $1, %s, {out}, {out}", at[i], at[i+4])})
	}
	return rows
}

func (b *avx2) storeRows(l *lowering, n *node, rows [4]*vector) {
	at := b.addresses(l, n)
	for i, row := range rows {
		l.effect(fmt.Sprintf("VMOVUPS X#{0}, %s\nVEXTRACTF128 $1, {0}, %s", at[i], at[i+4]), row)
	}
}

func (b *avx2) storePairs(l *lowering, n *node, pairs [2]*vector) {
	const both = "VMOVLPS X#{0}, %s\nVMOVHPS X#{0}, %s"
	at := b.addresses(l, n)
	for i, low := range pairs {
		high := l.compute(instruction{text: "VEXTRACTF128 $1, {0}, X#{out}"}, low)
		l.effect(fmt.Sprintf(both, at[2*i], at[2*i+1]), low)
		l.effect(fmt.Sprintf(both, at[2*i+4], at[2*i+5]), high)
	}
}
