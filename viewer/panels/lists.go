package panels

import (
	"fmt"
	"image/color"
	"sort"

	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/viewer/scene"
)

var toneColours = [...]color.NRGBA{
	playback.Plain: dimColour, playback.Granted: scene.Green, playback.Refused: scene.Red,
	playback.Thrown: scene.Gold, playback.Landed: scene.Blue, playback.Warning: scene.Amber,
}

// The side panel's tabs.
const (
	requestsTab = "Requests"
	eventsTab   = "Events"
	checksTab   = "Checks"
)

// lists is the state of the side panel.
type lists struct {
	tab   string // until one is chosen, the first that has anything
	first float64
	// scrolledAt is the playhead's time when the user last scrolled. The list follows it once it moves on.
	scrolledAt float64
	isScrolled bool
}

// Tab returns the name of the list that is shown. A failed expectation comes first.
func (p *Panels) Tab() string {
	switch passed, all := p.verdicts(); {
	case p.lists.tab != "":
		return p.lists.tab
	case p.tape.Finished && passed < all:
		return checksTab
	case len(p.tape.Tracks) > 0:
		return requestsTab
	case all > 0:
		return checksTab
	}
	return eventsTab
}

func (p *Panels) verdicts() (passed, all int) {
	for _, check := range p.tape.Checks {
		if check.Passed {
			passed++
		}
	}
	return passed, len(p.tape.Expectations)
}

func (p *Panels) drawSide() {
	if p.side.w == 0 {
		return
	}
	p.panel(p.side)
	room := p.side
	p.fill(room.cutLeft(1), raisedColour)
	p.drawCost(room.cutBottom(50))
	if body := p.session.Cursor.Body(p.session.Selected); body != nil {
		p.drawInspector(&room, body)
	}
	p.drawTabs(room.cutTop(38))
	if room.h < 20 {
		return
	}
	defer p.clip(room).Pop()
	switch t := p.tape; p.Tab() {
	case requestsTab:
		ifEmpty := "No hand asks for anything. Press H to be one."
		if t.IsRoom() {
			ifEmpty = "No hand has asked for anything."
		}
		p.drawLog(room, len(t.Requests), func(i int) *playback.Entry { return &t.Log[t.Requests[i]] }, ifEmpty)
	case eventsTab:
		p.drawLog(room, len(t.Log), func(i int) *playback.Entry { return &t.Log[i] }, "Nothing is reported in this run.")
	default:
		p.drawChecks(room)
	}
}

func (p *Panels) drawTabs(b box) {
	p.fill(b.cutBottom(1), raisedColour)
	passed, all := p.verdicts()
	verdict, colour := fmt.Sprintf("%d/%d", passed, all), scene.Green
	switch {
	case all == 0 && len(p.tape.Caveats) > 0:
		verdict, colour = fmt.Sprint(len(p.tape.Caveats)), scene.Amber
	case all == 0:
		verdict = ""
	case p.tape.Checks == nil:
		verdict, colour = "…", dimColour
	case passed < all:
		colour = scene.Red
	}
	b.cutLeft(4)
	for _, tab := range []struct {
		name, count string
		colour      color.NRGBA
	}{{requestsTab, fmt.Sprint(len(p.tape.Requests)), faintColour}, {eventsTab, fmt.Sprint(len(p.tape.Log)), faintColour}, {checksTab, verdict, colour}} {
		look := normal.in(dimColour)
		if tab.name == p.Tab() {
			look = normal.in(scene.White)
		}
		name, count := p.shape(tab.name, look, 100), p.shape(tab.count, small.in(tab.colour), 60)
		cell := b.cutLeft(name.w + count.w + 23)
		p.button(cell.inset(0, 6), tab.name, false, func() { p.lists = lists{tab: tab.name} })
		if cell = cell.inset(9, 0); tab.name == p.Tab() {
			p.fill(box{cell.x, cell.bottom() - 1, cell.w, 2}, scene.Blue)
		}
		p.put(name, cell.cutLeft(name.w+5))
		p.put(count, cell)
	}
}

// scrollable lets the wheel move a list, of which some rows fit, and returns its first row.
func (p *Panels) scrollable(b box, count, fit int) int {
	l := &p.lists
	p.controls = append(p.controls, control{box: b, scroll: func(notches float64) {
		l.first, l.isScrolled, l.scrolledAt = l.first-2*notches, true, p.session.Time
	}})
	l.first = max(0, min(l.first, float64(count-fit)))
	if count > fit {
		thumb := max(16, b.h*float64(fit)/float64(count))
		p.round(box{b.right() - 4, b.y + (b.h-thumb)*l.first/float64(count-fit), 3, thumb}, 2, hoverColour)
	}
	return int(l.first)
}

// drawLog lists entries, with the latest so far marked and those to come dimmed.
func (p *Panels) drawLog(b box, count int, entry func(int) *playback.Entry, ifEmpty string) {
	const height = 42
	s, l := p.session, &p.lists
	if count == 0 {
		p.write(ifEmpty, small.centred(), b.cutTop(60))
		return
	}
	b.cutTop(4)
	latest := sort.Search(count, func(i int) bool { return p.tape.StepAt(entry(i).Time) > s.Cursor.Step }) - 1
	fit := max(1, int(b.h/height))
	if l.isScrolled = l.isScrolled && l.scrolledAt == s.Time; !l.isScrolled && (latest < int(l.first) || latest >= int(l.first)+fit) {
		l.first = float64(latest - fit/2)
	}
	for i := p.scrollable(b, count, fit); i < count && b.h >= height; i++ {
		e, row := entry(i), b.cutTop(height).inset(6, 1)
		if i == latest {
			p.round(row, 5, raisedColour)
		}
		p.button(row, fmt.Sprint("row ", i), false, func() { s.Visit(e.Time, e.Body) })
		title, detail, ink, tone := e.Title, e.Detail, textColour, toneColours[e.Tone]
		if p.Tab() == requestsTab {
			title, detail = e.Request, e.Answer
		}
		if i > latest {
			ink, tone = dimColour, scene.Faded(tone, 0.55)
		}
		row = row.inset(8, 3)
		p.round(box{row.x, row.y + 3, 3, row.h - 6}, 1.5, tone)
		row.cutLeft(11)
		top := row.cutTop(18)
		top.cutRight(p.write(clockText(e.Time, 2), figures.in(faintColour).flushRight(), top) + 8)
		top.cutLeft(p.write(title, normal.in(ink), top) + 8)
		p.write(e.Who, small.in(faintColour), top)
		p.write(detail, small.in(tone), row)
	}
}
