package camera

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/heftsim/heft/geom"
)

// eachOrbit tries seeded orbits and areas, up to 10 km from the origin.
func eachOrbit(try func(dice *rand.Rand, o Orbit, area image.Rectangle)) {
	dice := rand.New(rand.NewPCG(5, 1))
	for range 200 {
		o := Orbit{Target: scatter(dice, 1e4), Yaw: 6 * dice.Float64(), Pitch: 3*dice.Float64() - 1.5, Distance: 0.5 + 20*dice.Float64()}
		try(dice, o, image.Rect(0, 0, 200+dice.IntN(1500), 200+dice.IntN(1000)).Add(image.Pt(dice.IntN(50), dice.IntN(50))))
	}
}

func scatter(dice *rand.Rand, size float64) geom.Vec3 {
	return geom.V(dice.Float64()-0.5, dice.Float64()-0.5, dice.Float64()-0.5).Scale(2 * size)
}

func TestRaysPixelsAndTheMatrixAgree(t *testing.T) {
	eachOrbit(func(dice *rand.Rand, o Orbit, area image.Rectangle) {
		view := o.View(area)
		across, down := dice.Float64(), dice.Float64()
		x, y := float64(area.Min.X)+across*float64(area.Dx()), float64(area.Min.Y)+down*float64(area.Dy())
		way := view.Ray(x, y).Scale(o.Distance)
		if px, py, visible := view.Project(view.Eye.Position.Add(way)); !visible || math.Hypot(px-x, py-y) > 1e-4 {
			t.Fatalf("the ray through %v, %v projects to %v, %v", x, y, px, py)
		}
		clip := mgl32.TransformCoordinate(mgl32.Vec3{float32(way.X), float32(way.Y), float32(way.Z)}, view.Matrix())
		if math.Hypot(float64(clip[0])-(2*across-1), float64(clip[1])-(1-2*down)) > 1e-4 {
			t.Fatalf("%v across and %v down is at %v in clip space", across, down, clip)
		}
		if _, _, visible := view.Project(view.Eye.Position.Sub(way)); visible {
			t.Fatal("a point behind the eye is visible")
		}
	})
}

func TestFramingShowsAllAndFillsTheView(t *testing.T) {
	eachOrbit(func(dice *rand.Rand, o Orbit, area image.Rectangle) {
		centre, points := scatter(dice, 1e4), make([]geom.Vec3, 8+dice.IntN(20))
		for i := range points {
			points[i] = centre.Add(scatter(dice, 5))
		}
		o.Frame(area, points)
		view, fill := o.View(area), 0.0
		cx, cy := view.centre()
		for _, point := range points {
			x, y, visible := view.Project(point)
			if !visible {
				t.Fatalf("%v is out of view", point)
			}
			fill = max(fill, 2*math.Abs(x-cx)/float64(area.Dx()), 2*math.Abs(y-cy)/float64(area.Dy()))
		}
		if fill < 0.8 {
			t.Fatalf("the points fill only %.2f of the view", fill)
		}
	})
}

func TestPanningAndZoomingKeepThingsUnderThePointer(t *testing.T) {
	eachOrbit(func(dice *rand.Rand, o Orbit, area image.Rectangle) {
		point := o.Target
		x, y, _ := o.View(area).Project(point)
		o.Pan(area, 40, -30)
		o.Zoom(0.5+dice.Float64(), point)
		if px, py, _ := o.View(area).Project(point); math.Hypot(px-x-40, py-y+30) > 1e-3 {
			t.Fatalf("it moved by %v, %v", px-x, py-y)
		}
	})
}

func TestTheOrbitNeverFlipsOrCollapses(t *testing.T) {
	o := Facing(geom.Vec3{})
	for range 500 {
		o.Turn(1, 1)
		o.Zoom(0.1, o.Target)
	}
	if up := o.View(image.Rect(0, 0, 9, 9)).Eye.Rotation.Rotate(geom.V(0, 1, 0)); up.Y <= 0 || math.Abs(o.Distance-nearest) > 1e-12 {
		t.Errorf("up is %v at a distance of %v", up, o.Distance)
	}
}
