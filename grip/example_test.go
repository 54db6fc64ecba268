package grip_test

import (
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
)

// A hand speeds up at 40 m/s² and turns at 10 rad/s, with a bat whose centre of
// mass is 0.3 m above it. It opens after 0.2 s.
func Example() {
	hand := geom.At(geom.V(0, 1, 0))
	held := grip.Attach(hand, geom.At(geom.V(0, 1.3, 0)), 1)

	var history grip.History
	for frame := range 19 {
		t := float64(frame) / 90
		hand = geom.Pose{Position: geom.V(0, 1, -20*t*t), Rotation: geom.AxisAngle(geom.V(-1, 0, 0), 10*t)}
		history.Add(grip.Sample{Time: t, Pose: hand})
	}

	motion := history.Estimate()
	bat := motion.Throw(held.Body(hand, 1).Position.Sub(hand.Position))
	fmt.Printf("hand %.2f m/s, bat %.2f m/s, spin %.2f rad/s\n", motion.Velocity.Len(), bat.Velocity.Len(), bat.Spin.Len())
	// Output: hand 8.00 m/s, bat 7.28 m/s, spin 10.00 rad/s
}

// A hand peaks at 8 m/s, but its grip opens 40 ms later, when it has begun to brake.
func ExampleRelease() {
	var release grip.Release
	for frame := -20; frame <= 4; frame++ {
		t := float64(frame) / 100
		release.Centre = geom.V(0, 1.5, -8*t+400*t*t*t)
		release.Hand.Add(grip.Sample{Time: t, Pose: geom.At(release.Centre)})
	}
	for _, profile := range []grip.Profile{{}, {Lead: 0.04}, {Estimator: grip.Godot}} {
		fmt.Printf("%.1f m/s\n", release.Launch(&profile).Velocity.Len())
	}
	// Output:
	// 6.1 m/s
	// 8.0 m/s
	// 7.5 m/s
}
