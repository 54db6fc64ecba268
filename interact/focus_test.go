package interact_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
)

var plainUse = interact.Action{Verb: "use"}

func TestEachDetectorSeesAsFarAsItsSizes(t *testing.T) {
	for _, c := range []struct {
		detector        interact.Detector
		inside, outside geom.Vec3 // from the eyes; the prop's radius is 0.02
	}{
		{interact.Detector{}, v(0.169, 0, -1), v(0.171, 0, -1)},
		{interact.Detector{}, v(0, 0, -1.96), v(0, 0, -1.98)},
		{interact.Detector{Radius: 0.3, Length: 0.5}, v(0, 0, -0.81), v(0, 0, -0.83)},
		{interact.Detector{Kind: interact.LineTrace}, v(0.019, 0, -1), v(0.021, 0, -1)},
		{interact.Detector{Kind: interact.BoxTrace}, v(0.16, 0.16, -1), v(0.175, 0, -1)},
		{interact.Detector{Kind: interact.Volume, Radius: 1}, v(0, -0.6, 1.01), v(0, -0.6, 1.03)},
		{interact.Detector{Kind: interact.Cone}, v(0.13, 0, -0.5), v(0.14, 0, -0.5)},
		{interact.Detector{Kind: interact.Cone}, v(0, 0.249, -0.99), v(0, 0.251, -0.99)},
		{interact.Detector{Kind: interact.Cone}, v(0, 0, -0.99), v(0, 0, -1.01)},
		{interact.Detector{Kind: interact.CursorRay}, v(0, 0.019, -1), v(0, 0.021, -1)},
	} {
		for at, sees := range map[geom.Vec3]bool{c.inside: true, c.outside: false} {
			r := plainRig(t)
			who, knob := r.player(interact.Settings{Detector: c.detector}), r.prop(at.Add(v(0, 1.6, 0)), plainUse)
			r.is(fmt.Sprint(c.detector, at), r.props().Refocus(who) == knob, sees)
		}
	}
}

func TestWallsHideUnlessIgnoredOrSeenThrough(t *testing.T) {
	for kind := range interact.CursorRay + 1 {
		r := plainRig(t)
		knob, wall := r.prop(v(0, 1.6, -0.9), plainUse), r.wall(v(2, 4, 0.02), v(0, 1, -0.5))
		sees := func(d interact.Detector) bool {
			d.Kind = kind
			return r.props().Refocus(r.player(interact.Settings{Detector: d})) == knob
		}
		r.is(fmt.Sprint("kind ", kind), []bool{
			sees(interact.Detector{}), sees(interact.Detector{SeeThrough: true}),
			sees(interact.Detector{Ignore: []physics.BodyID{wall}}), sees(interact.Detector{Ignore: []physics.BodyID{wall, knob}}),
		}, "[false true true false]")
	}
}

func TestASweepTakesTheFirstAndAVolumeTheWeightiest(t *testing.T) {
	r := plainRig(t)
	sweeps, gathers := r.someone(), r.player(interact.Settings{Detector: interact.Detector{Kind: interact.Volume}})
	bench := r.prop(v(0.1, 1.6, -0.5), plainUse)
	r.prop(ahead, plainUse)
	r.is("among equals", []any{r.props().Refocus(sweeps), r.props().Refocus(gathers)}, []any{bench, bench})
	mate := r.player(interact.Settings{Position: v(1.5, 0, 0)})
	r.prop(v(0, 1.6, -1.2), interact.Action{Verb: "use", Weight: 5})
	r.keys(mate, interact.Down)
	owner, _ := r.sim.Owner(r.props().Refocus(gathers))
	r.is("with a downed teammate", []any{r.props().Refocus(sweeps), owner}, []any{bench, mate})
}

func TestTheConeAgreesWithAPlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() geom.Vec3 {
		return v(random.Float64(), random.Float64(), random.Float64()).Scale(4).Sub(v(2, 0.4, 2))
	}
	r, found := plainRig(t), 0
	who, detector := r.someone(), interact.Detector{Kind: interact.Cone, SeeThrough: true}
	type placed struct {
		id     physics.BodyID
		at     geom.Vec3
		weight float64
	}
	all := make([]placed, 3000)
	for i := range all {
		p := &all[i]
		p.at, p.weight = point(), float64(random.IntN(3))
		p.id = r.prop(p.at, interact.Action{Verb: "use", Weight: p.weight})
		if i%3 == 0 { // so that the best is often passed over
			p.weight, detector.Ignore = -2, append(detector.Ignore, p.id)
		}
	}
	r.must(r.props().SetDetector(who, detector))
	for range 300 {
		p := &all[random.IntN(len(all))]
		p.at = point()
		r.must(r.sim.World().SetPose(p.id, geom.At(p.at)))
		r.props().Moved(p.id)
		r.do(who, move(point().Mul(v(0.5, 0, 0.5))), look(point()))
		status, _ := r.props().Status(who)
		best, least := placed{weight: -1}, 0.0
		for _, p := range all {
			local := status.Eye.Unapply(p.at)
			angle := local.Angle(v(0, 0, -1))
			inside := math.Abs(local.X) <= 0.25 && math.Abs(local.Y) <= 0.25 && local.Z >= -1 && angle <= geom.Radians(15)
			if inside && (p.weight > best.weight || p.weight == best.weight && angle < least) {
				best, least = p, angle
			}
		}
		if r.is("the focus", r.props().Refocus(who), best.id); best.id != nobody {
			found++
		}
	}
	r.is("most looks found something", found > 200, true)
}

func TestACursorPointsFromItsOwnCamera(t *testing.T) {
	r := plainRig(t)
	who := r.player(interact.Settings{Detector: interact.Detector{Kind: interact.CursorRay}})
	behind := r.prop(v(0, 1, 1), plainUse)
	r.prop(v(0, 1, 3), plainUse)
	for z, want := range map[float64]physics.BodyID{1: behind, 3: nobody} {
		r.do(who, interact.Control{Kind: interact.Cursor, Point: v(0, 20, z), Direction: v(0, -1, 0)})
		r.is("the focus", r.props().Refocus(who), want)
	}
}

func TestTheOldTargetHearsBeforeTheNew(t *testing.T) {
	r := plainRig(t)
	who := r.player(interact.Settings{Detector: interact.Detector{Interval: 0.5}})
	r.prop(ahead, interact.Action{Verb: "old"})
	r.prop(v(1, 1.6, 0), interact.Action{Verb: "new"})
	r.step()
	r.do(who, look(v(1, 1.6, 0)))
	r.wait(1)
	var heard []string
	for _, e := range r.take(event.PropReady, event.PropUnready, event.PropSelected, event.PropDeselected) {
		heard = append(heard, fmt.Sprintf("%.1f %s%s", e.Time, e.Type[5:], e.Verb))
	}
	r.is("heard", heard, "[0.0 ready 0.0 selectedold 0.5 deselectedold 0.5 unready 0.5 ready 0.5 selectednew]")
}

func TestCyclingGoesRoundByWeightAndDistance(t *testing.T) {
	r := plainRig(t)
	who := r.player(interact.Settings{Choices: 3})
	r.prop(ahead,
		interact.Action{Verb: "far", Point: v(1, 0, 0), Kind: interact.Hold}, interact.Action{Verb: "capped", Weight: -1},
		interact.Action{Verb: "near"}, interact.Action{Verb: "hidden", Weight: 1, NoCycle: true}, interact.Action{Verb: "heavy", Weight: 2})
	var shown []string
	show := func(in interact.Control) {
		r.do(who, in)
		w := r.props().Widget(who)
		shown = append(shown, w.Verb+" "+w.Counter()+",")
	}
	on, back := interact.Control{Kind: interact.Cycle}, interact.Control{Kind: interact.Cycle, Back: true}
	for _, in := range []interact.Control{look(ahead), on, on, on, back, {Kind: interact.PressKey}, on, {Kind: interact.ReleaseKey}, on} {
		show(in)
	}
	r.is("shown", shown, "[heavy 1 of 3, near 2 of 3, far 3 of 3, heavy 1 of 3, far 3 of 3, far 3 of 3, far 3 of 3, far 3 of 3, heavy 1 of 3,]")
}

func TestAPressPicksUpThenInsertsThenActs(t *testing.T) {
	r := plainRig(t)
	who, cell := r.someone(), r.item(v(1, 1.6, 0), carry.Item{}, "cell")
	r.must(r.props().SetProp(cell, interact.Prop{Carry: &carry.Item{}, Actions: []interact.Action{{Verb: "shake", Weight: 9}}}))
	r.prop(ahead, interact.Action{Verb: "use", Weight: 9}, interact.Action{Verb: "insert", Inserts: []string{"cell"}})
	press := interact.Control{Kind: interact.PressKey}
	r.do(who, press, look(v(1, 1.6, 0)), press, look(ahead), press, press)
	_, err := r.sim.World().Body(cell)
	r.is("done", []any{r.done(), err != nil, r.props().PlayerTags(nil, who)}, "[[use insert use] true []]")
}

func TestHighlightsAndTheWidget(t *testing.T) {
	r := plainRig(t)
	who := r.someone()
	near, far := r.prop(v(3.49, 1, 0), interact.Action{Verb: "open", Kind: interact.Hold, Cooldown: 9}), r.prop(v(-3.51, 1, 0), plainUse)
	marks := func() any { return []interact.Highlight{r.props().Highlight(who, near), r.props().Highlight(who, far)} }
	r.step()
	r.is("from afar", []any{marks(), r.props().Widget(who).Highlight, r.props().Widget(who).Body}, []any{"[1 0]", interact.InRange, near})
	r.do(who, move(v(-0.1, 0, 0)))
	r.wait(0.2)
	r.is("before the refresh", marks(), "[1 0]")
	r.wait(0.05)
	r.is("after it", marks(), "[0 1]")

	r.do(who, move(v(2.5, 0, 0)), look(v(3.49, 1, 0)), interact.Control{Kind: interact.PressKey})
	r.wait(0.5 - 1.0/90)
	w := r.props().Widget(who)
	r.is("close by", []any{marks(), w.Title, w.Key, w.Verb, w.Enabled, w.Seconds}, "[[2 0] knob E open true 1]")
	r.near("progress", w.Progress, 0.5)
	r.wait(1)
	w = r.props().Widget(who)
	r.is("disabled", []any{w.Verb, w.Enabled, w.Reason}, "[open false cooldown]")
}

func TestLookingAllocatesNothing(t *testing.T) {
	for kind := range interact.CursorRay + 1 {
		r := plainRig(t)
		who := r.player(interact.Settings{Detector: interact.Detector{Kind: kind}})
		knob := r.prop(v(0, 1.6, -0.9), plainUse, holdOpen)
		r.pickUp(who, r.item(v(1, 1, 0), carry.Item{}, "tool"))
		r.wait(1)
		r.is(fmt.Sprint("kind ", kind), []any{testing.AllocsPerRun(50, r.sim.Step), r.props().Widget(who).Body}, []any{0, knob})
	}
}

func TestARestoredPlayerSeesTheSameWidget(t *testing.T) {
	r := plainRig(t)
	who := r.someone()
	r.prop(ahead, plainUse, holdOpen)
	r.keys(who, interact.Cycle, interact.PressKey)
	saved, err := r.sim.MarshalBinary()
	r.must(err)
	var restored heft.Sim
	r.must(restored.UnmarshalBinary(saved))
	r.step()
	restored.Step()
	r.is("the widget", restored.Interaction().Widget(who), r.props().Widget(who))
}

func TestFocusFollowsAPropThatMoves(t *testing.T) {
	r := plainRig(t)
	who, ball := r.player(interact.Settings{Detector: interact.Detector{Kind: interact.Cone}}), r.item(v(10, 1.6, -0.5), carry.Item{})
	r.must(r.sim.World().SetVelocity(ball, v(-5, 0, 0), geom.Vec3{}))
	r.wait(3)
	seen := r.take(event.PropReady, event.PropUnready)
	r.is("it passes 0.134 m to each side at 5 m/s", fmt.Sprintf("%.2f %.2f", seen[0].Time, seen[1].Time), "1.98 2.03")
	r.is("who saw it", seen[0].Player, who)
}

func TestASmallThingOnABenchCanBeFocused(t *testing.T) {
	r := plainRig(t)
	who, bench, cup := r.someone(), r.wall(v(2, 1, 1), v(0, 0.5, -1)), r.item(v(0, 1.05, -1), carry.Item{})
	r.must(r.props().SetProp(bench, interact.Prop{Actions: []interact.Action{plainUse}}))
	for at, want := range map[geom.Vec3]physics.BodyID{v(0, 1.05, -1): cup, v(0.3, 1, -1): bench} {
		r.do(who, look(at))
		r.is("the focus", r.props().Widget(who).Body, want)
	}
}
