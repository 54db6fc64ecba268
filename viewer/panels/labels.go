package panels

import (
	"math"
	"slices"

	"github.com/heftsim/heft/viewer/scene"
)

// drawLabels draws the scene's text beside what it names. A label for which there is no free place is left out.
func (p *Panels) drawLabels(list *scene.List, legend box) {
	defer p.clip(p.viewport).Pop()
	p.placer.begin(p.viewport, legend, list, p.scale)
	for _, label := range list.Labels {
		w := p.layOut(label.Text, small.withColour(label.Colour).centred(), 240)
		subject := subjectOf(label, p.scale)
		b, isFar, found := p.placer.place(subject, w.w+10, 18, label.IsBelow)
		if !found {
			continue
		}
		if isFar {
			p.drawLeaderLine(b, subject, label)
		}
		p.fillRounded(b, 4, scene.Faded(insetColour, 0.78))
		p.drawBlock(w, b)
	}
}

// drawLeaderLine draws a thin line from a label's edge to the middle of what it names.
func (p *Panels) drawLeaderLine(b, subject box, label scene.Label) {
	toX, toY := subject.x+subject.w/2, subject.y+subject.h/2
	x, y := min(max(toX, b.x), b.right()), min(max(toY, b.y), b.bottom())
	dx, dy := toX-x, toY-y
	half := 0.5 / math.Hypot(dx, dy) // of a pixel's width
	asideX, asideY := -dy*half, dx*half
	p.polygon(x, y, scene.Faded(label.Colour, 0.55), asideX, asideY, dx+asideX, dy+asideY, dx-asideX, dy-asideY, -asideX, -asideY)
}

func subjectOf(label scene.Label, scale float64) box {
	return box{label.X / scale, label.Y / scale, 0, 0}.inset(-label.HalfWidth/scale, -label.HalfHeight/scale)
}

// labelPlacer finds free places for one frame's labels.
type labelPlacer struct {
	viewport box
	fixed    []box        // the legend, and the small things that are named
	labels   []box        // placed so far
	lines    [][2]float64 // points that should not be covered, if there is another place
}

func (p *labelPlacer) begin(stage, legend box, list *scene.List, scale float64) {
	const large = 64 // pixels across; a label hides little of something this large
	p.viewport = stage
	p.fixed = append(p.fixed[:0], legend)
	p.labels = p.labels[:0]
	p.lines = p.lines[:0]
	for _, label := range list.Labels {
		if subject := subjectOf(label, scale); subject.w < large {
			p.fixed = append(p.fixed, subject)
		}
	}
	for _, point := range list.KeepClear {
		p.lines = append(p.lines, [2]float64{point[0] / scale, point[1] / scale})
	}
}

// sides lists where a label may go, best first: above, to the right, to the left, below, and at the corners.
var sides = [...][2]float64{{0, -1}, {1, 0}, {-1, 0}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}

// place reserves the nearest free box of a size beside a subject. If isFar is true, the label needs a leader line.
func (p *labelPlacer) place(subject box, w, h float64, isBelow bool) (best box, isFar, found bool) {
	const near = 4
	for _, gap := range [...]float64{near, 24, 46} {
		for _, side := range sides {
			if isBelow {
				side[1] = -side[1]
			}
			b := box{
				subject.x + (subject.w-w)/2 + side[0]*((subject.w+w)/2+gap),
				subject.y + (subject.h-h)/2 + side[1]*((subject.h+h)/2+gap), w, h,
			}
			if !p.isFree(b) {
				continue
			}
			coversLine := slices.ContainsFunc(p.lines, func(at [2]float64) bool { return b.inset(-2, -2).has(at[0], at[1]) })
			if !found || !coversLine {
				best = b
				isFar = gap > near || side[0]*side[1] != 0
				found = true
			}
			if !coversLine {
				break
			}
		}
		if found {
			p.labels = append(p.labels, best)
			break
		}
	}
	return best, isFar, found
}

func (p *labelPlacer) isFree(b box) bool {
	return p.viewport.has(b.x, b.y) && p.viewport.has(b.right(), b.bottom()) &&
		!slices.ContainsFunc(p.labels, b.inset(-2, -2).overlaps) && !slices.ContainsFunc(p.fixed, b.overlaps)
}

// drawLegend draws the legend in the viewport's top left corner, and returns its box.
func (p *Panels) drawLegend(legend *scene.Legend) box {
	const width, line, stroke = 204, 17, 14
	room := p.viewport.inset(14, 14)
	card := box{room.x, room.y, width, line*float64(len(legend.Rows)+1) + 12}
	if len(legend.Rows) == 0 || room.w < 2*width || room.h < 2*card.h {
		return box{}
	}
	p.fillRounded(card, 6, scene.Faded(insetColour, 0.78))
	inner := card.inset(10, 6)
	p.write(legend.Title, small, inner.cutTop(line))
	for _, entry := range legend.Rows {
		row := inner.cutTop(line)
		p.fill(box{row.x, row.y + line/2, stroke, 2}, entry.Colour)
		row.cutLeft(stroke + 8)
		row.cutRight(p.write(entry.Value, small.withColour(entry.Colour).flushRight(), row))
		p.write(entry.Name, small.withColour(entry.Colour), row)
	}
	return card
}
