package mechanic

import (
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
)

// Coder writes fields as bytes, or reads them back. A function that hands it the address of each field,
// always in the same order, thus describes a state once for saving, restoring and hashing.
//
// Its methods are Bool, Float, Float32, Vec, Quat, Pose, Text and Bytes for the fields; Reading, which
// tells whether they are being filled in; and Check and Fail, which refuse what has been read.
// [CodeInt], [CodeID] and [CodeSlice] do the other kinds of field. Numbers must not be NaN.
type Coder = codec.Coder

// CodeInt writes or reads a whole number of any type.
func CodeInt[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64](c *Coder, field *T) {
	codec.Int(c, field)
}

// CodeID writes or reads the id of a body, a joint or a player.
func CodeID[T ~struct{ Index, Generation uint32 }](c *Coder, field *T) { stored.ID(c, field) }

// CodeSlice writes or reads a list, and calls item for each element, which must code at least one field.
// Reading makes a new list.
func CodeSlice[T any](c *Coder, list *[]T, item func(*T)) { codec.Slice(c, list, item) }
