// Package codec stores state as versioned, checksummed bytes.
//
// One function describes a layout for both directions: it hands each field's
// address to a Coder, which either appends the field or fills it in. So a writer
// and its reader cannot drift apart.
//
// The envelope is: magic, version (u32), body, CRC-32 of all before it. Numbers
// are little-endian; whole numbers in the body are varints.
package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/heftsim/heft/geom"
)

// Format names one kind of stored state.
type Format struct {
	Name    string // for errors: "world snapshot"
	Magic   string
	Version uint32 // the one written; all from 1 up to it are read
}

// Coder writes or reads fields. After the first fault it reads only zeros, so a
// layout need not check each field.
type Coder struct {
	lacks   bool // the fault is the reader's, and not in the bytes
	data    []byte
	reading bool
	version uint32
	err     error
}

// Encode returns the bytes that layout describes.
func (f Format) Encode(layout func(*Coder)) ([]byte, error) {
	c := Coder{data: binary.LittleEndian.AppendUint32([]byte(f.Magic), f.Version), version: f.Version}
	layout(&c)
	if c.err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, c.err)
	}
	return binary.LittleEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data)), nil
}

// Decode checks the envelope and lets layout read the whole body.
func (f Format) Decode(data []byte, layout func(*Coder)) error {
	head := len(f.Magic) + 4
	if n := min(len(data), len(f.Magic)); n == 0 || string(data[:n]) != f.Magic[:n] {
		return fmt.Errorf("not a %s", f.Name)
	}
	if len(data) < head+4 {
		return fmt.Errorf("%s is cut short", f.Name)
	}
	end := len(data) - 4
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return fmt.Errorf("%s is damaged or cut short: its checksum does not match", f.Name)
	}
	c := Coder{data: data[head:end], reading: true, version: binary.LittleEndian.Uint32(data[len(f.Magic):])}
	if c.version < 1 || c.version > f.Version {
		return fmt.Errorf("%s has version %d; this heft reads up to version %d", f.Name, c.version, f.Version)
	}
	layout(&c)
	c.Check(len(c.data) == 0, "it has bytes past its end")
	if c.lacks {
		return fmt.Errorf("%s cannot be restored here: %w", f.Name, c.err)
	}
	if c.err != nil {
		return fmt.Errorf("%s is damaged: %w", f.Name, c.err)
	}
	return nil
}

// Append appends what layout describes to dst, without an envelope. It works in the memory of c,
// so that it allocates nothing once dst is large enough.
func Append(c *Coder, dst []byte, layout func(*Coder)) ([]byte, error) {
	*c = Coder{data: dst}
	layout(c)
	return c.data, c.err
}

// Read lets layout read the whole of what [Append] wrote.
func Read(c *Coder, data []byte, layout func(*Coder)) error {
	*c = Coder{data: data, reading: true}
	layout(c)
	c.Check(len(c.data) == 0, "it has bytes past its end")
	return c.err
}

// HasMore reports whether a reader has bytes left, for a layout whose last part is optional.
func HasMore(c *Coder) bool { return c.reading && len(c.data) > 0 }

// Reading reports whether fields are being filled in.
func (c *Coder) Reading() bool { return c.reading }

// Version is that of the bytes at hand.
func (c *Coder) Version() uint32 { return c.version }

// Err returns the first fault.
func (c *Coder) Err() error { return c.err }

// Fail records a fault, unless err is nil or there is one already.
func (c *Coder) Fail(err error) {
	if c.err == nil && err != nil {
		c.err, c.data = err, nil
	}
}

// Lack is Fail for sound bytes that need something which the reader has not been given.
func (c *Coder) Lack(err error) {
	c.lacks = c.lacks || c.err == nil && err != nil
	c.Fail(err)
}

// Check records cause as a fault unless ok, and reports whether all is well so far.
func (c *Coder) Check(ok bool, cause string) bool {
	if !ok {
		c.Fail(errors.New(cause))
	}
	return c.err == nil
}

func (c *Coder) take(n int) []byte {
	if !c.Check(n <= len(c.data), "it ends too early") {
		return make([]byte, n)
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

// Integer is any whole-number type.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Int codes a whole number of any type.
func Int[T Integer](c *Coder, field *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*field))
		return
	}
	value, n := binary.Varint(c.data)
	*field = 0
	if c.Check(n > 0, "it ends too early") && c.Check(int64(T(value)) == value, "a number is out of range") {
		*field, c.data = T(value), c.data[n:]
	}
}

// Count codes the length of a list whose items take at least a byte each, and
// returns it. A length that the remaining bytes cannot hold is a fault.
func (c *Coder) Count(length int) int {
	Int(c, &length)
	if c.reading && !c.Check(length >= 0 && length <= len(c.data), "a list is longer than the data") {
		return 0
	}
	return length
}

// Slice codes a list. It grows item by item, so a false length costs no memory.
func Slice[T any](c *Coder, list *[]T, item func(*T)) {
	length := c.Count(len(*list))
	if c.reading {
		*list = nil
	}
	for i := 0; i < length && c.err == nil; i++ {
		if c.reading {
			var zero T
			*list = append(*list, zero)
		}
		item(&(*list)[i])
	}
}

// Bool codes flags.
func (c *Coder) Bool(fields ...*bool) {
	for _, field := range fields {
		var bit uint8
		if *field {
			bit = 1
		}
		Int(c, &bit)
		*field = bit != 0
	}
}

// Float codes numbers bit for bit. Reading NaN is a fault.
func (c *Coder) Float(fields ...*float64) {
	for _, field := range fields {
		if !c.reading {
			c.data = binary.LittleEndian.AppendUint64(c.data, math.Float64bits(*field))
			continue
		}
		*field = math.Float64frombits(binary.LittleEndian.Uint64(c.take(8)))
		c.Check(!math.IsNaN(*field), "a number is NaN")
	}
}

// Float32 is Float for single precision.
func (c *Coder) Float32(fields ...*float32) {
	for _, field := range fields {
		if !c.reading {
			c.data = binary.LittleEndian.AppendUint32(c.data, math.Float32bits(*field))
			continue
		}
		*field = math.Float32frombits(binary.LittleEndian.Uint32(c.take(4)))
		c.Check(!math.IsNaN(float64(*field)), "a number is NaN")
	}
}

// Vec codes vectors, which must be finite.
func (c *Coder) Vec(fields ...*geom.Vec3) {
	for _, v := range fields {
		c.Float(&v.X, &v.Y, &v.Z)
		c.Check(v.IsFinite(), "a vector is not finite")
	}
}

// Quat codes a quaternion, which must be finite.
func (c *Coder) Quat(q *geom.Quat) {
	c.Float(&q.X, &q.Y, &q.Z, &q.W)
	c.Check(q.IsFinite(), "a rotation is not finite")
}

// Pose codes poses, which must be finite.
func (c *Coder) Pose(fields ...*geom.Pose) {
	for _, p := range fields {
		c.Vec(&p.Position)
		c.Quat(&p.Rotation)
	}
}

// Bytes codes a run of bytes. What is read is a copy.
func (c *Coder) Bytes(field *[]byte) {
	length := c.Count(len(*field))
	if c.reading {
		*field = append([]byte(nil), c.take(length)...)
	} else {
		c.data = append(c.data, *field...)
	}
}

// Text codes a string.
func (c *Coder) Text(field *string) {
	length := c.Count(len(*field))
	if !c.reading {
		c.data = append(c.data, *field...)
	} else if raw := c.take(length); string(raw) != *field {
		*field = string(raw)
	}
}
