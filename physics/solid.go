package physics

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
)

// piece is one convex shape of a body or a probe, at its scale.
type piece struct {
	boundingRadius float64 // about Position; infinite for a mesh or a plane
	collide.Convex
	local     geom.Pose
	reach     float64 // of its core, from the body's centre
	thickness float64
}

// flatten appends the pieces of a shape that is placed at local. A mesh is one
// piece of the kind Triangle.
func flatten(pieces []piece, shape Shape, local geom.Pose, scale float64, depth int) ([]piece, error) {
	if compound, isCompound := shape.(Compound); isCompound {
		return compound.flatten(pieces, local, scale, depth+1)
	}
	pieces = append(pieces, piece{})
	p := &pieces[len(pieces)-1]
	p.local = local
	err := p.setShape(shape, scale)
	if err == nil && depth > 0 && p.Kind >= collide.Triangle {
		err = errors.New("a compound cannot hold a mesh or a plane")
	}
	return pieces, err
}

// setShape checks a shape that is no compound, and makes an empty piece into it.
func (p *piece) setShape(shape Shape, scale float64) (err error) {
	switch s := shape.(type) {
	case Sphere:
		p.Kind, p.Radius = collide.Sphere, s.Radius
		p.boundingRadius = s.Radius
		err = checkSize("sphere radius", s.Radius, scale, MinSize)
	case Box:
		p.Kind, p.Half = collide.Box, s.Size.Scale(0.5)
		p.boundingRadius = p.Half.Len()
		err = firstError(
			checkSize("box width", s.Size.X, scale, MinSize),
			checkSize("box height", s.Size.Y, scale, MinSize),
			checkSize("box depth", s.Size.Z, scale, MinSize))
	case Capsule:
		p.Kind, p.Half = collide.Capsule, geom.V(0, geom.Mul(s.Length, 0.5), 0)
		p.Radius, p.boundingRadius = s.Radius, s.Radius+p.Half.Y
		err = firstError(checkSize("capsule radius", s.Radius, scale, MinSize), checkSize("capsule length", s.Length, scale, 0))
	case Cylinder:
		p.Kind, p.Half = collide.Cylinder, geom.V(s.Radius, s.Height/2, s.Radius)
		p.boundingRadius = p.Reach(geom.Vec3{})
		err = firstError(checkSize("cylinder radius", s.Radius, scale, MinSize), checkSize("cylinder height", s.Height, scale, MinSize))
	case *Hull:
		if s == nil || s.solid == nil {
			return errors.New("hull is empty; make it with NewHull")
		}
		p.Kind, p.Half = collide.Polyhedron, geom.V(1, 1, 1)
		p.Hull, p.boundingRadius = s.solid, s.boundingRadius
		err = checkSize("hull thickness", 4*p.Thickness(), scale, MinSize)
	case *Mesh:
		if s == nil || s.surface == nil {
			return errors.New("mesh is empty; make it with NewMesh or ReadOBJ")
		}
		p.Kind, p.boundingRadius = collide.Triangle, math.Inf(1)
	case Plane:
		p.Kind, p.boundingRadius = collide.Plane, math.Inf(1)
	default:
		return unknownShape(shape == nil)
	}
	if scale != 1 {
		p.Convex, p.boundingRadius = p.Scaled(scale), p.boundingRadius*scale
	}
	p.thickness = p.Thickness()
	return err
}

func checkSize(name string, value, scale, least float64) error {
	size := value * scale
	if size >= least && size <= MaxSize {
		return nil
	}
	if scale != 1 {
		name = "the scaled " + name
	}
	return checkRange(name, size, least, MaxSize)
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
	slender     bool    // The body is one capsule.
	anisotropic bool    // the moments differ, so it can tumble
	proxied     bool    // All this is of the dynamic proxy of a kinematic body (proxy.go).
	reach       float64 // of the cores, from the centre
	radius      float64 // of the surface
	thickness   float64 // of the thinnest part
	area        float64
	inverseMass solver.InverseMass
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

	var volume float64
	if hull, isHull := b.shape.(*Hull); isHull && scale == 1 {
		s.inertia, volume = hull.inertia, hull.volume
		pieces[0].reach = s.reach
	} else {
		s.inertia, volume = weigh(pieces)
	}
	s.mass = b.givenMass * scale * scale * scale
	if s.mass == 0 {
		s.mass = b.density * volume
	}
	s.moments = s.moments.Scale(s.mass)
	s.inverseMass = solver.Invert(s.mass, s.moments)
	if motion == Dynamic {
		err = checkRange("mass", s.mass, MinMass, MaxMass)
	}
	return s, err
}

// weigh returns the inertia of some convex pieces for a mass of 1, and their volume. It sets each one's reach.
func weigh(pieces []piece) (unit inertia, volume float64) {
	var whole collide.Mass
	for i := range pieces {
		pieces[i].Place(pieces[i].local)
		whole = whole.Add(pieces[i].Mass())
	}
	unit = inertia{mass: 1, localCentre: whole.Centre, area: whole.Area, thickness: math.Inf(1)}
	unit.moments, unit.principal = whole.Principal()
	unit.slender = len(pieces) == 1 && pieces[0].Kind == collide.Capsule
	unit.anisotropic = max(unit.moments.X, unit.moments.Y, unit.moments.Z) > (1+1e-9)*min(unit.moments.X, unit.moments.Y, unit.moments.Z)
	for i := range pieces {
		p := &pieces[i]
		p.reach = p.Reach(p.local.Unapply(unit.localCentre))
		unit.reach = max(unit.reach, p.reach)
		unit.radius = max(unit.radius, p.reach+p.Radius)
		unit.thickness = min(unit.thickness, p.thickness)
	}
	return unit, whole.Volume
}

// takeShape gives a body that is not in the broad phase its parts. It must then be placed.
func (b *body) takeShape(s *solid) {
	b.inertia, b.scale = s.inertia, s.scale
	b.takeProxyInertia()
	if b.parts == nil {
		b.parts = make([]part, len(s.pieces))
	}
	for i := range b.parts {
		p := &b.parts[i]
		p.piece, p.body = s.pieces[i], b
		p.index, p.offset = int32(i), p.local != geom.At(geom.Vec3{})
	}
	if mesh, ok := b.shape.(*Mesh); ok {
		b.parts[0].mesh = &collide.PlacedMesh{Mesh: mesh.surface, Scale: b.scale}
	}
}

// principalAxes returns the rotation of a body's principal axes for that of its shape.
func (b *body) principalAxes(rotation geom.Quat) geom.Quat {
	if b.principal.W == 1 && b.principal.Vec() == (geom.Vec3{}) {
		return rotation
	}
	return rotation.Mul(b.principal)
}

// turnFor returns the change of spin that an angular impulse makes.
func (b *body) turnFor(impulse geom.Vec3, rotation geom.Quat) geom.Vec3 {
	axes := b.principalAxes(rotation)
	local := axes.Unrotate(impulse)
	return axes.Rotate(geom.V(local.X/b.moments.X, local.Y/b.moments.Y, local.Z/b.moments.Z))
}
