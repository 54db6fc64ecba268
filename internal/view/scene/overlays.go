package scene

import (
	"fmt"
	"image/color"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// pixels returns the length that so many pixels have at a point, at scale 1.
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

// velocities draws the way of the next tenth of a second.
func (b *Builder) velocities() {
	const ahead, slowest = 0.1, 0.02 // s; m/s
	pen := b.list.mark(1.8, Green)
	for i := range b.cursor.Bodies {
		if body := &b.cursor.Bodies[i]; body.Velocity.Len() > slowest {
			pen.arrow(body.Pose.Position, body.Pose.Position.AddScaled(body.Velocity, ahead))
		}
	}
}

// axes draws a pose: X red, Y green, and forward blue.
func (b *Builder) axes(pose geom.Pose, pixels float64) {
	length := b.pixels(pixels, pose.Position)
	for i, colour := range [...]color.NRGBA{Red, Green, Blue} {
		tip := [...]geom.Vec3{{X: length}, {Y: length}, {Z: -length}}[i]
		b.list.mark(1.8, colour).line(pose.Position, pose.Apply(tip))
	}
}

func (b *Builder) gripPoints() {
}

func (b *Builder) holds() {
	for i := range b.cursor.Players {
		p := &b.cursor.Players[i]
		for side, hand := range p.Hands {
			body := b.cursor.BodyByID(hand.Held)
			if body == nil {
				continue
			}
			colour := HandColour(p.Seat, xrinput.Hand(side))
			b.list.mark(1.8, colour).line(hand.Pose.Position, body.Pose.Position)
			b.list.mark(6, colour).dot(body.Pose.Position)
			b.list.label(hand.Pose.Position, 0.1, fmt.Sprintf("%s/%s holds %s", p.Name, xrinput.Hand(side), body.Name), colour)
		}
	}
}

// sleepers labels what sleeps, if that is little. Its colour is the bodies' own business.
func (b *Builder) sleepers() {
	const few = 24
	for i := 0; i < len(b.cursor.Bodies) && len(b.cursor.Bodies) <= few; i++ {
		if body := &b.cursor.Bodies[i]; isSleeper(body) {
			b.list.label(body.Pose.Position, b.lookOf(body).radius*body.Scale, "asleep", Blue)
		}
	}
}

func (b *Builder) names() {
	for i := range b.cursor.Bodies {
		body := &b.cursor.Bodies[i]
		if look := b.lookOf(body); body.Name != "" && !look.isFloor {
			b.list.label(body.Pose.Position, look.radius*body.Scale, body.Name, White)
		}
	}
}

func (b *Builder) joints() {
	pen, link := b.list.mark(2, Violet), b.list.mark(1, Faded(Violet, 0.6))
	for i := range b.cursor.Joints {
		j := &b.cursor.Joints[i]
		size, text := b.pixels(12, j.AnchorA), j.Kind.String()
		b.list.mark(7, Violet).dot(j.AnchorA)
		pen.line(j.AnchorA, j.AnchorB)
		if body := b.cursor.BodyByID(j.B); body != nil {
			link.line(j.AnchorB, body.Pose.Position)
		}
		switch j.Kind {
		case physics.Hinge:
			pen.line(j.AnchorA.AddScaled(j.Axis, -2*size), j.AnchorA.AddScaled(j.Axis, 2*size))
			pen.ring(j.AnchorA, j.Axis, size)
			text += fmt.Sprintf(" %.0f°", geom.Degrees(j.Value))
		case physics.Slider:
			if j.Limit.Enabled {
				pen.line(j.AnchorA.AddScaled(j.Axis, j.Limit.Low), j.AnchorA.AddScaled(j.Axis, j.Limit.High))
			}
			pen.arrow(j.AnchorB, j.AnchorB.AddScaled(j.Axis, 2*size))
			text += fmt.Sprintf(" %.2f m", j.Value)
		case physics.Distance:
			text += fmt.Sprintf(" %.2f m", j.Value)
		default:
			pen.ring(j.AnchorA, j.AnchorA.Sub(b.list.View.Eye.Position).Unit(), size/1.5)
		}
		b.list.label(j.AnchorA, size, text, Violet)
	}
}

// ropes draws distance joints, which stand for things that could be seen.
func (b *Builder) ropes() {
	for i := range b.cursor.Joints {
		j := &b.cursor.Joints[i]
		if j.Kind == physics.Distance {
			b.list.path(1.6, Slate).line(j.AnchorA, j.AnchorB)
			b.list.path(5, Slate).dot(j.AnchorA)
		}
	}
}
