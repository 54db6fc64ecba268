package scene

import (
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/viewer/playback"
)

// joints draws the joints, and each handle as the hinge or slider that it acts like.
func (b *Builder) joints() {
	for i := range b.cursor.Joints {
		b.joint(&b.cursor.Joints[i], b.cursor.BodyByID(b.cursor.Joints[i].B))
	}
	for i := range b.cursor.Bodies {
		body := &b.cursor.Bodies[i]
		if h, found := b.cursor.Handle(body); found {
			j := physics.JointState{Kind: physics.Hinge, AnchorA: h.Pivot, AnchorB: h.Pivot, Axis: h.Axis, Value: h.Value}
			j.Limit = h.Limit
			if !h.Turns {
				j.Kind, j.AnchorA = physics.Slider, h.Pivot.AddScaled(h.Axis, -h.Value)
			}
			b.joint(&j, body)
		}
	}
}

func (b *Builder) joint(j *physics.JointState, body *playback.Body) {
	pen := b.list.mark(2, Violet)
	size := b.pixels(12, j.AnchorA)
	text := j.Kind.String()
	b.list.mark(7, Violet).dot(j.AnchorA)
	pen.line(j.AnchorA, j.AnchorB)
	b.list.mark(1, Faded(Violet, 0.6)).line(j.AnchorB, body.Pose.Position)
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
