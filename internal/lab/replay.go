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
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// maxStaged is the most bytes that the scenes of one log's throws may take.
const maxStaged = 1 << 30

// replay is one log on its way through the scene. It feeds its own player, since
// it must read ahead and may set the releases.
type replay struct {
	run    *scenarios.Run
	sim    *heft.Sim
	player claim.PlayerID
	feed   feed

	last    xrinput.Frame // that was fed
	isOver  bool          // the log has been fed to its end
	opening []float64     // the times of fed frames in which a hand opens

	names     map[physics.BodyID]string
	thrown    map[physics.BodyID]bool // and not picked up since
	following []*flight.Stage
	staged    int // bytes

	throws         []*Throw
	drops, blocked int
}

// Replay plays a log alone in the study's scene, and returns its throws with their targets.
// Any number of goroutines may call it at once.
func (s *Study) Replay(ctx context.Context, log Log) *Recording {
	open := s.Open
	if open == nil {
		open = xrinput.Open
	}
	recording := &Recording{Log: log}
	reader, err := open(log.Path, *cmp.Or(log.options, &s.Options.Log))
	if recording.Err = err; err != nil {
		return recording
	}
	r := &replay{feed: newFeed(reader, log.Rows), names: map[physics.BodyID]string{}, thrown: map[physics.BodyID]bool{}}
	defer r.feed.close()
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
		t.Target = s.targetOf(t.Row, recording.Coordinates)
	}
	return recording
}

// Check reports a fault of the scene or the profile, which every log would meet.
func (s *Study) Check() error {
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
	def.Throw, r.sim = s.Profile(), r.run.Sim()
	_, r.feed.opens = def.Throw.Thresholds(xrinput.DefaultGripCloses, xrinput.DefaultGripOpens)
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
		if r.opening = r.opening[1:]; before == nil {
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
	for i := range events { // first, since both hands may throw at once
		if e := &events[i]; e.Type == event.ObjectThrown || e.Type == event.ObjectPickedUp {
			r.thrown[e.Body] = e.Type == event.ObjectThrown
		}
	}
	for i := range events {
		if err := r.note(&events[i], &r.run.Events()[seen+i], before); err != nil {
			return err
		}
	}
	r.following = slices.DeleteFunc(r.following, func(s *flight.Stage) bool { return !s.Follow(world) })
	return nil
}

func (r *replay) feedFrame() error {
	next, err := r.feed.peek()
	if err != nil {
		return err
	}
	frame := xrinput.Frame{Time: math.Nextafter(r.last.Time, math.Inf(1)), Origin: r.last.Origin} // the player stays, untracked
	if r.isOver = next == nil; !r.isOver {
		frame = r.feed.take()
	}
	opens := func(hand xrinput.Hand) bool {
		return r.last.Hands[hand].Grip > r.feed.opens && frame.Hands[hand].Grip <= r.feed.opens
	}
	if !r.isOver && (opens(xrinput.Left) || opens(xrinput.Right)) {
		r.opening = append(r.opening, frame.Time)
	}
	r.last = frame
	return r.sim.Feed(r.player, &frame)
}

// note takes an event of the last step, as the Sim and as the run have it.
func (r *replay) note(e *event.Event, named *scenarios.Event, before []byte) error {
	switch {
	case e.Type == event.ObjectDropped && e.Blocked:
		r.blocked++
	case e.Type == event.ObjectDropped:
		r.drops++
	case e.Type == event.ObjectThrown && named.Release != nil:
		stage, err := r.stage(e.Body, named, before)
		if err != nil {
			return err
		}
		at := r.feed.at(e.Time)
		b := &r.feed.beats[at]
		t := &Throw{
			Trial: b.trial, Hand: e.Hand, Body: named.Body, Time: e.Time, Release: named.Release,
			Game: r.feed.gameVelocity(e.Hand, e.Time), Row: b.cue[e.Hand], Timed: b.cue[e.Hand] != nil,
			made: grip.Motion{Velocity: e.Velocity, Spin: e.Spin}, stage: stage, names: r.names,
		}
		t.Moments, t.Opened = r.feed.moments(e.Hand, at)
		t.Swing = swingOf(t.Moments, t.Time)
		r.throws = append(r.throws, t)
	}
	return nil
}

// stage keeps the scene of a throw, without what was thrown earlier or is in the other hand.
func (r *replay) stage(body physics.BodyID, e *scenarios.Event, before []byte) (*flight.Stage, error) {
	world := r.sim.World()
	partOf := func(id physics.BodyID) flight.Part {
		if _, isHandle := r.sim.Handle(id); r.thrown[id] || len(r.sim.Holders(nil, id)) > 0 && !isHandle {
			return flight.Absent
		}
		if name := r.sim.BodyLabel(id).Name; name != "" {
			r.names[id] = name
		}
		return flight.Live
	}
	release := flight.ReleaseOf(e, body, world)
	stage, err := flight.NewStage(before, release, partOf)
	if err != nil { // the body came and went within this step, so only the world after it has the body
		if before, err = world.MarshalBinary(); err == nil {
			stage, err = flight.NewStage(before, release, partOf)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the throw at %.2f s: %w", e.Time, err)
	}
	if r.staged += stage.Size(); r.staged > maxStaged {
		return nil, fmt.Errorf("the scenes of its throws take more than the limit of %d MiB: use a simpler scene, or one --trial at a time", maxStaged>>20)
	}
	r.following = append(r.following, stage)
	return stage, nil
}

// whyNoThrow says what a user can do about a log that has none.
func (r *replay) whyNoThrow(report *xrinput.Report) string {
	switch closings := report.Left.Grips + report.Right.Grips; {
	case r.blocked > 0:
		return "no throw: a hand let go in or beyond the floor or a wall; --floor and --align place a log in a scene"
	case r.drops > 0:
		return "no throw: each release was slower than 0.5 m/s, or forced by a loss of tracking"
	case slices.ContainsFunc(report.Defects, func(d xrinput.Defect) bool { return d.Kind == xrinput.CutOff }):
		return fmt.Sprintf("no throw: the file is cut off at %.2f s", report.Duration)
	case closings == 0 && report.Grip == xrinput.GripPeaks:
		return "no throw: the log has no buttons, and no swing passes --swing-speed"
	case closings == 0:
		return "no throw: no hand closed; --grip chooses what closes a hand"
	case slices.ContainsFunc(r.run.Events(), func(e scenarios.Event) bool { return e.Type == event.GripStarted }):
		return "no throw: a hand took hold, and threw nothing"
	}
	return "no throw: a hand closed with nothing to take; --floor and --align place a log in a scene"
}
