package panels

import (
	"image/color"

	"github.com/heftsim/heft/viewer/scene"
	"github.com/heftsim/heft/viewer/session"
)

// drawMessages draws any error at the top of the viewport, and notices and the current mode at the bottom.
func (p *Panels) drawMessages() {
	s, room := p.session, p.viewport.inset(14, 14)
	if s.Problem != "" {
		w := p.layOut(s.Problem, normal.withColour(scene.White).upTo(8), min(room.w, 760)-32)
		card := box{room.x, room.y, min(room.w, 760), w.h + 48}
		p.controls = append(p.controls, control{box: card})
		p.fillRounded(card, 6, scene.RGB(0x4a1f27))
		p.fillRounded(box{card.x, card.y, 4, card.h}, 2, scene.Red)
		inner := card.inset(16, 10)
		advice := "This is the last good run. Mend the file and it reloads; Esc hides this."
		if p.run.IsLive() {
			advice = "This is what was seen of the room. R joins it again; Esc hides this."
		}
		p.write(advice, small.withColour(scene.RGB(0xe0a9b0)), inner.cutBottom(20))
		p.drawBlock(w, inner)
	}
	pill := func(text string, colour color.NRGBA) {
		w := p.layOut(text, style{size: 12, colour: colour}.centred(), room.w-24)
		b := room.cutBottom(26)
		room.cutBottom(6)
		b.x, b.w = b.x+(b.w-w.w)/2-12, w.w+24
		p.fillRounded(b, 13, scene.Faded(insetColour, 0.88))
		p.drawBlock(w, b)
	}
	switch {
	case s.Bare:
	case s.IsWalking():
		pill("W A S D and the mouse   ·   E uses   ·   Q cycles   ·   G drops   ·   hold F to throw   ·   Esc ends", scene.Gold)
	case s.IsPlayingHand():
		pill("Drag to hold, and let go moving to throw.   Right drag orbits.   S saves a log.   H ends.", scene.Gold)
	case p.run.IsRoom() && len(s.Cursor.Players) == 0:
		pill("Nobody is in the room.", textColour)
	case p.run.Scenario.HasSupply() && len(p.run.Tracks) == 0:
		pill("Nobody is here. Drop a log on the window, or press H and drag to throw.", textColour)
	case s.Eyes != "":
		pill("Through the eyes of "+s.Eyes, dimColour)
	case s.Following != "":
		pill("Following "+s.Following, dimColour)
	}
	if s.IsLoading() {
		pill("Loading…", textColour)
	} else if s.Notice != "" {
		pill(s.Notice, textColour)
	}
}

func (p *Panels) drawHelp() {
	const columns, padding = 2, 24
	p.fill(p.window, scene.Faded(insetColour, 0.75))
	p.controls = append(p.controls, control{box: p.window, press: p.key("?")})

	rows := (len(session.Keys) + columns - 1) / columns
	tallest := make([]float64, rows) // in lines, with the heading and a gap
	lines := 0.0
	for i, group := range session.Keys {
		tallest[i/columns] = max(tallest[i/columns], float64(len(group.Bindings))+2)
	}
	for _, count := range tallest {
		lines += count
	}
	line := min(22, (p.window.h-2*padding)/lines)
	w, h := min(700, p.window.w-8), (lines-0.7)*line+2*padding
	card := box{(p.window.w - w) / 2, (p.window.h - h) / 2, w, h}
	p.fillRounded(card.inset(-1, -1), 11, hoverColour)
	p.fillRounded(card, 10, panelColour)

	inner, band := card.inset(padding, padding), box{}
	for i, group := range session.Keys {
		if i%columns == 0 {
			band = inner.cutTop(tallest[i/columns] * line)
		}
		cell := band.cutLeft(inner.w / columns)
		p.write(group.Title, heading.withColour(scene.Gold), cell.cutTop(1.2*line))
		for _, binding := range group.Bindings {
			row := cell.cutTop(line)
			p.write(binding.Label, normal.withColour(scene.White), row.cutLeft(96))
			p.write(binding.Does, normal.withColour(dimColour), row)
		}
	}
}
