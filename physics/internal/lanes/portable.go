package lanes

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// Each product is converted, so that no compiler may fuse it with a sum.
var goForms = map[operation]string{
	opAdd: "%s + %s", opSub: "%s - %s", opMul: "float32(%s * %s)", opDiv: "float32(%s / %s)",
	opMin: "lesser(%s, %s)", opMax: "greater(%s, %s)", opSqrt: "root(%s)", opAbs: "magnitude(%s)",
	opGreater: "%s > %s", opSelect: "choose(%s, %s, %s)",
}

const goHelpers = `
// lesser and greater treat zeros and NaN as MINPS and MAXPS do, which min and max do not.
func lesser(a, b float32) float32 { return choose(a < b, a, b) }

func greater(a, b float32) float32 { return choose(a > b, a, b) }

func choose(condition bool, yes, no float32) float32 {
	if condition {
		return yes
	}
	return no
}

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func magnitude(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
`

// goConstant returns an expression for x. Go has no literal for −0, an infinity or a NaN.
func goConstant(x float32) string {
	if wide := float64(x); math.IsNaN(wide) || math.IsInf(wide, 0) || math.Float32bits(x) == signBit {
		return fmt.Sprintf("math.Float32frombits(%#x)", math.Float32bits(x))
	}
	return fmt.Sprintf("float32(%v)", x)
}

func (k *Kernel) writeGo(w io.Writer) {
	fmt.Fprintf(w, "\n// %sPortable %s\nfunc %sPortable%s {\n", k.Name, k.Doc, k.Name, k.signature())
	count := "8"
	if k.Used != "" {
		count = "item." + k.Used
	}
	fmt.Fprintf(w, "for i := range items {\nitem := &items[i]\nfor lane := range %s {\nlane &= 7\n", count)

	names, declared := map[*node]string{}, map[string]bool{}
	row := func(rows Rows) string {
		name := rows.Name + rows.Index
		if !declared[name] {
			declared[name] = true
			fmt.Fprintf(w, "%s := &%s[item.%s[lane]]\n", name, rows.Name, rows.Index)
		}
		return name
	}
	for i, n := range k.nodes {
		if n.note != "" {
			fmt.Fprintf(w, "\n// %s\n", n.note)
		}
		var args []any
		for _, arg := range n.args {
			args = append(args, names[arg])
		}
		define := func(value string) {
			names[n] = "v" + strconv.Itoa(i)
			fmt.Fprintf(w, "%s := %s\n", names[n], value)
		}
		switch n.op {
		case opLoad:
			names[n] = "item." + n.fields[0] + "[lane]"
		case opParam:
			names[n] = "params." + n.fields[0] + "[lane]"
		case opConstant:
			// It is a variable, since Go would do arithmetic on constants by other rules.
			define(goConstant(n.constant))
		case opGather:
			names[n] = row(n.rows)
		case opPick:
			define(names[n.args[0]] + "." + n.args[0].fields[n.place])
		case opStore:
			fmt.Fprintf(w, "item.%s[lane] = %s\n", n.fields[0], args[0])
		case opScatter:
			name := row(n.rows)
			if n.rows.Optional {
				fmt.Fprintf(w, "if item.%s[lane] != 0 {\n", n.rows.Index)
			}
			for j, field := range n.fields {
				fmt.Fprintf(w, "%s.%s = %s\n", name, field, args[j])
			}
			if n.rows.Optional {
				fmt.Fprintln(w, "}")
			}
		default:
			define(fmt.Sprintf(goForms[n.op], args...))
		}
	}
	fmt.Fprint(w, strings.Repeat("}\n", 3))
}
