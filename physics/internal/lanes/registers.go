package lanes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// allocator gives vectors their registers. When none is free it takes the one that
// is needed last (Belady's rule).
type allocator struct {
	machine
	holders []*vector // Each register has its vector here, or nil.
	slots   []bool    // Each slot of the spill area is true while it is in use.
	lines   []string
}

// allocate returns the lines of a kernel's body, and how many spill slots they use.
func allocate(m machine, code []instruction) (lines []string, slots int) {
	// A transpose can have parts that nothing reads.
	unread := func(in instruction) bool { return in.out != nil && len(in.out.uses) == 0 }
	dropped := make([]bool, len(code))
	for i, in := range slices.Backward(code) {
		dropped[i] = unread(in)
		if dropped[i] {
			continue
		}
		for _, input := range in.inputs {
			input.uses = slices.Insert(input.uses, 0, i)
		}
	}
	a := allocator{machine: m, holders: make([]*vector, m.registers)}
	for i := range code {
		if !dropped[i] {
			a.emit(&code[i])
		}
	}
	return a.lines, len(a.slots)
}

func (a *allocator) emit(in *instruction) {
	a.loadInputs(in)
	var names []string
	registers := make([]int, len(in.inputs))
	for i, input := range in.inputs {
		names = append(names, a.placeholders(strconv.Itoa(i), input)...)
		registers[i] = input.register
		input.uses = input.uses[1:]
	}
	text := in.text
	ended := slices.IndexFunc(in.inputs, func(v *vector) bool { return len(v.uses) == 0 })
	for _, input := range in.inputs {
		if len(input.uses) == 0 {
			a.unseat(input)
		}
	}
	switch {
	case in.inPlace != nil && ended >= 0:
		text = in.inPlace[ended]
		a.seatAt(in.out, registers[ended])
	case in.inPlace != nil:
		text = in.inPlace[0]
		a.seat(in.out, in.inputs)
		a.lines = append(a.lines, fmt.Sprintf(a.clone, registers[0]-1, in.out.register-1))
	case in.out != nil:
		a.seat(in.out, nil)
	}
	if in.out != nil {
		names = append(names, a.placeholders("out", in.out)...)
	}
	// Only now are the inputs' slots free, or a spill for the result could overwrite an operand.
	for _, input := range in.inputs {
		if len(input.uses) == 0 && input.slot != 0 {
			a.slots[input.slot-1] = false
		}
	}
	if in.keeps != "" && in.inputs[0].home == "" {
		in.inputs[0].home = in.keeps
	}
	a.lines = append(a.lines, strings.Split(strings.NewReplacer(names...).Replace(text), "\n")...)
}

// loadInputs brings into registers the inputs that cannot stay in memory.
func (a *allocator) loadInputs(in *instruction) {
	if in.symmetric {
		first, second := in.inputs[0], in.inputs[1]
		if second.register == 0 && (first.register != 0 || len(first.uses) > len(second.uses)) {
			slices.Reverse(in.inputs)
		}
	}
	for i, input := range in.inputs {
		if input.register == 0 && (i > 0 || !in.anyFirst) {
			a.seat(input, in.inputs)
			a.lines = append(a.lines, fmt.Sprintf("%s %s, %s", a.move, input.home, a.operand(input)))
		}
	}
}

// placeholders returns pairs of what stands for a vector in an instruction's text, and what replaces it.
func (a *allocator) placeholders(name string, v *vector) []string {
	return []string{"#{" + name + "}", strconv.Itoa(v.register - 1), "{" + name + "}", a.operand(v)}
}

func (a *allocator) operand(v *vector) string {
	if v.register == 0 {
		return v.home
	}
	return a.prefix + strconv.Itoa(v.register-1)
}

// seat finds v a register, leaving those of pinned alone.
func (a *allocator) seat(v *vector, pinned []*vector) {
	if !slices.Contains(a.holders, nil) {
		var last *vector
		for _, holder := range a.holders {
			if !slices.Contains(pinned, holder) && (last == nil || holder.uses[0] > last.uses[0]) {
				last = holder
			}
		}
		a.spill(last)
		a.unseat(last)
	}
	a.seatAt(v, slices.Index(a.holders, nil)+1)
}

func (a *allocator) seatAt(v *vector, register int) {
	v.register = register
	a.holders[register-1] = v
}

func (a *allocator) unseat(v *vector) {
	if v.register != 0 {
		a.holders[v.register-1] = nil
		v.register = 0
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
	v.home = a.spillSlot(v.slot - 1)
	a.lines = append(a.lines, fmt.Sprintf("%s %s, %s", a.move, a.operand(v), v.home))
}
