package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/server"
)

// sceneRooms makes rooms of one scene.
type sceneRooms struct {
	scene   *scenarios.Scenario
	records string // the folder for recordings, if any
	log     *slog.Logger
}

// newSceneRooms loads a scene and tries it out, so that a fault shows at the start and not when the first player joins.
func newSceneRooms(name, records string) (*sceneRooms, error) {
	scene, err := loadScenario(name)
	if err != nil {
		return nil, err
	}
	if _, err := scene.Room(scenarios.Options{}); err != nil {
		return nil, err
	}
	if records != "" {
		if err := prepareFolder(records); err != nil {
			return nil, fmt.Errorf("--record: %w", err)
		}
	}
	return &sceneRooms{scene: scene, records: records}, nil
}

func prepareFolder(path string) error {
	if err := os.MkdirAll(path, 0o750); err != nil {
		return err
	}
	probe, err := os.CreateTemp(path, ".probe")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// name returns the scene's name without its folder, which clients should not learn.
func (r *sceneRooms) name() string { return filepath.Base(r.scene.Name) }

func (r *sceneRooms) open(name string) (server.Room, error) {
	game, err := r.scene.Room(scenarios.Options{})
	if err != nil {
		return server.Room{}, err
	}
	room := server.Room{Game: game, Scene: r.name(), Classify: game.Classify}
	if r.records != "" {
		if err := r.record(name, &room); err != nil { // The room opens anyway, so that a full disk keeps no player out.
			room.RecordingErr = func() error { return err }
		}
	}
	return room, nil
}

// record puts a recorder in front of a room's game.
func (r *sceneRooms) record(name string, room *server.Room) error {
	now := time.Now().UTC()
	file, err := createNew(filepath.Join(r.records, name+now.Format("-20060102T150405Z")), ".room")
	if err != nil {
		return err
	}
	recorder, err := journal.Record(file, room.Game, journal.Label{Room: name, Started: now.Unix()})
	if err != nil {
		return errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
	log := r.log.With("room", name, "file", file.Name())
	log.Info("recording")
	var closeErr error
	room.Game = recorder
	room.RecordingErr = func() error { return cmp.Or(closeErr, recorder.Err()) }
	room.Close = func() error {
		closeErr = errors.Join(recorder.Close(), file.Close())
		if closeErr == nil {
			log.Info("recorded", "steps", recorder.Sim().Steps(), "hash", fmt.Sprintf("%016x", recorder.Sim().Hash()))
		} else if info, err := os.Stat(file.Name()); err == nil && info.Size() == 0 {
			return os.Remove(file.Name()) // the disk was full from the start
		}
		return nil
	}
	return nil
}

// createNew creates a file that only its owner can read, since it will hold people's movements. If the name is taken,
// it adds a number.
func createNew(stem, ending string) (*os.File, error) {
	path := stem + ending
	for n := 2; ; n++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
		path = fmt.Sprint(stem, "-", n, ending)
	}
}
