package session

import (
	"os"
	"path/filepath"
	"time"
)

// watchInterval is how often files are polled. Polling, unlike a subscription, works on every file system, and with
// editors that replace the file.
const watchInterval = 200 * time.Millisecond

// fileWatcher notices when files change.
type fileWatcher struct {
	files    map[string]*watchedFile
	lookedAt time.Time
}

// watchedFile has a file's stamp when it was read, and at the last poll.
type watchedFile struct{ read, seen fileStamp }

// fileStamp tells the versions of a file apart. It is zero for a file that does not exist.
type fileStamp struct{ modified, size int64 }

func stampOf(path string) fileStamp {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() && !info.IsDir() {
		return fileStamp{}
	}
	if !info.IsDir() {
		return fileStamp{info.ModTime().UnixNano(), info.Size()}
	}
	var sum fileStamp // A log that is a folder changes when any of its CSV files does.
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		if !entry.IsDir() && filepath.Ext(entry.Name()) == ".csv" {
			one := stampOf(filepath.Join(path, entry.Name()))
			sum = fileStamp{sum.modified + one.modified, sum.size + one.size}
		}
	}
	return sum
}

func (w *fileWatcher) add(paths []string) {
	if w.files == nil {
		w.files = map[string]*watchedFile{}
	}
	for _, path := range paths {
		if w.files[path] == nil {
			now := stampOf(path)
			w.files[path] = &watchedFile{now, now}
		}
	}
}

// keep also watches the files of an earlier watcher, starting from how they are now.
func (w *fileWatcher) keep(earlier fileWatcher) {
	for path := range earlier.files {
		w.add([]string{path})
	}
}

// hasChanged reports whether a file has changed and then stayed the same for one poll, so that it is not read half
// written.
func (w *fileWatcher) hasChanged(now time.Time) bool {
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
