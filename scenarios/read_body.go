package scenarios

import (
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

const (
	floorName    = "floor"
	defaultLayer = "default"
	maxLayers    = 32
)

// body is a body as its scenario declares it. It refers to other bodies by name, since ids exist only in a run.
type body struct {
	place         yamltree.Place
	def           heft.BodyDef
	labels        []string // its kind, if it has one, and then its tags; expectations match these
	passesThrough []string
	handle        *handle
	prop          *prop
	quiver        []string
}

// kind returns what events call the body: its kind, or else its name.
func (b *body) kind() string {
	if len(b.labels) > len(b.def.Tags) {
		return b.labels[0]
	}
	return b.def.Name
}

var aCoefficient = between(0, 1e6)

// surfaceKeys are for any body, and for the floor.
var surfaceKeys = []key{
	{"friction", aCoefficient, 0.6, "A pair takes the geometric mean."},
	{"restitution", aFraction, 0, "A pair takes the larger. Nothing bounces at under bounce_speed."},
	{"rolling_resistance", aCoefficient, nil, "Resisting torque ÷ (normal force × radius). By default 0.01 for round shapes, else 0."},
	{"layer", aText, defaultLayer, "A word that other bodies can ignore. There can be 32."},
	{"ignores", someWords, nil, "The layers that it passes through."},
	{"contacts", aFlag, nil, "Report its contacts and impacts. By default, as the scenario says."},
}

// templateKeys are for any body, and for one of which a supply or a spawner makes copies.
var templateKeys = slices.Concat([]key{
	{"name", aText, nil, "By default body-1, body-2 and so on. Copies get this name and a number."},
	{"shape", aShape, required, "Such as {sphere: 0.1} or {box: [1, 1, 1]}."},
	{"scale", positive, 1, "Resizes the shape about its origin. The mass follows its cube."},
	{"mass", positiveBetween(physics.MinMass, physics.MaxMass), nil, "In kg, at scale 1. In place of density."},
	{"density", positive, 500, "In kg/m³."},
	{"drag", aCoefficient, 0, "The drag coefficient in air, on a quarter of the surface area; 0.47 for a smooth ball."},
	{"magnus", aCoefficient, 0, "Lift coefficient ÷ spin ratio; about 1 for sports balls."},
	{"linear_damping", aCoefficient, 0, "The c in dv/dt = −c·v, in 1/s."},
	{"angular_damping", aCoefficient, 0, "The c in dω/dt = −c·ω, in 1/s."},
	{"kind", aText, nil, "What telemetry calls it, and an expected event can match. By default its name."},
	{"tags", someWords, nil, "Words that docks, actions, players' filters and expected events match."},
	{"passes_through", someWords, nil, "Bodies, by name, that it does not collide with."},
	{"grab", either(aFlag, aText, grabForm.ref()), nil, "{} lets hands hold it. Its keys, or a profile's name, say how."},
	{"throw", either(aText, throwForm.ref()), nil, "How tracked hands throw it, in place of their player's profile: as at the top level, and over that."},
}, surfaceKeys, mechanicKeys())

var (
	floorForm = newForm("floor", "the floor", surfaceKeys)
	bodyForm  = newForm("body", "a body", templateKeys, poseKeys("the shape's origin"), carriedKeys, propKeys, []key{
		{"motion", oneOf("dynamic", "kinematic", "static"), nil, "A kinematic body keeps its velocity and spin. By default dynamic, but static for a mesh or a sensor."},
		{"velocity", aVector, nil, "Of the centre of mass, in m/s, in world axes."},
		{"spin", aVector, nil, "In rad/s, in world axes."},
		{"sensor", aFlag, false, "It stops nothing, and reports what enters and leaves it."},
		{"handle", either(aText, handleForm.ref()), nil, "Makes it a drawer, door, lever, wheel, joystick or button: its keys, or a profile's name."},
		{"usable", aFlag, false, "A free hand can focus on it, and use it with the trigger."},
		{"quiver", someWords, nil, "Arrows, by name, that ride this body as they lie at the start."},
	})
)

// readBodies reads the floor, the bodies and the supply.
func (r *reader) readBodies(root fields) {
	var nodes []*node // one for each of r.bodies
	if floor := root.Get("floor"); floor.IsMapping() || floor.Bool(true) {
		r.hasFloor = true
		r.bodyNames.add(floorName)
		r.bodies = append(r.bodies, r.readFloor(floor))
		nodes = append(nodes, floor)
	}
	list := root.Get("bodies").List()
	r.bodies = slices.Grow(r.bodies, len(list))
	for i, n := range list {
		if name := n.Get("name"); r.hasFloor && name.Text("") == floorName {
			name.Failf(`the name %q is taken by the endless floor: rename this body, or set "floor: false"`, floorName)
		}
		b := r.readBody(n, bodyForm)
		b.def.Name = r.bodyNames.declare(n, i+1)
		readMechanics(n, &b.def, (*node).Failf)
		r.bodies = append(r.bodies, b)
		nodes = append(nodes, n)
		if !n.OK() {
			return
		}
	}
	if supply := root.Get("supply"); supply != nil {
		r.supply = r.readSupply(supply)
		r.readFilters(&r.supply.body, supply)
	}
	// The remaining keys may name bodies that come later in the file.
	for i, n := range nodes {
		r.readFilters(&r.bodies[i], n)
	}
	r.readHandles(nodes)
	r.readDependencies(nodes)
	r.readQuivers(nodes)
	r.checkFragmentNames(nodes)
}

func (r *reader) readFloor(n *node) body {
	b := body{place: r.place, def: heft.NewBodyDef(physics.Plane{})}
	b.def.Name = floorName
	b.def.Motion = physics.Static
	r.readSurface(&b.def, floorForm.openFeature(n))
	return b
}

// readBody reads a body, or the template of copies. The form has those of a body's keys that it may have.
func (r *reader) readBody(n *node, allowed *form) body {
	allowed.open(n)
	f := fields{n, bodyForm}
	def := heft.NewBodyDef(r.readShape(f.Get("shape"), false))
	def.Sensor = f.flag("sensor")
	readMotion(&def, f)
	r.readSurface(&def, f)

	def.Scale = f.number("scale")
	if f.has("mass") {
		f.Refuse("cannot stand beside mass: give one or the other", "density")
	}
	def.Mass = f.number("mass")
	def.Density = f.numberOr("density", def.Density)
	def.Air = physics.Air{
		Drag:           f.number("drag"),
		Magnus:         f.number("magnus"),
		LinearDamping:  f.number("linear_damping"),
		AngularDamping: f.number("angular_damping"),
	}
	def.Tags = f.texts("tags")
	def.Usable = f.flag("usable")
	r.readGrab(f.Get("grab"), &def)
	def.Grab.Throw = r.readBodyThrow(f.Get("throw"), def.Grabbable || allowed == supplyForm)

	b := body{place: n.Place, def: def, prop: r.readProp(f, def.Motion)}
	if f.has("kind") {
		b.labels = append(b.labels, f.text("kind"))
	}
	b.labels = append(b.labels, def.Tags...)
	return b
}

func readMotion(def *heft.BodyDef, f fields) {
	_, isMesh := def.Shape.(*physics.Mesh)
	if isMesh || def.Sensor {
		def.Motion = physics.Static
	}
	if motion := f.choice("motion"); motion >= 0 {
		def.Motion = physics.Motion(motion)
	}
	if isMesh && def.Motion != physics.Static {
		f.Get("motion").Failf("a mesh must be static: for a body that moves, use a hull or a compound")
	}
	at := pose(f.node)
	def.Position, def.Rotation = at.Position, at.Rotation
	def.Velocity = f.vectorWithin("velocity", physics.MaxSpeed)
	def.Spin = f.vectorWithin("spin", physics.MaxSpin)
	if def.Motion == physics.Static && (def.Velocity != geom.Vec3{} || def.Spin != geom.Vec3{}) {
		f.Refuse("means nothing for a static body: make it kinematic", "velocity", "spin")
	}
}

func (r *reader) readSurface(def *heft.BodyDef, f fields) {
	def.Friction = f.numberOr("friction", def.Friction)
	def.Restitution = f.numberOr("restitution", def.Restitution)
	def.RollingResistance = f.numberOr("rolling_resistance", def.RollingResistance)
	def.ReportContacts = f.Get("contacts").Bool(r.reportContacts)

	layer := f.text("layer")
	if !slices.Contains(r.layers, layer) {
		if len(r.layers) == maxLayers {
			f.Get("layer").Failf("too many layers: the limit is %d, with %q", maxLayers, defaultLayer)
			return
		}
		r.layers = append(r.layers, layer)
	}
	def.Layer = uint8(slices.Index(r.layers, layer))
}

// readFilters reads the layers and the bodies that a body does not collide with.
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

// bodiesAndTemplates returns the scene's bodies, and those of which copies are supplied or spawned.
func (r *reader) bodiesAndTemplates() []body {
	all := slices.Clip(r.bodies)
	if r.supply != nil {
		all = append(all, r.supply.body)
	}
	for _, s := range r.spawners {
		all = append(all, s.body)
	}
	return all
}

// readTags reads tags that some body must have, so that a misspelt one is not ignored.
func (r *reader) readTags(n *node) []string {
	if n == nil {
		return nil
	}
	known := names{kind: "tag"}
	for _, b := range r.bodiesAndTemplates() {
		for _, tag := range b.def.Tags {
			known.add(tag)
		}
	}
	for _, tag := range words(n) {
		known.refer(tag)
	}
	return texts(n)
}
