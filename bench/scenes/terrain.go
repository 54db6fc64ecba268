package scenes

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// terrainHeight is that of a shallow bowl with hills and bumps in it.
func terrainHeight(x, z float64) float64 {
	bowl := geom.Mul(0.004, geom.Mul(x, x)+geom.Mul(z, z))
	hills := geom.Mul(0.12*geom.Sin(geom.Mul(2.1, x)), geom.Cos(geom.Mul(1.7, z)))
	bumps := geom.Mul(0.02*geom.Sin(geom.Mul(9, x)+1), geom.Sin(geom.Mul(11, z)))
	return bowl + hills + bumps
}

// terrain is a mesh of 49,928 triangles, 23.7 m square.
func terrain() physics.BodyDef {
	const cells, cell = 158, 0.15
	var s surface
	s.addGrid(cells, cells, func(row, column int) geom.Vec3 {
		x, z := centred(row, cells+1, cell), centred(column, cells+1, cell)
		return geom.V(x, terrainHeight(x, z), z)
	})
	return s.body()
}

// onTerrain drops two layers of mixed shapes on the terrain.
func onTerrain(r random, across int) Scene {
	scene := Scene{Bodies: []physics.BodyDef{terrain()}}
	for _, def := range (lattice{across, 2, 0.4, 0.35, 0.05}).fill(r, mixed(r)) {
		def.Position.Y += terrainHeight(def.Position.X, def.Position.Z)
		scene.add(def)
	}
	return scene
}
