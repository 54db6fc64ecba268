package scenarios_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/heftsim/heft/scenarios"
)

func TestAPushMovesAPhysicallyHeldBodyAndNotADirectlyHeldOne(t *testing.T) {
	const scene = `
heft: 1
duration: 0.55
bodies: [{name: ball, shape: {sphere: 0.05}, mass: 1, position: [0, 1, 0], grab: {hold: %s}}]
players: [{name: a, keys: [{t: 0, right: {position: [0, 1, 0]}}, {t: 0.1, right: {grip: 1}}, {t: 1, right: {grip: 1}}]}]
script: [{t: 0.5, do: impulse, body: ball, impulse: [3, 0, 0]}]
`
	for hold, moves := range map[string]bool{"direct": false, "physics": true} {
		s := check(scenarios.Parse(strings.NewReader(fmt.Sprintf(scene, hold)), "s.yaml"))(t)
		ball := check(s.Run(t.Context(), scenarios.Options{}))(t).Bodies["ball"]
		if len(ball.HeldBy) != 1 || ball.Position[0] > 0.005 != moves {
			t.Errorf("with hold: %s, the ball is at %v, held by %v", hold, ball.Position, ball.HeldBy)
		}
	}
}
