package recorder

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// maxCopy bounds, in bytes, what is kept in memory for a scene and written beside each take.
const maxCopy = 64 << 20

// sceneCopy is a scene's files as they were when it was loaded. A take replays only
// in that scene, and the next save writes over it.
type sceneCopy struct {
	contents map[string][]byte // by the path that each was read from
	err      error             // why there is no copy
}

// copyOf passes over what is no plain file, such as a pipe, or a player's log that is yet to be recorded.
func copyOf(paths []string) sceneCopy {
	c, size := sceneCopy{contents: map[string][]byte{}}, int64(0)
	for _, path := range paths {
		v := versionOf(path)
		if _, known := c.contents[path]; known || v == (version{}) {
			continue
		}
		size += v.size
		if size > maxCopy {
			return sceneCopy{err: fmt.Errorf("its files have more than %d MiB", maxCopy>>20)}
		}
		if c.contents[path], c.err = os.ReadFile(path); c.err != nil {
			break
		}
	}
	return c
}

// writeBeside makes a new folder for a log, throws.scene for throws.jsonl, and returns the path of each file's copy.
// The copies keep their relative paths, so that a scene still finds its meshes and its profile.
func (c sceneCopy) writeBeside(log string) (copies map[string]string, err error) {
	if c.err != nil || len(c.contents) == 0 {
		return nil, c.err
	}
	copies, err = c.places()
	if err != nil {
		return nil, err
	}
	folder := strings.TrimSuffix(log, filepath.Ext(log)) + ".scene"
	if err := os.Mkdir(folder, 0o777); err != nil { // also if it exists: nothing is written over
		return nil, writeError(folder, err)
	}
	for path, place := range copies {
		place = filepath.Join(folder, place)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(place), 0o777), os.WriteFile(place, c.contents[path], 0o666)); err != nil {
			return nil, writeError(place, err)
		}
		copies[path] = place
	}
	return copies, nil
}

// places returns each file's path from the deepest folder that has them all.
func (c sceneCopy) places() (map[string]string, error) {
	places, root := map[string]string{}, ""
	for path := range c.contents {
		full, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		places[path] = full
		root = cmp.Or(root, filepath.Dir(full))
		for !isWithin(root, full) {
			if root == filepath.Dir(root) {
				return nil, fmt.Errorf("%s is on another drive", path)
			}
			root = filepath.Dir(root)
		}
	}
	for path, full := range places {
		places[path] = strings.TrimPrefix(full, root)
	}
	return places, nil
}

func isWithin(folder, path string) bool {
	way, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(way)
}
