package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/flight"
	"github.com/heftsim/heft/internal/lab/trials"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// maxSceneBytes is the most memory that the copied scenes of one log's throws may take.
const maxSceneBytes = 1 << 30

// replay is one log on its way through the scene. It feeds its own player, since
// it must read ahead and may set the releases.
type replay struct {
	run    *scenarios.Run
	sim    *heft.Sim
	player claim.PlayerID
	feeder feeder

	last    xrinput.Frame // the last one that was fed
	isOver  bool          // The log has been fed to its end.
	opening []float64     // the times of fed frames in which a hand opens

	names      map[physics.BodyID]string
	thrown     map[physics.BodyID]bool // the bodies that were thrown, and not picked up since
	following  []*flight.Scene         // the scenes that still record how kinematic bodies move
	sceneBytes int

	throws []*Throw
	counts map[string]*holdCounts // by trial, and under "" for the whole log
}

// holdCounts counts what hands did, other than throw. It explains why a log or trial has no throw.
type holdCounts struct{ closings, holds, drops, blocked int }

// Replay plays a log alone in the study's scene, and returns its throws with their targets.
// Any number of goroutines may call it at once.
//
// A log that is one trial, and has no buttons, gives its best swing however slow. It is one trial if its
// name or its row of the trials table says so, or if it has one row there and no swing is found otherwise.
func (s *Study) Replay(ctx context.Context, log Log) *Recording {
	hasOneRow := len(log.Rows) == 1 && log.Rows[0].File != "" && !hasRelease(log.Rows[0])
	isTrial := trials.TrialInName(log.Path) != "" || hasOneRow && log.Rows[0].Trial != ""
	rec := s.replay(ctx, log, isTrial)
	if hasOneRow && !isTrial && len(rec.Throws) == 0 && rec.Report.Grip == xrinput.GripPeaks && !IsStream(log.Path) {
		return s.replay(ctx, log, true)
	}
	return rec
}

func (s *Study) replay(ctx context.Context, log Log, isTrial bool) *Recording {
	open := s.Open
	if open == nil {
		open = xrinput.Open
	}
	recording := &Recording{Log: log}
	options := *cmp.Or(log.options, &s.Options.Log)
	options.IsTrial = isTrial
	reader, err := open(log.Path, options)
	if recording.Err = err; err != nil {
		return recording
	}
	r := &replay{
		feeder: newFeeder(reader, &log),
		names:  map[physics.BodyID]string{}, thrown: map[physics.BodyID]bool{}, counts: map[string]*holdCounts{},
	}
	defer r.feeder.close()
	if err := r.play(ctx, s); err != nil {
		if _, named := errors.AsType[*xrinput.Error](err); !named {
			err = fmt.Errorf("%s: %w", log.Path, err)
		}
		recording.Err = err
		return recording
	}
	recording.Report, recording.Coordinates = reader.Report(), reader.Coordinates()
	recording.join(r)
	for _, t := range recording.Throws {
		t.Source = sourceOf(t, recording.Report.Grip)
		t.Target = s.targetOf(&t.Labels, recording.Coordinates)
		t.Profile = s.profileOf(t)
	}
	s.keepBody(recording)
	return recording
}

// Check reports an error in the scene, the body or the profile, which every log would meet.
func (s *Study) Check() error {
	if _, has := s.bodyDef(); s.Body != "" && !has {
		return fmt.Errorf("--body: %s has no body or supply named %.40q", s.Scene.Name, s.Body)
	}
	var r replay
	if err := r.start(s); err != nil {
		return err
	}
	r.run.Close()
	return nil
}

func (r *replay) start(s *Study) (err error) {
	options := s.Options
	options.KeepReleases = true
	if r.run, err = s.Scene.WithLogs().Start(options); err != nil {
		return err
	}
	var def heft.PlayerDef
	def.Throw = s.playerProfile()
	r.sim = r.run.Sim()
	_, r.feeder.opens = def.Throw.Thresholds(xrinput.DefaultGripCloses, xrinput.DefaultGripOpens)
	if r.player, err = r.sim.AddPlayer(def); err != nil {
		r.run.Close()
	}
	return err
}

func (r *replay) play(ctx context.Context, s *Study) error {
	if err := r.start(s); err != nil {
		return err
	}
	defer r.run.Close()
	for !r.isOver || r.sim.Time() <= r.last.Time+grip.CentredReach || len(r.following) > 0 {
		if err := cmp.Or(ctx.Err(), r.step()); err != nil {
			return err
		}
	}
	return nil
}

func (r *replay) step() (err error) {
	world := r.sim.World()
	end := float64(world.Steps()+1)/world.Settings().Rate + instant
	for !r.isOver && r.last.Time <= end {
		if err := r.feedFrame(); err != nil {
			return err
		}
	}
	var before []byte // the world, if this step may throw
	for len(r.opening) > 0 && r.opening[0] <= end {
		r.opening = r.opening[1:]
		if before == nil {
			if before, err = world.MarshalBinary(); err != nil {
				return err
			}
		}
	}

	seen := len(r.run.Events())
	if err := r.run.Step(); err != nil {
		return err
	}
	events := r.sim.Events()
	for i := range events { // This comes first, since both hands may throw in one step.
		if e := &events[i]; e.Type == event.ObjectThrown || e.Type == event.ObjectPickedUp {
			r.thrown[e.Body] = e.Type == event.ObjectThrown
		}
	}
	for i := range events {
		if err := r.note(&events[i], &r.run.Events()[seen+i], before); err != nil {
			return err
		}
	}
	r.following = slices.DeleteFunc(r.following, func(s *flight.Scene) bool { return !s.Follow(world) })
	return nil
}

func (r *replay) feedFrame() error {
	next, err := r.feeder.peek()
	if err != nil {
		return err
	}
	frame := xrinput.Frame{Time: math.Nextafter(r.last.Time, math.Inf(1)), Origin: r.last.Origin} // After the log, the player stays but is untracked.
	r.isOver = next == nil
	if !r.isOver {
		frame = r.feeder.take()
	}
	opens := func(hand xrinput.Hand) bool {
		return r.last.Hands[hand].Grip > r.feeder.opens && frame.Hands[hand].Grip <= r.feeder.opens
	}
	if !r.isOver && (opens(xrinput.Left) || opens(xrinput.Right)) {
		r.opening = append(r.opening, frame.Time)
	}
	for hand := range frame.Hands {
		if !r.isOver && r.last.Hands[hand].Grip < xrinput.DefaultGripCloses && frame.Hands[hand].Grip >= xrinput.DefaultGripCloses {
			r.count(frame.Time, func(c *holdCounts) { c.closings++ })
		}
	}
	r.last = frame
	return r.sim.Feed(r.player, &frame)
}

// count updates the counts of the whole log, and of the trial at a time.
func (r *replay) count(time float64, update func(*holdCounts)) {
	for _, trial := range slices.Compact([]string{"", r.feeder.frames[r.feeder.at(time)].trial}) {
		if r.counts[trial] == nil {
			r.counts[trial] = &holdCounts{}
		}
		update(r.counts[trial])
	}
}

// note takes an event of the last step, both as the Sim gives it and with the run's names.
func (r *replay) note(e *event.Event, named *scenarios.Event, before []byte) error {
	switch {
	case e.Type == event.GripStarted:
		r.count(e.Time, func(c *holdCounts) { c.holds++ })
	case e.Type == event.ObjectDropped && e.Blocked:
		r.count(e.Time, func(c *holdCounts) { c.blocked++ })
	case e.Type == event.ObjectDropped:
		r.count(e.Time, func(c *holdCounts) { c.drops++ })
	case e.Type == event.ObjectThrown && named.Release != nil:
		scene, err := r.copyScene(e.Body, named, before)
		if err != nil {
			return err
		}
		at := r.feeder.at(e.Time)
		frame := &r.feeder.frames[at]
		t := &Throw{
			Labels: Labels{Trial: frame.trial, Row: frame.release[e.Hand]}, MarkedByTable: frame.release[e.Hand] != nil,
			Hand: e.Hand, Body: named.Body, Time: e.Time, Release: named.Release,
			Game:     r.feeder.gameVelocity(e.Hand, e.Time),
			replayed: grip.Motion{Velocity: e.Velocity, Spin: e.Spin}, scene: scene, names: r.names,
		}
		t.Frames, t.Opened = r.feeder.handFrames(e.Hand, at)
		if grab := r.sim.Grab(e.Body); grab != nil {
			t.HasOwnProfile = grab.Throw != nil
		}
		t.Swing = swingOf(t.Frames, t.Time)
		r.throws = append(r.throws, t)
	}
	return nil
}

// copyScene keeps the scene of a throw, without what was thrown earlier or is in the other hand, or the body's own handles.
func (r *replay) copyScene(body physics.BodyID, e *scenarios.Event, before []byte) (*flight.Scene, error) {
	world := r.sim.World()
	roleOf := func(id physics.BodyID) flight.Role {
		_, isHandle := r.sim.Handle(id)
		if isHandle && r.sim.Tools().Rides(id, body) || r.thrown[id] || len(r.sim.Holders(nil, id)) > 0 && !isHandle {
			return flight.Removed
		}
		if name := r.sim.BodyLabel(id).Name; name != "" {
			r.names[id] = name
		}
		return flight.Simulated
	}
	release := flight.ReleaseOf(e, body, world)
	scene, err := flight.NewScene(before, release, roleOf)
	if err != nil { // The body was made and thrown within this step, so only the world after it has the body.
		if before, err = world.MarshalBinary(); err == nil {
			scene, err = flight.NewScene(before, release, roleOf)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the throw at %.2f s: %w", e.Time, err)
	}
	r.sceneBytes += scene.Size()
	if r.sceneBytes > maxSceneBytes {
		return nil, fmt.Errorf("the scenes of its throws take more than the limit of %d MiB: use a simpler scene, or one --trial at a time", maxSceneBytes>>20)
	}
	r.following = append(r.following, scene)
	return scene, nil
}

// whyNoThrow says what a user can do about a trial without a throw, or about a whole log if the trial is "".
func (r *replay) whyNoThrow(trial string, report *xrinput.Report) string {
	isCutOff := slices.ContainsFunc(report.Defects, func(d xrinput.Defect) bool { return d.Kind == xrinput.CutOff })
	isLast := trial == "" || trial == r.feeder.trials[len(r.feeder.trials)-1]
	switch c := cmp.Or(r.counts[trial], &holdCounts{}); {
	case c.blocked > 0:
		return "no throw: a hand let go in or beyond the floor or a wall; --floor and --align place a log in a scene"
	case c.drops > 0:
		return "no throw: each release was slower than 0.5 m/s, or forced by a loss of tracking"
	case isCutOff && isLast:
		return fmt.Sprintf("no throw: the file is cut off at %.2f s", report.Duration)
	case c.holds > 0:
		return "no throw: a hand took hold, and threw nothing"
	case c.closings > 0:
		return "no throw: a hand closed with nothing to take; --floor and --align place a log in a scene"
	case report.Grip == xrinput.GripPeaks && trial != "":
		return "no throw: the log has no buttons, and no swing was found in this trial"
	case report.Grip == xrinput.GripPeaks:
		return "no throw: the log has no buttons, and no swing passes --swing-speed"
	case report.Grip == xrinput.GripRelease:
		return "no throw: no release is marked"
	}
	return "no throw: no hand closed; --grip chooses what closes a hand"
}
