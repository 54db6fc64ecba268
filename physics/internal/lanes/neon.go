package lanes

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// neon is the back end for arm64. It has 32 registers of four lanes, so a kernel's body runs
// for the first half of an item, and again for the second half if that is in use.
type neon struct{ constants []uint32 }

// The encodings are those of the Arm Architecture Reference Manual for A64, arrangement 4S.
const neonMacros = `#define BLOCK     R0 // the item's start
#define END       R1
#define ITEM      R2 // the item's start, or 16 bytes on for its second half
#define USED      R3 // ITEM is under this while lanes are left
#define PARAMS    R4 // moves with ITEM
#define CONSTANTS R5
#define TABLE     R6
#define ROWSIZE   R7

// Go's assembler lacks these instructions. Each takes register numbers, and sets d to n op m.
#define FOUR(op, n, m, d) WORD $(op | (m)<<16 | (n)<<5 | (d))
#define FADD4S(n, m, d)   FOUR(0x4e20d400, n, m, d)
#define FSUB4S(n, m, d)   FOUR(0x4ea0d400, n, m, d)
#define FMUL4S(n, m, d)   FOUR(0x6e20dc00, n, m, d)
#define FDIV4S(n, m, d)   FOUR(0x6e20fc00, n, m, d)
#define FCMGT4S(n, m, d)  FOUR(0x6ea0e400, n, m, d)
#define FMINNM4S(n, m, d) FOUR(0x4ea0c400, n, m, d)
#define FMAXNM4S(n, m, d) FOUR(0x4e20c400, n, m, d)
#define FSQRT4S(n, d)     FOUR(0x6ea1f800, n, 0, d)
#define FABS4S(n, d)      FOUR(0x4ea0f800, n, 0, d)
`

// neonRows has the registers that point at the lanes' rows. R16 to R18 belong to the
// linker and the system, R27 to the assembler and R28 to the runtime.
var neonRows = [][4]string{{"R8", "R9", "R10", "R11"}, {"R12", "R13", "R14", "R15"}, {"R19", "R20", "R21", "R22"}, {"R23", "R24", "R25", "R26"}}

func (*neon) machine() machine {
	return machine{
		name: "NEON", arch: "arm64", macros: neonMacros, registers: 32, prefix: "F", move: "FMOVQ", clone: "VMOV V%d.B16, V%d.B16",
		// The frame begins with the link register.
		spillSlot: func(i int) string { return fmt.Sprintf("%d(RSP)", 16*(i+1)) },
	}
}

const neonFunction = `TEXT ·%[1]sNEON(SB), 0, $%[2]d-%[3]d
	MOVD $constants<>(SB), CONSTANTS
	MOVD items_base+8(FP), BLOCK
	MOVD items_len+16(FP), END
	MOVD $%[4]s__size, ROWSIZE
	MADD ROWSIZE, BLOCK, END, END
	B more

item:
	MOVD BLOCK, ITEM
	MOVD params+0(FP), PARAMS
	%[5]s

half:
%[6]s
	ADD $16, ITEM
	ADD $16, PARAMS
	CMP USED, ITEM
	BLO half
	ADD $%[4]s__size, BLOCK

more:
	CMP END, BLOCK
	BLO item
	RET
`

func (b *neon) function(k *Kernel) string {
	used := "ADD $32, BLOCK, USED"
	if k.Used != "" {
		used = fmt.Sprintf("MOVBU %s_%s(BLOCK), USED\n\tADD USED<<2, BLOCK, USED", k.Item, k.Used)
	}
	body, slots := k.assemble(b, k.nodes)
	return fmt.Sprintf(neonFunction, k.Name, 16*(slots+1), k.argumentBytes(), k.Item, used, body)
}

func (b *neon) constant(bits uint32) string {
	if !slices.Contains(b.constants, bits) {
		b.constants = append(b.constants, bits)
	}
	return fmt.Sprintf("%d(CONSTANTS)", 16*slices.Index(b.constants, bits))
}

func (b *neon) constantData() string {
	b.constant(0) // Every kernel refers to the table, so it must not be empty.
	var text strings.Builder
	fmt.Fprintln(&text)
	for i, bits := range b.constants {
		for _, at := range []int{16 * i, 16*i + 8} {
			fmt.Fprintf(&text, "DATA constants<>+%d(SB)/8, $0x%08x%08[2]x // %v\n", at, bits, math.Float32frombits(bits))
		}
	}
	fmt.Fprintf(&text, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", 16*len(b.constants))
	return text.String()
}

var neonNames = map[operation]string{
	opAdd: "FADD4S", opSub: "FSUB4S", opMul: "FMUL4S", opDiv: "FDIV4S", opMin: "FMINNM4S", opMax: "FMAXNM4S",
	opGreater: "FCMGT4S", opSqrt: "FSQRT4S", opAbs: "FABS4S",
}

func neonMacro(l *lowering, op operation, in ...*vector) *vector {
	operands := "#{0}, "
	if len(in) == 2 {
		operands += "#{1}, "
	}
	return l.compute(instruction{text: neonNames[op] + "(" + operands + "#{out})"}, in...)
}

// neonSelect uses whichever of three instructions overwrites an input that is no longer needed.
func neonSelect(l *lowering, condition, yes, no *vector) *vector {
	return l.compute(instruction{inPlace: []string{
		"VBSL V#{2}.B16, V#{1}.B16, V#{out}.B16",
		"VBIF V#{0}.B16, V#{2}.B16, V#{out}.B16",
		"VBIT V#{0}.B16, V#{1}.B16, V#{out}.B16",
	}}, condition, yes, no)
}

func (*neon) arithmetic(l *lowering, n *node, in []*vector) *vector {
	switch {
	case n.op == opSelect:
		return neonSelect(l, in[0], in[1], in[2])
	case n.op == opMin && !nativeBoundIsExact(n):
		return neonSelect(l, neonMacro(l, opGreater, in[1], in[0]), in[0], in[1])
	case n.op == opMax && !nativeBoundIsExact(n):
		return neonSelect(l, neonMacro(l, opGreater, in[0], in[1]), in[0], in[1])
	default:
		return neonMacro(l, n.op, in...)
	}
}

// nativeBoundIsExact reports whether FMINNM or FMAXNM gives the bits of a Min or Max. They
// differ from it if the first argument is a signalling NaN, which arithmetic never makes; if
// the second is a NaN; and between two zeros, where they hold −0 to be the lesser.
func nativeBoundIsExact(n *node) bool {
	value, bound := n.args[0], n.args[1]
	if bound.op != opConstant || math.IsNaN(float64(bound.constant)) ||
		!slices.Contains([]operation{opAdd, opSub, opMul, opDiv, opSqrt}, value.op) {
		return false
	}
	return bound.constant != 0 || math.Signbit(float64(bound.constant)) == (n.op == opMin)
}

func (*neon) interleave(l *lowering, how interleaving, a, b *vector) *vector {
	forms := [...]string{
		lowSingles:  "VZIP1 V#{1}.S4, V#{0}.S4, V#{out}.S4",
		highSingles: "VZIP2 V#{1}.S4, V#{0}.S4, V#{out}.S4",
		lowPairs:    "VZIP1 V#{1}.D2, V#{0}.D2, V#{out}.D2",
		highPairs:   "VZIP2 V#{1}.D2, V#{0}.D2, V#{out}.D2",
	}
	return l.compute(instruction{text: forms[how]}, a, b)
}

// addresses returns the place of a node's fields in each lane's row.
func (*neon) addresses(l *lowering, n *node) (at [4]string) {
	set, held := l.holdRows(n, len(neonRows))
	if !held {
		l.plain("MOVD %s, TABLE\nMOVD $%s__size, ROWSIZE", l.tableBase(n.rows.Table), n.rows.Type)
	}
	for lane, row := range neonRows[set] {
		if !held {
			l.plain("MOVWU %s, %s", l.indexOf(n, lane), row)
			l.plain("MADD ROWSIZE, TABLE, %s, %[1]s", row)
		}
		at[lane] = fmt.Sprintf("%s(%s)", offset(n.rows.Type, n.fields[0], 4), row)
	}
	return at
}

func (b *neon) loadRows(l *lowering, n *node) (rows [4]*vector) {
	for i, at := range b.addresses(l, n) {
		rows[i] = l.compute(instruction{text: "FMOVQ " + at + ", {out}"})
	}
	return rows
}

func (b *neon) storeRows(l *lowering, n *node, rows [4]*vector) {
	for i, at := range b.addresses(l, n) {
		l.effect("FMOVQ {0}, "+at, rows[i])
	}
}

func (b *neon) storePairs(l *lowering, n *node, pairs [2]*vector) {
	at := b.addresses(l, n)
	for i, pair := range pairs {
		l.effect("FMOVD {0}, "+at[2*i], pair)
		l.effect("FMOVD {0}, "+at[2*i+1], b.interleave(l, highPairs, pair, pair))
	}
}
