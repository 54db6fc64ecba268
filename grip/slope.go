package grip

import "github.com/heftsim/heft/geom"

const (
	// teleportSpeed, in m/s, is faster than any step that is not a teleport.
	teleportSpeed = 6 * MaxSpeed

	// These are bounds on the variance of a point's noise, in m².
	minVariance      = 1e-6 * 1e-6
	scriptedVariance = 2e-5 * 2e-5   // No tracker is as quiet as this.
	maxWhiteVariance = 0.002 * 0.002 // Roughness beyond this is not white noise, and does not average out.
	maxVariance      = 0.003 * 0.003 // No tracker is noisier than this.
)

// trackerNoise says what kind of error a series may have.
type trackerNoise bool

const (
	whiteNoise   trackerNoise = false // Rotations come from a gyroscope, which does not jump.
	whiteOrRough trackerNoise = true  // Positions are corrected in jumps.
)

// slope returns the velocity at the newest point, for points whose noise has some variance.
func (s *series) slope(variance float64, noise trackerNoise) geom.Vec3 {
	// maxOvershoot bounds the speed by the faster of the last two steps. A true
	// swing gains less than this in half a frame, but an estimate on a rough path may not.
	const maxOvershoot = 1.2

	last := s.stepVelocity(0)
	if s.count == 2 {
		return unlessTeleport(last)
	}
	if slope, ok := s.exactSlope(); ok {
		return slope
	}
	if slope, ok := s.steadySlope(variance); ok {
		return slope
	}
	run, outliers := s.filterRobustly(variance)
	slope := run.velocity

	// No later point can confirm the newest one. A measured hand cannot stop dead or
	// change its whole velocity in one step, but a scripted one can.
	if outliers&1 != 0 && variance < scriptedVariance && last.Dist(slope) >= slope.Len() && last.Len() <= MaxSpeed {
		return last
	}
	if noise == whiteOrRough {
		slope = s.blendWithSteps(&run, variance)
	}
	return unlessTeleport(slope.ClampLen(maxOvershoot * max(last.Len(), s.stepVelocity(1).Len())))
}

func unlessTeleport(velocity geom.Vec3) geom.Vec3 {
	if velocity.Len() <= teleportSpeed {
		return velocity
	}
	return geom.Vec3{}
}

// exactSlope returns the slope if the newest three points lie exactly on a line, or the newest four on a parabola.
func (s *series) exactSlope() (geom.Vec3, bool) {
	last, before := s.stepVelocity(0), s.stepVelocity(1)
	halfAcceleration := last.Sub(before).Scale(-1 / s.time[2])
	toMetres := geom.Mul(s.time[1], s.time[2])
	if halfAcceleration.Len()*toMetres < rounding {
		return last, true
	}
	if s.count < 4 {
		return geom.Vec3{}, false
	}
	earlier := before.Sub(s.stepVelocity(2)).Scale(1 / (s.time[1] - s.time[3]))
	return last.AddScaled(halfAcceleration, -s.time[1]), halfAcceleration.Dist(earlier)*toMetres < rounding
}

// steadySlope returns the least-squares slope if the whole window is a line and white noise, as for a hand at rest.
func (s *series) steadySlope(variance float64) (geom.Vec3, bool) {
	const (
		minPoints = 8
		minRatio  = 1.3 // Von Neumann's ratio of the residuals, Σ(Δe)²/Σe², is about 2 for noise and near 0 for a curve.
	)
	allowed := min(6*variance, maxWhiteVariance) // The variance is only an estimate.
	oldest, middle := s.count-1, s.count/2
	sag := s.value[middle].AddScaled(s.value[oldest], -s.time[middle]/s.time[oldest])
	if s.count < minPoints || sag.LenSq() > 25*allowed { // This quick test turns every swing away.
		return geom.Vec3{}, false
	}

	var meanTime float64
	var mean geom.Vec3
	for age := range s.count {
		meanTime += s.time[age]
		mean = mean.Add(s.value[age])
	}
	meanTime /= float64(s.count)
	mean = mean.Scale(1 / float64(s.count))

	var timeSquares float64
	var slope geom.Vec3
	for age := range s.count {
		t := s.time[age] - meanTime
		timeSquares += geom.Mul(t, t)
		slope = slope.AddScaled(s.value[age], t)
	}
	slope = slope.Scale(1 / timeSquares)

	var squares, changeSquares float64
	var previous geom.Vec3
	for age := range s.count {
		residual := s.value[age].Sub(mean).AddScaled(slope, meanTime-s.time[age])
		squares += residual.LenSq()
		if age > 0 {
			changeSquares += residual.Sub(previous).LenSq()
		}
		previous = residual
	}
	return slope, squares <= 3*float64(s.count-2)*allowed && changeSquares >= minRatio*squares
}
