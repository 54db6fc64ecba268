package scene

import (
	"fmt"
	"image/color"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/xrinput"
)

// axes draws a pose: X red, Y green, and forward blue.
func (b *Builder) axes(pose geom.Pose) {
	length := b.pixels(18, pose.Position)
	for i, colour := range [...]color.NRGBA{Red, Green, Blue} {
		tip := [...]geom.Vec3{{X: length}, {Y: length}, {Z: -length}}[i]
		b.list.mark(1.8, colour).line(pose.Position, pose.Apply(tip))
	}
}

// gripPoints draws the bodies' grip points, the anchor of each hand that holds, and the reach of each free hand.
func (b *Builder) gripPoints() {
	colours := map[grip.Side]color.NRGBA{grip.EitherHand: White, grip.LeftHand: HandColour(0, xrinput.Left), grip.RightHand: HandColour(0, xrinput.Right)}
	for i := range b.cursor.Bodies {
		body := &b.cursor.Bodies[i]
		for _, point := range b.appearanceOf(body).GripPoints {
			from, _ := point.Nearest(point.Pose.Position)
			from.Position = from.Position.Scale(body.Scale)
			pose := body.Pose.Mul(from)
			b.axes(pose)
			b.list.mark(3.5, colours[point.Side]).line(pose.Position, body.Pose.Apply(from.Position.AddScaled(point.Shaft, body.Scale)))
			b.list.mark(8, colours[point.Side]).dot(pose.Position)
		}
	}
	b.eachHand(func(p *playback.Player, side xrinput.Hand, hand *playback.Hand) {
		if at := hand.Pose.Position; hand.Held != (physics.BodyID{}) {
			b.axes(hand.Anchor)
			b.list.mark(8, Gold).dot(hand.Anchor.Position)
		} else if hand.Tracked && !p.IsPointer {
			b.list.mark(1, Faded(HandColour(p.Index, side), 0.6)).ring(at, at.Sub(b.list.View.Eye.Position).Unit(), playback.Reach)
		}
	})
}

func (b *Builder) holds() {
	b.eachHand(func(p *playback.Player, side xrinput.Hand, hand *playback.Hand) {
		if body := b.cursor.BodyByID(hand.Held); body != nil {
			colour := HandColour(p.Index, side)
			b.list.mark(1.8, colour).line(hand.Pose.Position, body.Pose.Position)
			b.list.mark(6, colour).dot(body.Pose.Position)
			b.list.caption(hand.Pose.Position, fmt.Sprintf("%s/%s holds %s", p.Name, side, body.Name), colour)
		}
	})
}

// rays draws the line from a hand to what it points at from afar.
func (b *Builder) rays() {
	b.eachHand(func(_ *playback.Player, _ xrinput.Hand, hand *playback.Hand) {
		if hand.IsPointing {
			b.list.path(1.2, Faded(Green, 0.6)).line(hand.Aim.Position, hand.PointsAt)
			b.list.path(5, Green).dot(hand.PointsAt)
		}
	})
}

func (b *Builder) eachHand(visit func(*playback.Player, xrinput.Hand, *playback.Hand)) {
	for i := range b.cursor.Players {
		p := &b.cursor.Players[i]
		for side := range p.Hands {
			visit(p, xrinput.Hand(side), &p.Hands[side])
		}
	}
}
