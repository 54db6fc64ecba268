package panels

import (
	"fmt"
	"math"
	"sort"

	"gioui.org/op"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/viewer/scene"
)

const (
	rulerHeight = 18
	laneHeight  = 16
	plotHeight  = 50
	maxLanes    = 6
	gutterWidth = 104
)

// timeline maps a span of the run's time onto a box.
type timeline struct {
	box
	from, to float64
	isZoomed bool
	followed float64 // the playhead's time when it was last kept in view

	// All but the playhead is drawn once, and kept while its key is the same.
	drawn timelineKey
	ops   op.Ops
	call  op.CallOp
}

// timelineKey is everything that the timeline's drawing depends on, apart from the playhead.
type timelineKey struct {
	box
	from, to, scale float64
	steps           uint64
}

func (t *timeline) xOf(time float64) float64 { return t.x + t.w*(time-t.from)/(t.to-t.from) }
func (t *timeline) timeAt(x float64) float64 { return t.from + (t.to-t.from)*(x-t.x)/t.w }

// show sets the visible span, and keeps it within a run that lasts whole seconds.
func (t *timeline) show(from, span, whole float64) {
	t.isZoomed, span = span < whole, min(span, whole)
	t.from = geom.Clamp(from, 0, whole-span)
	t.to = t.from + span
}

// lanes returns the hands that have a lane.
func (p *Panels) lanes() (tracks []*playback.Track) {
	for _, track := range p.run.Tracks {
		if track.IsUsed && len(tracks) < maxLanes {
			tracks = append(tracks, track)
		}
	}
	return tracks
}

func (p *Panels) bottomHeight() float64 {
	height := transportHeight + rulerHeight + laneHeight + 10.0
	if lanes := len(p.lanes()); lanes > 0 {
		height += laneHeight*float64(lanes) + plotHeight
	}
	return height
}

func (p *Panels) drawBottom() {
	s := p.session
	t := &p.timeline
	room := p.bottom
	p.panel(room)
	p.fill(room.cutTop(1), raisedColour)
	p.drawTransport(room.cutTop(transportHeight))
	room.cutBottom(9)
	room.cutRight(14)
	whole := room
	room.cutLeft(gutterWidth)

	duration := max(p.run.Duration(), 1/p.run.Rate)
	if s.IsPlayingHand() || s.IsWalking() || p.run.IsLive() && p.run.IsBusy() {
		duration = 10 * math.Ceil(duration/10) // room to play into
	}
	t.box = room
	switch span := t.to - t.from; {
	case !t.isZoomed:
		t.from, t.to = p.run.Start(), max(duration, p.run.Start()+1/p.run.Rate)
	case s.Time != t.followed && (s.Time < t.from || s.Time > t.to):
		t.show(s.Time-span/5, span, duration)
	default:
		t.show(t.from, span, duration)
	}
	t.followed = s.Time
	p.controls = append(p.controls, control{
		box: room.inset(-8, 0), name: "timeline",
		drag: func() { s.PauseAt(t.timeAt(geom.Clamp(p.x, t.x, t.right())), "") },
		scroll: func(notches float64) {
			at := t.timeAt(p.x)
			factor := max(math.Pow(0.75, notches), 10/p.run.Rate/(t.to-t.from))
			t.show(at-(at-t.from)*factor, (t.to-t.from)*factor, duration)
		},
	})

	if now := (timelineKey{whole, t.from, t.to, p.scale, p.run.Steps()}); now != t.drawn {
		t.ops.Reset()
		macro := op.Record(&t.ops)
		t.draw(canvas{&t.ops, p.shaper, p.scale}, p.run, p.lanes(), whole)
		t.drawn, t.call = now, macro.Stop()
	}
	t.call.Add(p.ops)

	if x := math.Round(t.xOf(s.Time)); s.Time >= t.from && s.Time <= t.to {
		p.fill(box{x - 0.5, t.y + 6, 1.5, t.h - 6}, scene.White)
		p.polygon(x+0.25, t.y, scene.White, -5, 1, 5, 1, 5, 6, 0, 11, -5, 6)
	}
}

func (t *timeline) draw(c canvas, record *playback.Run, lanes []*playback.Track, room box) {
	defer c.clip(room).Pop()
	name := func(text string, look style, row box) {
		c.write(text, look, box{row.x + 14, row.y, gutterWidth - 22, laneHeight})
	}
	plot := c.raster(box{t.x, t.y + rulerHeight, t.w, t.h - rulerHeight}, insetColour)
	t.drawRuler(c, plot, room.cutTop(rulerHeight))

	row := room.cutTop(laneHeight)
	name("events", small, row)
	t.drawMarks(plot, record, row)
	for _, track := range lanes {
		row = room.cutTop(laneHeight)
		look := small.withColour(scene.HandColour(track.PlayerIndex, track.Side))
		cell := box{row.x + 14, row.y, gutterWidth - 50, row.h}
		cell.x += c.write(track.Player, look, cell) // A long name is cut short, so that the hand still shows.
		c.write("/"+track.Side.String(), look, cell)
		t.drawHolds(c, plot, track, record.Duration(), row)
	}
	if len(lanes) == 0 || room.h < 12 {
		return
	}

	room.cutTop(4)
	columns, fastest := make([][]float32, len(lanes)), float32(1)
	for i, track := range lanes {
		columns[i] = t.speeds(track, record.Rate)
		for _, speed := range columns[i] {
			fastest = max(fastest, speed)
		}
	}
	top := math.Ceil(float64(fastest) - 0.02)
	name("hand speed", small, room)
	name(fmt.Sprintf("0 to %.0f m/s", top), small.withColour(faintColour), box{room.x, room.y + 15, 0, 0})
	for i, track := range lanes {
		t.drawLosses(c, columns[i], t.y+rulerHeight+laneHeight*float64(i+2)-2)
		t.drawSpeeds(plot, track, columns[i], top, room)
	}
}

func (t *timeline) drawRuler(c canvas, plot raster, row box) {
	const least = 70 // between ticks
	wanted := (t.to - t.from) * least / t.w
	tick := math.Pow10(int(math.Floor(math.Log10(wanted))))
	for _, factor := range []float64{2, 2.5, 2} {
		if tick < wanted {
			tick *= factor
		}
	}
	decimals := max(0, int(-math.Floor(math.Log10(tick))))
	for n := math.Ceil(t.from / tick); n*tick <= t.to; n++ {
		x := math.Round(t.xOf(n * tick))
		c.fill(box{x, row.y + 4, 1, row.h - 4}, raisedColour)
		plot.fill(box{x, row.bottom(), 1, t.h}, raisedColour)
		if x < t.right()-44 {
			c.write(clockText(n*tick, decimals), style{size: 10.5, colour: dimColour}, box{x + 5, row.y, least, row.h})
		}
	}
}

// drawMarks draws at most one mark for each pixel. A refusal is drawn over any other mark.
func (t *timeline) drawMarks(plot raster, record *playback.Run, row box) {
	marks, last := record.Marks, -1.0
	first := sort.Search(len(marks), func(i int) bool { return record.Log[marks[i]].Time >= t.from })
	var refusals []box
	for _, mark := range marks[first:] {
		entry := &record.Log[mark]
		if entry.Time > t.to {
			break
		}
		b := box{math.Round(t.xOf(entry.Time)) - 1, row.y + 4, 2, row.h - 7}
		if n := len(refusals); entry.Category == playback.Refused && (n == 0 || refusals[n-1].x != b.x) {
			refusals = append(refusals, b)
		} else if b.x != last {
			plot.fill(b, categoryColours[entry.Category])
		}
		last = b.x
	}
	for _, b := range refusals {
		plot.fill(b.inset(0, -2), scene.Red)
	}
}

func (t *timeline) drawHolds(c canvas, plot raster, track *playback.Track, end float64, row box) {
	last := -1.0
	for _, hold := range track.Holds {
		left := math.Round(t.xOf(max(hold.Start, t.from)))
		right := math.Round(t.xOf(min(hold.End, end, t.to)))
		if hold.End < t.from || hold.Start > t.to || right <= last {
			continue
		}
		last = right
		bar := box{left, row.y + 1, max(right-left, 2), row.h - 3}
		if colour := scene.HandColour(track.PlayerIndex, track.Side); bar.w < 12 {
			plot.fill(bar, colour)
		} else {
			c.fillRounded(bar, 3, colour)
		}
		if bar.w > 42 {
			c.write(hold.Body, style{size: 10, colour: insetColour}, bar.inset(4, 0))
		}
	}
}

// speeds returns a hand's highest speed in each column, so that no peak is missed.
// A column has playback.Lost if the hand was lost all through it.
func (t *timeline) speeds(track *playback.Track, rate float64) []float32 {
	columns := make([]float32, int(max(t.w, 0)))
	for i := range columns {
		x := t.x + float64(i)
		first := uint64(math.Ceil(t.timeAt(x) * rate))
		for n, sample := range track.Between(first, max(first, uint64(t.timeAt(x+1)*rate))) {
			speed := sample.Speed
			if speed == playback.Jumped {
				speed = 0
			}
			if n == 0 || speed > columns[i] {
				columns[i] = speed
			}
		}
	}
	return columns
}

// drawLosses underlines a lane where its hand was not tracked.
func (t *timeline) drawLosses(c canvas, columns []float32, y float64) {
	for i := 0; i < len(columns); i++ {
		start := i
		for i < len(columns) && columns[i] == playback.Lost {
			i++
		}
		if i > start {
			c.fill(box{t.x + float64(start), y - 7, float64(i - start), 2}, scene.Faded(scene.Red, 0.3))
		}
	}
}

// drawSpeeds draws a plot as an area under a line. The line is a band that reaches halfway to its neighbours' heights.
func (t *timeline) drawSpeeds(plot raster, track *playback.Track, columns []float32, top float64, room box) {
	base := room.bottom() - 1
	yOf := func(i int) float64 {
		return base - (room.h-2)*float64(max(columns[min(max(i, 0), len(columns)-1)], 0))/top
	}
	colour := scene.HandColour(track.PlayerIndex, track.Side)
	for i := range columns {
		x, y := t.x+float64(i), yOf(i)
		before, after := (y+yOf(i-1))/2, (y+yOf(i+1))/2
		upper, lower := min(y, before, after)-0.7, max(y, before, after)+0.7
		plot.fill(box{x, y, 1, base - y}, scene.Faded(colour, 0.22))
		plot.fill(box{x, upper, 1, lower - upper}, scene.Faded(colour, 0.95))
	}
}
