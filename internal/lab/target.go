package lab

import (
	"fmt"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/flight"
	"github.com/heftsim/heft/internal/lab/trials"
	"github.com/heftsim/heft/xrinput"
)

// Target is what a throw was aimed at: a spot to land on or, if Upright, a point of a vertical plane.
type Target struct {
	Position geom.Vec3
	Upright  bool
	// Facing is the way that an upright one faces, or its opposite. If that is not level, it faces the release.
	Facing geom.Vec3
}

// Score is how a flight missed its target, in metres.
type Score struct {
	// Error is the whole miss: level for a target on the floor, and in the plane of an upright one.
	Error   float64
	Lateral float64 // positive is right
	// Along is, on the floor, how far it went long; and at an upright target, how far it went high.
	Along float64
	// At is where the body landed or crossed.
	At geom.Vec3
}

var up = geom.Vec3{Y: 1}

func level(v geom.Vec3) geom.Vec3 { return geom.V(v.X, 0, v.Z) }

// targetOf returns, in the world, the target of a throw that has a row, which may be nil.
func (s *Study) targetOf(row *trials.Row, own xrinput.Coordinates) *Target {
	if row == nil {
		row = &trials.Row{}
	}
	t := Target{Upright: s.Upright, Facing: s.Facing}
	if s.Target != nil {
		t.Position = *s.Target
	} else if row.Target == nil {
		return nil
	}
	if !s.OwnAxes {
		own = xrinput.Coordinates{}
	}
	if row.Upright != nil {
		t.Upright = *row.Upright
	}
	if row.Target != nil {
		if t.Position = *row.Target; row.InMetres {
			t.Position = t.Position.Scale(own.LengthToLog(1))
		}
	}
	if row.Facing != (geom.Vec3{}) {
		t.Facing = row.Facing
	}
	t.Position, t.Facing = own.PointFromLog(t.Position), own.VectorFromLog(t.Facing)
	return &t
}

// Ahead returns the level direction, of length 1, in which the target is met from a release.
func (t *Target) Ahead(release geom.Vec3) geom.Vec3 {
	const least = 1e-9
	way := level(t.Position.Sub(release))
	if facing := level(t.Facing); t.Upright && facing.Len() > least {
		return facing.Unit().Scale(math.Copysign(1, facing.Dot(way)))
	} else if way.Len() > least {
		return way.Unit()
	}
	return geom.Vec3{Z: -1}
}

// Judge returns how a flight missed. It is nil, with the reason, if that cannot be said.
func (t *Target) Judge(f *flight.Flight) (*Score, string) {
	// A wall or board at the target stops a body's centre this near to the plane, or nearer.
	const board, steep = 0.25, 0.7 // m; the cosine between its normal and the plane's
	ahead, at := t.Ahead(f.Start().Position), f.End().Position
	along := ahead
	if t.Upright {
		crossing, crosses := f.Crossing(t.Position, ahead)
		short := t.Position.Sub(at).Dot(ahead)
		if along = up; crosses {
			at = crossing.Position
		} else if !f.Landed || short > board || -f.Normal.Dot(ahead) < steep {
			return nil, fmt.Sprintf("it ended %.2f m short of the target's plane", short)
		}
	} else if !f.Landed {
		return nil, ""
	}
	miss := at.Sub(t.Position)
	s := &Score{Lateral: miss.Dot(ahead.Cross(up)), Along: miss.Dot(along), At: at}
	s.Error = math.Hypot(s.Lateral, s.Along)
	return s, ""
}
