package recorder

import "os"

// watch notices when files are saved. It polls them, which works on every file system
// and with editors that replace the file.
type watch map[string]versions

// versions are a file's version when it was loaded, and at the last poll.
type versions struct{ loaded, seen version }

// version is zero for a file that is not there.
type version struct{ modified, size int64 }

func versionOf(path string) (v version) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		v = version{info.ModTime().UnixNano(), info.Size()}
	}
	return v
}

func (w watch) add(paths []string) {
	for _, path := range paths {
		if _, known := w[path]; !known {
			w[path] = versions{versionOf(path), versionOf(path)}
		}
	}
}

// reset is for just before the files are loaded, so that a save during the loading is not missed.
func (w watch) reset() {
	for path := range w {
		w[path] = versions{versionOf(path), versionOf(path)}
	}
}

// hasChanged reports a change once it has held for one poll, so that no file is read half written.
func (w watch) hasChanged() bool {
	changed, steady := false, true
	for path, v := range w {
		now := versionOf(path)
		changed = changed || now != v.loaded
		steady = steady && now == v.seen
		w[path] = versions{v.loaded, now}
	}
	return changed && steady
}
