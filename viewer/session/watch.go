package session

import (
	"os"
	"path/filepath"
	"time"
)

// watchInterval is how often files are looked at. Looking, unlike a subscription,
// works on every file system, and with editors that replace the file.
const watchInterval = 200 * time.Millisecond

// watch notices when files change.
type watch struct {
	files    map[string]*watched
	lookedAt time.Time
}

type watched struct{ read, seen stamp }

// stamp is zero for a file that is not there.
type stamp struct{ modified, size int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() && !info.IsDir() {
		return stamp{}
	}
	if !info.IsDir() {
		return stamp{info.ModTime().UnixNano(), info.Size()}
	}
	var sum stamp // a log that is a folder is its tables
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		if !entry.IsDir() && filepath.Ext(entry.Name()) == ".csv" {
			one := stampOf(filepath.Join(path, entry.Name()))
			sum = stamp{sum.modified + one.modified, sum.size + one.size}
		}
	}
	return sum
}

func (w *watch) add(paths []string) {
	if w.files == nil {
		w.files = map[string]*watched{}
	}
	for _, path := range paths {
		if w.files[path] == nil {
			now := stampOf(path)
			w.files[path] = &watched{now, now}
		}
	}
}

// keep goes on watching the files of an earlier watch, from how they are now.
func (w *watch) keep(earlier watch) {
	for path := range earlier.files {
		w.add([]string{path})
	}
}

// hasChanged reports a change once it has held for one look, so that a file is not read half written.
func (w *watch) hasChanged(now time.Time) bool {
	if now.Sub(w.lookedAt) < watchInterval/2 {
		return false
	}
	w.lookedAt = now
	changed, settled := false, true
	for path, file := range w.files {
		present := stampOf(path)
		changed, settled = changed || present != file.read, settled && present == file.seen
		file.seen = present
	}
	return changed && settled
}
