package physics

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// joint is a joint in a world.
type joint struct {
	solver.Joint
	id       JointID
	a, b     *body // a is nil for the world
	collide  bool
	hasAxis  bool
	mounted  bool
	settings JointSettings
	guide    guide
	// The anchors are in the shapes' own frames at scale 1, so that they follow a change
	// of scale. A drive's first is its target, which does not.
	anchorA, anchorB geom.Vec3

	// leverage is the greatest angular acceleration of either body for each newton at its
	// anchor, and anchorMass the least effective mass of each body there. See findLeverage.
	leverage   float64
	anchorMass [2]float64
}

func (l *joint) other(b *body) *body {
	if l.a == b {
		return l.b
	}
	return l.a
}

// side returns 0 for A and 1 for B.
func (l *joint) side(b *body) int {
	if l.a == b {
		return 0
	}
	return 1
}

// motored reports whether a motor is turning one of the body's joints, however slowly.
func (b *body) motored() bool {
	return slices.ContainsFunc(b.joints, func(l *joint) bool { return l.MotorSpeed != 0 && l.MotorForce > 0 })
}

// gripped returns moments of inertia as drives hold them. A drive's stiffness
// goes with the inertia, so a rod would roll in the grip at the lightest touch. Where a drive has
// torque to spare, the lesser moments are raised towards the greatest, as a hand's own inertia does.
func gripped(moments geom.Vec3, least float64) geom.Vec3 {
	least = min(least, max(moments.X, moments.Y, moments.Z))
	return moments.Max(geom.V(least, least, least))
}

// gripMoment returns the least moment of inertia that a body's drives ask for.
func (b *body) gripMoment() (least float64) {
	for i := 0; b.hasJoints && i < len(b.joints); i++ {
		if l := b.joints[i]; l.Kind == solver.Drive && l.b == b {
			least = max(least, l.MaxTorque/tuning.GripAcceleration)
		}
	}
	return least
}

// articulated reports whether the body has a joint other than a drive.
func (b *body) articulated() bool {
	return b.hasJoints && slices.ContainsFunc(b.joints, func(l *joint) bool { return l.Kind != solver.Drive })
}

// forget drops the results of the last step.
func (l *joint) forget() {
	clear(l.Forces[:])
	l.Force, l.Torque = geom.Vec3{}, geom.Vec3{}
	if !geom.IsFinite(l.Angle) {
		l.Angle = 0
	}
}

func (w *World) findJoint(id JointID) (*joint, error) {
	if l := w.joints.find(id.Index, id.Generation); l != nil {
		return l, nil
	}
	return nil, ErrNoJoint
}

// AddJoint joins two bodies where they are. It does nothing while neither is dynamic.
func (w *World) AddJoint(def JointDef) (JointID, error) {
	l := &joint{collide: def.Collide, mounted: def.Mounted, hasAxis: def.Axis.LenSq() > 0}
	l.Kind = solver.JointKind(def.Kind)
	var errA, errB error
	if def.A != (BodyID{}) {
		l.a, errA = w.body(def.A)
	}
	l.b, errB = w.body(def.B)
	if err := firstError(errA, errB, l.check(&def.JointSettings), checkVector("axis", def.Axis, maxSetting),
		checkVector("anchor", def.Anchor, MaxDistance), checkVector("anchor", def.AnchorB, MaxDistance)); err != nil {
		return JointID{}, err
	}
	if l.a == l.b {
		return JointID{}, errors.New("a joint needs two different bodies")
	}
	if err := l.checkMount(); err != nil {
		return JointID{}, err
	}

	frame := geom.Identity()
	switch {
	case def.Kind == Drive:
		frame = l.b.pose.Rotation
	case l.hasAxis:
		frame = geom.QuatBetween(geom.V(1, 0, 0), def.Axis)
	}
	if def.Kind != Distance {
		def.AnchorB = def.Anchor
	}
	l.Length = def.Anchor.Dist(def.AnchorB)
	l.anchorA, l.FrameA.Rotation = def.Anchor, frame
	if l.a != nil {
		l.anchorA = l.a.pose.Unapply(def.Anchor).Scale(1 / l.scaleA())
		l.FrameA.Rotation = l.a.pose.Rotation.Inverse().Mul(frame)
	}
	l.anchorB = l.b.pose.Unapply(def.AnchorB).Scale(1 / l.b.scale)
	l.FrameB.Rotation = l.b.pose.Rotation.Inverse().Mul(frame)
	l.set(def.JointSettings)

	l.id.Index, l.id.Generation = w.joints.add(l)
	l.attach()
	w.rejoin(l)
	return l.id, nil
}

func (l *joint) attach() {
	if l.mounted {
		l.b.mount = l
	}
	for _, b := range [2]*body{l.a, l.b} {
		if b != nil {
			b.joints = append(b.joints, l)
			b.hasJoints = true
		}
	}
}

func (l *joint) check(s *JointSettings) error {
	kind := JointKind(l.Kind)
	if err := s.check(kind); err != nil || l.hasAxis || !s.needsAxis(kind) {
		return err
	}
	return fmt.Errorf("this %v joint needs an axis", kind)
}

// defaultDrive is the pull of a drive that was given none.
var defaultDrive = Spring{Hertz: 20, DampingRatio: 1}

func (l *joint) set(s JointSettings) {
	l.settings = s
	if l.Kind == solver.Drive && s.Spring.Hertz == 0 {
		s.Spring = defaultDrive
	}
	l.JointSettings = solver.JointSettings{
		Limited: s.Limit.Enabled, Low: s.Limit.Low, High: s.Limit.High, Cone: s.Cone,
		Hertz: s.Spring.Hertz, DampingRatio: s.Spring.DampingRatio, Rest: s.Spring.Rest,
		MotorSpeed: s.Motor.Speed, MotorForce: s.Motor.MaxForce, MaxForce: s.MaxForce, MaxTorque: s.MaxTorque,
	}
}

// rejoin makes the coming or going of a joint take effect.
func (w *World) rejoin(l *joint) {
	w.broad.statics.noteEdit(l.a)
	w.broad.statics.noteEdit(l.b)
	if l.a != nil && !l.collide {
		w.refilter(l.a, l.b)
	}
	w.islands.change(l.a, true)
	w.islands.change(l.b, true)
	w.wakeJoint(l)
}

func (w *World) wakeJoint(l *joint) {
	for _, b := range [2]*body{l.a, l.b} {
		if b != nil && b.motion == Dynamic {
			w.wake(b)
		}
	}
}

// RemoveJoint frees a joint's bodies.
func (w *World) RemoveJoint(id JointID) error {
	l, err := w.findJoint(id)
	if err == nil {
		w.unlink(l)
	}
	return err
}

func (w *World) unlink(l *joint) {
	if l.mounted {
		l.b.mount = nil
	}
	for _, b := range [2]*body{l.a, l.b} {
		if b != nil {
			b.joints = without(b.joints, l)
			b.hasJoints = len(b.joints) > 0
		}
	}
	w.joints.remove(l.id.Index)
	w.rejoin(l)
}

// Joint returns a joint's state.
func (w *World) Joint(id JointID) (JointState, error) {
	l, err := w.findJoint(id)
	if err != nil {
		return JointState{}, err
	}
	a, b := l.centres()
	state := JointState{
		Kind: JointKind(l.Kind), B: l.b.id, Value: l.value(a, b), Mounted: l.mounted, Force: l.Force, Torque: l.Torque, JointSettings: l.settings,
		AnchorA: a.Apply(l.FrameA.Position), AnchorB: b.Apply(l.FrameB.Position), Axis: a.Mul(l.FrameA).Rotation.Rotate(geom.V(1, 0, 0)),
	}
	if l.a != nil {
		state.A = l.a.id
	}
	return state, nil
}

// Joints appends the id of every joint to dst, oldest first.
func (w *World) Joints(dst []JointID) []JointID {
	for _, l := range w.joints.live() {
		dst = append(dst, l.id)
	}
	return dst
}

// SetJointSettings changes a joint's limit, spring, motor and the like.
func (w *World) SetJointSettings(id JointID, settings JointSettings) error {
	l, err := w.findJoint(id)
	if err != nil || settings == l.settings {
		return err
	}
	if err := l.check(&settings); err != nil {
		return err
	}
	effects := func(s *JointSettings) [4]bool {
		return [4]bool{s.Limit.Enabled, s.Cone > 0, s.Spring.Hertz > 0, s.Motor.MaxForce > 0}
	}
	if effects(&settings) != effects(&l.settings) {
		clear(l.Forces[:]) // its rows are no longer the same
	}
	l.set(settings)
	w.wakeJoint(l)
	return nil
}

// SetJointFrames says anew where a joint is on each of its bodies. The frames are in the bodies' own, at
// scale 1, or in the world if there is no A. They have the anchor as their origin and the axis as their X, and
// the joint's value is 0 where they meet. The joint pulls its bodies into line if they are not.
func (w *World) SetJointFrames(id JointID, onA, onB geom.Pose) error {
	l, err := w.findJoint(id)
	if err = firstError(err, checkPose(onA), checkPose(onB)); err != nil {
		return err
	}
	l.anchorA, l.FrameA.Rotation = onA.Position, tidy(onA).Rotation
	l.anchorB, l.FrameB.Rotation = onB.Position, tidy(onB).Rotation
	l.Angle = 0
	clear(l.Forces[:]) // They were along the old axes.
	l.findLeverage()
	w.wakeJoint(l)
	return nil
}

// SetDriveTarget says where a Drive joint is to pull its body.
func (w *World) SetDriveTarget(id JointID, target DriveTarget) error {
	l, err := w.findJoint(id)
	if err = firstError(err, checkPose(target.Pose), checkVelocity(target.Velocity, target.Spin)); err != nil {
		return err
	}
	if l.Kind != solver.Drive {
		return fmt.Errorf("only a drive has a target, and this joint is a %v", JointKind(l.Kind))
	}
	target.Pose = tidy(target.Pose)
	if target != (DriveTarget{Pose: geom.Pose{Position: l.anchorA, Rotation: l.FrameA.Rotation}}) {
		w.wakeJoint(l)
	}
	l.anchorA, l.FrameA.Rotation = target.Pose.Position, target.Pose.Rotation
	l.TargetVelocity, l.TargetSpin = target.Velocity, target.Spin
	return nil
}

func (l *joint) scaleA() float64 {
	if l.Kind == solver.Drive {
		return 1
	}
	return l.a.scale
}

// centres brings the joint's frames up to date, and returns the poses of its bodies' centres of mass.
func (l *joint) centres() (a, b geom.Pose) {
	l.findCentres(&a, &b)
	return a, b
}

// findCentres is centres without the copying of poses, which stalls the CPU.
func (l *joint) findCentres(a, b *geom.Pose) {
	l.FrameB.Position = l.anchorB.Scale(l.b.scale).Sub(l.b.localCentre)
	b.Position, b.Rotation = l.b.centre, l.b.pose.Rotation
	if l.a == nil {
		l.FrameA.Position = l.anchorA
		a.Position, a.Rotation = geom.Vec3{}, geom.Identity()
		return
	}
	l.FrameA.Position = l.anchorA.Scale(l.scaleA()).Sub(l.a.localCentre)
	a.Position, a.Rotation = l.a.centre, l.a.pose.Rotation
}

// value returns the joint's value with the bodies' centres of mass at these poses.
func (l *joint) value(a, b geom.Pose) float64 {
	frameA, frameB := a.Mul(l.FrameA), b.Mul(l.FrameB)
	twist := func() float64 { // within ±π
		turn := frameA.Rotation.Inverse().Mul(frameB.Rotation)
		if turn.W < 0 {
			turn.X, turn.W = -turn.X, -turn.W
		}
		return geom.Mul(2, geom.Atan2(turn.X, turn.W))
	}
	switch l.Kind {
	case solver.Hinge:
		return l.Angle + math.Remainder(twist()-l.Angle, 2*math.Pi)
	case solver.Slider:
		return frameA.Unapply(frameB.Position).X
	case solver.Ball:
		return twist()
	case solver.Distance:
		return frameA.Position.Dist(frameB.Position)
	default:
		return 0
	}
}
