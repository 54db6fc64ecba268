package scene

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"sort"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/viewer/playback"
)

// ghostColours follows the order of grip.Estimators. It leaves out gold, which is for the real arc, and white, which is
// for the game's own velocity.
var ghostColours = []color.NRGBA{
	RGB(0xd9c9a3), RGB(0x7fe0d0), RGB(0x6cb2ff), RGB(0xc9a0ff), RGB(0xf29bd4), RGB(0x9be08a), RGB(0xff9a8a), RGB(0xb9c2d0),
	RGB(0x35a870), RGB(0xf0608c),
}

// ghosts draws what the other estimators make of the selected body's throw, or else of the latest.
func (b *Builder) ghosts() {
	t := LastThrow(b.run, b.Selected, b.cursor.Time)
	if t == nil {
		throws := b.run.Throws
		thrown := sort.Search(len(throws), func(i int) bool { return throws[i].Start() > b.cursor.Time })
		if thrown == 0 {
			return
		}
		t = throws[thrown-1]
	}
	ghosts := t.Ghosts()
	if len(ghosts) == 0 {
		return
	}
	b.list.Legend.Title = t.Body + ", by estimator"
	b.addLegendRow(string(t.Estimator), t.Landed, t.Distance, Gold)
	others, alike := len(b.list.Paths), 0
	for i := range ghosts {
		if g := &ghosts[i]; g.Estimator != playback.Game && fliesAlike(g, t) {
			alike++
		} else {
			b.ghost(g)
		}
	}
	if alike > 0 {
		b.list.Legend.Rows = append(b.list.Legend.Rows, LegendRow{fmt.Sprintf("%d more", alike), "within 1 cm", Faded(Gold, 0.6)})
	}
	// Move the ghosts' lines to the start of the list, so that the real arc is drawn over them.
	slices.Reverse(b.list.Paths[:others])
	slices.Reverse(b.list.Paths)
}

// fliesAlike reports whether a ghost rises as high as the throw and ends where it does, so that it would only hide the real arc.
func fliesAlike(g *playback.Ghost, t *playback.Throw) bool {
	const near = 0.01 // m
	top := slices.MaxFunc(g.Path, func(a, b geom.Vec3) int { return cmp.Compare(a.Y, b.Y) })
	realTop := slices.MaxFunc(t.Path, func(a, b playback.Waypoint) int { return cmp.Compare(a.Position.Y, b.Position.Y) }).Position
	return g.Landed && t.Landed && g.Path[len(g.Path)-1].Dist(t.End().Position) < near && math.Abs(top.Y-realTop.Y) < near
}

func (b *Builder) ghost(g *playback.Ghost) {
	colour, width := White, 2.0 // for the game's own velocity
	if i := slices.Index(grip.Estimators(), g.Estimator); i >= 0 {
		colour, width = ghostColours[i%len(ghostColours)], 1.2
	}
	pen := b.list.path(width, Faded(colour, 0.6))
	for i := 1; i < len(g.Path); i++ {
		pen.line(g.Path[i-1], g.Path[i])
		b.list.keepClear(g.Path[i])
	}
	if g.Landed {
		b.list.path(6, colour).dot(g.Path[len(g.Path)-1])
	}
	b.addLegendRow(string(g.Estimator), g.Landed, g.Distance, colour)
}

func (b *Builder) addLegendRow(estimator string, landed bool, distance float64, colour color.NRGBA) {
	row := LegendRow{Name: estimator, Colour: colour}
	if landed {
		row.Value = fmt.Sprintf("%.2f m", distance)
	}
	b.list.Legend.Rows = append(b.list.Legend.Rows, row)
}
