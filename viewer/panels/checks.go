package panels

import (
	"fmt"
	"image/color"

	"github.com/heftsim/heft/viewer/scene"
)

const checkGutter = 62

// checkRow is an expectation with its verdict, or a caveat about a log.
type checkRow struct {
	verdict     string
	colour      color.NRGBA
	text, found words
	time        float64 // that a click goes to, or −1
}

func (r *checkRow) height() float64 { return r.text.h + r.found.h + 14 }

func (p *Panels) checkRow(i int, width float64) checkRow {
	t, look := p.tape, style{size: 12, colour: textColour, lines: 5}
	width -= checkGutter + 16
	if i >= len(t.Expectations) {
		return checkRow{verdict: "log", colour: scene.Amber, text: p.shape(t.Caveats[i-len(t.Expectations)], look, width), time: -1}
	}
	row := checkRow{verdict: "pending", colour: dimColour, text: p.shape(t.Expectations[i].Text, look, width), time: t.Duration()}
	if t.Expectations[i].Timed {
		row.time = t.Expectations[i].Time
	}
	if t.Checks != nil && t.Checks[i].Passed {
		row.verdict, row.colour = "passed", scene.Green
	} else if t.Checks != nil {
		row.verdict, row.colour, row.found = "failed", scene.Red, p.shape(t.Checks[i].Message, look.in(scene.Red), width)
		row.found.h += 6
	}
	return row
}

// drawChecks lists the expectations, and then what was guessed and repaired in the logs.
func (p *Panels) drawChecks(b box) {
	count := len(p.tape.Expectations) + len(p.tape.Caveats)
	if count == 0 {
		p.write("The scenario expects nothing.", small.centred(), b.cutTop(60))
		return
	}
	b.cutTop(4)
	fit := 0 // at the end of the list
	for room := b.h; fit < count; fit++ {
		last := p.checkRow(count-1-fit, b.w)
		if room -= last.height(); room < 0 {
			break
		}
	}
	for i := p.scrollable(b, count, max(fit, 1)); i < count && b.h > 0; i++ {
		check := p.checkRow(i, b.w)
		row := b.cutTop(check.height())
		if check.time >= 0 && b.h >= 0 {
			p.button(row.inset(6, 1), fmt.Sprint("row ", i), false, func() { p.session.Visit(check.time, "") })
		}
		row = row.inset(0, 7)
		p.write(check.verdict, small.in(check.colour), box{row.x + 14, row.y, checkGutter - 14, 14})
		row.cutLeft(checkGutter)
		p.put(check.text, row.cutTop(check.text.h))
		p.put(check.found, row)
	}
}
