package recorder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/heftsim/heft/xrinput"
)

// checkOutput makes sure that a log could be made at a path. It leaves nothing there, since no frame may ever come.
func checkOutput(path string) error {
	switch ending := strings.ToLower(filepath.Ext(path)); {
	case path == "" || path == "-":
		return errors.New("-o needs the name of a new file, such as throws.jsonl")
	case ending == ".gz" || ending == ".csv":
		return fmt.Errorf("%s: a recording is plain JSON Lines: name it .jsonl, and use `heft convert` afterwards", path)
	}
	file, err := createNew(path)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s: it exists, and a recording never overwrites anything: choose another name", path)
	} else if err != nil {
		return err
	}
	return cmp.Or(file.Close(), os.Remove(path))
}

func createNew(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return file, writeError(path, err)
}

func writeError(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: cannot write it: %w", path, cause.Err)
	}
	return err
}

// logNames gives each take the next free name: throws.jsonl, throws-2.jsonl and so on.
type logNames struct {
	first string
	tried int
}

func (n *logNames) create(device string) (*logFile, error) {
	for {
		path, ending := n.first, filepath.Ext(n.first)
		n.tried++
		if n.tried > 1 {
			path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ending), n.tried, ending)
		}
		file, err := createNew(path)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		reading, err := os.Open(path) // at once, so that the take survives a renaming
		if err != nil {
			return nil, errors.Join(err, file.Close())
		}
		return &logFile{
			path: path, file: file, reading: reading, writer: xrinput.NewWriter(file, device),
			grown: make(chan struct{}, 1), ended: make(chan struct{}),
		}, nil
	}
}

// logFile is a log that one goroutine writes while another follows it. Each frame goes
// to the system in one write, so a kill loses none that has arrived.
type logFile struct {
	path          string
	file, reading *os.File
	writer        *xrinput.Writer
	frames        int
	latest        float64 // the last frame's time

	grown, ended chan struct{}
}

func (l *logFile) write(frame *xrinput.Frame) error {
	if err := l.writer.Write(frame); err != nil {
		return writeError(l.path, err)
	}
	l.frames++
	l.latest = frame.Time
	select {
	case l.grown <- struct{}{}:
	default:
	}
	return nil
}

// sync guards against a loss of power. It may be called at any time.
func (l *logFile) sync() error {
	err := l.file.Sync()
	if errors.Is(err, fs.ErrClosed) || errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) { // Not every file system can sync.
		return nil
	}
	return writeError(l.path, err)
}

func (l *logFile) close() error {
	defer close(l.ended)
	return cmp.Or(l.sync(), writeError(l.path, l.file.Close()))
}

func (l *logFile) hasEnded() bool {
	select {
	case <-l.ended:
		return true
	default:
		return false
	}
}

// follower reads a log while it grows, until it is closed. Each time that it must wait for more, it first calls idle.
type follower struct {
	ctx  context.Context
	log  *logFile
	idle func()
}

func (f follower) Read(p []byte) (int, error) {
	for {
		ended := f.log.hasEnded()
		if n, err := f.log.reading.Read(p); ended || !errors.Is(err, io.EOF) {
			return n, err
		}
		f.idle()
		select {
		case <-f.log.grown:
		case <-f.log.ended:
		case <-f.ctx.Done():
			return 0, f.ctx.Err()
		}
	}
}
