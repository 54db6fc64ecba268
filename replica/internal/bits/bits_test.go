package bits

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBitsMatchAPlainPacker(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var values []uint64
		var widths []int
		var plain []byte
		at, w := 0, Writer(nil)
		for range dice.IntN(12) {
			value, width := dice.Uint64(), dice.IntN(65)
			mark := w.Len()
			w.Bits(dice.Uint64(), dice.IntN(65))
			w.Rewind(mark)
			w.Bits(value, width)
			for i := range width {
				if at%8 == 0 {
					plain = append(plain, 0)
				}
				plain[at/8] |= byte(value>>i&1) << (at % 8)
				at++
			}
			values, widths = append(values, value&(1<<width-1)), append(widths, width)
		}
		if !slices.Equal(w.Data(), plain) {
			t.Fatalf("widths %v give %x; want %x", widths, w.Data(), plain)
		}
		r := Reader(plain)
		for i, want := range values {
			if got := r.Bits(0, widths[i]); got != want {
				t.Fatalf("widths %v: field %d is %x; want %x", widths, i, got, want)
			}
		}
		if r.End() != nil || r.Bits(0, 8) != 0 || r.Err() == nil {
			t.Fatalf("widths %v: the end is misjudged", widths)
		}
	}
}

func TestRowsSurviveAnyDifference(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 4))
	groups := []uint8{1, 3, 2}
	for range 2000 {
		var row, base, got [6]int32
		for i := range row {
			base[i] = int32(dice.Uint32())
			row[i] = base[i] + int32(dice.Uint32())>>dice.IntN(33)
		}
		w := Writer(nil)
		w.Row(row[:], base[:], groups)
		r := Reader(w.Data())
		if r.Row(got[:], base[:], groups); got != row || r.End() != nil {
			t.Fatalf("%v from %v has become %v", row, base, got)
		}
	}
}

func TestNumbersOutOfRangeAreFaults(t *testing.T) {
	large, w := uint64(1<<40), Writer(nil)
	Uint(&w, &large)
	for name, read := range map[string]func(*Coder){
		"a small field": func(c *Coder) { Uint(c, new(uint32)) },
		"a length":      func(c *Coder) { c.Text(new(string)) },
	} {
		r := Reader(w.Data())
		if read(&r); r.Err() == nil {
			t.Errorf("%s takes 2⁴⁰", name)
		}
	}
}
