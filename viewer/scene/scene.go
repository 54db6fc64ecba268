// Package scene turns a moment of a tape into a list of things to draw.
//
// To show something new, add what it needs to playback.Moment, write a method of
// [Builder] that draws it, and add that to parts or to Overlays.
//
// It is not promised, and may change in any release.
package scene

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/viewer/camera"
	"github.com/heftsim/heft/viewer/mesh"
	"github.com/heftsim/heft/viewer/playback"
)

// Overlay is something that can be switched on.
type Overlay struct {
	Name string
	draw func(*Builder)
}

// Overlays lists them in the order of their keys, from 1.
var Overlays = []Overlay{
	{"contacts", (*Builder).contacts},
	{"velocities", (*Builder).velocities},
	{"grips", (*Builder).gripPoints},
	{"holds", (*Builder).holds},
	{"sleep", (*Builder).sleepers},
	{"joints", (*Builder).joints},
	{"names", (*Builder).names},
	{"paths", (*Builder).paths},
	{"ghosts", (*Builder).ghosts},
}

// parts are always drawn.
var parts = []func(*Builder){(*Builder).bodies, (*Builder).ropes, (*Builder).mechanics, (*Builder).players, (*Builder).rays}

// Options are the user's choices.
type Options struct {
	Shown    map[string]bool // overlays, by name
	Selected string          // a body
	Eyes     string          // the player through whom the view is, and whose head is not drawn
}

// Builder makes the lists of one tape. Once warm, it allocates nothing for bodies.
type Builder struct {
	tape   *playback.Tape
	cursor *playback.Cursor
	Options

	list   List
	looks  []look // by the index of a body's id
	meshes mesh.Cache
}

var up = geom.V(0, 1, 0)

// NewBuilder returns a builder of whatever moment a cursor is at.
func NewBuilder(t *playback.Tape, cursor *playback.Cursor) *Builder {
	return &Builder{tape: t, cursor: cursor}
}

// Build returns the list for a view, at a display's scale. The next call reuses it.
func (b *Builder) Build(view camera.View, scale float64, options Options) *List {
	b.Options = options
	b.list.reset(view, scale)
	for _, draw := range parts {
		draw(b)
	}
	for _, overlay := range Overlays {
		if b.Shown[overlay.Name] {
			overlay.draw(b)
		}
	}
	return &b.list
}
