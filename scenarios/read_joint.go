package scenarios

import (
	"cmp"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

type joint struct {
	place    yamltree.Place
	name     string
	body, to string // to is "" for the world
	def      physics.JointDef
	target   *geom.Pose // of a drive
}

// jointUnit is what a joint's value is written in, in the physics' own units:
// a degree if it turns, and else a metre.
func jointUnit(kind physics.JointKind) float64 {
	if kind == physics.Hinge || kind == physics.Ball {
		return math.Pi / 180
	}
	return 1
}

func (r *reader) readJoint(n *node) joint {
	n.Keys("name", "type", "body", "to", "anchor", "to_anchor", "axis", "collide",
		"limit", "cone", "spring", "motor", "max_force", "max_torque", "target")
	j := joint{place: n.Place, name: r.jointNames.declare(n, len(r.joints)+1)}
	j.def.Kind = physics.JointKind(n.Need("type", "a joint").Choice(0, "fixed", "hinge", "slider", "ball", "distance", "drive"))
	j.body, j.to = r.bodyNames.refer(n.Need("body", "a joint")), r.bodyNames.refer(n.Get("to"))
	if !n.OK() {
		return j
	}

	at := r.bodies[r.bodyNames.index[j.body]].def
	j.def.Anchor = vector(n.Get("anchor"), at.Position)
	if j.def.Kind == physics.Distance {
		var far geom.Vec3
		if j.to == "" {
			n.Need("to_anchor", "a distance joint to the world")
		} else {
			far = r.bodies[r.bodyNames.index[j.to]].def.Position
		}
		j.def.Anchor, j.def.AnchorB = vector(n.Get("to_anchor"), far), j.def.Anchor
	} else {
		n.Refuse("is only for a distance joint", "to_anchor")
	}
	switch j.def.Kind {
	case physics.Hinge, physics.Slider:
		n.Need("axis", "a "+j.def.Kind.String())
	case physics.Fixed, physics.Distance, physics.Drive:
		n.Refuse("is only for a hinge, slider or ball", "axis")
	}
	j.def.Axis = axis(n.Get("axis"))
	j.def.Collide = n.Get("collide").Bool(false)
	j.def.JointSettings = readJointSettings(n, j.def.Kind).apply(physics.JointSettings{})

	if j.def.Kind != physics.Drive {
		n.Refuse("is only for a drive", "target")
	} else if j.def.MaxForce == 0 && j.def.MaxTorque == 0 {
		n.Failf("a drive needs max_force or max_torque")
	}
	j.target = readTarget(n.Get("target"))
	return j
}

// jointChange has the settings that a mapping gives. The rest are nil.
type jointChange struct {
	limit                     *physics.Limit
	spring                    *physics.Spring
	motor                     *physics.Motor
	cone, maxForce, maxTorque *float64
}

func readJointSettings(n *node, kind physics.JointKind) jointChange {
	const most = math.MaxFloat32 // the physics has its own limits
	unit := jointUnit(kind)
	var c jointChange
	if limit := n.Get("limit"); limit != nil {
		low, high := interval(limit)
		c.limit = &physics.Limit{Enabled: true, Low: low * unit, High: high * unit}
	}
	if spring := n.Get("spring"); spring != nil {
		spring.Keys("hertz", "damping_ratio", "rest")
		c.spring = &physics.Spring{
			Hertz:        spring.Need("hertz", "a spring").Between(0, 0, most),
			DampingRatio: spring.Get("damping_ratio").Between(1, 0, most),
			Rest:         spring.Get("rest").Number(0) * unit,
		}
	}
	if motor := n.Get("motor"); motor != nil {
		motor.Keys("speed", "max_force")
		c.motor = &physics.Motor{
			Speed:    motor.Get("speed").Number(0) * unit,
			MaxForce: motor.Need("max_force", "a motor").Between(0, 0, most),
		}
	}
	if cone := n.Get("cone"); cone != nil {
		c.cone = new(geom.Radians(positiveWithin(cone, 0, 0, 180)))
	}
	if force := n.Get("max_force"); force != nil {
		c.maxForce = new(force.Between(0, 0, most))
	}
	if torque := n.Get("max_torque"); torque != nil {
		c.maxTorque = new(torque.Between(0, 0, most))
	}
	return c
}

func (c jointChange) apply(s physics.JointSettings) physics.JointSettings {
	return physics.JointSettings{
		Limit: *cmp.Or(c.limit, &s.Limit), Spring: *cmp.Or(c.spring, &s.Spring), Motor: *cmp.Or(c.motor, &s.Motor),
		Cone: *cmp.Or(c.cone, &s.Cone), MaxForce: *cmp.Or(c.maxForce, &s.MaxForce), MaxTorque: *cmp.Or(c.maxTorque, &s.MaxTorque),
	}
}

func readTarget(n *node) *geom.Pose {
	if n == nil {
		return nil
	}
	n.Keys("position", "rotation")
	n.Need("position", "a target")
	return new(pose(n))
}
