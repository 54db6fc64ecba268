//go:build cgo

package window

import (
	"image"

	"gioui.org/gpu/headless"
	"gioui.org/op"
)

// painter turns Gio's operations into pixels. Gio cannot draw into a desktop OpenGL
// context everywhere, so it has a hidden one of its own.
type painter struct {
	surface *headless.Window
	pixels  *image.RGBA
}

// paint returns a picture of at least some size. The next call reuses it.
func (p *painter) paint(ops *op.Ops, size image.Point) (_ *image.RGBA, err error) {
	// A new surface is slow to make, so one serves for many sizes while the user resizes.
	const grain = 128
	size = size.Add(image.Pt(grain-1, grain-1)).Div(grain).Mul(grain)
	if p.surface == nil || p.surface.Size() != size {
		p.release()
		if p.surface, err = headless.NewWindow(size.X, size.Y); err != nil {
			return nil, err
		}
		p.pixels = image.NewRGBA(image.Rectangle{Max: size})
	}
	if err := p.surface.Frame(ops); err != nil {
		return nil, err
	}
	return p.pixels, p.surface.Screenshot(p.pixels)
}

func (p *painter) release() {
	if p.surface != nil {
		p.surface.Release()
		p.surface = nil
	}
}
