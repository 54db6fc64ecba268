package plots

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Ellipse holds a share of a normal distribution in the plane.
type Ellipse struct {
	Centre       Point
	Major, Minor float64 // half axes
	Angle        float64 // of the major one, in radians from x towards y
}

// EllipseOf returns the ellipse of the normal distribution with the mean and covariance
// of some points. It reports false for fewer than three.
func EllipseOf(points []Point, share float64) (Ellipse, bool) {
	if len(points) < 3 {
		return Ellipse{}, false
	}
	xs, ys := make([]float64, len(points)), make([]float64, len(points))
	for i, p := range points {
		xs[i], ys[i] = p.X, p.Y
	}
	xx, yy := stat.Variance(xs, nil), stat.Variance(ys, nil)
	xy := stat.Covariance(xs, ys, nil)
	middle, apart := (xx+yy)/2, math.Hypot((xx-yy)/2, xy) // the eigenvalues are middle ± apart
	quantile := -2 * math.Log(1-share)                    // the quantile of χ² with two degrees of freedom
	return Ellipse{
		Centre: Point{X: stat.Mean(xs, nil), Y: stat.Mean(ys, nil)},
		Major:  math.Sqrt(quantile * (middle + apart)), Minor: math.Sqrt(quantile * max(0, middle-apart)),
		Angle: math.Atan2(2*xy, xx-yy) / 2,
	}, true
}

// Outline returns a closed line round it.
func (e Ellipse) Outline() []Point {
	const sides = 72
	sinA, cosA := math.Sincos(e.Angle)
	points := make([]Point, sides+1)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		u, v := e.Major*cos, e.Minor*sin
		points[i] = Point{X: e.Centre.X + u*cosA - v*sinA, Y: e.Centre.Y + u*sinA + v*cosA}
	}
	return points
}
