package carry_test

import (
	"fmt"

	"github.com/heftsim/heft/carry"
)

func ExampleStrength() {
	var usual carry.Strength
	fmt.Printf("%.1f m/s for 1 kg at full charge, and %.1f at none\n", usual.Speed(1, 1), usual.Speed(1, 0))
	fmt.Printf("20 kg leaves %.0f%% of the walking speed\n", 100*usual.SpeedFactor(20))
	// Output:
	// 9.8 m/s for 1 kg at full charge, and 2.4 at none
	// 20 kg leaves 60% of the walking speed
}
