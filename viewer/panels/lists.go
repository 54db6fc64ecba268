package panels

import (
	"fmt"
	"image/color"
	"sort"

	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/viewer/scene"
)

var categoryColours = [...]color.NRGBA{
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
	tab   string  // the tab that the user chose, or ""
	first float64 // the first visible row
	// scrolledAt is the playhead's time when the user last scrolled. The list follows it once it moves on.
	scrolledAt float64
	isScrolled bool
}

// Tab returns the name of the list that is shown. Until the user chooses one, a failed expectation brings up the
// checks.
func (p *Panels) Tab() string {
	switch passed, all := p.verdicts(); {
	case p.lists.tab != "":
		return p.lists.tab
	case p.run.Finished && passed < all:
		return checksTab
	case len(p.run.Tracks) > 0:
		return requestsTab
	case all > 0:
		return checksTab
	}
	return eventsTab
}

// verdicts returns how many of the scenario's expectations have passed, and how many it has.
func (p *Panels) verdicts() (passed, all int) {
	for _, check := range p.run.Checks {
		if check.Passed {
			passed++
		}
	}
	return passed, len(p.run.Expectations)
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
	switch run := p.run; p.Tab() {
	case requestsTab:
		ifEmpty := "No hand asks for anything. Press H to be one."
		if run.IsRoom() {
			ifEmpty = "No hand has asked for anything."
		}
		p.drawLog(room, len(run.Requests), func(i int) *playback.Entry { return &run.Log[run.Requests[i]] }, ifEmpty)
	case eventsTab:
		p.drawLog(room, len(run.Log), func(i int) *playback.Entry { return &run.Log[i] }, "Nothing is reported in this run.")
	default:
		p.drawChecks(room)
	}
}

func (p *Panels) drawTabs(b box) {
	p.fill(b.cutBottom(1), raisedColour)
	passed, all := p.verdicts()
	verdict, colour := fmt.Sprintf("%d/%d", passed, all), scene.Green
	switch {
	case all == 0 && len(p.run.Caveats) > 0:
		verdict, colour = fmt.Sprint(len(p.run.Caveats)), scene.Amber
	case all == 0:
		verdict = ""
	case p.run.Checks == nil:
		verdict, colour = "…", dimColour
	case passed < all:
		colour = scene.Red
	}
	b.cutLeft(4)
	for _, tab := range []struct {
		name, count string
		colour      color.NRGBA
	}{{requestsTab, fmt.Sprint(len(p.run.Requests)), faintColour}, {eventsTab, fmt.Sprint(len(p.run.Log)), faintColour}, {checksTab, verdict, colour}} {
		look := normal.withColour(dimColour)
		if tab.name == p.Tab() {
			look = normal.withColour(scene.White)
		}
		name := p.layOut(tab.name, look, 100)
		count := p.layOut(tab.count, small.withColour(tab.colour), 60)
		cell := b.cutLeft(name.w + count.w + 23)
		p.button(cell.inset(0, 6), tab.name, false, func() { p.lists = lists{tab: tab.name} })
		cell = cell.inset(9, 0)
		if tab.name == p.Tab() {
			p.fill(box{cell.x, cell.bottom() - 1, cell.w, 2}, scene.Blue)
		}
		p.drawBlock(name, cell.cutLeft(name.w+5))
		p.drawBlock(count, cell)
	}
}

// scrollable lets the wheel scroll a list of count rows, of which fit are visible, and returns the first visible row.
func (p *Panels) scrollable(b box, count, fit int) int {
	l := &p.lists
	p.controls = append(p.controls, control{box: b, scroll: func(notches float64) {
		l.first -= 2 * notches
		l.isScrolled = true
		l.scrolledAt = p.session.Time
	}})
	l.first = max(0, min(l.first, float64(count-fit)))
	if count > fit {
		thumb := max(16, b.h*float64(fit)/float64(count))
		p.fillRounded(box{b.right() - 4, b.y + (b.h-thumb)*l.first/float64(count-fit), 3, thumb}, 2, hoverColour)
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
	latest := sort.Search(count, func(i int) bool { return p.run.StepAt(entry(i).Time) > s.Cursor.Step }) - 1
	fit := max(1, int(b.h/height))
	l.isScrolled = l.isScrolled && l.scrolledAt == s.Time
	if !l.isScrolled && (latest < int(l.first) || latest >= int(l.first)+fit) {
		l.first = float64(latest - fit/2)
	}
	for i := p.scrollable(b, count, fit); i < count && b.h >= height; i++ {
		e, row := entry(i), b.cutTop(height).inset(6, 1)
		if i == latest {
			p.fillRounded(row, 5, raisedColour)
		}
		p.button(row, fmt.Sprint("row ", i), false, func() { s.PauseAt(e.Time, e.Body) })
		title := e.Title
		detail := e.Detail
		ink := textColour
		accent := categoryColours[e.Category]
		if p.Tab() == requestsTab {
			title, detail = e.Request, e.Answer
		}
		if i > latest {
			ink, accent = dimColour, scene.Faded(accent, 0.55)
		}
		row = row.inset(8, 3)
		p.fillRounded(box{row.x, row.y + 3, 3, row.h - 6}, 1.5, accent)
		row.cutLeft(11)
		top := row.cutTop(18)
		top.cutRight(p.write(clockText(e.Time, 2), figures.withColour(faintColour).flushRight(), top) + 8)
		top.cutLeft(p.write(title, normal.withColour(ink), top) + 8)
		p.write(e.Who, small.withColour(faintColour), top)
		p.write(detail, small.withColour(accent), row)
	}
}
