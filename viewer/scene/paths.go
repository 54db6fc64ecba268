package scene

import (
	"fmt"
	"sort"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/viewer/playback"
)

func (b *Builder) paths() {
	for _, track := range b.run.Tracks {
		b.trail(track)
	}
	const recent = 6 // throws
	throws := b.run.Throws
	thrown := sort.Search(len(throws), func(i int) bool { return throws[i].Start() > b.cursor.Time })
	for age := range min(thrown, recent) {
		b.arc(throws[thrown-1-age], age)
	}
	if t := LastThrow(b.run, b.Selected, b.cursor.Time); t != nil && thrown > recent && t.Start() < throws[thrown-recent].Start() {
		b.arc(t, 0)
	}
}

// LastThrow returns a body's latest throw up to a time, or nil.
func LastThrow(run *playback.Run, body string, time float64) *playback.Throw {
	for i := len(run.Throws) - 1; i >= 0 && body != ""; i-- {
		if run.Throws[i].Body == body && run.Throws[i].Start() <= time {
			return run.Throws[i]
		}
	}
	return nil
}

// trail draws a hand's last second, thinning with age, and broken where it was lost or jumped.
func (b *Builder) trail(track *playback.Track) {
	length, step := uint64(b.run.Rate), b.cursor.Step
	samples := track.Between(step-min(step, length), step)
	player := b.cursor.Player(track.Player)
	for i := 1; i < len(samples) && player != nil; i++ {
		if samples[i].Speed <= 0 {
			continue
		}
		to := track.Position(samples[i])
		if i == len(samples)-1 {
			to = player.Hands[track.Side].Pose.Position // which may be between two steps
		}
		youth := 1 - float64(len(samples)-i)/float64(length+1)
		b.list.path(1+2.2*youth, Faded(HandColour(track.PlayerIndex, track.Side), youth)).line(track.Position(samples[i-1]), to)
	}
}

// arc draws a flight: solid as far as it has come, and dotted from there. Older ones fade.
func (b *Builder) arc(t *playback.Throw, age int) {
	now, end := b.cursor.Time, t.End()
	isMain := age == 0 || t.Body == b.Selected || now <= end.Time
	colour, width := Gold, 2.2
	if !isMain {
		colour, width = Faded(Gold, 0.4-0.05*float64(age)), 1.3
	}
	flown, ahead := b.list.path(width, colour), b.list.path(3, Faded(colour, 0.7))
	for i := 1; i < len(t.Path); i++ {
		if isMain {
			b.list.keepClear(t.Path[i].Position)
		}
		switch from, to := t.Path[i-1], t.Path[i]; {
		case to.Time <= now:
			flown.line(from.Position, to.Position)
		case from.Time < now:
			flown.line(from.Position, from.Position.Lerp(to.Position, (now-from.Time)/(to.Time-from.Time)))
		case i%2 == 0:
			ahead.dot(to.Position)
		}
	}
	b.list.path(3*width, colour).dot(t.Path[0].Position)
	if isMain {
		b.list.label(t.Path[0].Position, 0.1, fmt.Sprintf("%.1f m/s", t.Speed), Gold)
	}
	if !t.Landed {
		return
	}
	spot := end.Position
	if spot.Y < 0.25 && spot.Y > 0 && b.list.HasFloor {
		spot.Y = 0.002
	}
	radius := geom.Clamp(16*b.list.Scale*b.list.View.PixelSize(spot), 0.06, 0.5)
	flown.ring(spot, up, radius)
	flown.ring(spot, up, radius/3)
	if isMain {
		b.list.label(spot, radius, fmt.Sprintf("%.2f m", t.Distance), Gold)
	}
}
