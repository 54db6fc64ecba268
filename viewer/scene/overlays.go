package scene

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// pixels returns the length in metres that some pixels, at scale 1, cover at a point.
func (b *Builder) pixels(count float64, at geom.Vec3) float64 {
	return count * b.list.Scale * b.list.View.PixelSize(at)
}

func (b *Builder) contacts() {
	dot, normal := b.list.mark(5, Red), b.list.mark(1.3, Faded(Red, 0.8))
	for _, c := range b.cursor.Contacts() {
		dot.dot(c.Point)
		normal.line(c.Point, c.Point.AddScaled(c.Normal, b.pixels(14, c.Point)))
	}
}

// velocities draws an arrow to where each body will be in a tenth of a second.
func (b *Builder) velocities() {
	const ahead = 0.1    // s
	const slowest = 0.02 // m/s
	pen := b.list.mark(1.8, Green)
	for i := range b.cursor.Bodies {
		if body := &b.cursor.Bodies[i]; body.Velocity.Len() > slowest {
			pen.arrow(body.Pose.Position, body.Pose.Position.AddScaled(body.Velocity, ahead))
		}
	}
}

// sleepers labels the sleeping bodies, if the scene has few bodies. They get their colour in [Builder.bodies].
func (b *Builder) sleepers() {
	const few = 24
	for i := 0; i < len(b.cursor.Bodies) && len(b.cursor.Bodies) <= few; i++ {
		if body := &b.cursor.Bodies[i]; isSleeper(body) {
			b.list.label(body.Pose.Position, b.appearanceOf(body).radius*body.Scale, "asleep", Blue)
		}
	}
}

func (b *Builder) names() {
	for i := range b.cursor.Bodies {
		body := &b.cursor.Bodies[i]
		if look := b.appearanceOf(body); body.Name != "" && body.Name != b.Selected && !look.IsFloor {
			b.list.addLabel(body.Pose.Position, look.radius*body.Scale, look.halfHeight(body), Label{Text: body.Name, Colour: White})
		}
	}
}

// ropes draws distance joints, since they usually stand for ropes or rods.
func (b *Builder) ropes() {
	for i := range b.cursor.Joints {
		j := &b.cursor.Joints[i]
		if j.Kind == physics.Distance {
			b.list.path(1.6, Slate).line(j.AnchorA, j.AnchorB)
			b.list.path(5, Slate).dot(j.AnchorA)
		}
	}
}
