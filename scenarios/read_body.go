package scenarios

import (
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

const floorName = "floor"

type body struct {
	place         yamltree.Place
	def           heft.BodyDef
	labels        []string // its kind and tags, which expectations match
	passesThrough []string
	handle        *handle
	prop          *prop
	arrows        []string // in its quiver
}

var (
	surfaceKeys = []string{"friction", "restitution", "rolling_resistance", "layer", "ignores", "contacts"}
	matterKeys  = slices.Concat([]string{"name", "shape", "scale", "mass", "density", "drag", "magnus",
		"linear_damping", "angular_damping", "kind", "tags", "passes_through", "grab"}, surfaceKeys, mechanicKeys)
	bodyKeys = slices.Concat(matterKeys, []string{"motion", "position", "rotation", "velocity", "spin", "sensor", "handle", "usable", "quiver",
		"reach_point", "carry", "actions", "spawner", "title"})
)

func (r *reader) readBodies(root *node) {
	var nodes []*node
	if floor := root.Get("floor"); floor.IsMapping() || floor.Bool(true) {
		r.hasFloor = true
		r.bodyNames.add(floorName)
		r.bodies, nodes = append(r.bodies, r.readFloor(floor)), append(nodes, floor)
	}
	list := root.Get("bodies").List()
	r.bodies = slices.Grow(r.bodies, len(list))
	for i, n := range list {
		n.Keys(bodyKeys...)
		if name := n.Get("name"); r.hasFloor && name.Text("") == floorName {
			name.Failf("the name %q is taken by the endless floor: rename this body, or set \"floor: false\"", floorName)
		}
		b := r.readBody(n)
		b.def.Name = r.bodyNames.declare(n, i+1)
		readMechanics(n, &b.def)
		r.bodies, nodes = append(r.bodies, b), append(nodes, n)
		if !n.OK() {
			return
		}
	}
	supply := root.Get("supply")
	if supply != nil {
		r.supply = r.readSupply(supply)
		r.readFilters(&r.supply.body, supply)
	}
	// Filters may name what comes later.
	for i, n := range nodes {
		r.readFilters(&r.bodies[i], n)
	}
	r.readHandles(nodes)
	r.readDependencies(nodes)
	r.readQuivers(nodes)
}

func (r *reader) readFloor(n *node) body {
	b := body{place: r.place, def: heft.NewBodyDef(physics.Plane{})}
	b.def.Name, b.def.Motion = floorName, physics.Static
	if n.IsMapping() {
		n.Keys(surfaceKeys...)
	}
	r.readSurface(&b.def, n)
	return b
}

func (r *reader) readBody(n *node) body {
	def := heft.NewBodyDef(r.readShape(n.Need("shape", "a body"), false))
	r.readMotion(&def, n)
	r.readSurface(&def, n)

	const most = 1e6
	def.Scale = n.Get("scale").Positive(1)
	if n.Get("mass") != nil {
		n.Refuse("cannot stand beside mass: give one or the other", "density")
	}
	def.Mass = positiveWithin(n.Get("mass"), 0, physics.MinMass, physics.MaxMass)
	def.Density = n.Get("density").Positive(def.Density)
	def.Air = physics.Air{
		Drag:           n.Get("drag").Between(0, 0, most),
		Magnus:         n.Get("magnus").Between(0, 0, most),
		LinearDamping:  n.Get("linear_damping").Between(0, 0, most),
		AngularDamping: n.Get("angular_damping").Between(0, 0, most),
	}
	def.Sensor = n.Get("sensor").Bool(false)
	def.Tags, def.Usable = texts(n.Get("tags")), n.Get("usable").Bool(false)
	r.readGrab(n.Get("grab"), &def)

	b := body{place: n.Place, def: def, prop: r.readProp(n, def.Motion)}
	if kind := n.Get("kind"); kind != nil {
		b.labels = append(b.labels, kind.Text(""))
	}
	b.labels = append(b.labels, def.Tags...)
	return b
}

func (r *reader) readMotion(def *heft.BodyDef, n *node) {
	_, isMesh := def.Shape.(*physics.Mesh)
	if isMesh || n.Get("sensor").Bool(false) {
		def.Motion = physics.Static
	}
	motion := n.Get("motion")
	def.Motion = physics.Motion(motion.Choice(int(def.Motion), "dynamic", "kinematic", "static"))
	if isMesh && def.Motion != physics.Static {
		motion.Failf("a mesh must be static: for a body that moves, use a hull or a compound")
	}
	at := pose(n)
	def.Position, def.Rotation = at.Position, at.Rotation
	def.Velocity = vectorWithin(n.Get("velocity"), geom.Vec3{}, physics.MaxSpeed)
	def.Spin = vectorWithin(n.Get("spin"), geom.Vec3{}, physics.MaxSpin)
	if def.Motion == physics.Static && (def.Velocity != geom.Vec3{} || def.Spin != geom.Vec3{}) {
		n.Refuse("means nothing for a static body: make it kinematic", "velocity", "spin")
	}
}

func (r *reader) readSurface(def *heft.BodyDef, n *node) {
	const most = 1e6
	def.Friction = n.Get("friction").Between(def.Friction, 0, most)
	def.Restitution = n.Get("restitution").Between(def.Restitution, 0, 1)
	def.RollingResistance = n.Get("rolling_resistance").Between(def.RollingResistance, 0, most)
	def.ReportContacts = n.Get("contacts").Bool(r.contacts)

	const maxLayers = 32
	layer := n.Get("layer").Text(r.layers[0])
	if !slices.Contains(r.layers, layer) {
		if len(r.layers) == maxLayers {
			n.Get("layer").Failf("too many layers: the limit is %d, with %q", maxLayers, r.layers[0])
			return
		}
		r.layers = append(r.layers, layer)
	}
	def.Layer = uint8(slices.Index(r.layers, layer))
}

func (r *reader) readFilters(b *body, n *node) {
	for _, word := range words(n.Get("ignores")) {
		name := word.Text("")
		if layer := slices.Index(r.layers, name); layer >= 0 {
			b.def.Ignores |= 1 << layer
		} else {
			word.Failf("no body is in the layer %q: %s", name, spelling.Hint(name, r.layers))
		}
	}
	for _, word := range words(n.Get("passes_through")) {
		other := r.bodyNames.refer(word)
		if other == b.def.Name {
			word.Failf("a body cannot pass through itself")
		}
		b.passesThrough = append(b.passesThrough, other)
	}
}

// positiveWithin says "more than 0" of a zero or negative number, before it speaks of limits.
func positiveWithin(n *node, fallback, low, high float64) float64 {
	n.Positive(fallback)
	return n.Between(fallback, low, high)
}
