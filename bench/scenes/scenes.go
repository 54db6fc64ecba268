// Package scenes has the synthetic physics scenes that tests, benchmarks and the
// comparison with other engines share, and the measures of accuracy taken on them.
// A name and a seed give the same scene, bit for bit, on every CPU.
//
// It is not promised, and may change in any release.
package scenes

import (
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Steps is how long most scenes run, at the default rate.
const Steps = 450

// Scene describes a world and how to play it.
type Scene struct {
	Name   string
	Bodies []physics.BodyDef
	Joints []Joint
	Hands  []Hand
	// Bullets counts the bodies at the end of the list that need continuous collision.
	// heft sees to that by itself, but other engines must be told.
	Bullets int
	// WarmUp is the number of steps that come before the timing, and Steps the number timed.
	WarmUp, Steps int
	// Churn is the number of bodies that are removed and added anew before each step.
	// The bodies take turns, in the order of the list.
	Churn int
	// Sleep lets bodies fall asleep, and Weightless turns gravity off.
	Sleep, Weightless bool
}

// Joint joins two bodies of a scene, which it names by their places in the list.
// The A and B of its JointDef are left empty.
type Joint struct {
	BodyA, BodyB int
	physics.JointDef
}

// Awake returns the default settings with sleep off.
func Awake() physics.Settings {
	settings := physics.DefaultSettings()
	settings.Sleep = false
	return settings
}

// Settings returns the default settings, with the scene's own sleep and gravity.
func (s Scene) Settings() physics.Settings {
	settings := physics.DefaultSettings()
	settings.Sleep = s.Sleep
	if s.Weightless {
		settings.Gravity = geom.Vec3{}
	}
	return settings
}

// Moved returns the bodies and joints somewhere else. It is not for scenes with hands.
func (s Scene) Moved(by geom.Vec3) Scene {
	s.Bodies = slices.Clone(s.Bodies)
	for i := range s.Bodies {
		s.Bodies[i].Position = s.Bodies[i].Position.Add(by)
	}
	s.Joints = slices.Clone(s.Joints)
	for i := range s.Joints {
		s.Joints[i].Anchor = s.Joints[i].Anchor.Add(by)
	}
	return s
}

// add appends a body, and returns its place in the list.
func (s *Scene) add(def physics.BodyDef) int {
	s.Bodies = append(s.Bodies, def)
	return len(s.Bodies) - 1
}

func (s *Scene) join(a, b int, def physics.JointDef) {
	s.Joints = append(s.Joints, Joint{a, b, def})
}
