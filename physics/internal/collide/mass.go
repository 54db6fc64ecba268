package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Mass describes a solid of density 1.
type Mass struct {
	Volume, Area float64
	Centre       geom.Vec3
	// Spread is ∫ r·rᵀ dV about the centre. The inertia is trace(Spread) − Spread.
	Spread geom.Mat3
}

// Mass returns that of the shape where it is placed.
func (c *Convex) Mass() Mass {
	var m Mass
	r, h := c.Radius, c.Half.Y
	switch c.Kind {
	case Sphere, Capsule:
		// Two half balls, each with its centroid 3r/8 beyond an end of the shaft.
		ball, shaft := geom.Mul(4*math.Pi/3*r, r*r), geom.Mul(2*math.Pi*h, r*r)
		across := geom.Mul(ball/5+geom.Mul(shaft, 0.25), r*r)
		along := geom.Mul(ball, geom.V(r, h, r).Dot(geom.V(r/5, h, 0.75*h))) + geom.Mul(shaft/3, h*h)
		m = Mass{Volume: ball + shaft, Area: geom.Mul(4*math.Pi*r, r+h), Spread: geom.Diagonal(geom.V(across, along, across))}
	case Box:
		s := c.Half
		m = Mass{Volume: geom.Mul(8*s.X, s.Y*s.Z), Area: geom.Mul(8, s.Dot(geom.V(s.Y, s.Z, s.X)))}
		m.Spread = geom.Diagonal(s.Mul(s).Scale(m.Volume / 3))
	case Cylinder:
		r = c.Half.X
		m = Mass{Volume: geom.Mul(2*math.Pi*h, r*r), Area: geom.Mul(2*math.Pi*r, r+h+h)}
		m.Spread = geom.Diagonal(geom.V(r*r/4, h*h/3, r*r/4).Scale(m.Volume))
	case Polyhedron:
		s, unit := c.Half.X, c.Hull.mass
		m = Mass{Volume: geom.Mul(unit.Volume, s*s*s), Area: geom.Mul(unit.Area, s*s), Centre: unit.Centre.Scale(s)}
		m.Spread = addScaled(geom.Mat3{}, unit.Spread, s*s*s*s*s)
	default:
	}
	m.Centre, m.Spread = c.toWorld(m.Centre), turned(m.Spread, &c.Axes)
	return m
}

// Add returns the mass of two solids together.
func (m Mass) Add(other Mass) Mass {
	if m.Volume == 0 {
		return other
	}
	volume, apart := m.Volume+other.Volume, other.Centre.Sub(m.Centre)
	return Mass{
		Volume: volume,
		Area:   m.Area + other.Area,
		Centre: m.Centre.AddScaled(apart, other.Volume/volume),
		Spread: addScaled(addScaled(m.Spread, other.Spread, 1), outer(apart), m.Volume*other.Volume/volume),
	}
}

// MassOf returns the Mass that has a volume, a centre, and moments of inertia about some principal axes.
func MassOf(volume float64, centre, moments geom.Vec3, axes geom.Quat) Mass {
	half := geom.Mul(moments.X+moments.Y+moments.Z, 0.5)
	rotation := axes.Mat()
	return Mass{Volume: volume, Centre: centre, Spread: turned(geom.Diagonal(geom.V(half, half, half).Sub(moments)), &rotation)}
}

// polyhedronMass sums the tetrahedra from one corner to each outward triangle.
func polyhedronMass(triangles [][3]geom.Vec3) Mass {
	var total Mass
	apex := triangles[0][0]
	for _, t := range triangles {
		normal := t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))
		total.Area += geom.Mul(normal.Len(), 0.5)
		piece := Mass{Volume: normal.Dot(t[0].Sub(apex)) / 6, Centre: apex.Add(t[0]).Add(t[1]).Add(t[2]).Scale(0.25)}
		if piece.Volume <= 0 {
			continue
		}
		for _, corner := range [4]geom.Vec3{apex, t[0], t[1], t[2]} {
			piece.Spread = addScaled(piece.Spread, outer(corner.Sub(piece.Centre)), piece.Volume/20)
		}
		area := total.Area
		total = total.Add(piece)
		total.Area = area
	}
	return total
}

// Principal returns the moments of inertia for a mass of 1, and the rotation of
// the axes that they are about. It is Jacobi's method: turn away each product of
// inertia in turn until none is left.
func (m Mass) Principal() (moments geom.Vec3, axes geom.Quat) {
	axes = geom.Identity()
	s := m.Spread
	unit := geom.Diagonal(geom.V(1, 1, 1))
	for round, quiet := 0, 0; round < 48 && quiet < 3; round++ {
		quiet++
		i := round % 3
		j, k := (i+1)%3, (i+2)%3
		product := s.Column(j).At(k)
		jj := s.Column(j).At(j)
		kk := s.Column(k).At(k)
		if math.Abs(product) > 1e-14*(jj+kk) {
			// The turn is kept within 45°. A greater one swaps two axes, so that a product could dodge every round.
			if jj < kk {
				product = -product
			}
			axes = axes.Mul(geom.AxisAngle(unit.Column(i), geom.Atan2(2*product, math.Abs(jj-kk))/2)).Unit()
			back := axes.Inverse().Mat()
			s = turned(m.Spread, &back)
			quiet = 0
		}
	}
	return geom.V(s.Y.Y+s.Z.Z, s.X.X+s.Z.Z, s.X.X+s.Y.Y).Scale(1 / m.Volume), axes
}

func outer(v geom.Vec3) geom.Mat3 {
	return geom.Mat3{X: v.Scale(v.X), Y: v.Scale(v.Y), Z: v.Scale(v.Z)}
}

func addScaled(m, n geom.Mat3, s float64) geom.Mat3 {
	return geom.Mat3{X: m.X.AddScaled(n.X, s), Y: m.Y.AddScaled(n.Y, s), Z: m.Z.AddScaled(n.Z, s)}
}

// turned returns r·m·rᵀ.
func turned(m geom.Mat3, r *geom.Mat3) geom.Mat3 {
	column := func(i int) geom.Vec3 { return r.Apply(m.Apply(geom.V(r.X.At(i), r.Y.At(i), r.Z.At(i)))) }
	return geom.Mat3{X: column(0), Y: column(1), Z: column(2)}
}
