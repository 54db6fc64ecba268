package scene

import (
	"image/color"

	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/viewer/mesh"
	"github.com/heftsim/heft/viewer/playback"
)

var outlineColours = [...]color.NRGBA{playback.InRange: RGB(0xb9c4d6), playback.Targeted: Green}

// bodies draws every body, with an outline if it is selected or a hand could take it.
func (b *Builder) bodies() {
	const speck = 2.5 // A body with a smaller radius, in pixels, gets a dot.
	const few = 12    // In a scene of at most this many bodies, the smallest get a label too.
	b.list.HasFloor = b.cursor.HasFloor()
	showSleep := b.Shown["sleep"]
	for i := range b.cursor.Bodies {
		body := &b.cursor.Bodies[i]
		look := b.appearanceOf(body)
		pixels := look.radius * body.Scale / b.list.View.PixelSize(body.Pose.Position) / b.list.Scale

		layer, colour := &b.list.Opaque, look.colour
		switch {
		case look.IsSensor:
			layer, colour = &b.list.Transparent, Faded(Green, 0.035)
		case body.Name == "": // a part of a solid player
			layer, colour = &b.list.Transparent, Faded(White, 0.15)
		case showSleep && isSleeper(body):
			colour = RGB(0x46587a)
		}
		b.placeBody(layer, body, look, pixels, colour)

		if body.Name != "" && body.Name == b.Selected {
			b.placeBody(&b.list.Outlined, body, look, pixels, Blue)
			b.list.label(body.Pose.Position, look.radius*body.Scale, body.Name, Blue)
		} else if body.Highlight != playback.Unnoticed {
			b.placeBody(&b.list.Outlined, body, look, pixels, outlineColours[body.Highlight])
		}
		if pixels < speck && body.Motion != physics.Static { // Without a dot it would be too small to see.
			b.list.path(2*speck, colour).dot(body.Pose.Position)
			if pixels < 1 && len(b.cursor.Bodies) <= few {
				b.list.label(body.Pose.Position, 0, body.Name, colour)
			}
		}
	}
}

func isSleeper(body *playback.Body) bool { return body.Asleep && body.Motion == physics.Dynamic }

func (b *Builder) placeBody(layer *Layer, body *playback.Body, look *appearance, pixels float64, colour color.NRGBA) {
	const small = 8 // pixels of radius, under which a ball's facets cannot be seen
	for _, p := range look.parts {
		if p.Mesh == mesh.Ball && pixels < small {
			p.Mesh = mesh.CoarseBall
		}
		b.list.place(layer, p, body.Pose, body.Scale, colour)
	}
}
