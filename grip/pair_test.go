package grip_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/testkit/poselogs"
	"github.com/heftsim/heft/xrinput"
)

// twoHands is a random hold: any body, wrists and pivot, with hands 0.1 to 0.6 m apart.
type twoHands struct {
	grip.PairInput
	grip.Pair
	dice  *rand.Rand
	start [2]geom.Pose
	body  geom.Pose
}

func newTwoHands(seed uint64) *twoHands {
	h := &twoHands{dice: rand.New(rand.NewPCG(seed, 4))}
	h.body, h.start = h.anyPose(), [2]geom.Pose{h.anyPose(), h.anyPose()}
	h.start[1].Position = h.start[0].Position.AddScaled(h.anyWay(), 0.1+0.5*h.dice.Float64())
	h.Pivot, h.Scale = grip.Pivot(seed%2), 1
	h.Attachments = [2]grip.Attachment{grip.Attach(h.start[0], h.body, 1), grip.Attach(h.start[1], h.body, 1)}
	h.Pair = grip.NewPair(h.start[0], h.start[1], h.body.Rotation)
	return h
}

func (h *twoHands) anyWay() geom.Vec3 {
	return geom.V(h.dice.NormFloat64(), h.dice.NormFloat64(), h.dice.NormFloat64()).Unit()
}

func (h *twoHands) anyPose() geom.Pose {
	return geom.Pose{Position: h.anyWay().Scale(0.5), Rotation: geom.AxisAngle(h.anyWay(), 2*math.Pi*h.dice.Float64())}
}

func (h *twoHands) solve(hands [2]geom.Pose) geom.Pose {
	h.Hands = hands
	pose, _ := h.Solve(&h.PairInput, 1.0/90)
	return pose
}

func wantPose(t *testing.T, seed uint64, got, want geom.Pose) {
	t.Helper()
	if way, angle := got.Position.Dist(want.Position), got.Rotation.Angle(want.Rotation); !(way < 1e-9 && angle < 1e-9) {
		t.Fatalf("seed %d: off by %v m and %v rad", seed, way, angle)
	}
}

func TestRigidPairCarriesTheBodyThroughAnyOrientation(t *testing.T) {
	for seed := range uint64(300) {
		h := newTwoHands(seed)
		for range 100 {
			move := h.anyPose()
			wantPose(t, seed, h.solve([2]geom.Pose{move.Mul(h.start[0]), move.Mul(h.start[1])}), move.Mul(h.body))
		}
	}
}

func TestBodyReturnsWithTheHands(t *testing.T) {
	for seed := range uint64(300) {
		h := newTwoHands(seed)
		span := h.start[1].Position.Sub(h.start[0].Position)
		widest, twist, whole := geom.Radians(149.9), h.anyWay().Scale(2*h.dice.Float64()), h.anyPose()
		const steps = 400
		for step := range steps + 1 { // the line goes out, round a cone, and back
			part := float64(step) / steps
			out := min(1, 4*part, 4-4*part)
			side := geom.AxisAngle(span, 2*math.Pi*part).Rotate(span.Perpendicular())
			hands := h.start
			hands[1].Position = hands[0].Position.Add(geom.AxisAngle(side, widest*out).Rotate(span).Scale(1 + out))
			hands[0].Rotation, hands[1].Rotation = hands[0].Rotation.Turned(twist.Scale(out)), hands[1].Rotation.Turned(twist.Scale(-out))
			move := geom.At(geom.Vec3{}).Lerp(whole, out)
			if pose := h.solve([2]geom.Pose{move.Mul(hands[0]), move.Mul(hands[1])}); step == steps {
				wantPose(t, seed, pose, h.body)
			}
		}
	}
}

func TestBodyNeverJumpsAndItsErrorEasesOut(t *testing.T) {
	continued := 0
	for seed := range uint64(300) {
		h := newTwoHands(seed)
		span := h.start[1].Position.Sub(h.start[0].Position)
		// The second hand goes through or close by the first, round behind it and home, and its wrist may roll right round.
		corners := []geom.Vec3{span, span.Neg().AddScaled(h.anyWay(), 0.05*float64(seed%3)), h.anyWay().Scale(0.3), span}
		roll, hands, last := h.anyWay().Scale(2*math.Pi*float64(seed%2)), h.start, h.body
		const steps = 600
		for step := 1; step <= 3*steps; step++ {
			leg, was := (step-1)/steps, hands[1].Position.Sub(hands[0].Position)
			now := corners[leg].Lerp(corners[leg+1], float64(step-leg*steps)/steps)
			hands[1] = geom.Pose{Position: hands[0].Position.Add(now), Rotation: h.start[1].Rotation.Turned(roll.Scale(float64(step) / (3 * steps)))}
			pose := h.solve(hands)
			// At 150° a swing rolls the body by up to 1 ÷ cos 75° of the line's turn. Easing adds 1° a step.
			most := 4*(now.Dist(was)/max(min(now.Len(), was.Len()), grip.MinSpan)+roll.Len()/steps) + geom.Radians(1.001)
			if turn := pose.Rotation.Angle(last.Rotation); !(turn <= most) || !pose.IsFinite() {
				t.Fatalf("seed %d, step %d: it turned by %v rad, of at most %v", seed, step, turn, most)
			}
			if last = pose; h.Rule == grip.ByContinuity {
				continued++
			}
		}
		for range 270 {
			last = h.solve(hands)
		}
		wantPose(t, seed, last, h.body)
	}
	if continued == 0 {
		t.Error("the hands never came near a singular pose")
	}
}

func TestRealHandsNeverMakeTheBodyJump(t *testing.T) {
	for _, name := range []string{"cafe/a", "catalogue/archery.csv"} {
		log, err := xrinput.Open(poselogs.Path(t, name), xrinput.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var h twoHands
		last := geom.At(geom.Vec3{})
		for f, err := log.Next(); err == nil; f, err = log.Next() {
			was, hands := h.Hands, [2]geom.Pose{f.Hands[0].Pose, f.Hands[1].Pose}
			if !f.Hands[0].Tracked || !f.Hands[1].Tracked {
				continue
			}
			if h.Scale == 0 {
				was, h.Scale, h.Pair = hands, 1, grip.NewPair(hands[0], hands[1], last.Rotation)
				h.Attachments = [2]grip.Attachment{grip.Attach(hands[0], last, 1), grip.Attach(hands[1], last, 1)}
			}
			moved := hands[0].Rotation.Angle(was[0].Rotation) + hands[1].Rotation.Angle(was[1].Rotation) +
				hands[1].Position.Sub(hands[0].Position).Angle(was[1].Position.Sub(was[0].Position))
			pose := h.solve(hands)
			if turn := pose.Rotation.Angle(last.Rotation); !(turn <= 4*moved+geom.Radians(1.001)) {
				t.Fatalf("%s at %v s: it turned by %v rad, and the hands by %v", name, f.Time, turn, moved)
			}
			last = pose
		}
		if err := log.Close(); err != nil || h.Scale == 0 {
			t.Errorf("%s never had both hands, or failed: %v", name, err)
		}
	}
}

func TestHandsThatCrossBetweenTwoFramesDoNotFlipTheBody(t *testing.T) {
	h := newTwoHands(2)
	crossed := h.start
	crossed[1].Position = h.start[0].Position.Lerp(h.start[1].Position, -0.5)
	for range 10 {
		wantPose(t, 2, h.solve(crossed), h.body)
	}
}
