package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/heftsim/heft/geom"
)

// Errors for an id that was never given out, or whose owner has been removed.
var (
	ErrNoBody  = errors.New("no such body: it has been removed, or was never added")
	ErrNoJoint = errors.New("no such joint: it has been removed, or was never added")
)

// maxSetting bounds coefficients, forces and the like, which have no natural limit.
const maxSetting = 1e15

// firstError is cmp.Or for errors, without its slower comparison of two interfaces.
func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// orDefault is for settings whose zero value means the default.
func orDefault(value, fallback float64) float64 { return cmp.Or(value, fallback) }

func checkRange(name string, value, low, high float64) error {
	switch {
	case !geom.IsFinite(value):
		return fmt.Errorf("%s is %v; it must be a finite number", name, value)
	case value < low:
		return fmt.Errorf("%s is %v; it must be at least %v", name, value, low)
	case value > high:
		return fmt.Errorf("%s is %v; it must be at most %v", name, value, high)
	}
	return nil
}

func checkVector(name string, v geom.Vec3, limit float64) error {
	switch {
	case !v.IsFinite():
		return fmt.Errorf("%s is %v; it must be finite", name, v.Array())
	case v.LenSq() > limit*limit:
		return fmt.Errorf("%s is %v; its length must be at most %v", name, v.Array(), limit)
	}
	return nil
}

func checkPose(pose geom.Pose) error {
	if !geom.IsFinite(pose.Rotation.Dot(pose.Rotation)) {
		return fmt.Errorf("rotation is %v; it must be finite", pose.Rotation.Array())
	}
	return checkVector("position", pose.Position, MaxDistance)
}

func checkVelocity(velocity, spin geom.Vec3) error {
	return firstError(checkVector("velocity", velocity, MaxSpeed), checkVector("spin", spin, MaxSpin))
}

// tidy makes a caller's rotation a unit one. One that is so already keeps its bits.
func tidy(pose geom.Pose) geom.Pose {
	if square := pose.Rotation.Dot(pose.Rotation); square < 1-1e-14 || square > 1+1e-14 {
		pose.Rotation = pose.Rotation.Unit()
	}
	return pose
}
