package panels

import (
	"fmt"
	"image/color"
	"math"
	"strconv"

	"github.com/heftsim/heft/viewer/scene"
)

const transportHeight = 38

// icon is some polygons about a centre, which point right.
type icon [][]float64

var (
	playIcon  = icon{{-4, -7, 7, 0, -4, 7}}
	pauseIcon = icon{{-5, -6, -1.5, -6, -1.5, 6, -5, 6}, {1.5, -6, 5, -6, 5, 6, 1.5, 6}}
	stepIcon  = icon{{-4, -5, 3, 0, -4, 5}, {3, -5, 5, -5, 5, 5, 3, 5}}
	eventIcon = icon{{-7, -5, 0, 0, -7, 5}, {4, -4, 8, 0, 4, 4, 0, 0}}
)

func (p *Panels) drawIcon(shape icon, b box, direction float64, colour color.NRGBA) {
	for _, polygon := range shape {
		corners := append([]float64{}, polygon...)
		for i := 0; i < len(corners); i += 2 {
			corners[i] *= direction
		}
		p.polygon(b.x+b.w/2, b.y+b.h/2, colour, corners...)
	}
}

func (p *Panels) drawTransport(row box) {
	s := p.session
	row = row.inset(10, 6)
	middle := playIcon
	if s.Playing {
		middle = pauseIcon
	}
	for _, b := range []struct {
		name, key string
		shape     icon
		direction float64
	}{
		{"previous event", "p", eventIcon, -1}, {"step back", "left", stepIcon, -1}, {"play", "space", middle, 1},
		{"step", "right", stepIcon, 1}, {"next event", "n", eventIcon, 1},
	} {
		cell := row.cutLeft(30)
		p.button(cell, b.name, false, p.key(b.key))
		p.drawIcon(b.shape, cell, b.direction, textColour)
	}

	word := func(text, name, key string, width float64, isOn bool) {
		cell := row.cutLeft(width)
		p.button(cell, name, isOn, p.key(key))
		p.write(text, normal.centred(), cell)
	}
	row.cutLeft(14)
	word("−", "slower", "-", 24, false)
	p.write(strconv.FormatFloat(s.Speed, 'g', 3, 64)+"×", figures.centred(), row.cutLeft(46))
	word("+", "faster", "+", 24, false)
	row.cutLeft(8)
	word("loop", "loop", "l", 46, s.Looping)
	row.cutLeft(18)

	row.cutLeft(p.write(clockText(s.Time, 3), style{size: 14, colour: scene.White}, row) + 6)
	row.cutLeft(p.write("/ "+clockText(p.run.Duration(), 2), figures.withColour(faintColour), row) + 14)
	if p.run.IsBusy() && p.run.IsLive() {
		text, colour := "live", scene.Green
		if p.run.Duration()-s.Time > 0.5 {
			text, colour = "End goes to the present", scene.Amber
		}
		row.cutLeft(p.write(text, small.withColour(colour), row) + 14)
	} else if p.run.IsBusy() {
		row.cutLeft(p.write("simulating…", small.withColour(scene.Amber), row) + 14)
	}
	if row.w > 130 && !p.run.IsLive() {
		p.write(fmt.Sprintf("step %d at %g Hz", s.Cursor.Step, p.run.Rate), figures.withColour(faintColour).flushRight(), row)
	}
}

// clockText formats seconds as results and --at do, so that a time can be copied from one to the other.
func clockText(seconds float64, decimals int) string {
	return strconv.FormatFloat(math.Abs(seconds), 'f', decimals, 64) + " s"
}
