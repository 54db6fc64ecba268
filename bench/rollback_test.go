package bench

import (
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/bench/internal/usage"
	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// hills is a mesh of 131,072 triangles, 64 m across.
func hills() (*physics.Mesh, error) {
	const cells, row = 256, 257
	var vertices []geom.Vec3
	var triangles [][3]int32
	for at := range int32(row * row) {
		x, z := float64(at/row)/4-32, float64(at%row)/4-32
		vertices = append(vertices, geom.V(x, 0.1*geom.Sin(x)*geom.Cos(z), z))
		if at/row < cells && at%row < cells {
			triangles = append(triangles, [3]int32{at, at + 1, at + row}, [3]int32{at + 1, at + row + 1, at + row})
		}
	}
	return physics.NewMesh(vertices, triangles)
}

// simOnHills has 100 grabbable cubes that never sleep, and two players. The cubes are added after the static boxes.
func simOnHills(staticBoxes int) (*heft.Sim, error) {
	sim, err := heft.New(heft.Settings{Settings: scenes.Awake()})
	if err != nil {
		return nil, err
	}
	ground, err := hills()
	if err != nil {
		return nil, err
	}
	cube := physics.Box{Size: geom.V(0.2, 0.2, 0.2)}
	defs := []heft.BodyDef{heft.NewBodyDef(ground)}
	defs[0].Motion = physics.Static
	for i := range staticBoxes {
		def := heft.NewBodyDef(cube)
		def.Motion, def.Position = physics.Static, geom.V(float64(40+i%100), 0, float64(i/100))
		defs = append(defs, def)
	}
	for i := range 100 {
		def := heft.NewBodyDef(cube)
		def.Grabbable, def.Position = true, geom.V(float64(i%10), 0.3, float64(i/10))
		defs = append(defs, def)
	}
	for _, def := range defs {
		if _, err := sim.AddBody(def); err != nil {
			return nil, err
		}
	}
	for range 2 {
		if _, err := sim.AddPlayer(heft.PlayerDef{}); err != nil {
			return nil, err
		}
	}
	for range 90 {
		sim.Step()
	}
	return sim, nil
}

// BenchmarkRollback saves a Sim, takes a step, and restores it.
func BenchmarkRollback(b *testing.B) {
	run := func(name string, build func() (*heft.Sim, error)) {
		b.Run(name, func(b *testing.B) {
			sim, err := build()
			if err != nil {
				b.Fatal(err)
			}
			step := func() error {
				sim.Step()
				return nil
			}
			save, restore, err := usage.TimeRollbacks(sim, make([]heft.Savepoint, 1), step, b.Loop)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*save.Seconds(), "cpu-ms/save")
			b.ReportMetric(1000*restore.Seconds(), "cpu-ms/restore")
		})
	}
	run("hills", func() (*heft.Sim, error) { return simOnHills(0) })
	run("hills-and-10000-static-boxes", func() (*heft.Sim, error) { return simOnHills(10_000) })
	run("vr-room", func() (*heft.Sim, error) {
		room, err := newPlayedRoom(scenes.VRRoom(1))
		if err != nil {
			return nil, err
		}
		return room.Sim, nil
	})
}
