package scenarios

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

// replay is the recording of a room that a scenario plays, in place of any players.
type replay struct {
	open     func() (io.ReadCloser, error)
	settings roomSettings
}

// RoomReport describes the recording of a room that a run has played.
type RoomReport struct {
	journal.Label
	Scene string `json:"scene,omitempty"`
	// Ending is empty if the run stopped short of it.
	Ending journal.Ending `json:"ending,omitempty"`
	// DiffersAt is the first step at which the run no longer did what the room had done, if there is one.
	DiffersAt *uint64 `json:"differs_at,omitempty"`
	// OtherRelease is a sentence that says so, if the run differs and another release of heft made the recording.
	OtherRelease string `json:"other_release,omitempty"`
}

// IsReplay reports whether the scenario is a room's recording, and so takes its players from the recording.
func (s *Scenario) IsReplay() bool { return s.replay != nil }

// StreamRecording reads a room's recording from a stream as it is played, where [Parse] would keep all
// of it. So the scenario can be run only once. The path is for messages.
func StreamRecording(r io.Reader, path string) (*Scenario, error) {
	var header bytes.Buffer // It is read twice: for the scene, and then by the run.
	readers := []io.Reader{io.TeeReader(r, &header), io.MultiReader(&header, r)}
	return readReplay(path, func() (io.ReadCloser, error) {
		if len(readers) == 0 {
			return nil, errors.New("a recording from a stream can be played only once")
		}
		next := readers[0]
		readers = readers[1:]
		return io.NopCloser(next), nil
	})
}

// readReplay makes a scenario of a room's recording. Its one expectation is to do as the room did.
func readReplay(path string, open func() (io.ReadCloser, error)) (*Scenario, error) {
	playback, file, err := openPlayback(open)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	s, err := sceneOf(&playback.Header)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s = s.asRoom()
	s.Name = path
	s.place = yamltree.Place{File: path}
	s.warnings = nil
	s.replay = &replay{open: open}
	s.Description = "A room's recording"
	if playback.Room != "" {
		s.Description = fmt.Sprintf("A recording of the room %q", playback.Room)
	}
	if playback.Settings != nil {
		if err := json.Unmarshal(playback.Settings, &s.replay.settings); err != nil {
			return nil, fmt.Errorf("%s: the room's settings: %w", path, err)
		}
	}
	s.expect = []expectation{{place: s.place, text: "the replay does what the room did", judge: (*Run).judgeReplay}}
	return s, nil
}

func openPlayback(open func() (io.ReadCloser, error)) (*journal.Playback, io.Closer, error) {
	file, err := open()
	if err != nil {
		return nil, nil, err
	}
	playback, err := journal.Open(file)
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return playback, file, nil
}

func sceneOf(h *journal.Header) (s *Scenario, err error) {
	if h.Snapshot != nil {
		s, err = readSnapshot(h.Snapshot, h.Steps)
	} else {
		s, err = parseText(bytes.NewReader(h.Files[0].Data), h.Files[0].Name, folder{recorded: h.Files})
	}
	if err == nil && (s.settings.Rate != h.Rate || h.Snapshot == nil && h.Steps != 0) {
		err = errors.New("the recording's header does not fit its scene")
	}
	return s, err
}

// playback is a run's position in a room's recording.
type playback struct {
	*journal.Playback
	file       io.Closer
	divergence *journal.DivergenceError

	eventsLeftOut int // past the limit on events
	departed      departed
	isForked      bool // set once reruns share the run's tables of names, which must then only grow
}

func (r *Run) startPlayback() (err error) {
	s, p := r.scenario, &playback{}
	if p.Playback, p.file, err = openPlayback(s.replay.open); err != nil {
		return fmt.Errorf("%s: %w", s.Name, err)
	}
	if r.options.Profile != nil || r.options.Estimator != "" {
		return errors.Join(fmt.Errorf("%s: a room's recording throws as the room did, with no other profile or estimator", s.Name), p.file.Close())
	}
	r.playback = p
	r.options.Profile = s.replay.settings.Profile
	r.options.Estimator = s.replay.settings.Estimator
	return nil
}

// replayedRoom is the [replica.Game] that a recording is played into.
type replayedRoom struct{ *Run }

func (r replayedRoom) Apply(in *replica.Input) (claim.PlayerID, error) { return r.apply(in) }

func (r replayedRoom) Step() error {
	r.nameSnapshotContents()
	r.stepRoom()
	return nil
}

// stepPlayback plays one step. It goes on after the run has diverged, so that a recording still plays after a correction to heft.
func (r *Run) stepPlayback() {
	r.forgetDeparted()
	r.notePlayed(r.playback.Step(replayedRoom{r}))
}

// notePlayed keeps the first divergence, and ends the run at any other error.
func (r *Run) notePlayed(err error) {
	divergence, isDivergence := errors.AsType[*journal.DivergenceError](err)
	switch {
	case isDivergence:
		r.playback.divergence = cmp.Or(r.playback.divergence, divergence)
	case errors.Is(err, io.EOF):
		r.fail(fmt.Errorf("%s: the recording has no more steps", r.scenario.Name))
	case err != nil:
		r.fail(fmt.Errorf("%s: %w", r.scenario.Name, err))
	}
}

// finishPlayback plays the inputs after the last step, such as the players' leaving.
func (r *Run) finishPlayback() (report *RoomReport, warnings []string) {
	p, name := r.playback, r.scenario.Name
	report = &RoomReport{Label: p.Label, Scene: p.Name}
	if r.err == nil && !p.More() {
		report.Ending = p.Ending()
		if report.Ending != journal.Broken {
			r.notePlayed(p.Finish(replayedRoom{r}))
			r.nameSnapshotContents()
		}
	}
	if p.divergence != nil {
		report.DiffersAt = &p.divergence.Step
		report.OtherRelease = p.divergence.OtherRelease
	}
	if caveat := p.Caveat(); report.Ending != "" && caveat != "" {
		warnings = append(warnings, name+": "+caveat)
	}
	if p.eventsLeftOut > 0 {
		warnings = append(warnings, fmt.Sprintf("%s: the last %d events, from %.2f s on, are left out; `heft replay` reports them all",
			name, p.eventsLeftOut, r.events[len(r.events)-1].Time))
	}
	return report, warnings
}

// judgeReplay says how the run has diverged from its recording, or returns "".
func (r *Run) judgeReplay() string {
	p := r.playback
	if p.divergence == nil {
		return ""
	}
	text := p.divergence.Error()
	if p.divergence.OtherRelease == "" {
		text += fmt.Sprintf(". It was recorded by heft %q, and this is the same", p.Version)
	}
	switch {
	case r.options.NewSim != nil:
	case r.scenario.snapshot != nil:
		text += ". The room was made in Go, and its own code is not in the recording"
	case r.scenario.replay.settings.OwnCode:
		text += ". The room ran a game's own code, which is not in the recording"
	}
	return text
}
