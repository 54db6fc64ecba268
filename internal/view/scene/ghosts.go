package scene

import (
	"fmt"
	"image/color"
	"slices"
	"sort"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/view/tape"
)

// ghostColours go by the order of grip.Estimators. None is the gold of the real arc.
var ghostColours = []color.NRGBA{
	RGB(0xf2f5fa), RGB(0x7fe0d0), RGB(0x6cb2ff), RGB(0xc9a0ff), RGB(0xf29bd4), RGB(0x9be08a), RGB(0xff9a8a), RGB(0xb9c2d0),
}

// ghosts draws what the other estimators make of the selected body's throw, or else of the latest.
func (b *Builder) ghosts() {
	t := LastThrow(b.tape, b.Selected, b.cursor.Time)
	if t == nil {
		throws := b.tape.Throws
		thrown := sort.Search(len(throws), func(i int) bool { return throws[i].Start() > b.cursor.Time })
		if thrown == 0 {
			return
		}
		t = throws[thrown-1]
	}
	ghosts := t.Ghosts()
	if len(ghosts) > 0 {
		b.name(t.Estimator, t.Landed, t.Distance, Gold)
	}
	others := len(b.list.Paths)
	for i := range ghosts {
		b.ghost(&ghosts[i])
	}
	// Move them to the start, and so beneath the real arc, which some follow exactly.
	slices.Reverse(b.list.Paths[:others])
	slices.Reverse(b.list.Paths)
}

func (b *Builder) ghost(g *tape.Ghost) {
	colour := ghostColours[slices.Index(grip.Estimators(), g.Estimator)%len(ghostColours)]
	pen := b.list.path(1.2, Faded(colour, 0.6))
	for i := 1; i < len(g.Path); i++ {
		pen.line(g.Path[i-1], g.Path[i])
	}
	if g.Landed {
		b.list.path(6, colour).dot(g.Path[len(g.Path)-1])
	}
	b.name(g.Estimator, g.Landed, g.Distance, colour)
}

func (b *Builder) name(estimator grip.Estimator, landed bool, distance float64, colour color.NRGBA) {
	text := string(estimator)
	if landed {
		text += fmt.Sprintf(" %.2f m", distance)
	}
	b.list.Legend = append(b.list.Legend, Label{Text: text, Colour: colour})
}
