package output

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Replace lets fill write a file, gzipped if its name ends in ".gz". If anything
// fails, what was at the path is left as it was. A device, a pipe or an open
// descriptor cannot be replaced, and is written directly.
//
// Replace does not ask what the old file is, so commands go through a [Guard].
func Replace(path string, fill func(io.Writer) error) error {
	out := namedWriter{name: path}
	old, err := os.Stat(path)
	if err == nil && (!old.Mode().IsRegular() || isDescriptor(path)) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return out.wrapError(err)
		}
		return cmp.Or(out.write(file, fill), out.wrapError(file.Close()))
	}

	path = linkTarget(path) // replace the file, and keep the link
	dir, _ := filepath.Split(path)
	file, err := os.OpenFile(dir+".heft-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return out.wrapError(err)
	}
	unfinished.Store(file, nil)
	defer unfinished.Delete(file)
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	err = cmp.Or(out.write(file, fill), out.wrapError(file.Sync()), out.wrapError(file.Close()))
	if err == nil {
		err = out.wrapError(os.Rename(file.Name(), path))
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error is the one to report
	}
	return err
}

// isDescriptor reports whether a path names a file that the shell opened for this process.
func isDescriptor(path string) bool {
	dir := filepath.Dir(path)
	return path == "/dev/stderr" || dir == "/dev/fd" || dir == "/proc/self/fd"
}

// linkTarget follows symbolic links to the file that they name, which need not exist yet.
func linkTarget(path string) string {
	const mostLinks = 40 // as on Linux
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path)
			target = dir + target // not cleaned, since ".." starts from where the folder really is
		}
		path = target
	}
	return path
}

// unfinished has, as its keys, the temporary files that are being written.
var unfinished sync.Map

// Abandon removes the temporary files that are still being written. It is for a process that is about to exit.
func Abandon() {
	for key := range unfinished.Range {
		file := key.(*os.File)
		_ = file.Close() // Windows removes no open file
		_ = os.Remove(file.Name())
	}
}

// namedWriter reports errors under the file's name that the user knows, and not under the temporary one.
type namedWriter struct {
	name string
	file io.Writer
}

func (o namedWriter) write(file io.Writer, fill func(io.Writer) error) error {
	o.file = file
	buffered := bufio.NewWriterSize(o, 1<<16)
	if !strings.HasSuffix(o.name, ".gz") {
		return cmp.Or(fill(buffered), buffered.Flush())
	}
	packed := gzip.NewWriter(buffered)
	return cmp.Or(fill(packed), packed.Close(), buffered.Flush())
}

func (o namedWriter) Write(data []byte) (int, error) {
	n, err := o.file.Write(data)
	return n, o.wrapError(err)
}

func (o namedWriter) wrapError(err error) error {
	if err == nil {
		return nil
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		err = fault.Err
	} else if fault, ok := errors.AsType[*os.LinkError](err); ok {
		err = fault.Err
	}
	return fmt.Errorf("%s: cannot write it: %w", o.name, err)
}
