package panels

import (
	"image"
	"image/color"
	"math"

	"gioui.org/f32"
	"gioui.org/font"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"gioui.org/text"
	"gioui.org/unit"
	"gioui.org/widget"

	"github.com/heftsim/heft/internal/report"
	"github.com/heftsim/heft/viewer/scene"
)

var (
	panelColour  = scene.RGB(0x15181f)
	insetColour  = scene.RGB(0x0f1116)
	raisedColour = scene.RGB(0x232833)
	hoverColour  = scene.RGB(0x2e3543)
	activeColour = scene.RGB(0x27466e)
	textColour   = scene.RGB(0xdde3ec)
	dimColour    = scene.Slate
	faintColour  = scene.RGB(0x6b7588)
)

// box is a rectangle in pixels at scale 1, as all lengths in this package are.
type box struct{ x, y, w, h float64 }

func (b box) right() float64  { return b.x + b.w }
func (b box) bottom() float64 { return b.y + b.h }

func (b box) inset(x, y float64) box { return box{b.x + x, b.y + y, b.w - 2*x, b.h - 2*y} }

func (b box) has(x, y float64) bool { return x >= b.x && x < b.right() && y >= b.y && y < b.bottom() }

func (b box) overlaps(o box) bool {
	return b.x < o.right() && o.x < b.right() && b.y < o.bottom() && o.y < b.bottom()
}

// cutLeft removes a strip from the left of a box, and returns the strip. The other three cut from their own sides.
func (b *box) cutLeft(w float64) box {
	b.x, b.w = b.x+w, b.w-w
	return box{b.x - w, b.y, w, b.h}
}

func (b *box) cutRight(w float64) box {
	b.w -= w
	return box{b.right(), b.y, w, b.h}
}

func (b *box) cutTop(h float64) box {
	b.y, b.h = b.y+h, b.h-h
	return box{b.x, b.y - h, b.w, h}
}

func (b *box) cutBottom(h float64) box {
	b.h -= h
	return box{b.x, b.bottom(), b.w, h}
}

// canvas draws with Gio, on whole pixels of the display.
type canvas struct {
	ops    *op.Ops
	shaper *text.Shaper
	scale  float64
}

func (c canvas) pixel(length float64) int { return int(math.Round(length * c.scale)) }

func (c canvas) pixels(b box) image.Rectangle {
	return image.Rectangle{image.Pt(c.pixel(b.x), c.pixel(b.y)), image.Pt(c.pixel(b.right()), c.pixel(b.bottom()))}
}

func (c canvas) fill(b box, colour color.NRGBA) {
	paint.FillShape(c.ops, colour, clip.Rect(c.pixels(b)).Op())
}

func (c canvas) fillRounded(b box, radius float64, colour color.NRGBA) {
	if b.w > 0 && b.h > 0 {
		paint.FillShape(c.ops, colour, clip.UniformRRect(c.pixels(b), c.pixel(min(radius, b.w/2, b.h/2))).Op(c.ops))
	}
}

// polygon fills the corners x, y, x, y…, given from a point.
func (c canvas) polygon(x, y float64, colour color.NRGBA, corners ...float64) {
	var path clip.Path
	path.Begin(c.ops)
	for i := 0; i < len(corners); i += 2 {
		corner := f32.Pt(float32((x+corners[i])*c.scale), float32((y+corners[i+1])*c.scale))
		if i == 0 {
			path.MoveTo(corner)
		} else {
			path.LineTo(corner)
		}
	}
	path.Close()
	paint.FillShape(c.ops, colour, clip.Outline{Path: path.End()}.Op())
}

func (c canvas) clip(b box) clip.Stack { return clip.Rect(c.pixels(b)).Push(c.ops) }

// style is how text looks. By default it is one line, flush left.
type style struct {
	size   float64
	colour color.NRGBA
	bold   bool
	align  text.Alignment
	lines  int
}

var (
	normal  = style{size: 13, colour: textColour}
	small   = style{size: 11.5, colour: dimColour}
	heading = style{size: 13, colour: textColour, bold: true}
	figures = style{size: 12, colour: textColour}
)

func (s style) withColour(colour color.NRGBA) style { s.colour = colour; return s }
func (s style) flushRight() style                   { s.align = text.End; return s }
func (s style) centred() style                      { s.align = text.Middle; return s }
func (s style) upTo(lines int) style                { s.lines = lines; return s }

// textBlock is text that has been laid out, and can be measured before it is drawn.
type textBlock struct {
	call  op.CallOp
	w, h  float64
	align text.Alignment
}

// layOut lays text out within a width. Characters that are not printable are escaped.
func (c canvas) layOut(content string, s style, width float64) textBlock {
	const longest = 2000 // bytes; no panel could show more
	face := font.Font{Typeface: "Go"}
	if s.bold {
		face.Weight = font.Bold
	}
	ink := op.Record(c.ops)
	paint.ColorOp{Color: s.colour}.Add(c.ops)
	material := ink.Stop()

	gtx := layout.Context{Ops: c.ops, Metric: unit.Metric{PxPerDp: float32(c.scale), PxPerSp: float32(c.scale)}}
	gtx.Constraints.Max = image.Pt(max(c.pixel(width), 1), math.MaxInt16)
	macro := op.Record(c.ops)
	label := widget.Label{MaxLines: max(s.lines, 1), LineHeightScale: 1.3}
	if s.lines <= 1 {
		label.WrapPolicy = text.WrapGraphemes
	}
	size := label.Layout(gtx, c.shaper, face, unit.Sp(s.size), report.Plain(content[:min(len(content), longest)]), material).Size
	return textBlock{macro.Stop(), float64(size.X) / c.scale, float64(size.Y) / c.scale, s.align}
}

// drawBlock draws a block of text, centred vertically in a box.
func (c canvas) drawBlock(w textBlock, b box) {
	switch w.align {
	case text.End:
		b.x += b.w - w.w
	case text.Middle:
		b.x += (b.w - w.w) / 2
	}
	defer op.Offset(image.Pt(c.pixel(b.x), c.pixel(b.y+(b.h-w.h)/2))).Push(c.ops).Pop()
	w.call.Add(c.ops)
}

// write draws text in a box, and returns its width.
func (c canvas) write(content string, s style, b box) float64 {
	if content == "" || b.w < 8 {
		return 0
	}
	w := c.layOut(content, s, b.w)
	c.drawBlock(w, b)
	return w.w
}
