// Package camera has the viewer's point of view: orbiting, framing, and the
// projection between the world and pixels.
//
// It is not promised, and may change in any release.
package camera

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/heftsim/heft/geom"
)

// The vertical fields of view, in radians.
const (
	orbitFieldOfView = 34 * math.Pi / 180
	eyesFieldOfView  = 95 * math.Pi / 180
)

const nearest, farthest = 0.05, 1e5 // m from the target

// Orbit is a camera that looks at a target from a distance.
type Orbit struct {
	Target geom.Vec3
	// Yaw is about +Y from looking along −Z, and Pitch is how far down it looks, in radians.
	Yaw, Pitch float64
	Distance   float64
}

// Facing returns an orbit that looks at a horizontal heading from behind and to the right. A zero heading means −Z.
func Facing(heading geom.Vec3) Orbit {
	o := Orbit{Target: geom.V(0, 1, 0), Yaw: geom.Radians(28), Pitch: geom.Radians(28), Distance: 5}
	if heading.Len() > 0 {
		o.Yaw = math.Atan2(-heading.X, -heading.Z) + geom.Radians(58)
		o.Pitch = geom.Radians(20)
	}
	return o
}

func (o *Orbit) rotation() geom.Quat {
	return geom.AxisAngle(geom.V(0, 1, 0), o.Yaw).Mul(geom.AxisAngle(geom.V(1, 0, 0), -o.Pitch))
}

// View returns what the orbit sees in a part of the window.
func (o *Orbit) View(area image.Rectangle) View {
	rotation := o.rotation()
	eye := geom.Pose{Position: o.Target.Add(rotation.Rotate(geom.V(0, 0, o.Distance))), Rotation: rotation}
	return View{Eye: eye, Area: area, FieldOfView: orbitFieldOfView, Distance: o.Distance}
}

// Turn adds to the yaw and the pitch, in radians. The pitch stops short of the poles.
func (o *Orbit) Turn(yaw, pitch float64) {
	const steepest = 89 * math.Pi / 180
	o.Yaw = math.Remainder(o.Yaw+yaw, 2*math.Pi)
	o.Pitch = geom.Clamp(o.Pitch+pitch, -steepest, steepest)
}

// KeepAbove tilts the orbit, if need be, so that the eye is no lower than a height.
func (o *Orbit) KeepAbove(height float64) {
	o.Turn(0, max(0, math.Asin(geom.Clamp((height-o.Target.Y)/o.Distance, -1, 1))-o.Pitch))
}

// Pan moves the camera so that the target goes by so many pixels across the screen.
func (o *Orbit) Pan(area image.Rectangle, right, down float64) {
	pixel := o.View(area).PixelSize(o.Target)
	o.Target = o.Target.Add(o.rotation().Rotate(geom.V(-right*pixel, down*pixel, 0)))
}

// Zoom scales the distance by a factor, keeping a point where it is on the screen.
func (o *Orbit) Zoom(factor float64, about geom.Vec3) {
	factor = geom.Clamp(o.Distance*factor, nearest, farthest) / o.Distance
	o.Target, o.Distance = about.Lerp(o.Target, factor), o.Distance*factor
}

// Frame moves the camera as near as it can with all the points in view. It keeps the camera's direction.
func (o *Orbit) Frame(area image.Rectangle, points []geom.Vec3) {
	const fill = 0.84 // of the area
	const least = 0.7 // m
	if len(points) == 0 || area.Empty() {
		return
	}
	// In the camera's axes, the eye e sees a point p across if |p.x − e.x| ≤ slope·(e.z − p.z).
	// So e.x + slope·e.z ≥ max(p.x + slope·p.z), and likewise for the other three sides.
	rotation := o.rotation()
	up := fill * math.Tan(orbitFieldOfView/2)
	across := up * float64(area.Dx()) / float64(area.Dy())
	var right, left, top, bottom, back, front float64
	for _, point := range points {
		p := rotation.Unrotate(point.Sub(points[0]))
		right, left = max(right, p.X+across*p.Z), max(left, -p.X+across*p.Z)
		top, bottom = max(top, p.Y+up*p.Z), max(bottom, -p.Y+up*p.Z)
		back, front = min(back, p.Z), max(front, p.Z)
	}
	middle, eye := (back+front)/2, max((right+left)/(2*across), (top+bottom)/(2*up))
	o.Target = points[0].Add(rotation.Rotate(geom.V((right-left)/2, (top-bottom)/2, middle)))
	o.Distance = geom.Clamp(eye-middle, least, farthest)
}

// View is a perspective projection onto a part of the window. Pixels count from the window's top left corner.
type View struct {
	Eye         geom.Pose // looks along its −Z
	Area        image.Rectangle
	FieldOfView float64 // vertical, in radians
	// Distance is how far away the subject is, in metres. Shadows and depth are finest there.
	Distance float64
}

// Through returns the view through the eyes of a head at a pose.
func Through(head geom.Pose, area image.Rectangle) View {
	return View{Eye: head, Area: area, FieldOfView: eyesFieldOfView, Distance: 3}
}

// focalLength is the distance, in pixels, from the eye to the screen.
func (v View) focalLength() float64 {
	return float64(max(v.Area.Dy(), 1)) / 2 / math.Tan(v.FieldOfView/2)
}

func (v View) centre() (x, y float64) {
	return float64(v.Area.Min.X+v.Area.Max.X) / 2, float64(v.Area.Min.Y+v.Area.Max.Y) / 2
}

// Ray returns the unit direction from the eye through a pixel.
func (v View) Ray(x, y float64) geom.Vec3 {
	cx, cy := v.centre()
	return v.Eye.Rotation.Rotate(geom.V(x-cx, cy-y, -v.focalLength())).Unit()
}

// Project returns the pixel of a point, and whether the point is in front of the eye and inside the area.
func (v View) Project(point geom.Vec3) (x, y float64, visible bool) {
	p := v.Eye.Unapply(point)
	if p.Z > -1e-3 {
		return 0, 0, false
	}
	cx, cy := v.centre()
	scale := v.focalLength() / -p.Z
	x, y = cx+p.X*scale, cy-p.Y*scale
	return x, y, math.Abs(x-cx) < float64(v.Area.Dx())/2 && math.Abs(y-cy) < float64(v.Area.Dy())/2
}

// Spread returns the mean horizontal distance of points from their middle on the screen, as a fraction of its width.
func (v View) Spread(points []geom.Vec3) float64 {
	var middle, spread float64
	for _, point := range points {
		x, _, _ := v.Project(point)
		middle += x / float64(len(points))
	}
	for _, point := range points {
		x, _, _ := v.Project(point)
		spread += math.Abs(x-middle) / float64(len(points))
	}
	return spread / float64(max(v.Area.Dx(), 1))
}

// PixelSize returns about how many metres a pixel covers at a point.
func (v View) PixelSize(point geom.Vec3) float64 { return point.Dist(v.Eye.Position) / v.focalLength() }

// Range returns the nearest and farthest distances that are drawn.
func (v View) Range() (near, far float64) { return v.Distance / 100, max(v.Distance*100, 300) }

// Matrix takes a point, given from the eye in the world's axes, to clip space. With
// the eye as the origin, float32 is precise wherever in the world that is.
func (v View) Matrix() mgl32.Mat4 {
	near, far := v.Range()
	q := v.Eye.Rotation.Inverse()
	turn := mgl32.Quat{W: float32(q.W), V: mgl32.Vec3{float32(q.X), float32(q.Y), float32(q.Z)}}
	aspect := float32(max(v.Area.Dx(), 1)) / float32(max(v.Area.Dy(), 1))
	return mgl32.Perspective(float32(v.FieldOfView), aspect, float32(near), float32(far)).Mul4(turn.Mat4())
}
