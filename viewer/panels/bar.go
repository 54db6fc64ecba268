package panels

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/heftsim/heft/viewer/scene"
	"github.com/heftsim/heft/viewer/session"
)

// Title returns a short title for what a session shows.
func Title(s *session.Session) string {
	scenario := s.Run.Scenario
	name := filepath.Base(scenario.Name)
	if scenario.HasSupply() && len(scenario.PlayerNames()) > 0 { // Such a scene exists only to play logs in.
		return strings.Join(scenario.PlayerNames(), ", ") + " in " + name
	}
	return name
}

// chip is a labelled button that does what a key does.
type chip struct {
	name, key string
	isOn      bool
}

func (p *Panels) drawBar() {
	s := p.session
	p.panel(p.bar)
	p.fill(box{p.bar.x, p.bar.bottom() - 1, p.bar.w, 1}, raisedColour)
	row := p.bar.inset(12, 8)

	var overlays []chip
	for i, overlay := range scene.Overlays {
		overlays = append(overlays, chip{overlay.Name, strconv.Itoa(i + 1), s.Shown[overlay.Name]})
	}
	modes := []chip{{"frame", "f", false}, {"follow", "c", s.Following != ""}, {"eyes", "e", s.Eyes != ""}, {"hand", "h", s.IsPlayingHand()}, {"walk", "v", s.IsWalking()}}
	for _, group := range [][]chip{{{"? keys", "?", s.Help}}, modes, overlays} {
		p.drawChips(&row, group)
	}

	row.cutLeft(p.write("heft", style{size: 15, colour: scene.Gold, bold: true}, row) + 12)
	row.cutLeft(p.write(Title(s), heading, row) + 12)
	if row.w > 120 {
		p.write(s.Run.Scenario.Description, small, row)
	}
}

// drawChips draws a group of chips at the right end of a row, and cuts them from it, unless that would leave no room
// for the title.
func (p *Panels) drawChips(row *box, chips []chip) {
	const padding, gap, title = 8, 2, 130
	labels, width := make([]textBlock, len(chips)), 0.0
	for i, c := range chips {
		look := style{size: 12, colour: dimColour}.centred()
		if c.isOn {
			look.colour = scene.White
		}
		labels[i] = p.layOut(c.name, look, 200)
		width += labels[i].w + 2*padding + gap
	}
	if row.w-width < title {
		return
	}
	group := row.cutRight(width)
	for i, c := range chips {
		b := group.cutLeft(labels[i].w + 2*padding)
		group.cutLeft(gap)
		p.button(b, c.name, c.isOn, p.key(c.key))
		p.drawBlock(labels[i], b)
	}
	divider := row.cutRight(15)
	p.fill(box{divider.x + 7, divider.y + 4, 1, divider.h - 8}, hoverColour)
}
