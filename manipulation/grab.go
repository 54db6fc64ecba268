package manipulation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
)

// PointRule says whether a hand must, may or cannot hold a body at its grip points.
type PointRule uint8

// The rules.
const (
	PreferPoints PointRule = iota // at a point within reach, or else wherever the hand is
	OnlyPoints                    // at a point within reach, or else not at all
	IgnorePoints                  // wherever the hand is
)

// FarRule says what a hand does with a body that only its ray reaches.
type FarRule uint8

// The rules.
const (
	HoldAtRange FarRule = iota // hold it where it is, at the end of the ray
	PullIn                     // pull it to the hand, by its best grip point or else by the point that the ray hit
	NeverFar                   // do not grab it
)

// Grab is the settings by which hands grab and hold a body. The zero value has the defaults, which
// are given in brackets. One value can serve any number of bodies.
type Grab struct {
	// Physical leaves the body dynamic, and pulls it after the hands with a spring of limited force.
	// Otherwise the hold is direct: the body is kinematic, and follows the hands exactly. A body whose
	// joints tie it to the world, or to more than the hands can lift, is always held physically.
	Physical bool
	// Force (400 N), Torque (20 N·m) and Stiffness (4,000 N/m) are those of each hand. The first two also
	// limit what a direct hold does to other bodies. In a physical hold, a body sags by its weight ÷ the hands' stiffness.
	Force, Torque, Stiffness float64
	// BreakDistance (1 m) is how far a hand may get from its grip before that breaks. It applies to a
	// physical hold, to a handle, and to a body that two players hold.
	BreakDistance float64
	// Custom names a [Hold] of the game's own.
	Custom string

	// Pivot is the point of the body that stays with the hands when two hold it.
	Pivot grip.Pivot
	// LeastScale and MostScale, if given, let two hands resize the body.
	LeastScale, MostScale float64
	// Shared lets two players hold it.
	Shared bool
	// Toggle keeps it in the hand until the grip has been pressed again, and opens.
	Toggle bool

	// Points are the places at which hands belong, and PointRule says how strictly.
	Points    []grip.Point
	PointRule PointRule
	// FarRule says what happens when only a hand's ray reaches the body.
	FarRule FarRule
	// Blend (0.1 s) is how long the body takes to align with a grip point, and Pull (0.3 s) how long it
	// takes to come in from afar.
	Blend, Pull float64

	// Throw, if set, is the profile by which tracked hands throw this body, in place of their
	// player's. Its GripOpens is not used, since a grip opens whatever it holds.
	Throw *grip.Profile
}

// Check returns what is wrong with the settings, if anything.
func (g *Grab) Check() error {
	switch {
	case g.Pivot > grip.PivotMidpoint || g.PointRule > IgnorePoints || g.FarRule > NeverFar:
		return errors.New("the pivot, point rule or far rule is unknown")
	case len(g.Points) > MaxPoints:
		return fmt.Errorf("too many grip points: the limit is %d", MaxPoints)
	case g.PointRule == OnlyPoints && len(g.Points) == 0:
		return errors.New("it can be held only by its grip points, but has none")
	case g.LeastScale > g.MostScale:
		return fmt.Errorf("the scale limits are the wrong way round: %v is more than %v", g.LeastScale, g.MostScale)
	}
	for i, p := range g.Points {
		if !p.Pose.IsFinite() || !(p.Pose.Position.Len()+p.Shaft.Len()+p.Pose.Rotation.Dot(p.Pose.Rotation) <= physics.MaxSize) || p.Side > grip.RightHand {
			return fmt.Errorf("grip point %d is not finite, too far out, or for an unknown hand", i+1)
		}
	}
	if g.Throw != nil {
		if err := g.Throw.Check(); err != nil {
			return fmt.Errorf("its throw profile: %w", err)
		}
	}
	var scales error
	if g.LeastScale != 0 || g.MostScale != 0 {
		scales = cmp.Or(limit.Within("the least scale", g.LeastScale, MinScale, MaxScale), limit.Within("the most scale", g.MostScale, MinScale, MaxScale))
	}
	return cmp.Or(scales,
		limit.Within("the force", g.Force, 0, MaxSetting), limit.Within("the torque", g.Torque, 0, MaxSetting),
		limit.Within("the stiffness", g.Stiffness, 0, MaxSetting), limit.Within("the break distance", g.BreakDistance, 0, MaxSetting),
		limit.Within("the blend", g.Blend, 0, MaxSeconds), limit.Within("the pull", g.Pull, 0, MaxSeconds))
}

// Grip is one hand's place on the body that it holds, for display.
type Grip struct {
	claim.Holder
	// Pose is where the hand belongs on the body, in the world.
	Pose geom.Pose
	// Point is the index of its grip point, or −1 if it is on none.
	Point int
}

func grabWithDefaults(g Grab) Grab {
	g.Force = cmp.Or(g.Force, 400)
	g.Torque = cmp.Or(g.Torque, 20)
	g.Stiffness = cmp.Or(g.Stiffness, 4000)
	g.BreakDistance = cmp.Or(g.BreakDistance, 1)
	g.Blend = cmp.Or(g.Blend, 0.1)
	g.Pull = cmp.Or(g.Pull, 0.3)
	g.Points = slices.Clone(g.Points)
	if g.Throw != nil {
		g.Throw = new(*g.Throw)
		g.Throw.GainCurve = slices.Clone(g.Throw.GainCurve)
		g.Throw.GripOpens = 0
	}
	return g
}

// CheckGrab returns the error that SetGrab would return for a body of some scale.
func (m *System) CheckGrab(g *Grab, scale float64) error {
	if err := g.Check(); err != nil {
		return err
	}
	if g.MostScale > 0 && (scale < g.LeastScale || scale > g.MostScale) {
		return fmt.Errorf("its scale, %v, is outside the limits of %v to %v", scale, g.LeastScale, g.MostScale)
	}
	return m.checkCustom(g.Custom)
}

func (m *System) checkCustom(name string) error {
	if name != "" && m.Holds[name] == nil {
		return fmt.Errorf("the host has supplied no hold named %q", name)
	}
	return nil
}

// SetGrab lets hands hold a body, or with nil forbids it. It must not be held now.
func (m *System) SetGrab(body physics.BodyID, g *Grab) error {
	state, err := m.World.Body(body)
	if err != nil {
		return err
	}
	rec := m.ensureRecord(body)
	switch {
	case rec.hold != nil:
		return errors.New("it is being held")
	case g == nil:
		rec.grab = nil
		return nil
	case state.Motion == physics.Static:
		return errors.New("a static body cannot be grabbed")
	case rec.handle != nil:
		err = rec.handle.CheckGrab(g)
	}
	if err = cmp.Or(err, m.CheckGrab(g, state.Scale)); err == nil {
		rec.grab = new(grabWithDefaults(*g))
	}
	return err
}

// GrabOf returns the settings by which hands hold a body, with the defaults filled in, or nil if
// they cannot hold it. The settings must not be changed.
func (m *System) GrabOf(body physics.BodyID) *Grab {
	if rec := m.record(body); rec != nil {
		return rec.grab
	}
	return nil
}
