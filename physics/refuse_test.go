package physics_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func second[T any](_ T, err error) error { return err }

func TestBadCallsNameTheCauseAndChangeNothing(t *testing.T) {
	r, nan := newRig(t), math.NaN()
	floor, id, gone := r.floor(), r.add(cube(1), up), r.add(cube(1), none)
	r.ok(r.RemoveBody(gone))
	hinge := r.join(physics.JointDef{Kind: physics.Hinge, B: id, Axis: up})
	r.run(1)
	before := r.save()
	add := func(shape physics.Shape, options ...option) error {
		def := physics.NewBodyDef(shape)
		for _, o := range options {
			o(&def)
		}
		return second(r.AddBody(def))
	}
	loop := physics.Compound{Parts: make([]physics.Part, 1)}
	loop.Parts[0].Shape = loop
	for cause, err := range map[string]error{
		"there is no shape":        add(nil),
		"sphere radius is 0":       add(ball(0)),
		"box height is NaN":        add(box(1, nan, 1)),
		"passed by value":          add(&physics.Sphere{Radius: 1}),
		"hull is empty":            add(&physics.Hull{}),
		"mass is -1":               add(cube(1), mass(-1)),
		"restitution is 2":         add(cube(1), bouncy(2)),
		"velocity is [NaN":         add(cube(1), moving(v(nan, 0, 0))),
		"must be static":           add(physics.Plane{}),
		"cannot have a velocity":   add(cube(1), static, moving(up)),
		"part 1: a compound":       add(physics.Compound{Parts: []physics.Part{{Shape: physics.Plane{}}}}),
		"nested":                   add(loop),
		"hull is flat":             second(physics.NewHull([]geom.Vec3{none, xAxis, zAxis, v(1, 0, 1)})),
		"uses vertex 3":            second(physics.NewMesh([]geom.Vec3{none, xAxis, up}, [][3]int32{{0, 1, 3}})),
		"rate is 0":                second(physics.NewWorld(physics.Settings{})),
		"no such body":             second(r.AddJoint(physics.JointDef{A: id, B: gone})),
		"two different bodies":     second(r.AddJoint(physics.JointDef{A: id, B: id})),
		"needs an axis":            second(r.AddJoint(physics.JointDef{Kind: physics.Slider, B: id})),
		"high end is 0":            r.SetJointSettings(hinge, settings{Limit: physics.Limit{Enabled: true, Low: 1}}),
		"only a drive":             r.SetDriveTarget(hinge, physics.DriveTarget{}),
		"no such joint":            r.RemoveJoint(physics.JointID{}),
		"static, not dynamic":      r.SetMotion(floor, physics.Dynamic),
		"the scaled box width":     r.SetScale(id, 1e-6),
		"position is":              r.SetPose(id, geom.At(v(0, math.Inf(1), 0))),
		"only a kinematic":         r.MoveTo(id, geom.At(none)),
		"force is":                 r.ApplyForce(id, v(nan, 0, 0)),
		"layer is 32":              r.SetLayer(id, 32, 0),
		"drag is -1":               r.SetAir(id, physics.Air{Drag: -1}),
		"a probe cannot":           second(r.Overlap(nil, physics.Probe{Shape: physics.Plane{}}, physics.Filter{})),
		"not a world snapshot":     r.UnmarshalBinary([]byte("hello")),
		"checksum does not match":  r.UnmarshalBinary(before[:len(before)/2]),
		"was not made by NewWorld": second(new(physics.World).MarshalBinary()),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("the error is %v, want %q in it", err, cause)
		}
	}
	if !bytes.Equal(r.save(), before) {
		t.Error("the world has changed")
	}
}

// The checksum is mended, so that the damage reaches the reader.
func TestADamagedSnapshotIsRefusedOrHarmless(t *testing.T) {
	d, r := newDice(8), newRig(t)
	jumble(r, d, true)
	r.run(1.5, func() { meddle(r, d) })
	whole, refused := r.save(), 0
	for range scaled(3000) {
		data, end := slices.Clone(whole), len(whole)-4
		data[12+d.IntN(end-12)] ^= 1 << d.IntN(8)
		binary.LittleEndian.PutUint32(data[end:], crc32.ChecksumIEEE(data[:end]))
		var world physics.World
		if world.UnmarshalBinary(data) != nil {
			refused++
			continue
		}
		world.Step()
		for _, id := range world.Bodies(nil) {
			r.ok(world.RemoveBody(id))
		}
		world.Step()
	}
	if refused == 0 {
		t.Error("none was refused")
	}
}
