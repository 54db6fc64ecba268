// Package scene turns a moment of a run into a list of things to draw.
//
// To show something new, add what it needs to playback.Moment, write a method of
// [Builder] that draws it, and add that to alwaysDrawn or to Overlays.
//
// It is not promised, and may change in any release.
package scene

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/viewer/camera"
	"github.com/heftsim/heft/viewer/mesh"
	"github.com/heftsim/heft/viewer/playback"
)

// Overlay is a layer of diagnostic drawing that the user can switch on.
type Overlay struct {
	Name string
	draw func(*Builder)
}

// Overlays lists the overlays in the order of their number keys, from 1.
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

// alwaysDrawn lists what is drawn whatever overlays are on.
var alwaysDrawn = []func(*Builder){(*Builder).bodies, (*Builder).ropes, (*Builder).mechanics, (*Builder).players, (*Builder).rays}

// Options are the user's choices of what to draw.
type Options struct {
	Shown    map[string]bool // overlays, by name
	Selected string          // a body
	Eyes     string          // the player through whom the view is, and whose head is not drawn
}

// Builder makes the draw lists of one run. Once its buffers have grown, it allocates nothing for bodies.
type Builder struct {
	run    *playback.Run
	cursor *playback.Cursor
	Options

	list        List
	appearances []appearance // by the index of a body's id
	meshes      mesh.Cache
}

var up = geom.V(0, 1, 0)

// NewBuilder returns a builder that draws whatever moment the cursor is at.
func NewBuilder(run *playback.Run, cursor *playback.Cursor) *Builder {
	return &Builder{run: run, cursor: cursor}
}

// Build returns the list for a view, at a display's scale. The next call reuses it.
func (b *Builder) Build(view camera.View, scale float64, options Options) *List {
	b.Options = options
	b.list.reset(view, scale)
	for _, draw := range alwaysDrawn {
		draw(b)
	}
	for _, overlay := range Overlays {
		if b.Shown[overlay.Name] {
			overlay.draw(b)
		}
	}
	return &b.list
}
