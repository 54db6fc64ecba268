package xrinput

import (
	"fmt"

	"github.com/heftsim/heft/geom"
)

// place is a line of a file.
type place struct {
	file string
	line int
}

func (p place) String() string {
	if p.line == 0 {
		return p.file
	}
	return fmt.Sprintf("%s:%d", p.file, p.line)
}

func (p place) fail(err error) error { return &Error{File: p.file, Line: p.line, Err: err} }

// row is a frame on its way through the reader's stages.
type row struct {
	Frame
	at       place
	deviceAt [deviceCount]place // differs from at where each device has a file

	// faults has what is wrong with each device's pose. It is counted when
	// the row leaves the reader.
	faults [deviceCount]DefectKind

	// turns and aimTurns say what a rotation's numbers are, until they are converted.
	turns, aimTurns [deviceCount]turnForm

	// towards is set, until the row is converted, for a pose that lies on the way to another.
	towards [deviceCount]*towards

	trial     string
	timestamp float64 // its time before the clock stage

	hasGrip, hasTrigger, hasRelease bool    // the row itself gives that button
	peak                            [2]bool // a hand is to open here
	grabbed                         [2]bool // a table of grabs says that the hand holds something
	eitherPeak                      bool    // the faster hand is
}

// towards is a later pose, and the part of the way there.
type towards struct {
	pose geom.Pose
	part float64
}

// start makes r the empty row of a line.
func (r *row) start(at place) {
	*r = row{}
	r.at, r.Origin.Rotation = at, geom.Identity()
	r.deviceAt[0], r.deviceAt[1], r.deviceAt[2] = at, at, at
}

// gameThrows keeps what rows that give no frame say of a game's throws, for the next frame.
type gameThrows [2]struct {
	velocity geom.Vec3
	given    bool
}

func (g *gameThrows) take(r *row) {
	for hand := range g {
		if c := &r.Hands[hand]; c.HasThrowVelocity {
			g[hand].velocity, g[hand].given = c.ThrowVelocity, true
		}
	}
}

func (g *gameThrows) give(r *row) {
	for hand := range g {
		if c := &r.Hands[hand]; g[hand].given && !c.HasThrowVelocity {
			c.ThrowVelocity, c.HasThrowVelocity = g[hand].velocity, true
		}
		g[hand].given = false
	}
}

// stage is a stream of rows. A format is the first, and each later one mends
// what it takes from the one before.
type stage interface {
	// next overwrites r with the next row, or returns io.EOF.
	next(r *row) error
}
