package mechanic_test

import (
	"bytes"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// odometer keeps every kind of state: how far each body has fallen, the number of steps, and a word.
type odometer struct {
	fallen mechanic.Table[float64]
	steps  int
	word   string
}

func (o *odometer) mechanic(name string) mechanic.Mechanic {
	return mechanic.Mechanic{
		Name: name,
		Add: func(_ *mechanic.Tools, body *mechanic.Body) error {
			o.fallen.Set(body.ID, new(float64))
			return nil
		},
		Remove: func(_ *mechanic.Tools, body physics.BodyID) { o.fallen.Delete(body) },
		AfterPhysics: func(m *mechanic.Tools) {
			o.steps++
			for _, body := range m.Stirred() {
				state, _ := m.World().Body(body)
				*o.fallen.Get(body) -= geom.Mul(state.Velocity.Y, m.StepTime())
			}
		},
		Code: func(c *mechanic.Coder) {
			o.fallen.Code(c, func(_ physics.BodyID, metres *float64) { c.Float(metres) })
			mechanic.CodeInt(c, &o.steps)
			c.Text(&o.word)
		},
	}
}

func simWith(t *testing.T, mechanics ...mechanic.Mechanic) *heft.Sim {
	t.Helper()
	settings := heft.DefaultSettings()
	settings.Mechanics = mechanics
	sim, err := heft.New(settings)
	simtest.Must(t, err)
	return sim
}

func dropBall(t *testing.T, sim *heft.Sim, steps int) physics.BodyID {
	t.Helper()
	ball, err := sim.AddBody(heft.NewBodyDef(physics.Sphere{Radius: 0.1}))
	simtest.Must(t, err)
	for range steps {
		sim.Step()
	}
	return ball
}

func snapshotOf(t *testing.T, sim *heft.Sim) []byte {
	t.Helper()
	data, err := sim.MarshalBinary()
	simtest.Must(t, err)
	return data
}

func TestStateIsInSnapshotsAndTheHash(t *testing.T) {
	var first, second odometer
	sim := simWith(t, first.mechanic("odometer"))
	ball := dropBall(t, sim, 30)
	before := sim.Hash()
	first.word = "changed"
	if sim.Hash() == before {
		t.Error("the hash does not cover the mechanic")
	}

	restored := simWith(t, second.mechanic("odometer"))
	simtest.Must(t, restored.UnmarshalBinary(snapshotOf(t, sim)))
	for range 30 {
		sim.Step()
		restored.Step()
	}
	if restored.Hash() != sim.Hash() || second.steps != 60 || second.word != "changed" || *second.fallen.Get(ball) != *first.fallen.Get(ball) {
		t.Errorf("the restored mechanic went on as %+v, and the first as %+v", second, first)
	}
}

func TestStateIsRolledBack(t *testing.T) {
	var o odometer
	sim := simWith(t, o.mechanic("odometer"))
	ball := dropBall(t, sim, 10)
	var savepoint heft.Savepoint
	simtest.Must(t, sim.Save(&savepoint))
	hash, fallen := sim.Hash(), *o.fallen.Get(ball)

	simtest.Must(t, sim.RemoveBody(ball))
	later := dropBall(t, sim, 20)
	o.word = "astray"
	simtest.Must(t, sim.Restore(&savepoint))
	if sim.Hash() != hash || o.steps != 10 || o.word != "" || *o.fallen.Get(ball) != fallen || o.fallen.Get(later) != nil {
		t.Errorf("the mechanic is rolled back to %+v", o)
	}
}

func TestRollingBackPlainFieldsAllocatesNothing(t *testing.T) {
	steps, word := 0, "word"
	sim := simWith(t, mechanic.Mechanic{
		Name:  "counter",
		Drive: func(*mechanic.Tools) { steps++ },
		Code: func(c *mechanic.Coder) {
			mechanic.CodeInt(c, &steps)
			c.Text(&word)
		},
	})
	var savepoint heft.Savepoint
	allocations := testing.AllocsPerRun(10, func() {
		simtest.Must(t, sim.Save(&savepoint))
		sim.Step()
		simtest.Must(t, sim.Restore(&savepoint))
	})
	if allocations != 0 || steps != 0 {
		t.Errorf("%v allocations, and the count is %d", allocations, steps)
	}
}

func TestASimWithoutTheMechanicKeepsItsState(t *testing.T) {
	var a, b, onlyB odometer
	sim := simWith(t, b.mechanic("b"), a.mechanic("a"))
	dropBall(t, sim, 5)
	saved := snapshotOf(t, sim)
	for _, other := range []*heft.Sim{new(heft.Sim), simWith(t, onlyB.mechanic("b"))} {
		simtest.Must(t, other.UnmarshalBinary(saved))
		if other.Hash() != sim.Hash() || !bytes.Equal(snapshotOf(t, other), saved) {
			t.Error("the state of a missing mechanic was lost")
		}
	}
}

func TestAMechanicThatASnapshotLacksStartsAsItBegan(t *testing.T) {
	o := odometer{word: "initial"}
	sim := simWith(t, o.mechanic("odometer"))
	ball := dropBall(t, sim, 5)
	o.word = "later"
	simtest.Must(t, sim.UnmarshalBinary(snapshotOf(t, new(heft.Sim))))
	if o.steps != 0 || o.word != "initial" || o.fallen.Get(ball) != nil {
		t.Errorf("the mechanic is %+v", o)
	}
}

func TestARefusedStateLeavesAllAsItWas(t *testing.T) {
	var source, target odometer
	flag, count := false, 7
	from := simWith(t, source.mechanic("odometer"), mechanic.Mechanic{Name: "changed", Code: func(c *mechanic.Coder) { c.Bool(&flag, &flag) }})
	dropBall(t, from, 20)
	sim := simWith(t, target.mechanic("odometer"), mechanic.Mechanic{Name: "changed", Code: func(c *mechanic.Coder) { mechanic.CodeInt(c, &count) }})
	dropBall(t, sim, 3)
	before := sim.Hash()

	err := sim.UnmarshalBinary(snapshotOf(t, from))
	if err == nil || !strings.Contains(err.Error(), `mechanic "changed"`) || sim.Hash() != before || target.steps != 3 || count != 7 {
		t.Errorf("the error is %v, the steps are %d and the count is %d", err, target.steps, count)
	}
}

func TestStateThatCannotBeSavedIsAnError(t *testing.T) {
	var place geom.Vec3
	sim := simWith(t, mechanic.Mechanic{Name: "beacon", Code: func(c *mechanic.Coder) { c.Vec(&place) }})
	var good, bad heft.Savepoint
	simtest.Must(t, sim.Save(&good))
	place.X = math.Inf(1)
	if _, err := sim.MarshalBinary(); err == nil || sim.Save(&bad) == nil || sim.Restore(&bad) == nil {
		t.Error("an infinite vector was saved")
	}
	simtest.Must(t, sim.Restore(&good))
	if place.X != 0 {
		t.Errorf("the place is restored as %v", place)
	}
}

func TestAMechanicWithStateNeedsANameOfItsOwn(t *testing.T) {
	var o odometer
	for _, names := range [][]string{{""}, {"twin", "twin"}} {
		settings := heft.DefaultSettings()
		for _, name := range names {
			settings.Mechanics = append(settings.Mechanics, o.mechanic(name))
		}
		if _, err := heft.New(settings); err == nil {
			t.Errorf("the names %q were accepted", names)
		}
	}
}

func TestHooksRunInOrderAndAddCanRefuseABody(t *testing.T) {
	var calls []string
	logged := func(name string) mechanic.Mechanic {
		note := func(hook string) func(*mechanic.Tools) {
			return func(*mechanic.Tools) { calls = append(calls, name+hook) }
		}
		return mechanic.Mechanic{
			Drive: note("Drive"), BeforePhysics: note("Before"), HandleContacts: note("Contacts"), AfterPhysics: note("After"),
			Remove: func(m *mechanic.Tools, _ physics.BodyID) { note("Remove")(m) },
			Add: func(m *mechanic.Tools, _ *mechanic.Body) error {
				note("Add")(m)
				return errors.New("refused")
			},
		}
	}
	sim := simWith(t, logged("a"), logged("b"))
	_, err := sim.AddBody(heft.NewBodyDef(physics.Sphere{Radius: 0.1}))
	sim.Step()
	want := "aAdd aRemove bRemove aDrive bDrive aBefore bBefore aContacts bContacts aAfter bAfter"
	if got := strings.Join(calls, " "); got != want || err == nil || len(sim.World().Bodies(nil)) != 0 {
		t.Errorf("the calls are %s, and the error is %v", got, err)
	}
}

func TestAMechanicCanSupplyAClosingHand(t *testing.T) {
	var ball physics.BodyID
	r := simtest.NewWith(t, func(s *heft.Settings) {
		s.Mechanics = []mechanic.Mechanic{{Supply: func(*mechanic.Tools, claim.Holder, geom.Pose) (physics.BodyID, bool) { return ball, true }}}
	})
	ball = r.Hovering(geom.V(9, 1, 9))
	r.Join(simtest.Squeeze)
	r.RunTo(0.1)
	if got := r.One(event.ObjectPickedUp).Body; got != ball {
		t.Errorf("the hand took %v", got)
	}
}
