package main

import (
	"archive/tar"
	"archive/zip"
	"io"
	"io/fs"
	"time"
)

// stamp is every archived file's time, so that equal sources give equal archives.
var stamp = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// tarball writes files as a tar stream. Its file's name sees to the compression.
func tarball(w io.Writer, files fs.FS) error {
	archive := tar.NewWriter(w)
	if err := eachFile(files, func(name string, mode fs.FileMode, size int64) (io.Writer, error) {
		return archive, archive.WriteHeader(&tar.Header{Name: name, Mode: int64(mode), Size: size, ModTime: stamp})
	}); err != nil {
		return err
	}
	return archive.Close()
}

func zipFile(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	if err := eachFile(files, func(name string, mode fs.FileMode, _ int64) (io.Writer, error) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: stamp}
		header.SetMode(mode)
		return archive.CreateHeader(header)
	}); err != nil {
		return err
	}
	return archive.Close()
}

// eachFile copies every file, in order of name, to the writer that begin gives for it.
func eachFile(files fs.FS, begin func(name string, mode fs.FileMode, size int64) (io.Writer, error)) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		mode := fs.FileMode(0o644)
		if isProgram(name) {
			mode = 0o755
		}
		w, err := begin(name, mode, int64(len(data)))
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
}
