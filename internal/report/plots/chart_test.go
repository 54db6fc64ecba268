package plots

import (
	"bytes"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
)

func TestAnEllipseHoldsItsShareOfANormalCloud(t *testing.T) {
	const count, angle = 20000, 0.5
	dice, points := rand.New(rand.NewPCG(1, 2)), make([]Point, count)
	sin, cos := math.Sincos(angle)
	for i := range points {
		u, v := 3*dice.NormFloat64(), dice.NormFloat64()
		points[i] = Point{X: 5 + u*cos - v*sin, Y: -2 + u*sin + v*cos}
	}
	e, _ := EllipseOf(points, 0.95)
	inside := 0.0
	for _, p := range points {
		x, y := p.X-e.Centre.X, p.Y-e.Centre.Y
		if math.Hypot((x*cos+y*sin)/e.Major, (y*cos-x*sin)/e.Minor) < 1 {
			inside += 1.0 / count
		}
	}
	if math.Abs(inside-0.95) > 0.005 || math.Abs(e.Angle-angle) > 0.01 || math.Abs(e.Major/e.Minor-3) > 0.05 {
		t.Errorf("%+v holds %v", e, inside)
	}
}

func TestAChartDrawsNothingOnePointAndAnyScale(t *testing.T) {
	for _, points := range [][]Point{nil, {{X: 1, Y: 1}}, {{X: 1e8, Y: 1e8}}, {{X: -1e9}, {X: 1e9, Y: 1e-9}}} {
		c := NewChart("x", "y")
		c.SameScale = true
		c.Line(points, color.Black, 1)
		c.Dots(points, color.Black, 1)
		if svg, err := c.SVG(400, 300); err != nil || !bytes.HasPrefix(svg, []byte("<svg")) || bytes.Contains(svg, []byte("NaN")) {
			t.Errorf("%v: %v in %.200s", points, err, svg)
		}
	}
}
