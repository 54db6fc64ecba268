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
	text, found textBlock
	time        float64 // where a click takes the playhead, or −1
}

func (r *checkRow) height() float64 { return r.text.h + r.found.h + 14 }

func (p *Panels) checkRow(i int, width float64) checkRow {
	run, look := p.run, style{size: 12, colour: textColour, lines: 5}
	width -= checkGutter + 16
	if i >= len(run.Expectations) {
		return checkRow{verdict: "log", colour: scene.Amber, text: p.layOut(run.Caveats[i-len(run.Expectations)], look, width), time: -1}
	}
	row := checkRow{verdict: "pending", colour: dimColour, text: p.layOut(run.Expectations[i].Text, look, width), time: run.Duration()}
	if run.Expectations[i].Timed {
		row.time = run.Expectations[i].Time
	}
	if run.Checks != nil && run.Checks[i].Passed {
		row.verdict, row.colour = "passed", scene.Green
	} else if run.Checks != nil {
		row.verdict = "failed"
		row.colour = scene.Red
		row.found = p.layOut(run.Checks[i].Message, look.withColour(scene.Red), width)
		row.found.h += 6
	}
	return row
}

// drawChecks lists the expectations, and then what was guessed and repaired in the logs.
func (p *Panels) drawChecks(b box) {
	count := len(p.run.Expectations) + len(p.run.Caveats)
	if count == 0 {
		p.write("The scenario expects nothing.", small.centred(), b.cutTop(60))
		return
	}
	b.cutTop(4)
	fit := 0 // how many rows fit when the list is scrolled to its end
	for room := b.h; fit < count; fit++ {
		last := p.checkRow(count-1-fit, b.w)
		room -= last.height()
		if room < 0 {
			break
		}
	}
	for i := p.scrollable(b, count, max(fit, 1)); i < count && b.h > 0; i++ {
		check := p.checkRow(i, b.w)
		row := b.cutTop(check.height())
		if check.time >= 0 && b.h >= 0 {
			p.button(row.inset(6, 1), fmt.Sprint("row ", i), false, func() { p.session.PauseAt(check.time, "") })
		}
		row = row.inset(0, 7)
		p.write(check.verdict, small.withColour(check.colour), box{row.x + 14, row.y, checkGutter - 14, 14})
		row.cutLeft(checkGutter)
		p.drawBlock(check.text, row.cutTop(check.text.h))
		p.drawBlock(check.found, row)
	}
}
