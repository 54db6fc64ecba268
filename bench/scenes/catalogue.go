package scenes

// Recipe makes one of the scenes on which engines are compared. The names of
// the kinds that come in two sizes end in -S and -L.
type Recipe struct {
	Name  string
	steps int
	make  func(random) Scene
}

// Scene returns the scene for a seed. Regular scenes, such as the pyramids, are the same for all seeds.
func (r Recipe) Scene(seed uint64) Scene {
	scene := r.make(newRandom(seed))
	scene.Name = r.Name
	scene.Steps = r.steps
	return scene
}

// Catalogue lists the scenes on which engines are compared.
func Catalogue() []Recipe {
	return []Recipe{
		{"columns", Steps, func(random) Scene { return Columns(10) }},
		{"heap", Steps, func(random) Scene { return Heap(10) }},
		{"pyramid", Steps, func(random) Scene { return Pyramid() }},
		{"room", Steps, func(random) Scene { return Room() }},
		{"hulls-S", Steps, func(r random) Scene { return pile(r, 4, 6, 0.28, hulls(r)...) }},
		{"hulls-L", 180, func(r random) Scene { return pile(r, 16, 8, 0.28, hulls(r)...) }},
		{"cylinders-S", Steps, func(r random) Scene { return pile(r, 4, 6, 0.28, cylinder) }},
		{"cylinders-L", 180, func(r random) Scene { return pile(r, 16, 8, 0.28, cylinder) }},
		{"spheres-S", Steps, func(r random) Scene { return pile(r, 4, 6, 0.28, ball) }},
		{"spheres-L", 180, func(r random) Scene { return pile(r, 16, 8, 0.28, ball) }},
		{"capsules-S", Steps, func(r random) Scene { return pile(r, 4, 6, 0.28, capsule) }},
		{"capsules-L", 180, func(r random) Scene { return pile(r, 16, 8, 0.28, capsule) }},
		{"chairs-S", Steps, func(r random) Scene { return pile(r, 4, 6, 1.04, chair()) }},
		{"chairs-L", 270, func(r random) Scene { return pile(r, 10, 5, 1.04, chair()) }},
		{"mesh-S", Steps, func(r random) Scene { return onTerrain(r, 7) }},
		{"mesh-L", 180, func(r random) Scene { return onTerrain(r, 32) }},
		{"ragdolls-S", 270, func(r random) Scene { return ragdolls(r, 2, 3) }},
		{"ragdolls-L", 60, func(r random) Scene { return ragdolls(r, 7, 4) }},
		{"net-S", 270, func(random) Scene { return net(10) }},
		{"net-L", 60, func(random) Scene { return net(45) }},
		{"chains-S", 270, func(random) Scene { return chains(5) }},
		{"chains-L", 60, func(random) Scene { return chains(100) }},
		{"pyramid3d-S", Steps, func(random) Scene { return squarePyramid(6) }},
		{"pyramid3d-L", 90, func(random) Scene { return squarePyramid(18) }},
		{"drum-S", Steps, func(r random) Scene { return drum(r, 5, 4) }},
		{"drum-L", 180, func(r random) Scene { return drum(r, 12, 14) }},
		{"bullets-S", 90, func(r random) Scene { return bullets(r, 8, 2, 20) }},
		{"bullets-L", 90, func(r random) Scene { return bullets(r, 64, 5, 400) }},
		{"asleep", Steps, asleep},
		{"settle", 720, settle},
		{"churn", 180, churn},
		{"vr-room", vrRoomSteps, vrRoom},
	}
}
