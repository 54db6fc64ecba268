package physics

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
)

// piece is one convex shape of a body or a probe, at its scale.
type piece struct {
	boundingRadius float64 // about Position; infinite for a mesh or a plane
	collide.Convex
	local geom.Pose
}

// flatten appends the pieces of a shape that is placed at local. A mesh is one
// piece of the kind Triangle.
func flatten(pieces []piece, shape Shape, local geom.Pose, scale float64, depth int) ([]piece, error) {
	size := func(name string, value, least float64) error {
		if scale != 1 && checkRange(name, value*scale, least, MaxSize) != nil {
			name = "the scaled " + name
		}
		return checkRange(name, value*scale, least, MaxSize)
	}
	var convex collide.Convex
	var err error
	switch s := shape.(type) {
	case Sphere:
		convex, err = collide.Convex{Kind: collide.Sphere, Radius: s.Radius}, size("sphere radius", s.Radius, MinSize)
	case Box:
		convex = collide.Convex{Kind: collide.Box, Half: s.Size.Scale(0.5)}
		err = firstError(size("box width", s.Size.X, MinSize), size("box height", s.Size.Y, MinSize), size("box depth", s.Size.Z, MinSize))
	case Capsule:
		convex = collide.Convex{Kind: collide.Capsule, Radius: s.Radius, Half: geom.V(0, s.Length/2, 0)}
		err = firstError(size("capsule radius", s.Radius, MinSize), size("capsule length", s.Length, 0))
	case Cylinder:
		convex = collide.Convex{Kind: collide.Cylinder, Half: geom.V(s.Radius, s.Height/2, s.Radius)}
		err = firstError(size("cylinder radius", s.Radius, MinSize), size("cylinder height", s.Height, MinSize))
	case *Hull:
		if s == nil || s.solid == nil {
			return pieces, errors.New("hull is empty; make it with NewHull")
		}
		convex = collide.Convex{Kind: collide.Polyhedron, Half: geom.V(1, 1, 1), Hull: s.solid}
		err = size("hull thickness", 4*convex.Thickness(), MinSize)
	case *Mesh:
		if s == nil || s.surface == nil {
			return pieces, errors.New("mesh is empty; make it with NewMesh or ReadOBJ")
		}
		convex.Kind = collide.Triangle
	case Plane:
		convex.Kind = collide.Plane
	case Compound:
		return s.flatten(pieces, local, scale, depth+1)
	case nil:
		err = errors.New("there is no shape")
	default:
		err = errors.New("a shape must be passed by value, except a hull or a mesh")
	}
	if err == nil && depth > 0 && convex.Kind >= collide.Triangle {
		err = errors.New("a compound cannot hold a mesh or a plane")
	}
	p := piece{boundingRadius: math.Inf(1), Convex: convex.Scaled(scale), local: local}
	if err == nil && p.Kind < collide.Triangle {
		p.boundingRadius = p.Reach(geom.Vec3{}) + p.Radius
	}
	return append(pieces, p), err
}

func (c Compound) flatten(pieces []piece, local geom.Pose, scale float64, depth int) ([]piece, error) {
	switch {
	case len(c.Parts) == 0:
		return pieces, errors.New("compound has no parts")
	case depth > MaxNesting:
		return pieces, fmt.Errorf("compounds are nested over %d deep", MaxNesting)
	}
	for i, part := range c.Parts {
		pose := geom.Pose{Position: part.Position.Scale(scale), Rotation: part.Rotation}
		err := firstError(checkPose(pose), checkVector("position", pose.Position, MaxSize))
		if err == nil {
			pieces, err = flatten(pieces, part.Shape, local.Mul(tidy(pose)), scale, depth)
		}
		if err != nil {
			return pieces, fmt.Errorf("part %d: %w", i+1, err)
		}
		if len(pieces) > MaxParts {
			return pieces, fmt.Errorf("compound has over %d parts", MaxParts)
		}
	}
	return pieces, nil
}

// piecesOf checks a shape, and returns its pieces in scratch memory.
func (w *World) piecesOf(shape Shape, scale float64) ([]piece, error) {
	if err := checkRange("scale", scale, 1e-9, 1e9); err != nil {
		return nil, err
	}
	scratch := &w.workers[0].pieces
	var err error
	*scratch, err = flatten((*scratch)[:0], shape, geom.At(geom.Vec3{}), scale, 0)
	return *scratch, err
}

func cloneShape(shape Shape) Shape {
	compound, ok := shape.(Compound)
	if !ok {
		return shape
	}
	parts := slices.Clone(compound.Parts)
	for i := range parts {
		parts[i].Shape = cloneShape(parts[i].Shape)
	}
	return Compound{parts}
}

// inertia is what a body's shape, scale and density make of it.
type inertia struct {
	mass        float64
	moments     geom.Vec3 // kg·m², about the principal axes
	principal   geom.Quat // those axes, in the shape's
	localCentre geom.Vec3
	lumpy       bool    // the moments differ, so it can tumble
	reach       float64 // of the cores, from the centre
	radius      float64 // of the surface
	thickness   float64 // of the thinnest part
	area        float64
}

// solid is a shape that has been checked and weighed.
type solid struct {
	inertia
	pieces []piece
	scale  float64
}

// measure returns what a body would be at a scale, if it can have that and a motion.
func (w *World) measure(b *body, scale float64, motion Motion) (solid, error) {
	pieces, err := w.piecesOf(b.shape, scale)
	if err != nil {
		return solid{}, err
	}
	s := solid{pieces: pieces, scale: scale, inertia: inertia{principal: geom.Identity()}}
	if pieces[0].Kind >= collide.Triangle {
		if motion != Static {
			return s, fmt.Errorf("a mesh or a plane must be static, not %v", motion)
		}
		return s, nil
	}

	var whole collide.Mass
	for i := range pieces {
		pieces[i].Place(pieces[i].local)
		whole = whole.Add(pieces[i].Mass())
	}
	s.mass = b.givenMass * scale * scale * scale
	if s.mass == 0 {
		s.mass = b.density * whole.Volume
	}
	s.moments, s.principal = whole.Principal()
	s.moments, s.localCentre, s.area = s.moments.Scale(s.mass), whole.Centre, whole.Area
	s.lumpy = max(s.moments.X, s.moments.Y, s.moments.Z) > (1+1e-9)*min(s.moments.X, s.moments.Y, s.moments.Z)
	s.thickness = math.Inf(1)
	for i := range pieces {
		p := &pieces[i]
		reach := p.Reach(p.local.Unapply(s.localCentre))
		s.reach, s.radius, s.thickness = max(s.reach, reach), max(s.radius, reach+p.Radius), min(s.thickness, p.Thickness())
	}
	if motion == Dynamic {
		err = checkRange("mass", s.mass, MinMass, MaxMass)
	}
	return s, err
}

// takeShape gives a body that is not in the broad phase its parts. It must then be placed.
func (b *body) takeShape(s *solid) {
	b.inertia, b.scale = s.inertia, s.scale
	if b.parts == nil {
		b.parts = make([]part, len(s.pieces))
	}
	for i := range b.parts {
		p := &b.parts[i]
		*p = part{piece: s.pieces[i], body: b, index: int32(i), thickness: s.pieces[i].Thickness()}
		p.offset = p.local != geom.At(geom.Vec3{})
		p.reach = p.Reach(p.local.Unapply(b.localCentre))
	}
	if mesh, ok := b.shape.(*Mesh); ok {
		b.parts[0].mesh = &collide.PlacedMesh{Mesh: mesh.surface, Scale: b.scale}
	}
}

// turnFor returns the change of spin that an angular impulse makes.
func (b *body) turnFor(impulse geom.Vec3, rotation geom.Quat) geom.Vec3 {
	axes := rotation.Mul(b.principal)
	local := axes.Unrotate(impulse)
	return axes.Rotate(geom.V(local.X/b.moments.X, local.Y/b.moments.Y, local.Z/b.moments.Z))
}
