package scenarios

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/xrinput"
)

// folder is where relative names start. The zero value is the working directory.
type folder struct {
	embedded fs.FS // or nil, for the system's files
	dir      string
	recorded []journal.File // set for a room's recording: its scene, and then the only files that the scene can name
}

func (f folder) path(name string) string {
	switch {
	case f.embedded != nil:
		return path.Join(f.dir, name)
	case f.dir == "" || filepath.IsAbs(name):
		return name
	}
	// A scenario may have been written on Windows. The path is not cleaned, since
	// ".." must start from where a linked folder really is.
	return f.dir + filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
}

// of returns the folder that a file is in.
func (f folder) of(name string) folder {
	f.dir, _ = filepath.Split(f.path(name))
	return f
}

func (f folder) open(name string) (io.ReadCloser, error) {
	if f.recorded == nil {
		return f.openFile(name)
	}
	for _, file := range f.recorded[1:] {
		if file.Name == name {
			return io.NopCloser(bytes.NewReader(file.Data)), nil
		}
	}
	return nil, fmt.Errorf("%s: the recording has no such file", name)
}

// read opens a file that a scenario names, other than a log, and gives it to use.
func (f folder) read(name string, use func(io.Reader) error) error {
	if err := f.check(name, maxNamedBytes); err != nil {
		return err
	}
	file, err := f.open(name)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return use(file)
}

// check refuses a file that is too large, and a pipe or a device, which might never open or never end.
// It leaves any other fault for opening to report.
func (f folder) check(name string, mostBytes int64) error {
	if f.embedded != nil || f.recorded != nil {
		return nil
	}
	switch info, _ := os.Stat(f.path(name)); {
	case info == nil || info.IsDir():
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s: this is a pipe or a device, not a file", f.path(name))
	case info.Size() > mostBytes:
		return fmt.Errorf("%s: the file is too large: the limit is %d MiB", f.path(name), mostBytes>>20)
	}
	return nil
}

func (f folder) openFile(name string) (file fs.File, err error) {
	if f.embedded != nil {
		file, err = f.embedded.Open(f.path(name))
	} else {
		file, err = os.Open(f.path(name))
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w", fault.Path, fault.Err)
	} else if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, errors.Join(fmt.Errorf("%s: this is a folder, not a file", f.path(name)), file.Close())
	}
	return file, nil
}

func (f folder) openLog(name string, options xrinput.Options) (*xrinput.Reader, error) {
	if f.recorded != nil {
		return nil, fmt.Errorf("%s: a recording has no logs", name)
	}
	if f.embedded != nil {
		return xrinput.OpenFS(f.embedded, f.path(name), options)
	}
	if err := f.check(name, math.MaxInt64); err != nil {
		return nil, err
	}
	return xrinput.Open(f.path(name), options)
}
