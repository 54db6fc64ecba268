// Package obj reads the geometry of Wavefront OBJ files.
package obj

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/text/charset"
)

// Model is a file's triangles, in its own units and axes.
type Model struct {
	Vertices  []geom.Vec3
	Triangles [][3]int32
}

const (
	maxLine    = 1 << 20 // bytes
	maxCorners = 1024    // of one face
)

type reader struct {
	Model
	maxTriangles int
	face         []int32
}

// Read returns the model, or the line of a fault (0 if it has none) and its cause.
// No cause quotes the file, since a scenario from a stranger may name any file as its mesh.
func Read(r io.Reader, maxTriangles int) (model Model, line int, err error) {
	file := reader{maxTriangles: maxTriangles}
	scanner := bufio.NewScanner(charset.NewReader(r))
	scanner.Buffer(nil, maxLine)
	scanner.Split(splitLines)
	var statement []byte
	for scanner.Scan() {
		text := scanner.Bytes()
		line++
		if bytes.IndexByte(text, 0) >= 0 {
			return Model{}, line, errors.New("the file is binary; an OBJ file is text")
		}
		text, _, _ = bytes.Cut(text, []byte("#"))
		text, continues := bytes.CutSuffix(bytes.TrimSpace(text), []byte(`\`))
		statement = append(append(statement, text...), ' ')
		if len(statement) > maxLine {
			return Model{}, line, fmt.Errorf("the line is longer than %d bytes", maxLine)
		} else if continues {
			continue
		}
		if err := file.read(bytes.Fields(statement)); err != nil {
			return Model{}, line, err
		}
		statement = statement[:0]
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return Model{}, line + 1, fmt.Errorf("the line is longer than %d bytes", maxLine)
	case err != nil:
		return Model{}, 0, err
	case len(statement) > 0:
		return Model{}, line, errors.New("the last line is cut off")
	case len(file.Triangles) == 0:
		return Model{}, 0, errors.New("the file has no faces (lines that start with f)")
	}
	return file.Model, 0, nil
}

// splitLines ends a line at LF, CRLF or a lone CR.
func splitLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && data[i] == '\r' && i+1 < len(data) && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (r *reader) read(fields [][]byte) error {
	if len(fields) == 0 {
		return nil
	}
	switch string(fields[0]) {
	case "v":
		return r.readVertex(fields[1:])
	case "f":
		return r.readFace(fields[1:])
	case "vt", "vn", "vp", "o", "g", "s", "l", "p", "mg", "usemtl", "mtllib", "usemap", "maplib",
		"lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj":
		return nil
	case "cstype", "deg", "curv", "curv2", "surf":
		return errors.New("curves and free-form surfaces cannot be read; export the model as polygons")
	}
	return errors.New("this is no line of an OBJ file, which starts with a keyword such as v or f")
}

// readVertex takes x, y and z. A weight or a colour may follow.
func (r *reader) readVertex(fields [][]byte) error {
	if len(fields) < 3 {
		return fmt.Errorf("a vertex needs 3 numbers; this one has %d", len(fields))
	}
	if len(r.Vertices) == 3*r.maxTriangles {
		return fmt.Errorf("the file has more than %d vertices", 3*r.maxTriangles)
	}
	var xyz [3]float64
	for i, field := range fields[:3] {
		value, err := strconv.ParseFloat(string(field), 64)
		if bytes.IndexByte(field, ',') >= 0 {
			return fmt.Errorf("the vertex's %c has a comma; numbers in an OBJ file need a decimal point, and spaces between them", "xyz"[i])
		} else if err != nil || !geom.IsFinite(value) {
			return fmt.Errorf("the vertex's %c is not a finite number", "xyz"[i])
		}
		xyz[i] = value
	}
	r.Vertices = append(r.Vertices, geom.Vec3FromArray(xyz))
	return nil
}

// readFace takes corners of the form v, v/vt, v//vn or v/vt/vn, where v counts from
// 1, or back from −1.
func (r *reader) readFace(fields [][]byte) error {
	if len(fields) < 3 || len(fields) > maxCorners {
		return fmt.Errorf("a face needs 3 to %d corners; this one has %d", maxCorners, len(fields))
	}
	if len(r.Triangles)+len(fields)-2 > r.maxTriangles {
		return fmt.Errorf("the file has more than %d triangles", r.maxTriangles)
	}
	r.face = r.face[:0]
	for i, field := range fields {
		text, _, _ := bytes.Cut(field, []byte("/"))
		number, err := strconv.Atoi(string(text))
		if err != nil {
			return fmt.Errorf("corner %d of the face is not the number of a vertex", i+1)
		}
		index := number - 1
		if number < 0 {
			index = len(r.Vertices) + number
		}
		if index < 0 || index >= len(r.Vertices) {
			return fmt.Errorf("corner %d of the face is none of the %d vertices given so far, which count from 1", i+1, len(r.Vertices))
		}
		r.face = append(r.face, int32(index))
	}
	r.triangulate(r.face)
	return nil
}
