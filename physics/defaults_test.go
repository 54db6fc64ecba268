package physics_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// restored returns a world that has been through a snapshot.
func restored(t *testing.T, world *physics.World) *physics.World {
	t.Helper()
	var back physics.World
	data, err := world.MarshalBinary()
	if err == nil {
		err = back.UnmarshalBinary(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return &back
}

func TestAWorldIsWeightlessOnlyOnPurpose(t *testing.T) {
	earth := physics.DefaultSettings().Gravity
	space := physics.DefaultSettings()
	space.Gravity = geom.Vec3{}
	for settings, want := range map[physics.Settings]geom.Vec3{
		{Rate: 60}:                           earth,
		{Rate: 60, Gravity: geom.V(1, 0, 0)}: geom.V(1, 0, 0),
		{Rate: 60, ExactGravity: true}:       {},
		space:                                {},
	} {
		world, err := physics.NewWorld(settings)
		if err != nil {
			t.Fatal(err)
		}
		ball, _ := world.AddBody(physics.NewBodyDef(physics.Sphere{Radius: 1}))
		world = restored(t, world)
		for range int(settings.Rate) {
			world.Step()
		}
		if state, err := world.Body(ball); err != nil || state.Velocity.Dist(want) > 1e-9 {
			t.Errorf("%+v: after 1 s the velocity is %v, not %v (%v)", settings, state.Velocity, want, err)
		}
	}
}

func TestABodyIsIceOnlyOnPurpose(t *testing.T) {
	ball := physics.Sphere{Radius: 1}
	ice := physics.NewBodyDef(ball)
	ice.Material = physics.Material{}
	for _, c := range []struct {
		def  physics.BodyDef
		want physics.Material
	}{
		{physics.BodyDef{Shape: ball}, physics.Material{Friction: 0.6, RollingResistance: 0.01}},
		{physics.BodyDef{Shape: ball, Material: physics.Material{Friction: 2, Restitution: 1}}, physics.Material{Friction: 2, Restitution: 1, RollingResistance: 0.01}},
		{physics.BodyDef{Shape: ball, ExactMaterial: true}, physics.Material{}},
		{ice, physics.Material{}},
	} {
		world, _ := physics.NewWorld(physics.DefaultSettings())
		id, _ := world.AddBody(c.def)
		// The material must survive a snapshot, and a copy that is made from the body's definition.
		def, _ := restored(t, world).BodyDef(id)
		twin, _ := world.AddBody(def)
		if def, err := world.BodyDef(twin); err != nil || def.Material != c.want {
			t.Errorf("%+v: the material is %+v, not %+v (%v)", c.def, def.Material, c.want, err)
		}
	}
}

// Every method that is given a removed body returns ErrNoBody or, if it has no error, zero.
func TestOneRuleForAMissingBody(t *testing.T) {
	world, _ := physics.NewWorld(physics.DefaultSettings())
	id, _ := world.AddBody(physics.NewBodyDef(physics.Sphere{Radius: 1}))
	if !world.HasBody(id) || world.RemoveBody(id) != nil {
		t.Fatal("the body was not there")
	}
	for method, call := range reflect.ValueOf(world).Methods() {
		if call.Type().NumIn() == 0 || call.Type().In(0) != reflect.TypeOf(id) || method.Name == "AddBodyAs" {
			continue
		}
		args := []reflect.Value{reflect.ValueOf(id)}
		for i := 1; i < call.Type().NumIn(); i++ {
			args = append(args, reflect.Zero(call.Type().In(i)))
		}
		results := call.Call(args)
		last := results[len(results)-1]
		if err, _ := last.Interface().(error); last.Type() == reflect.TypeFor[error]() {
			if !errors.Is(err, physics.ErrNoBody) {
				t.Errorf("%s returns %v", method.Name, err)
			}
		} else if !last.IsZero() {
			t.Errorf("%s returns %v", method.Name, last)
		}
	}
}
