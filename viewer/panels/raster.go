package panels

import (
	"image"
	"image/color"
	"image/draw"

	"gioui.org/op"
	"gioui.org/op/paint"
)

// raster is an opaque picture for thousands of small fills. As Gio's own operations each
// would be a draw call, and a software renderer would take 100 MiB to sort them.
type raster struct {
	canvas canvas
	image  *image.RGBA
	area   image.Rectangle // in the window
}

// raster draws an image of one colour in a box. Later fills of that image show too, beneath whatever is drawn after
// this call.
func (c canvas) raster(b box, colour color.NRGBA) raster {
	area := c.pixels(b).Canon()
	r := raster{c, image.NewRGBA(image.Rectangle{Max: area.Size()}), area}
	draw.Draw(r.image, r.image.Rect, image.NewUniform(colour), image.Point{}, draw.Src)
	defer c.clip(b).Pop()
	defer op.Offset(area.Min).Push(c.ops).Pop()
	paint.NewImageOp(r.image).Add(c.ops)
	paint.PaintOp{}.Add(c.ops)
	return r
}

// fill fills a box. Its sides are rounded to whole pixels, and its top and bottom are antialiased.
func (r raster) fill(b box, colour color.NRGBA) {
	top, bottom := b.y*r.canvas.scale, b.bottom()*r.canvas.scale
	area := image.Rect(r.canvas.pixel(b.x), int(top), r.canvas.pixel(b.right()), int(bottom)+1).Intersect(r.area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		cover := max(min(bottom, float64(y+1))-max(top, float64(y)), 0) * float64(colour.A) / 255
		for x := area.Min.X; x < area.Max.X; x++ {
			pixel := r.image.Pix[r.image.PixOffset(x-r.area.Min.X, y-r.area.Min.Y):]
			for i, value := range [...]uint8{colour.R, colour.G, colour.B} {
				pixel[i] = uint8(float64(pixel[i]) + (float64(value)-float64(pixel[i]))*cover + 0.5)
			}
		}
	}
}
