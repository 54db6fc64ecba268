package panels

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/viewer/scene"
)

// drawDesktop draws the crosshair and the prompt, if the view is through a desktop player's eyes.
func (p *Panels) drawDesktop() {
	s := p.session
	me := s.Cursor.Player(s.Eyes)
	if me == nil || !me.Status.Desktop {
		return
	}
	defer p.clip(p.viewport).Pop()
	x, y := p.viewport.x+p.viewport.w/2, p.viewport.y+p.viewport.h/2
	p.fillRounded(box{x - 2, y - 2, 4, 4}, 2, scene.White)
	if me.Status.Charge > 0 {
		p.drawMeter(box{x - 40, y - 22, 80, 5}, me.Status.Charge, scene.Gold)
	}
	switch w := &me.Widget; w.Highlight {
	case interact.Targeted:
		p.drawPrompt(w, x, y+26)
	case interact.InRange:
		if px, py, visible := s.View().Project(w.Point); visible {
			p.polygon(px/p.scale, py/p.scale, scene.Faded(scene.White, 0.85), 0, -6, 6, 0, 0, 6, -6, 0)
		}
	}
	p.drawCarried(me)
}

func (p *Panels) drawPrompt(w *interact.Widget, x, y float64) {
	const width, line = 230, 20
	verb := strings.ReplaceAll(w.Verb, "_", " ")
	colour := scene.White
	lines := 2.0
	switch w.Kind {
	case interact.Hold:
		verb += fmt.Sprintf(" (hold %.3g s)", w.Seconds)
	case interact.Mash:
		verb += fmt.Sprintf(" (press %d times)", w.Presses)
	}
	if !w.Enabled {
		colour, lines = dimColour, 3
	}
	card := box{x - width/2, y, width, lines*line + 20}
	p.fillRounded(card, 8, scene.Faded(insetColour, 0.88))
	if w.Progress > 0 {
		p.drawMeter(box{card.x + 10, card.bottom() - 8, width - 20, 4}, w.Progress, scene.Green)
	}
	inner := card.inset(10, 7)
	row := inner.cutTop(line)
	p.write(w.Counter(), small.flushRight(), row.cutRight(50))
	p.write(w.Title, heading, row)
	row = inner.cutTop(line + 2)
	if w.Key != "" {
		key := row.cutLeft(22).inset(0, 1)
		p.fillRounded(key, 4, hoverColour)
		p.write(w.Key, heading.withColour(colour).centred(), key)
		row.cutLeft(8)
	}
	p.write(verb, normal.withColour(colour), row)
	if !w.Enabled {
		p.write(playback.Explain(&w.Prompt), small.withColour(scene.Red), inner.cutTop(line))
	}
}

func (p *Panels) drawMeter(b box, part float64, colour color.NRGBA) {
	p.fillRounded(b, b.h/2, hoverColour)
	p.fillRounded(box{b.x, b.y, max(b.h, b.w*part), b.h}, b.h/2, colour)
}

// drawCarried says what a player carries, with its weight and how much it slows them.
func (p *Panels) drawCarried(me *playback.Player) {
	var names []string
	for _, id := range me.Status.Things {
		if body := p.session.Cursor.BodyByID(id); body != nil {
			names = append(names, body.Name)
		}
	}
	text := fmt.Sprintf("Carrying %s: %.3g kg, %.0f%% speed", strings.Join(names, " and "), me.Status.Weight, 100*me.Status.SpeedFactor)
	if me.Status.Downed {
		text = "Downed"
	} else if len(names) == 0 {
		return
	}
	w := p.layOut(text, normal.centred(), p.viewport.w-48)
	b := box{p.viewport.x + 14, p.viewport.y + 14, w.w + 20, 26}
	p.fillRounded(b, 6, scene.Faded(insetColour, 0.88))
	p.drawBlock(w, b)
}
