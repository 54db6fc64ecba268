package scenarios

import (
	"bytes"
	"io"
	"path/filepath"
	"slices"

	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

// reader builds a scenario from a document. Faults are recorded in the document.
type reader struct {
	*Scenario
	folder folder

	bodyNames, jointNames, playerNames names

	profiles       *node
	layers         []string
	meshes         map[meshFile]*physics.Mesh
	reportContacts bool // the default for bodies

	// propRequests are the entries of players' scripts whose names can be checked only once all
	// players are known. missingTargets are the bodies that they ask for and the scene lacks.
	propRequests   []*node
	missingTargets []string
}

var scenarioForm = newForm("", "a scenario", []key{
	{"heft", rule{"const": 1}, required, "The format's version, 1."},
	{"$schema", aText, nil, "Where an editor finds this schema. heft passes over it."},
	{"description", either(aText, aBlank), nil, "A line about the scenario."},
	{"rate", between(physics.MinRate, physics.MaxRate), physics.DefaultSettings().Rate, "Steps a second."},
	{"duration", nonNegative, nil, "Seconds to run. By default, until the inputs end and all is at rest, at most 10 s past the inputs."},
	{"gravity", aVector, physics.DefaultSettings().Gravity.Array(), "In m/s²."},
	{"bounce_speed", between(physics.MinBounceSpeed, physics.MaxSpeed), physics.DefaultSettings().BounceSpeed, "The least closing speed, in m/s, at which bodies bounce."},
	{"floor", either(aFlag, floorForm.ref()), true, "An endless floor at y = 0, named floor; or its surface."},
	{"sleep", aFlag, true, "Bodies at rest stop costing time."},
	{"workers", integer(1, physics.MaxWorkers), 1, "Goroutines that share a step. Results do not depend on it."},
	{"contacts", aFlag, false, "The default for every body's contacts."},
	{"profiles", rule{"type": []string{"object", "null"}, "additionalProperties": sharedSettingsForm.ref()}, nil, "Named settings for grab and handle."},
	{"throw", either(aText, throwForm.ref()), nil, "How tracked players throw: an estimator's name, a profile's file, or its keys."},
	{"bodies", listOf(bodyForm.ref()), nil, "The things in the scene."},
	{"supply", supplyForm.ref(), nil, "A body of which a copy appears in every hand that closes."},
	{"joints", listOf(jointForm.ref()), nil, "What joins bodies. Points and axes are in the world, at the start."},
	{"players", listOf(playerForm.ref()), nil, "Each has a log, keys or, on a desktop, a position."},
	{"script", listOf(aSceneEntry), nil, "Pushes, removals and changes to joints, by time."},
	{"expect", listOf(anExpectation()), nil, "What the run must show. If one fails, heft run exits with 1."},
})

// parseText reads a scenario's YAML or JSON. The files that it names are looked for in a folder.
func parseText(source io.Reader, path string, beside folder) (*Scenario, error) {
	var text bytes.Buffer
	doc, err := yamltree.Parse(io.TeeReader(source, &text), path)
	if err != nil {
		return nil, err
	}
	r := reader{
		Scenario:    &Scenario{Name: path, place: doc.Root.Place, settings: physics.DefaultSettings()},
		folder:      beside,
		bodyNames:   names{kind: "body"},
		jointNames:  names{kind: "joint"},
		playerNames: names{kind: "player"},
		layers:      []string{defaultLayer},
		meshes:      map[meshFile]*physics.Mesh{},
	}
	r.noteFile(filepath.Base(path))
	r.sources = []journal.File{{Name: filepath.Base(path), Data: text.Bytes()}}
	r.read(doc.Root)
	if err := doc.Err(); err != nil {
		return nil, err
	}
	return r.Scenario, nil
}

func (r *reader) read(root *node) {
	checkVersion(root)
	f := scenarioForm.open(root)
	r.readSettings(f)
	r.readProfiles(f.Get("profiles"))
	r.throw = r.readThrow(f.Get("throw"), r.throw)
	r.readBodies(f)
	for _, n := range f.Get("joints").List() {
		r.joints = append(r.joints, r.readJoint(n))
	}
	for _, n := range f.Get("players").List() {
		r.players = append(r.players, r.readPlayer(n))
		if !n.OK() {
			return
		}
	}
	r.checkPropRequests()
	r.readScript(f.Get("script"))
	for _, n := range f.Get("expect").List() {
		r.expect = append(r.expect, r.readExpectation(n))
	}
}

// checkVersion comes first, since a later version may have keys that this one does not know.
func checkVersion(root *node) {
	switch version := root.Get("heft"); {
	case !root.IsMapping():
		root.Failf(`a scenario is a mapping that starts with "heft: 1"`)
	case version == nil:
		root.Keys(scenarioForm.names...) // It may only be misspelt.
		root.Failf(`a scenario needs the key "heft", its version: start it with "heft: 1"`)
	case version.Number(1) != 1:
		version.Failf("this scenario has version %s; this heft reads version 1", version.Text(""))
	}
}

func (r *reader) readSettings(f fields) {
	if !f.Get("description").IsEmpty() {
		r.Description = f.text("description")
	}
	s := &r.settings
	s.Rate = f.number("rate")
	r.duration = r.time(f.Get("duration"), untilRest)
	s.Gravity = f.vectorWithin("gravity", physics.MaxSpeed)
	s.BounceSpeed = f.number("bounce_speed")
	s.Sleep = f.flag("sleep")
	s.Workers = int(f.number("workers"))
	r.reportContacts = f.flag("contacts")
}

// warnf adds a warning about a value to the results of every run.
func (r *reader) warnf(n *node, format string, args ...any) {
	r.warnings = append(r.warnings, n.Errorf(format, args...).Error())
}

// noteFile adds a file to those that the scenario reads from the disk.
func (r *reader) noteFile(name string) {
	if r.folder.embedded == nil && r.folder.recorded == nil {
		r.files = append(r.files, r.folder.path(name))
	}
}

// readFile parses the file that a value names, and keeps its bytes for a room's recording.
// It returns the zero value if the name is absent, or after a fault.
func readFile[T any](r *reader, n *node, parse func(source io.Reader, path string) (T, error)) (content T) {
	name := n.Text("")
	if !n.OK() {
		return content
	}
	r.noteFile(name)
	err := r.folder.read(name, func(file io.Reader) (err error) {
		content, err = parse(file, r.folder.path(name))
		return err
	})
	isKept := slices.ContainsFunc(r.sources[1:], func(f journal.File) bool { return f.Name == name })
	if err == nil && !isKept { // It is copied only now, so that a file past a limit is never held in memory.
		err = r.folder.read(name, func(file io.Reader) error {
			data, err := io.ReadAll(file)
			r.sources = append(r.sources, journal.File{Name: name, Data: data})
			return err
		})
	}
	if err != nil {
		n.Failf("%w", err)
	}
	return content
}

// time reads a time on the run's clock, or a span of it. Its limit depends on the rate.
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

// body returns the body that has been declared under a name.
func (r *reader) body(name string) *body { return &r.bodies[r.bodyNames.index[name]] }
