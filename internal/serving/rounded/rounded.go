// Package rounded shortens the numbers that a live room sends or prints as JSON.
package rounded

import (
	"math"
	"reflect"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
)

// Number keeps five decimals, which is 0.01 mm or about 0.001° of a quaternion, and halves the text.
// What JSON cannot hold becomes 0, so that no number can spoil a message for a whole room.
func Number(x float64) float64 {
	x = math.Round(x*1e5) / 1e5
	if x == 0 || math.IsNaN(x) || math.IsInf(x, 0) { // −0 too
		return 0
	}
	return x
}

// Vector is a rounded [x, y, z].
func Vector(v geom.Vec3) [3]float64 { return [3]float64{Number(v.X), Number(v.Y), Number(v.Z)} }

// Rotation is a rounded [x, y, z, w].
func Rotation(q geom.Quat) [4]float64 {
	return [4]float64{Number(q.X), Number(q.Y), Number(q.Z), Number(q.W)}
}

// Event returns an event with its figures rounded. Its time stays exact.
// An event of a game's own has no zeros, so it loses the figures that round to zero.
func Event(r event.Record) event.Record {
	for _, field := range reflect.ValueOf(&r).Elem().Fields() {
		if field.IsZero() {
			continue
		}
		switch figure := field.Interface().(type) {
		case *float64:
			field.Set(reflect.ValueOf(new(Number(*figure))))
		case *[3]float64:
			field.Set(reflect.ValueOf(new(Vector(geom.V(figure[0], figure[1], figure[2])))))
		default:
			continue
		}
		if r.Type.IsCustom() && field.Elem().IsZero() {
			field.SetZero()
		}
	}
	return r
}
