// Package flight moves a body that touches nothing, as exactly as it can be done.
package flight

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Air slows and turns a velocity v:  dv/dt = −(Damping + Drag·|v|)·v + Lift × v.
type Air struct {
	Damping float64   // 1/s
	Drag    float64   // 1/m
	Lift    geom.Vec3 // rad/s
}

// Through returns how far a body goes through air under a steady acceleration, and
// its velocity then. Each slice of the time is solved exactly for the drag at its
// middle, which is stable however strong that is.
func (a *Air) Through(velocity, acceleration geom.Vec3, seconds float64) (move, final geom.Vec3) {
	fastest := velocity.Len() + geom.Mul(acceleration.Len(), seconds)
	slices := sliceCount(geom.Mul(geom.Mul(a.Drag, fastest)+a.Lift.Len(), seconds), 0.02)
	h := seconds / float64(slices)
	bend := geom.QuatFromRotationVector(a.Lift.Scale(h / 2))
	for range slices {
		velocity = bend.Rotate(velocity)
		_, middle := Decay(velocity, acceleration, a.Damping+geom.Mul(a.Drag, velocity.Len()), h/2)
		part, next := Decay(velocity, acceleration, a.Damping+geom.Mul(a.Drag, middle.Len()), h)
		move, velocity = move.Add(part), bend.Rotate(next)
	}
	return move, velocity
}

// Decay solves dv/dt = acceleration − rate·v over a time h.
func Decay(velocity, acceleration geom.Vec3, rate, h float64) (move, final geom.Vec3) {
	x := geom.Mul(rate, h)
	var second float64 // (e⁻ˣ − 1 + x)/x², by its series where that would cancel
	if x < 0.01 {
		second = 0.5 - geom.Mul(x, 1.0/6-geom.Mul(x, 1.0/24-geom.Mul(x, 1.0/120-x/720)))
	} else {
		second = (geom.Exp(-x) - 1 + x) / (x * x)
	}
	first := 1 - geom.Mul(x, second) // (1 − e⁻ˣ)/x
	return velocity.Scale(first*h).AddScaled(acceleration, second*h*h),
		velocity.Scale(1-geom.Mul(x, first)).AddScaled(acceleration, first*h)
}

// sliceCount cuts an amount into slices of at most each, within reason.
func sliceCount(amount, each float64) int { return 1 + int(min(amount/each, 63)) }

// Tumble turns a body that no torque acts on. rotation is that of its principal axes,
// and moments its inertia about them.
//
// The energy Σ Lᵢ²/2Iᵢ is split into |L|²/2I for the middle moment I, and a term for
// each of the other axes. Each alone is a steady turn, so the angular momentum is
// kept exactly, and a body with two equal moments is exact altogether.
func Tumble(rotation geom.Quat, spin, moments geom.Vec3, seconds float64) (geom.Quat, geom.Vec3) {
	least := 0
	middle := 1
	most := 2
	if moments.At(least) > moments.At(middle) {
		least, middle = middle, least
	}
	if moments.At(middle) > moments.At(most) {
		middle, most = most, middle
	}
	if moments.At(least) > moments.At(middle) {
		least, middle = middle, least
	}
	inverse := geom.V(1/moments.X, 1/moments.Y, 1/moments.Z)
	local := rotation.Unrotate(spin).Mul(moments)
	momentum, energy := rotation.Rotate(local), local.Dot(local.Mul(inverse))
	axes := geom.Diagonal(geom.V(1, 1, 1))
	about := func(axis int, h float64) {
		turn := geom.QuatFromRotationVector(axes.Column(axis).Scale(local.At(axis) * (inverse.At(axis) - inverse.At(middle)) * h))
		rotation, local = rotation.Mul(turn), turn.Unrotate(local)
	}

	slices := sliceCount(spin.Len()*seconds, 0.03)
	h := seconds / float64(slices)
	about(least, h/2)
	for range slices - 1 {
		about(most, h)
		about(least, h)
	}
	about(most, h)
	about(least, h/2)

	rotation = rotation.Turned(momentum.Scale(inverse.At(middle) * seconds))
	spin = rotation.Rotate(local.Mul(inverse))
	// Only a spin too fast for the slices can gain much.
	if now := local.Dot(local.Mul(inverse)); now > 1.0001*energy {
		spin = spin.Scale(math.Sqrt(energy / now))
	}
	return rotation, spin
}

// Euler returns the spin of a body that no torque acts on, after a time and in its own
// principal axes. It takes steps of the implicit midpoint rule, which keeps both the energy
// and the size of the angular momentum.
func Euler(spin, moments geom.Vec3, seconds float64) geom.Vec3 {
	slices := sliceCount(spin.Len()*seconds, 0.1)
	gain := geom.V((moments.Y-moments.Z)/moments.X, (moments.Z-moments.X)/moments.Y, (moments.X-moments.Y)/moments.Z)
	gain = gain.Scale(seconds / float64(2*slices))
	if spin.LenSq()*gain.LenSq() > 0.25 {
		return spin // it is too fast to follow
	}
	for range slices {
		middle := spin
		for range 3 {
			middle = spin.Add(geom.V(middle.Y*middle.Z, middle.Z*middle.X, middle.X*middle.Y).Mul(gain))
		}
		spin = middle.Add(middle).Sub(spin)
	}
	return spin
}
