package main

// A driver first prints a line with its engine's name and version. It then answers trials
// until its input ends. A trial is one line of settings, and five lists:
//
//	rate gravity×3 density sleep warmUp churn frames stepsPerFrame rollback reach castRadius overlapRadius
//
// Each list is a line with its length, and then a line for each item. Items refer to each
// other by their places, from 0. Rotations are x y z w, and flags are 0 or 1.
//
//	shapes   box size×3
//	         sphere radius
//	         capsule radius length
//	         cylinder radius height
//	         hull count (point×3)…
//	         mesh count (vertex×3)… count (corner×3)…
//	         compound count (earlierShape position×3 rotation×4)…
//	bodies   shape motion bullet position×3 rotation×4 velocity×3 spin×3 friction restitution
//	joints   kind bodyA bodyB anchor×3 rotation×4 limited low high cone
//	hands    body (velocity×3 spin×3)…
//	queries  start×3 direction×3 centre×3
//
// Shapes, motions and kinds of joint are those of package physics. A joint's frame is in the
// world, with its X along the joint's axis, and its two bodies do not collide. A hand has a
// motion for each step, warm-up included. Package scenes explains the rest.
//
// The answer has a line for each body in each frame, a line with the CPU seconds of each step
// after the warm-up, and a line of named figures:
//
//	position×3 rotation×4 spin×3
//	seconds…
//	(name number)…
//
// A driver leaves out a figure that it cannot measure. These are CPU seconds: add and remove,
// for all bodies; save and restore; and ray, sphere-cast and overlap, for all queries. The
// last three have a count of bodies too, such as ray-found. mesh-bytes is the memory of the meshes.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// density is heft's default, which every body of a trial must have.
const density = 500

// words writes values with a space between them, and spreads out vectors and rotations.
func words(values ...any) string {
	texts := make([]string, len(values))
	for i, value := range values {
		switch v := value.(type) {
		case geom.Vec3:
			texts[i] = words(v.X, v.Y, v.Z)
		case geom.Quat:
			texts[i] = words(v.X, v.Y, v.Z, v.W)
		case [3]int32:
			texts[i] = words(v[0], v[1], v[2])
		case bool:
			texts[i] = "0"
			if v {
				texts[i] = "1"
			}
		default:
			texts[i] = fmt.Sprint(v)
		}
	}
	return strings.Join(texts, " ")
}

// counted writes the number of items, and then the items.
func counted[T any](items []T) string {
	values := []any{len(items)}
	for _, item := range items {
		values = append(values, item)
	}
	return words(values...)
}

// An encoder collects the lists of a trial. It refuses what the protocol cannot say,
// since a peer would then run another scene than heft.
type encoder struct {
	shapes, bodies, joints, hands, queries []string
}

func (t trial) encode() (string, error) {
	var e encoder
	for i, def := range t.Bodies {
		if err := e.body(def, i >= len(t.Bodies)-t.Bullets); err != nil {
			return "", fmt.Errorf("body %d: %w", i, err)
		}
	}
	for i, joint := range t.Joints {
		if err := e.joint(joint); err != nil {
			return "", fmt.Errorf("joint %d: %w", i, err)
		}
	}
	for _, hand := range t.Hands {
		values := []any{hand.Body}
		for step := -t.WarmUp; step < t.timedSteps(); step++ {
			velocity, spin := hand.Velocity(step, defaults.Rate)
			values = append(values, velocity, spin)
		}
		e.hands = append(e.hands, words(values...))
	}
	for _, q := range t.queries {
		e.queries = append(e.queries, words(q.Start, q.Direction, q.Centre))
	}

	lines := []string{words(defaults.Rate, t.gravity, density, t.Sleep, t.WarmUp, t.Churn, t.frames, t.stepsPerFrame,
		t.rollback, scenes.QueryReach, scenes.CastRadius, scenes.OverlapRadius)}
	for _, list := range [][]string{e.shapes, e.bodies, e.joints, e.hands, e.queries} {
		lines = append(lines, words(len(list)))
		lines = append(lines, list...)
	}
	return strings.Join(lines, "\n") + "\n", nil
}

// shape returns the place of a shape in the list, where equal shapes share one.
func (e *encoder) shape(shape physics.Shape) (int, error) {
	kind, err := physics.KindOf(shape)
	if err != nil {
		return 0, err
	}
	var line string
	switch s := shape.(type) {
	case physics.Plane:
		return 0, fmt.Errorf("drivers have no %T", shape)
	case *physics.Hull:
		line = words(kind, counted(s.Corners()))
	case *physics.Mesh:
		vertices, triangles := s.Triangles()
		line = words(kind, counted(vertices), counted(triangles))
	case physics.Compound:
		var parts []string
		for _, part := range s.Parts {
			place, err := e.shape(part.Shape)
			if err != nil {
				return 0, err
			}
			parts = append(parts, words(place, part.Position, cmp.Or(part.Rotation, geom.Identity())))
		}
		line = words(kind, counted(parts))
	default:
		line = kind.String()
		for _, size := range physics.Dimensions(shape) {
			line = words(line, size)
		}
	}
	if !slices.Contains(e.shapes, line) {
		e.shapes = append(e.shapes, line)
	}
	return slices.Index(e.shapes, line), nil
}

func (e *encoder) body(def physics.BodyDef, bullet bool) error {
	shape, err := e.shape(def.Shape)
	if err != nil {
		return err
	}
	def.Shape = nil // A compound cannot be compared.
	said := newBody(nil, def.Motion, def.Position)
	said.Rotation = def.Rotation
	said.Velocity, said.Spin = def.Velocity, def.Spin
	said.Friction, said.Restitution = def.Friction, def.Restitution
	said.Density = density
	if said != def {
		return fmt.Errorf("drivers cannot be told all of %+v", def)
	}
	e.bodies = append(e.bodies, words(shape, def.Motion, bullet, def.Position, def.Rotation, def.Velocity, def.Spin, def.Friction, def.Restitution))
	return nil
}

func (e *encoder) joint(j scenes.Joint) error {
	said := physics.JointDef{Kind: j.Kind, Anchor: j.Anchor, Axis: j.Axis}
	said.Limit, said.Cone = j.Limit, j.Cone
	// A ball joint has either no limits, or both a cone and an even limit on its twist.
	uneven := j.Kind == physics.Ball && (j.Limit.Enabled != (j.Cone > 0) || j.Limit.Low != -j.Limit.High)
	if said != j.JointDef || uneven || j.Kind == physics.Distance || j.Kind == physics.Drive {
		return fmt.Errorf("drivers cannot be told all of %+v", j.JointDef)
	}
	x := geom.V(1, 0, 0)
	frame := geom.QuatBetween(x, cmp.Or(j.Axis, x))
	e.joints = append(e.joints, words(j.Kind, j.BodyA, j.BodyB, j.Anchor, frame, j.Limit.Enabled, j.Limit.Low, j.Limit.High, j.Cone))
	return nil
}
