package scene

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer/camera"
	"github.com/heftsim/heft/viewer/mesh"
	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/viewer/viewtest"
)

// builderAt returns a builder of a scenario's text at a time, and a view of all of it.
func builderAt(t *testing.T, text string, seconds float64) (*Builder, camera.View) {
	t.Helper()
	return builderOf(t, viewtest.Must(scenarios.Parse(strings.NewReader(text), "s.yaml"))(t), seconds)
}

func builderOf(t *testing.T, s *scenarios.Scenario, seconds float64) (*Builder, camera.View) {
	t.Helper()
	record := viewtest.Must(playback.New(s, scenarios.Options{}, nil))(t)
	record.Advance(time.Hour)
	cursor := viewtest.Must(playback.NewCursor(record))(t)
	if err := cursor.Seek(seconds); err != nil {
		t.Fatal(err)
	}
	points, heading := record.FramingPoints()
	orbit, area := camera.Facing(heading), image.Rect(0, 0, 1200, 800)
	orbit.Frame(area, points)
	return NewBuilder(record, cursor), orbit.View(area)
}

func count(layer *Layer, matches func(*mesh.Mesh, *Instance) bool) (n int) {
	for _, batch := range layer.Batches {
		for i := range batch.Instances {
			if matches(batch.Mesh, &batch.Instances[i]) {
				n++
			}
		}
	}
	return n
}

func coloured(c color.NRGBA) func(*mesh.Mesh, *Instance) bool {
	return func(_ *mesh.Mesh, i *Instance) bool { return Faded(i.Colour, 1) == c }
}

func TestBodiesShareBatchesByShapeAndAllocateNothing(t *testing.T) {
	text := "heft: 1\nduration: 0\nbodies:\n"
	shapes := []string{"{box: [1, 1, %v]}", "{cylinder: [0.5, %v]}", "{capsule: [0.5, %v]}", "{hull: [[0,0,0], [1,0,0], [0,1,0], [0,0,1]]}, mass: %v"}
	for i := range 100 {
		text += fmt.Sprintf("  - {position: [%d, 1, %d], shape: %s}\n", i%10*2, i/10*2, fmt.Sprintf(shapes[i%4], 0.5+float64(i)/200))
	}
	b, view := builderAt(t, text, 0)
	list := b.Build(view, 1, Options{})
	if all := count(&list.Opaque, func(*mesh.Mesh, *Instance) bool { return true }); all != 100 || len(list.Opaque.Batches) != 4 || !list.HasFloor {
		t.Errorf("%d instances in %d batches", all, len(list.Opaque.Batches))
	}
	if allocations := testing.AllocsPerRun(5, func() { b.Build(view, 1, Options{}) }); allocations > 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestACompoundsPartsAreWhereThePhysicsHasThem(t *testing.T) {
	b, view := builderAt(t, `{heft: 1, duration: 0, bodies: [{position: [5000, 2, 0], scale: 2, rotation: {axis: [0, 0, 1], degrees: 90},
      shape: {compound: [{position: [1, 0, 0], shape: {compound: [{position: [0, 0, 1], shape: {box: [1, 0.5, 1]}}]}}]}}]}`, 0)
	got := b.Build(view, 1, Options{}).Opaque.Batches[0].Instances[0]
	at := view.Eye.Position.Add(geom.V(float64(got.Position[0]), float64(got.Position[1]), float64(got.Position[2])))
	if at.Dist(geom.V(5000, 4, 2)) > 1e-5 || got.Size != [3]float32{1, 0.5, 1} {
		t.Errorf("it is at %v, with half sizes %v", at, got.Size)
	}
}

func TestGripsLossesAndFocusCanBeSeen(t *testing.T) {
	for _, c := range []struct {
		seconds                float64
		closed, lost, targeted int
	}{{0.3, 0, 0, 1}, {0.7, 1, 0, 0}, {2.5, 2, 0, 0}, {3.5, 1, 3, 0}} {
		b, view := builderAt(t, viewtest.Room, c.seconds)
		list := b.Build(view, 1, Options{})
		closed, lost, targeted := count(&list.Opaque, coloured(Gold)), count(&list.Transparent, coloured(Red)), count(&list.Outlined, coloured(Green))
		if closed != c.closed || lost != c.lost || targeted < c.targeted {
			t.Errorf("%+v: %d closed hoops, %d lost parts, %d targets", c, closed, lost, targeted)
		}
	}
}

func TestASecondBodyInReachIsOutlinedMoreFaintly(t *testing.T) {
	b, view := builderAt(t, `{heft: 1, gravity: [0, 0, 0], players: [{keys: [{t: 0, head: {position: [0, 1.6, 0]}, right: {position: [0, 1, 0]}}, {t: 1}]}],
      bodies: [&b {shape: {sphere: 0.03}, grab: {}, position: [0.05, 1, 0]}, {<<: *b, position: [-0.12, 1, 0]}, {<<: *b, position: [1, 1, 0]}]}`, 0.5)
	outlined := &b.Build(view, 1, Options{}).Outlined
	if targeted, near := count(outlined, coloured(Green)), count(outlined, coloured(outlineColours[playback.InRange])); targeted != 1 || near != 1 {
		t.Errorf("%d targeted and %d in range", targeted, near)
	}
}

func TestEachOverlayAddsWhatItIsFor(t *testing.T) {
	b, view := builderAt(t, viewtest.Room, 1.6)
	labels := map[string]string{"holds": "a/right holds ball", "sleep": "asleep", "joints": "distance 0.50 m", "names": "crate"}
	list := b.Build(view, 1, Options{})
	plain := len(list.Paths) + len(list.Marks)
	for _, overlay := range Overlays {
		if overlay.Name == "ghosts" { // which need a throw
			continue
		}
		list = b.Build(view, 1, Options{Shown: map[string]bool{overlay.Name: true}})
		if text, isLabelled := labels[overlay.Name]; isLabelled {
			if !slices.ContainsFunc(list.Labels, func(l Label) bool { return l.Text == text }) {
				t.Errorf("%s: the labels are %v", overlay.Name, list.Labels)
			}
		} else if len(list.Paths)+len(list.Marks) <= plain {
			t.Errorf("%s draws nothing", overlay.Name)
		}
	}
}

func TestAPlayerOnANetworkHasTheDevicesThatTheyHadTracked(t *testing.T) {
	b, _ := builderOf(t, viewtest.Must(scenarios.Builtin("bad-network"))(t), 3) // when their script is over
	if far := b.cursor.Player("far"); !far.Head.Seen || far.Head.Pose.Position.Y < 1.59 || far.Hands[0].Seen || !far.Hands[1].Seen {
		t.Errorf("the head is %+v, and the hands %+v", far.Head, far.Hands)
	}
}
