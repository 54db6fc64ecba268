package wire

import (
	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/bits"
)

func (d *Description) code(c *bits.Coder) {
	c.Text(&d.Name)
	codeOwnBytes(c, &d.Note)
	codeTexts(c, &d.Tags)
	CodeID(c, &d.Owner)
	c.Bool(&d.Sensor, &d.Usable, &d.Arrow, &d.Grabbable)
	codeShape(c, &d.Shape, 0)
	c.Float64(&d.Mass, &d.Density, &d.Friction, &d.Restitution, &d.RollingResistance, &d.Drag, &d.Magnus, &d.LinearDamping, &d.AngularDamping)
	if d.Grabbable {
		codeGrab(c, &d.Grab)
	}
	if optional(c, &d.Handle) {
		codeHandle(c, d.Handle)
	}
	if optional(c, &d.Bow) {
		c.Float64(&d.Bow.Brace, &d.Bow.Draw, &d.Bow.Speed)
	}
	if optional(c, &d.Spear) {
		codeVecs(c, &d.Spear.Tip)
		c.Float64(&d.Spear.Depth)
	}
	if optional(c, &d.Prop) {
		codeProp(c, d.Prop)
	}
}

func codeGrab(c *bits.Coder, g *manipulation.Grab) {
	c.Bool(&g.Physical, &g.Shared, &g.Toggle)
	c.Float64(&g.Force, &g.Torque, &g.Stiffness, &g.BreakDistance, &g.LeastScale, &g.MostScale, &g.Blend, &g.Pull)
	c.Text(&g.Custom)
	bits.Uint(c, &g.Pivot)
	bits.Uint(c, &g.PointRule)
	const hasThrow manipulation.FarRule = 8 // This flag in the far rule says that a throw profile follows.
	far := g.FarRule
	if g.Throw != nil {
		far |= hasThrow
	}
	bits.Uint(c, &far)
	if c.Reading() {
		g.FarRule = far &^ hasThrow
		g.Throw = nil
		if far&hasThrow != 0 {
			g.Throw = &grip.Profile{}
		}
	}
	if g.Throw != nil {
		codeThrow(c, g.Throw)
	}
	for i := range resize(c, &g.Points, manipulation.MaxPoints) {
		p := &g.Points[i]
		codePose(c, &p.Pose)
		codeVecs(c, &p.Shaft)
		c.Bool(&p.KeepOffset)
		bits.Uint(c, &p.Side)
	}
}

func codeHandle(c *bits.Coder, h *manipulation.Handle) {
	bits.Uint(c, &h.Kind)
	codeVecs(c, &h.Axis, &h.SecondAxis, &h.Pivot)
	c.Bool(&h.Limited)
	c.Float64(&h.Low, &h.High, &h.Friction, &h.Damping, &h.Hertz, &h.DampingRatio, &h.Rest, &h.Snap)
	for i := range resize(c, &h.Detents, manipulation.MaxDetents) {
		c.Float64(&h.Detents[i])
	}
}

func codeProp(c *bits.Coder, p *interact.Prop) {
	c.Text(&p.Title)
	codeVecs(c, &p.ReachPoint)
	if optional(c, &p.Carry) {
		c.Bool(&p.Carry.TwoHanded, &p.Carry.Fragile, &p.Carry.BlocksAttack)
		c.Float64(&p.Carry.Weight)
	}
	for i := range resize(c, &p.Actions, interact.MaxActions) {
		a := &p.Actions[i]
		c.Text(&a.Verb)
		c.Text(&a.Gives)
		bits.Uint(c, &a.Kind)
		bits.Uint(c, &a.Presses, &a.Slots)
		c.Float64(&a.Seconds, &a.Gap, &a.Cooldown, &a.Weight)
		codeVecs(c, &a.Point)
		c.Bool(&a.Once, &a.NoCycle, &a.Local, &a.GivesLarge)
		codeTexts(c, &a.Requires, &a.Excludes, &a.Inserts)
		bits.List(c, &a.After, func(c *bits.Coder, r *interact.Ref) { c.Text(&r.Verb) })
	}
}

func codeSettings(c *bits.Coder, def *heft.PlayerDef) {
	h := &def.Settings
	s := &def.Interaction
	d := &def.Interaction.Detector
	c.Bool(&s.Desktop, &h.Pointer, &d.SeeThrough)
	bits.Uint(c, &h.Grips)
	c.Float64(&h.GripCloses, &h.GripOpens, &h.FocusRate, &h.TossSpeed)
	codeTexts(c, &h.Filter.Only, &h.Filter.Never, &s.Tags)

	codeThrow(c, &def.Throw)

	c.Text(&s.Key)
	bits.Uint(c, &s.Choices)
	c.Float64(&s.Capacity, &s.FullCharge, &s.ThrowSpeed, &s.HoldToPress, &s.DragAngle, &s.ClickSeconds, &s.AimInterval)
	codeVecs(c, &s.Position, &d.Size)
	bits.Uint(c, &d.Kind)
	c.Float64(&d.Length, &d.Radius, &d.Angle, &d.Interval)
	for i := range resize(c, &d.Ignore, MaxBodies) {
		CodeID(c, &d.Ignore[i])
	}
}

// shapeKindBits is the width of the kind before each shape. Every value is in use.
const shapeKindBits = 3

func codeShape(c *bits.Coder, field *physics.Shape, depth int) {
	shape := *field
	kind, err := physics.KindOf(shape)
	if !c.Reading() {
		c.Fail(err)
		if !c.Check(kind < 1<<shapeKindBits, "the wire has no number for a shape's kind") {
			return
		}
	}
	kind = physics.ShapeKind(c.Bits(uint64(kind), shapeKindBits))
	switch {
	case kind == physics.CompoundKind:
		compound, _ := shape.(physics.Compound)
		c.Check(depth < physics.MaxNesting, "compounds are nested too deep")
		bits.List(c, &compound.Parts, func(c *bits.Coder, p *physics.Part) {
			codeVecs(c, &p.Position)
			codeQuat(c, &p.Rotation)
			codeShape(c, &p.Shape, depth+1)
		})
		shape = compound
	case kind == physics.HullKind:
		hull, _ := shape.(*physics.Hull)
		shape = codeHull(c, hull)
	case kind == physics.MeshKind:
		mesh, _ := shape.(*physics.Mesh)
		shape = codeMesh(c, mesh)
	case c.Reading():
		shape, err = kind.FromDimensions(func() (size float64) {
			c.Float64(&size)
			return size
		})
		c.Fail(err)
	default:
		for _, size := range physics.Dimensions(shape) {
			c.Float64(&size)
		}
	}
	if c.Reading() { // A shape that is being written belongs to a world, and must not be touched.
		*field = shape
	}
}

func codePoint(c *bits.Coder, p *geom.Vec3) { codeVecs(c, p) }

func codeHull(c *bits.Coder, h *physics.Hull) *physics.Hull {
	corners := h.Corners()
	bits.List(c, &corners, codePoint)
	if c.Reading() && c.Err() == nil {
		var err error
		h, err = physics.NewHull(corners)
		c.Fail(err)
	}
	return h
}

func codeMesh(c *bits.Coder, m *physics.Mesh) *physics.Mesh {
	vertices, triangles := m.Triangles()
	bits.List(c, &vertices, codePoint)
	bits.List(c, &triangles, func(c *bits.Coder, t *[3]int32) { bits.Uint(c, &t[0], &t[1], &t[2]) })
	if c.Reading() && c.Err() == nil {
		var err error
		m, err = physics.NewMesh(vertices, triangles)
		c.Fail(err)
	}
	return m
}

func codeThrow(c *bits.Coder, t *grip.Profile) {
	c.Text((*string)(&t.Estimator))
	c.Float64(&t.Gain, &t.Lead, &t.AimAssist, &t.AimDegrees)
	for i := range resize(c, &t.GainCurve, grip.MaxCurvePoints) {
		c.Float64(&t.GainCurve[i].Speed, &t.GainCurve[i].Gain)
	}
}
