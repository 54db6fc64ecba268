package mover

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/core/holdmath"
	"github.com/heftsim/heft/physics"
)

// Remount moves the mount of a handle without a parent, so that at some values it would
// have a pose and a scale. Unless keep is set, it also takes those values, and stops.
// It is for a copy of a handle that lives in another world.
func (m *Manipulator) Remount(body physics.BodyID, pose geom.Pose, scale float64, values [2]float64, keep bool) {
	if !m.IsHandle(body) || m.thing(body).handle.rides {
		return
	}
	h := m.thing(body).handle
	own, growth := h.at, scale/h.ownScale
	h.at = [2]holdmath.Position{{Value: values[0]}, {Value: values[1]}}
	h.mount = mount{pose.Mul(h.poseOn(mount{geom.At(geom.Vec3{}), growth}).Inverse()), growth}
	if keep {
		h.at = own
		return
	}
	h.reported, h.moving = values, false
}
