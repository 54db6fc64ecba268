package lanes

import (
	"fmt"
	"slices"
	"strings"
)

// allocator gives vectors the sixteen Y registers. When none is free it takes the
// one that is needed last (Belady's rule).
type allocator struct {
	holders [16]*vector
	slots   []bool // of the spill area: in use
	lines   []string
}

// allocate returns the lines of a kernel's body, and how many spill slots they use.
func allocate(code []instruction) (lines []string, slots int) {
	for i, in := range slices.Backward(code) {
		if in.out != nil && len(in.out.uses) == 0 {
			code[i] = instruction{} // a part of a transpose that nothing reads
			continue
		}
		for _, input := range in.inputs {
			input.uses = slices.Insert(input.uses, 0, i)
		}
	}
	var a allocator
	for i := range code {
		if code[i].text != "" {
			a.emit(&code[i])
		}
	}
	return a.lines, len(a.slots)
}

func (a *allocator) emit(in *instruction) {
	if in.symmetric && in.inputs[1].register == 0 && (in.inputs[0].register != 0 || len(in.inputs[0].uses) > len(in.inputs[1].uses)) {
		in.inputs[0], in.inputs[1] = in.inputs[1], in.inputs[0]
	}
	for i, input := range in.inputs {
		if input.register == 0 && (i > 0 || !in.anyFirst) {
			a.seat(input, in.inputs)
			a.lines = append(a.lines, fmt.Sprintf("VMOVUPS %s, %s", input.home, input.name("Y")))
		}
	}
	var names []string
	for i, input := range in.inputs {
		names = append(names, fmt.Sprintf("x{%d}", i), input.name("X"), fmt.Sprintf("{%d}", i), input.name("Y"))
	}
	for _, input := range in.inputs {
		input.uses = input.uses[1:]
		if len(input.uses) == 0 {
			a.unseat(input)
		}
	}
	if in.out != nil {
		a.seat(in.out, nil)
		names = append(names, "x{out}", in.out.name("X"), "{out}", in.out.name("Y"))
	}
	for _, input := range in.inputs {
		if len(input.uses) == 0 && input.slot != 0 {
			a.slots[input.slot-1] = false
		}
	}
	a.lines = append(a.lines, strings.Split(strings.NewReplacer(names...).Replace(in.text), "\n")...)
}

func (v *vector) name(width string) string {
	if v.register == 0 {
		return v.home
	}
	return fmt.Sprint(width, v.register-1)
}

// seat finds v a register, leaving those of pinned alone.
func (a *allocator) seat(v *vector, pinned []*vector) {
	if !slices.Contains(a.holders[:], nil) {
		var last *vector
		for _, holder := range a.holders {
			if !slices.Contains(pinned, holder) && (last == nil || holder.uses[0] > last.uses[0]) {
				last = holder
			}
		}
		a.spill(last)
		a.unseat(last)
	}
	v.register = slices.Index(a.holders[:], nil) + 1
	a.holders[v.register-1] = v
}

func (a *allocator) unseat(v *vector) {
	if v.register != 0 {
		a.holders[v.register-1], v.register = nil, 0
	}
}

func (a *allocator) spill(v *vector) {
	if v.home != "" {
		return
	}
	if !slices.Contains(a.slots, false) {
		a.slots = append(a.slots, false)
	}
	v.slot = slices.Index(a.slots, false) + 1
	a.slots[v.slot-1] = true
	v.home = fmt.Sprintf("%d(SPILL)", 32*(v.slot-1))
	a.lines = append(a.lines, fmt.Sprintf("VMOVUPS %s, %s", v.name("Y"), v.home))
}
