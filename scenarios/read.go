package scenarios

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

type node = yamltree.Node

// reader builds a scenario from a document. Faults are recorded in the document.
type reader struct {
	*Scenario
	folder   folder
	profiles *node
	askings  []*node  // the bare requests of scripts
	missing  []string // their targets that the scene lacks

	bodyNames, jointNames, playerNames names
	layers                             []string
	meshes                             map[meshFile]*physics.Mesh
	contacts                           bool // the default for bodies
}

const tooManyPlayers = "too many players: the limit is %d"

func parseText(source io.Reader, path string, beside folder) (*Scenario, error) {
	var text bytes.Buffer
	doc, err := yamltree.Parse(io.TeeReader(source, &text), path)
	if err != nil {
		return nil, err
	}
	r := reader{
		Scenario:  &Scenario{Name: path, place: doc.Root.Place, settings: physics.DefaultSettings()},
		folder:    beside,
		bodyNames: names{what: "body"}, jointNames: names{what: "joint"}, playerNames: names{what: "player"},
		layers: []string{"default"},
		meshes: map[meshFile]*physics.Mesh{},
	}
	r.uses(filepath.Base(path))
	r.sources = []journal.File{{Name: filepath.Base(path), Data: text.Bytes()}}
	r.read(doc.Root)
	if err := doc.Err(); err != nil {
		return nil, err
	}
	return r.Scenario, nil
}

func (r *reader) read(root *node) {
	if !root.IsMapping() {
		root.Failf("a scenario is a mapping that starts with \"heft: 1\"")
	}
	if version := root.Get("heft"); version != nil && version.Number(1) != 1 {
		version.Failf("this scenario has version %s; this heft reads version 1", version.Text(""))
	}
	root.Keys("heft", "$schema", "description", "rate", "duration", "gravity", "bounce_speed", "floor", "sleep", "workers", "contacts",
		"profiles", "throw", "bodies", "supply", "joints", "players", "script", "expect")
	if root.Get("heft") == nil {
		root.Failf("a scenario needs the key \"heft\", its version: start it with \"heft: 1\"")
	}
	r.readSettings(root)
	r.readProfiles(root.Get("profiles"))
	r.throw = r.readThrow(root.Get("throw"), r.throw)
	r.readBodies(root)
	for _, n := range root.Get("joints").List() {
		r.joints = append(r.joints, r.readJoint(n))
	}
	for _, n := range root.Get("players").List() {
		if r.players = append(r.players, r.readPlayer(n)); !n.OK() {
			return
		}
	}
	r.checkAskings()
	r.readScript(root.Get("script"))
	for _, n := range root.Get("expect").List() {
		r.expect = append(r.expect, r.readExpectation(n))
	}
}

func (r *reader) readSettings(root *node) {
	s := &r.settings
	if description := root.Get("description"); !description.IsEmpty() {
		r.Description = description.Text("")
	}
	r.readClock(root)
	s.Gravity = vectorWithin(root.Get("gravity"), s.Gravity, physics.MaxSpeed)
	s.BounceSpeed = root.Get("bounce_speed").Between(s.BounceSpeed, physics.MinBounceSpeed, physics.MaxSpeed)
	s.Sleep = root.Get("sleep").Bool(s.Sleep)
	s.Workers = root.Get("workers").Int(s.Workers, 1, physics.MaxWorkers)
	r.contacts = root.Get("contacts").Bool(false)
}

func (r *reader) readClock(root *node) {
	r.settings.Rate = root.Get("rate").Between(r.settings.Rate, physics.MinRate, physics.MaxRate)
	r.duration = r.time(root.Get("duration"), untilRest)
}

// uses notes a file that the scenario reads.
func (r *reader) uses(name string) {
	if r.folder.embedded == nil && r.folder.recorded == nil {
		r.files = append(r.files, r.folder.path(name))
	}
}

// readFile reads a file that the scenario names, and keeps it for a room's recording.
func (r *reader) readFile(name string, read func(source io.Reader, path string) error) error {
	r.uses(name)
	err := r.folder.read(name, func(file io.Reader) error { return read(file, r.folder.path(name)) })
	if err != nil || slices.ContainsFunc(r.sources[1:], func(f journal.File) bool { return f.Name == name }) {
		return err
	}
	// It is copied only now, so that one past a limit is never held whole.
	return r.folder.read(name, func(file io.Reader) error {
		data, err := io.ReadAll(file)
		r.sources = append(r.sources, journal.File{Name: name, Data: data})
		return err
	})
}

// time reads a time on the run's clock, or a span of it.
func (r *reader) time(n *node, fallback float64) float64 {
	return n.Between(fallback, 0, min(maxSeconds, maxSteps/r.settings.Rate))
}

// timeInRun reads a time that must not lie past the duration.
func (r *reader) timeInRun(n *node) float64 {
	t := r.time(n, 0)
	if n.OK() && r.duration != untilRest && r.stepAt(t) > r.stepAt(r.duration) {
		n.Failf("%s is %v, but the duration is %v", n.Key(), t, r.duration)
	}
	return t
}

// names are those of one kind of thing, in order.
type names struct {
	what  string
	list  []string
	index map[string]int
}

// declare reads a thing's name. One without gets its kind and number: "body-3".
func (ns *names) declare(thing *node, number int) string {
	name := thing.Get("name").Text(fmt.Sprintf("%s-%d", ns.what, number))
	if ns.has(name) {
		or(thing.Get("name"), thing).Failf("there is another %s named %q", ns.what, name)
	}
	ns.add(name)
	return name
}

func (ns *names) add(name string) {
	if ns.index == nil {
		ns.index = map[string]int{}
	}
	ns.index[name] = len(ns.list)
	ns.list = append(ns.list, name)
}

func (ns *names) has(name string) bool {
	_, found := ns.index[name]
	return found
}

// refer reads a name that must have been declared. An absent one is "".
func (ns *names) refer(n *node, others ...string) string {
	name := n.Text("")
	if n.OK() && !ns.has(name) && !slices.Contains(others, name) {
		n.Failf("there is no %s named %q: %s", ns.what, name, spelling.Hint(name, slices.Concat(ns.list, others)))
	}
	return name
}

func or(n, fallback *node) *node {
	if n == nil {
		return fallback
	}
	return n
}

func vector(n *node, fallback geom.Vec3) geom.Vec3 {
	return vectorWithin(n, fallback, physics.MaxDistance)
}

func vectorWithin(n *node, fallback geom.Vec3, limit float64) geom.Vec3 {
	if n == nil {
		return fallback
	}
	v := geom.Vec3FromArray([3]float64(n.Numbers("x", "y", "z")))
	if v.Len() > limit {
		n.Failf("%s is too large: its length must be at most %v", n.Key(), limit)
	}
	return v
}

func axis(n *node) geom.Vec3 {
	v := vector(n, geom.Vec3{})
	if n.OK() && v.Unit() == (geom.Vec3{}) {
		n.Failf("%s has no direction", n.Key())
	}
	return v
}

// rotation reads [x, y, z, w] or {axis, degrees}. An absent one is the identity.
func rotation(n *node) geom.Quat {
	switch {
	case n == nil:
		return geom.Identity()
	case n.IsMapping():
		n.Keys("axis", "degrees")
		const most = 1e6
		degrees := n.Need("degrees", "a rotation").Between(0, -most, most)
		return geom.AxisAngle(axis(n.Need("axis", "a rotation")), geom.Radians(degrees))
	case !n.IsList() || len(n.List()) != 4:
		n.Want("[x, y, z, w] or {axis: [x, y, z], degrees: 90}")
	}
	q := geom.QuatFromArray([4]float64(n.Numbers("x", "y", "z", "w")))
	if square := q.Dot(q); square < 1e-12 || square > 1e12 {
		n.Failf("this quaternion is no rotation: its length should be 1")
	}
	return q.Unit()
}

// pose reads the keys position and rotation of a mapping.
func pose(n *node) geom.Pose {
	return geom.Pose{Position: vector(n.Get("position"), geom.Vec3{}), Rotation: rotation(n.Get("rotation"))}
}

// words reads a list of words, or a single one.
func words(n *node) []*node {
	if n.IsEmpty() || n.IsList() {
		return n.List()
	}
	return []*node{n}
}

// interval reads [low, high].
func interval(n *node) (low, high float64) {
	ends := n.Numbers("low", "high")
	if ends[0] > ends[1] {
		n.Failf("%s is the wrong way round: %v is more than %v", n.Key(), ends[0], ends[1])
	}
	return ends[0], ends[1]
}
