package replica_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/strike"
	"github.com/heftsim/heft/xrinput"
)

func TestOthersAreInterpolated(t *testing.T) {
	r := newRoom(t, replica.Config{})
	def := thing("mover", shelf)
	def.Velocity, def.Spin = geom.V(2, 0, 0), geom.V(0, 3, 0)
	mover, g := r.add(def), r.spectator(bad)
	r.runTo(2)
	last := g.Time()
	r.each = func() {
		shown, want := g.body(mover), geom.Pose{Position: shelf.AddScaled(def.Velocity, g.Time()), Rotation: geom.QuatFromRotationVector(def.Spin.Scale(g.Time()))}
		if shown.Pose.Position.Dist(want.Position) > 0.001 || shown.Pose.Rotation.Angle(want.Rotation) > geom.Radians(0.1) {
			t.Fatalf("at %v s it is shown at %v; want %v", g.Time(), shown.Pose, want)
		}
		if behind := r.sim.Time() - g.Time(); behind < 0.15 || behind > 0.3 || g.Time() < last {
			t.Fatalf("the view is %v s behind, after %v s", behind, last)
		}
		last = g.Time()
	}
	r.runTo(6)
	if v := g.body(mover).Velocity; v.Dist(def.Velocity) > 0.05 {
		t.Errorf("its velocity is shown as %v", v)
	}
}

func TestABodyWakesWithoutSlidingIn(t *testing.T) {
	r := newRoom(t, replica.Config{})
	box, g := r.add(thing("box", shelf)), r.spectator(slow)
	r.runTo(3)
	check(t, r.sim.World().SetVelocity(box, geom.V(1, 0, 0), geom.Vec3{}))
	r.each = func() {
		if want := shelf.Add(geom.V(max(0, g.Time()-3), 0, 0)); g.body(box).Pose.Position.Dist(want) > 0.001 {
			t.Fatalf("at %v s it is shown at %v; want %v", g.Time(), g.body(box).Pose.Position, want)
		}
	}
	r.runTo(4)
}

func TestARefusalRollsBackSmoothly(t *testing.T) {
	settings := heft.DefaultSettings()
	settings.Veto = func(claim.Holder, physics.BodyID) bool { return true }
	r := serve(t, newSim(settings), replica.Config{})
	box := r.add(thing("box", shelf))
	hand := func(t float64) geom.Vec3 { return shelf.Add(geom.V(geom.Clamp(t-2, 0, 1), 0, 0)) }
	g := r.tracked("a", slow, func(t float64) xrinput.Frame { return reaching(hand(t), t > 1.995) })
	r.runTo(2.2)
	last := g.body(box)
	if last.Pose.Position.Dist(hand(r.sim.Time()-dt)) > 0.001 || !slices.Equal(last.Holders, []claim.Holder{g.right()}) {
		t.Fatalf("it should be in the hand, but is %+v", last)
	}
	r.each = func() {
		now := g.body(box)
		if speed := now.Pose.Position.Dist(last.Pose.Position) / dt; speed > 2 {
			t.Fatalf("at %.2f s it is shown at %.1f m/s", r.sim.Time(), speed)
		}
		last = now
	}
	r.runTo(3)
	only(t, g.predicted, event.GripEnded)
	if r.agree(); only(t, g.events, event.InteractionRefused).Reason != event.Unavailable || last.Pose.Position.Dist(shelf) > 0.001 {
		t.Errorf("it ends at %v", last.Pose.Position)
	}
}

func TestALateAnswerNeverUndoesANewerRequest(t *testing.T) {
	settings, refusals := heft.DefaultSettings(), 1
	settings.Veto = func(claim.Holder, physics.BodyID) bool { refusals--; return refusals == 0 }
	r := serve(t, newSim(settings), replica.Config{})
	first, second := r.add(thing("first", shelf)), r.add(thing("second", shelf.Add(geom.V(0.12, 0, 0))))
	g := r.tracked("a", replica.Conditions{Latency: 0.2}, gripping(shelf, never, never))
	r.runTo(2)
	for _, request := range []hands.Request{{Verb: hands.Grab, Body: first}, {Verb: hands.LetGo}, {Verb: hands.Grab, Body: second}} {
		request.Holder = g.right()
		must(g.Request(request))
		r.run(0.06)
	}
	r.each = func() {
		if !slices.Equal(g.body(second).Holders, []claim.Holder{g.right()}) || len(g.body(first).Holders) > 0 {
			t.Fatalf("at %.2f s the hand is not shown with the second box alone", r.sim.Time())
		}
	}
	r.runTo(5)
	var reasons []event.Reason
	for _, e := range ofType(g.events, event.RequestAnswered) {
		reasons = append(reasons, e.Reason)
	}
	if r.agree(); !slices.Equal(reasons, []event.Reason{event.Unavailable, event.NotYours, ""}) {
		t.Errorf("the answers are %q", reasons)
	}
}

func TestAHeldBodyTakesTheAuthoritysOffset(t *testing.T) {
	r := newRoom(t, replica.Config{})
	def := thing("drifting", shelf.Sub(geom.V(0.4, 0, 0)))
	def.Velocity = geom.V(0.2, 0, 0) // so the authority has it 8 cm further on than it is shown
	box := r.add(def)
	g := r.tracked("a", slow, gripping(shelf, 2, never))
	r.runTo(2.1)
	guess := g.body(box).Pose.Position
	r.runTo(4)
	if r.agree(); g.body(box).Pose.Position.Dist(guess) < 0.05 || !g.body(box).Predicted {
		t.Errorf("it was shown at %v, and now at %v", guess, g.body(box).Pose.Position)
	}
}

func TestWhatTheHostSuppliesFollowsTheHandAtOnce(t *testing.T) {
	var r *room
	var given physics.BodyID
	settings := heft.DefaultSettings()
	settings.Supply = func(_ claim.Holder, hand geom.Pose) (physics.BodyID, bool) {
		given = r.add(thing("fresh", hand.Position))
		return given, true
	}
	r = serve(t, newSim(settings), replica.Config{})
	hand := func(t float64) geom.Vec3 { return shelf.Add(geom.V(0.3*geom.Sin(6*t), 0, 0)) }
	g := r.tracked("a", bad, func(t float64) xrinput.Frame { return reaching(hand(t), t > 1) })
	r.runTo(2.5)
	if shown := g.body(given); shown.Pose.Position.Dist(hand(r.sim.Time()-dt)) > 0.002 || shown.Name != "fresh" {
		t.Errorf("it is shown as %+v, and the hand is at %v", shown, hand(r.sim.Time()-dt))
	}
}

func TestAHandleIsWorkedAtOnce(t *testing.T) {
	eachLink(t, func(r *room, link replica.Conditions) {
		drawer := r.add(thing("drawer", shelf))
		handle := manipulation.Handle{Kind: manipulation.Slider, Axis: geom.V(0, 0, 1)}
		handle.Limited, handle.High = true, 0.3
		check(t, r.sim.AddHandle(drawer, handle))
		g := r.tracked("a", link, func(t float64) xrinput.Frame {
			pull := geom.Clamp(t-2, 0, 0.5)
			return reaching(shelf.Add(geom.V(pull/4, 0, pull)), 1.9 < t && t < 3.5)
		})
		watcher := r.spectator(link)
		r.runTo(2.2 + dt)
		if shown := g.body(drawer); math.Abs(shown.Values[0]-0.2) > 0.001 || shown.Pose.Position.Dist(shelf.Add(geom.V(0, 0, 0.2))) > 0.001 {
			t.Errorf("it is shown at %v, with the value %v", shown.Pose.Position, shown.Values[0])
		}
		r.runTo(3.4)
		r.agree()
		r.runTo(6.5)
		if r.agree(); math.Abs(watcher.body(drawer).Values[0]-0.3) > 1e-6 || g.body(drawer).Predicted {
			t.Errorf("it ends as %+v", watcher.body(drawer))
		}
	})
}

func TestTwoHandsResizeAtOnce(t *testing.T) {
	r := newRoom(t, replica.Config{})
	def := thing("box", shelf)
	def.Grab.LeastScale, def.Grab.MostScale = 0.25, 4
	box := r.add(def)
	g := r.tracked("a", bad, func(t float64) xrinput.Frame {
		half := geom.V(0.1+geom.Clamp(t-2, 0, 0.2), 0, 0)
		f := reaching(shelf.Add(half), t > 1.5)
		f.Hands[xrinput.Left] = controller(shelf.Sub(half), t > 1.6)
		return f
	})
	watcher := r.spectator(bad)
	if r.runTo(2.1 + dt); math.Abs(g.body(box).Scale-2) > 1e-4 {
		t.Errorf("its scale is shown as %v", g.body(box).Scale)
	}
	r.runTo(4)
	if r.agree(); math.Abs(watcher.body(box).Scale-3) > 1e-4 {
		t.Errorf("others see a scale of %v", watcher.body(box).Scale)
	}
}

func TestADockedPartRidesThePredictedSupport(t *testing.T) {
	r := newRoom(t, replica.Config{})
	def := thing("tray", shelf)
	def.Dock = &dock.Dock{Position: geom.V(0, 0.3, 0), Accepts: []string{"part"}}
	tray := r.add(def)
	def = thing("part", shelf.Add(geom.V(0, 0.32, 0)))
	def.Tags = []string{"part"}
	part := r.add(def)
	g := r.tracked("a", bad, func(t float64) xrinput.Frame {
		f := reaching(shelf.Add(geom.V(geom.Clamp(t-4.5, 0, 1), 0, 0)), t > 4)
		f.Hands[xrinput.Left] = controller(def.Position, 1 < t && t < 1.2)
		return f
	})
	r.runTo(5)
	if shown := g.body(part); shown.DockedTo != tray || shown.Pose.Position.Dist(g.body(tray).Pose.Apply(geom.V(0, 0.3, 0))) > 0.002 {
		t.Errorf("the part is shown as %+v, and the tray at %v", shown, g.body(tray).Pose)
	}
	r.runTo(7)
	r.agree()
}

func TestFragmentsAppearAndTheirWholeVanishes(t *testing.T) {
	r := newRoom(t, replica.Config{})
	def := thing("pot", shelf)
	def.Health = &strike.Health{Points: 10, Fragments: 4}
	pot, g := r.add(def), r.spectator(bad)
	r.runTo(1)
	check(t, r.sim.Damage(pot, physics.BodyID{}, 4))
	if r.runTo(2); g.body(pot).Health != 6 {
		t.Errorf("its health is shown as %v", g.body(pot).Health)
	}
	check(t, r.sim.Damage(pot, physics.BodyID{}, 6))
	r.runTo(7)
	if r.agree(); len(ofType(g.events, event.Fragmented)) != 4 || g.BodyName(only(t, g.events, event.Destroyed).Body) != "pot" {
		t.Errorf("the events are %+v", g.events)
	}
}

func TestALateJoinerGetsALargeScene(t *testing.T) {
	greeting := bytes.Repeat([]byte("hello"), 1000)
	r := newRoom(t, replica.Config{Greeting: greeting, Note: func(id physics.BodyID) []byte { return []byte{byte(id.Index)} }})
	dice := rand.New(rand.NewPCG(1, 2))
	point := func() geom.Vec3 { return geom.V(dice.Float64(), dice.Float64(), dice.Float64()) }
	var vertices []geom.Vec3
	var triangles [][3]int32
	for i := range int32(seeds(3000, 300)) {
		vertices, triangles = append(vertices, point(), point(), point()), append(triangles, [3]int32{3 * i, 3*i + 1, 3*i + 2})
	}
	shapes := []physics.Shape{
		must(physics.NewMesh(vertices, triangles)), must(physics.NewHull(vertices[:30])), physics.Capsule{Radius: 0.1, Length: 1}, physics.Cylinder{Radius: 0.1, Height: 1},
		physics.Compound{Parts: []physics.Part{{Shape: physics.Sphere{Radius: 1}, Position: point(), Rotation: geom.Identity()}}},
	}
	var ids []physics.BodyID
	for i := range seeds(2000, 300) {
		def := heft.NewBodyDef(shapes[min(i, len(shapes)-1)])
		def.Motion, def.Position, def.Rotation = physics.Static, point().Scale(1e4), geom.QuatFromRotationVector(point().Scale(3))
		ids = append(ids, r.add(def))
	}
	g := r.spectator(bad)
	for !g.Ready() && r.sim.Time() < 5 {
		r.step()
	}
	if r.agree(); !bytes.Equal(g.Greeting(), greeting) || g.body(ids[7]).Note[0] != byte(ids[7].Index) {
		t.Error("the host's own bytes have not come")
	}
	for i, want := range shapes {
		got := g.body(ids[i]).Shape
		if hull, isHull := want.(*physics.Hull); isHull && len(hull.Faces()) == len(got.(*physics.Hull).Faces()) {
			continue
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("the %T has changed", want)
		}
	}
}

func TestEventsComeOnceAndInOrder(t *testing.T) {
	r := newRoom(t, replica.Config{})
	for i := range 20 {
		def := heft.NewBodyDef(physics.Sphere{Radius: 0.1})
		def.Position, def.Restitution, def.ReportContacts = geom.V(float64(i), 1+float64(i)/10, 0), 0.8, true
		r.add(def)
	}
	g := r.spectator(replica.Conditions{Latency: 0.1, Jitter: 0.08, Loss: 0.3, Duplication: 0.3})
	r.runTo(12)
	same := func(a, b event.Event) bool {
		return a.Type == b.Type && a.Time == b.Time && a.Body == b.Body && a.Position.Dist(b.Position) < 1e-5
	}
	if !slices.EqualFunc(g.events, r.events, same) || len(r.events) < 300 || g.peer.Stats().Resent == 0 {
		t.Errorf("the client has %d events of %d", len(g.events), len(r.events))
	}
}

func TestALargeSceneComesOverALongLink(t *testing.T) {
	r := newRoom(t, replica.Config{})
	for i := range 1000 {
		def := heft.NewBodyDef(physics.Sphere{Radius: 0.1})
		def.Motion, def.Position = physics.Static, geom.V(float64(i), 1, float64(-i))
		r.add(def)
	}
	g := r.spectator(replica.Conditions{Latency: 0.6})
	for (!g.Ready() || g.peer.Stats().Backlog > 0) && r.sim.Time() < 8 {
		r.step()
	}
	r.run(1.5)
	r.agree()
	if down, _ := g.traffic(0.2); down > 20 {
		t.Errorf("at rest it takes %.0f kbit/s", down)
	}
}
