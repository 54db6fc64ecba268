package xrinput

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/formats"
	"github.com/heftsim/heft/xrinput/internal/logfile"
)

// Open opens a log: a file, or a folder where a recording has several files. If
// a folder has several recordings, a pattern such as "study/p07_*.csv" picks one.
//
// If the options have no mapping, a table is read by the one that lies beside it: NAME.map for
// the log NAME, or else heft.map in its folder or in one of the three above that.
func Open(path string, options Options) (*Reader, error) {
	in, err := openPath(path, options)
	if err != nil {
		return nil, exported(err)
	}
	return newReader(in, options)
}

// OpenFS is [Open] in a file system. It looks for no mapping beside the log.
func OpenFS(fsys fs.FS, name string, options Options) (*Reader, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, exported(logfile.Location{Name: name}.Fail(err))
	}
	content, _ := fs.Sub(fsys, name) // the name is valid, since it has been opened
	return newReader(inputOf(file, name, content), options)
}

// NewReader reads a log of one file from a stream, which it does not close. The
// name is for messages, and names the device of a table that has only one.
//
// The start of a log is read several times, and so is all of a log that must be
// searched for a grip. If the stream cannot seek, up to 256 MiB are kept for that.
func NewReader(r io.Reader, name string, options Options) (*Reader, error) {
	return newReader(input{Location: logfile.FromStream(r, name), path: name}, options)
}

// input is a log that has been found, but not yet read.
type input struct {
	logfile.Location
	path   string          // as the caller gave it
	file   io.Closer       // or nil
	beside columns.Mapping // or nil
}

// inputOf takes an open file, and its content in case that it is a folder.
func inputOf(file fs.File, name string, content fs.FS) input {
	in := input{Location: logfile.Location{Name: name, Folder: content}, path: name, file: file}
	if info, err := file.Stat(); err != nil || !info.IsDir() { // a file that fails here fails again when it is read
		in.Location = logfile.FromStream(file, name)
	}
	return in
}

func openPath(path string, options Options) (in input, err error) {
	file, err := os.Open(path)
	if folder, pattern := filepath.Split(path); err != nil && strings.Contains(pattern, "*") {
		folder = filepath.Clean(folder)
		in = input{Location: logfile.Location{Name: folder, Folder: os.DirFS(folder), Pattern: pattern}, path: path}
	} else if err != nil {
		return in, logfile.Location{Name: path}.Fail(err)
	} else {
		in = inputOf(file, path, os.DirFS(path))
	}
	if options.Mapping == nil {
		if in.beside, err = mappingBeside(in.Name, in.Folder != nil); err != nil {
			in.close()
		}
	}
	return in, err
}

func (in input) close() {
	if in.file != nil {
		_ = in.file.Close() // it was only read
	}
}

// detect finds the log's format and columns.
func (in input) detect(p *logfile.Pass, options Options) (*formats.Log, error) {
	return formats.Detect(p, in.Location, options.asMapping(), in.beside)
}
