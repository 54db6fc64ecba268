// Package bits packs fields into bytes, the least significant bit first.
//
// One function describes a layout for both directions: it hands each field's
// address to a Coder, which either appends the field or fills it in.
package bits

import (
	"encoding/binary"
	"errors"
	"math"
	mathbits "math/bits"
)

// Coder writes or reads fields. After the first fault it reads only zeros, so a
// layout need not check each field.
type Coder struct {
	data    []byte
	at      int // in bits
	reading bool
	err     error
}

// Writer returns a Coder that appends to dst.
func Writer(dst []byte) Coder { return Coder{data: dst, at: 8 * len(dst)} }

// Reader returns a Coder that reads data.
func Reader(data []byte) Coder { return Coder{data: data, reading: true} }

// Reading reports whether fields are being filled in.
func (c *Coder) Reading() bool { return c.reading }

// Data returns what has been written, with zeros up to the end of the last byte.
func (c *Coder) Data() []byte { return c.data }

// Len returns the number of bits so far.
func (c *Coder) Len() int { return c.at }

// Rewind takes back all that was written after so many bits.
func (c *Coder) Rewind(length int) {
	c.data = c.data[:(length+7)/8]
	c.at = length
	if used := length % 8; used > 0 {
		c.data[length/8] &= 1<<used - 1
	}
}

// Err returns the first fault.
func (c *Coder) Err() error { return c.err }

// Fail records a fault, unless err is nil or there is one already.
func (c *Coder) Fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Check records cause as a fault unless ok, and reports whether all is well so far.
func (c *Coder) Check(ok bool, cause string) bool {
	if !ok && c.err == nil {
		c.err = errors.New(cause)
	}
	return c.err == nil
}

// End returns the first fault, which for a reader may be bytes that are left over.
func (c *Coder) End() error {
	c.Check(!c.reading || c.left() < 8, "it has bytes past its end")
	return c.err
}

func (c *Coder) left() int { return 8*len(c.data) - c.at }

// Bits writes the low bits of a value and returns it, or else reads one.
func (c *Coder) Bits(value uint64, width int) uint64 {
	if c.reading {
		return c.read(width)
	}
	rest := value & (1<<width - 1)
	if used := c.at % 8; used > 0 {
		c.data[len(c.data)-1] |= byte(rest << used)
		rest >>= 8 - used
	}
	for c.at += width; 8*len(c.data) < c.at; rest >>= 8 {
		c.data = append(c.data, byte(rest))
	}
	return value
}

func (c *Coder) read(width int) (value uint64) {
	if !c.Check(width <= c.left(), "it ends too early") {
		return 0
	}
	if rest := c.data[c.at/8:]; len(rest) >= 8 && width <= 56 {
		value = binary.LittleEndian.Uint64(rest) >> (c.at % 8)
		c.at += width
		return value & (1<<width - 1)
	}
	for got := 0; got < width; {
		at := c.at + got
		value |= uint64(c.data[at/8]>>(at%8)) << got
		got += 8 - at%8
	}
	c.at += width
	return value & (1<<width - 1)
}

// Flag writes a bit and returns it, or else reads one.
func (c *Coder) Flag(set bool) bool {
	var bit uint64
	if set {
		bit = 1
	}
	return c.Bits(bit, 1) == 1
}

// Bool codes a bit for each field.
func (c *Coder) Bool(fields ...*bool) {
	for _, field := range fields {
		if set := c.Flag(*field); c.reading {
			*field = set
		}
	}
}

// Integer is any integer type.
type Integer interface {
	~int | ~int32 | ~uint8 | ~uint32 | ~uint64
}

// Uint codes numbers that are not negative, in groups of four bits. A fifth bit says that another group follows.
func Uint[T Integer](c *Coder, fields ...*T) {
	for _, field := range fields {
		given, value := uint64(*field), uint64(0)
		for shift, more := 0, true; more && c.Check(shift < 64, "a number is too long"); shift += 4 {
			value |= c.Bits(given>>shift&15, 4) << shift
			more = c.Flag(given>>shift > 15)
		}
		if c.reading {
			*field = T(value)
			if !c.Check(T(value) >= 0 && uint64(T(value)) == value, "a number is out of range") {
				*field = 0
			}
		}
	}
}

// Float64 codes numbers exactly. Each has a leading bit, which is clear for 0 and is then all that is written.
func (c *Coder) Float64(fields ...*float64) {
	for _, field := range fields {
		pattern := math.Float64bits(*field)
		if c.Flag(pattern != 0) {
			pattern = c.Bits(pattern, 64)
		} else {
			pattern = 0
		}
		if c.reading {
			*field = math.Float64frombits(pattern)
		}
	}
}

// Float32 is Float64 for single precision, to which it rounds.
func (c *Coder) Float32(fields ...*float64) {
	for _, field := range fields {
		pattern := uint64(math.Float32bits(float32(*field)))
		if c.Flag(pattern != 0) {
			pattern = c.Bits(pattern, 32)
		} else {
			pattern = 0
		}
		if c.reading {
			*field = float64(math.Float32frombits(uint32(pattern)))
		}
	}
}

// Count codes the length of a list, and returns it. One that the remaining bits cannot hold is a fault.
func (c *Coder) Count(length int) int {
	Uint(c, &length)
	if !c.Check(!c.reading || length <= c.left(), "a list is longer than the data") {
		return 0
	}
	return length
}

// List codes a list. It grows item by item, so a false length costs no memory.
func List[T any](c *Coder, list *[]T, item func(*Coder, *T)) {
	length := c.Count(len(*list))
	if c.reading {
		*list = nil
	}
	for i := 0; i < length && c.err == nil; i++ {
		if c.reading {
			*list = append(*list, *new(T))
		}
		item(c, &(*list)[i])
	}
}

// Bytes codes a length, and then that many bytes from the next byte boundary. What is read is a slice of the data, not
// a copy.
func (c *Coder) Bytes(field *[]byte) {
	length := c.Count(len(*field))
	c.Bits(0, -c.at&7)
	if !c.reading {
		c.data = append(c.data, *field...)
		c.at += 8 * length
	} else if *field = nil; c.Check(length <= c.left()/8, "it ends too early") && length > 0 {
		*field = c.data[c.at/8:][:length:length]
		c.at += 8 * length
	}
}

// Text codes a string as Bytes does.
func (c *Coder) Text(field *string) {
	if c.reading {
		var raw []byte
		c.Bytes(&raw)
		*field = string(raw)
		return
	}
	c.Count(len(*field))
	c.Bits(0, -c.at&7)
	c.data = append(c.data, *field...)
	c.at += 8 * len(*field)
}

// Row codes numbers as differences from a base, which wrap round. They go in groups of
// the given sizes: a clear bit if a group is as in the base, or else a width and the differences.
func (c *Coder) Row(row, base []int32, groups []uint8) {
	at := 0
	for _, size := range groups {
		values := row[at : at+int(size)]
		from := base[at : at+int(size)]
		at += int(size)
		var all uint32
		for i := 0; i < len(values) && !c.reading; i++ {
			all |= zigzag(values[i] - from[i])
		}
		if !c.Flag(all != 0) {
			copy(values, from)
			continue
		}
		width := 1 + int(c.Bits(uint64(mathbits.Len32(all)-1), 5))
		for i := range values {
			folded := uint32(c.Bits(uint64(zigzag(values[i]-from[i])), width))
			values[i] = from[i] + (int32(folded>>1) ^ -int32(folded&1))
		}
	}
}

// zigzag folds 0, −1, 1, −2, … onto 0, 1, 2, 3, ….
func zigzag(n int32) uint32 { return uint32(n<<1) ^ uint32(n>>31) }
