package grip

import (
	"cmp"
	"math"

	"github.com/heftsim/heft/geom"
)

// assist returns a velocity from a place, corrected towards the target that it misses least.
func (p *Profile) assist(velocity, from, gravity geom.Vec3, targets []geom.Vec3) geom.Vec3 {
	if p.AimAssist == 0 {
		return velocity
	}
	reach := geom.Mul(velocity.Len(), geom.Sin(geom.Radians(cmp.Or(p.AimDegrees, defaultAimDegrees))))
	best := velocity
	least := reach
	for _, target := range targets {
		hit := nearestHit(velocity, target.Sub(from), gravity)
		if miss := hit.Dist(velocity); miss < least {
			best, least = velocity.Lerp(hit, p.AimAssist*min(1, 2*(reach-miss)/reach)), miss
		}
	}
	return best
}

// nearestHit returns, of the velocities that cover a displacement without drag, the nearest to a given one.
//
// A flight of T seconds needs u(T) = offset/T − g·T/2. A coarse search over T picks
// the flat or the lobbed one, and Gauss–Newton steps finish it.
func nearestHit(velocity, offset, gravity geom.Vec3) geom.Vec3 {
	const (
		shortest, longest = 0.01, 20 // s
		ratio             = 1.1      // between the times of the coarse search
		steps             = 8
	)
	needed := func(seconds float64) geom.Vec3 { return offset.Scale(1/seconds).AddScaled(gravity, -0.5*seconds) }
	seconds, least := float64(shortest), math.Inf(1)
	for t := seconds; t < longest; t *= ratio {
		if miss := needed(t).Sub(velocity).LenSq(); miss < least {
			seconds, least = t, miss
		}
	}
	low, high := seconds/ratio, seconds*ratio
	for range steps {
		slope := offset.Scale(-1/(seconds*seconds)).AddScaled(gravity, -0.5)
		if square := slope.LenSq(); square > 0 {
			seconds = geom.Clamp(seconds+velocity.Sub(needed(seconds)).Dot(slope)/square, low, high)
		}
	}
	return needed(seconds)
}
