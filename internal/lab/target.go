package lab

import (
	"cmp"
	"fmt"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/flight"
	"github.com/heftsim/heft/internal/lab/trials"
	"github.com/heftsim/heft/xrinput"
)

// Target is what a throw was aimed at. It is a point of a horizontal plane, such as a spot
// on the floor or the middle of a hoop. If Upright is set, it is a point of a vertical plane.
type Target struct {
	Position geom.Vec3
	Upright  bool
	// Facing is the way that an upright one faces, or its opposite. If that has no horizontal part, it faces the release.
	Facing geom.Vec3
}

// Score is how a flight missed its target, in metres.
type Score struct {
	// Error is the whole miss. It is the length of Lateral, Along and Below.
	Error   float64
	Lateral float64 // positive is right
	// Along is how far the body went long or, at an upright target, how far it went high.
	Along float64
	// Below is how far under a horizontal target the body landed, if it never got up to that height. Otherwise it is 0.
	Below float64
	// At is where the body was judged. Crossed is true if it passed through the target's plane there, and false if it landed.
	At      geom.Vec3
	Crossed bool
	// Descent is the angle below the horizontal, in radians, at which the body was moving there.
	Descent float64
}

var up = geom.Vec3{Y: 1}

func horizontal(v geom.Vec3) geom.Vec3 { return geom.V(v.X, 0, v.Z) }

// targetOf returns a throw's target in the world, or nil. It is that of the trials table, or else
// the study's, or else that of the session's results, which are in the log's own coordinates.
func (s *Study) targetOf(labels *Labels, own xrinput.Coordinates) *Target {
	row := cmp.Or(labels.Row, &trials.Row{})
	given := xrinput.Coordinates{}
	if s.OwnAxes {
		given = own
	}
	t := Target{Upright: s.Upright, Facing: given.VectorFromLog(s.Facing)}
	switch {
	case row.Target != nil:
	case s.Target != nil:
		t.Position = given.PointFromLog(*s.Target)
	case labels.Result != nil && labels.Result.Target != nil:
		t.take(labels.Result, own)
	default:
		return nil
	}
	t.take(row, given)
	return &t
}

// take sets whatever a row says about the target, in some coordinates.
func (t *Target) take(row *trials.Row, from xrinput.Coordinates) {
	if row.Target != nil {
		position := *row.Target
		if row.InMetres {
			position = position.Scale(from.LengthToLog(1))
		}
		t.Position = from.PointFromLog(position)
	}
	if row.Upright != nil {
		t.Upright = *row.Upright
	}
	if row.Facing != (geom.Vec3{}) {
		t.Facing = from.VectorFromLog(row.Facing)
	}
}

// Ahead returns the horizontal direction, of length 1, in which the target is met from a release.
func (t *Target) Ahead(release geom.Vec3) geom.Vec3 {
	const least = 1e-9
	offset := horizontal(t.Position.Sub(release))
	if facing := horizontal(t.Facing); t.Upright && facing.Len() > least {
		return facing.Unit().Scale(math.Copysign(1, facing.Dot(offset)))
	} else if offset.Len() > least {
		return offset.Unit()
	}
	return geom.Vec3{Z: -1}
}

// Judge returns how a flight missed, or nil if that cannot be said. A note may go with either.
func (t *Target) Judge(f *flight.Flight) (*Score, string) {
	ahead := t.Ahead(f.Start().Position)
	if t.Upright {
		return t.judgeUpright(f, ahead)
	}
	// A flight is judged where it comes down through the target's height, or at its landing if that comes first.
	at, crossed := f.Crossing(t.Position, up.Neg())
	if !crossed && !f.Landed {
		return nil, ""
	} else if !crossed {
		at = f.End()
	}
	s := t.score(at, crossed, ahead, ahead)
	if below := t.Position.Y - at.Position.Y; !crossed && below > 0 {
		// Without this, a ball that lands straight under a hoop would count as a hit.
		s.Below = below
		s.Error = math.Hypot(s.Error, below)
		return s, fmt.Sprintf("it never got up to the target's height, so its error includes the %.2f m by which it landed below", below)
	}
	return s, ""
}

func (t *Target) judgeUpright(f *flight.Flight, ahead geom.Vec3) (*Score, string) {
	// A touch counts as a hit of the board if it is this near to the plane, on a surface that faces the throw.
	const (
		boardDepth = 0.25 // m
		minCosine  = 0.7
	)
	if at, crossed := f.Crossing(t.Position, ahead); crossed {
		return t.score(at, true, ahead, up), ""
	}
	short := t.Position.Sub(f.End().Position).Dot(ahead)
	if !f.Landed || short > boardDepth || -f.Normal.Dot(ahead) < minCosine {
		return nil, fmt.Sprintf("it ended %.2f m short of the target's plane", short)
	}
	return t.score(f.End(), false, ahead, up), ""
}

// score splits the miss at a moment of a flight into its parts to the side and along some direction.
func (t *Target) score(at flight.Waypoint, crossed bool, ahead, along geom.Vec3) *Score {
	miss := at.Position.Sub(t.Position)
	s := &Score{
		Lateral: miss.Dot(ahead.Cross(up)), Along: miss.Dot(along),
		At: at.Position, Crossed: crossed, Descent: math.Atan2(-at.Velocity.Y, horizontal(at.Velocity).Len()),
	}
	s.Error = math.Hypot(s.Lateral, s.Along)
	return s
}
