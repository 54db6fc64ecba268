//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/heftsim/heft/viewer/mesh"
	"github.com/heftsim/heft/viewer/scene"
)

// model is a mesh on the graphics card, with a buffer for its instances.
type model struct {
	array   uint32
	buffers [3]uint32 // vertices, indices, instances
	usedIn  int       // the last frame that drew it
}

// attribute is an input of a vertex shader: so many floats, or a colour of four bytes if that is 0.
type attribute struct {
	floats int32
	offset uintptr
}

// describe tells OpenGL the layout of the bound buffer, for the shader's inputs from a location on.
func describe(location uint32, stride uintptr, divisor uint32, attributes ...attribute) {
	for _, a := range attributes {
		gl.EnableVertexAttribArray(location)
		if a.floats == 0 {
			gl.VertexAttribPointerWithOffset(location, 4, gl.UNSIGNED_BYTE, true, int32(stride), a.offset)
		} else {
			gl.VertexAttribPointerWithOffset(location, a.floats, gl.FLOAT, false, int32(stride), a.offset)
		}
		gl.VertexAttribDivisor(location, divisor)
		location++
	}
}

func upload[T any](target, buffer uint32, items []T, usage uint32) {
	gl.BindBuffer(target, buffer)
	gl.BufferData(target, len(items)*int(unsafe.Sizeof(items[0])), unsafe.Pointer(unsafe.SliceData(items)), usage)
}

func newModel(source *mesh.Mesh) *model {
	var (
		m model
		v mesh.Vertex
		i scene.Instance
	)
	gl.GenVertexArrays(1, &m.array)
	gl.GenBuffers(int32(len(m.buffers)), &m.buffers[0])
	gl.BindVertexArray(m.array)
	upload(gl.ARRAY_BUFFER, m.buffers[0], source.Vertices, gl.STATIC_DRAW)
	describe(0, unsafe.Sizeof(v), 0, attribute{3, unsafe.Offsetof(v.Position)}, attribute{4, unsafe.Offsetof(v.Normal)})
	upload(gl.ELEMENT_ARRAY_BUFFER, m.buffers[1], source.Indices, gl.STATIC_DRAW)
	gl.BindBuffer(gl.ARRAY_BUFFER, m.buffers[2])
	describe(2, unsafe.Sizeof(i), 1, attribute{4, unsafe.Offsetof(i.Position)}, attribute{4, unsafe.Offsetof(i.Rotation)},
		attribute{4, unsafe.Offsetof(i.Size)}, attribute{0, unsafe.Offsetof(i.Colour)})
	return &m
}

// drawLayer makes one call for each mesh that has instances.
func (r *Renderer) drawLayer(p *program, layer *scene.Layer) {
	for _, batch := range layer.Batches {
		if len(batch.Instances) == 0 {
			continue
		}
		m := r.models[batch.Mesh]
		if m == nil {
			m = newModel(batch.Mesh)
			r.models[batch.Mesh] = m
		}
		m.usedIn = r.frames
		enable(gl.CULL_FACE, !batch.Mesh.IsOpen)
		gl.Uniform1i(p.at("marking"), int32(batch.Mesh.Marking))
		gl.BindVertexArray(m.array)
		upload(gl.ARRAY_BUFFER, m.buffers[2], batch.Instances, gl.STREAM_DRAW)
		gl.DrawElementsInstanced(gl.TRIANGLES, int32(len(batch.Mesh.Indices)), gl.UNSIGNED_INT, nil, int32(len(batch.Instances)))
		r.Calls++
	}
	gl.Disable(gl.CULL_FACE)
}

// forgetModels frees those that have not been drawn for a while, such as a former scenario's.
func (r *Renderer) forgetModels() {
	const frames = 100
	for source, m := range r.models {
		if r.frames-m.usedIn > frames {
			gl.DeleteVertexArrays(1, &m.array)
			gl.DeleteBuffers(int32(len(m.buffers)), &m.buffers[0])
			delete(r.models, source)
		}
	}
}

func (r *Renderer) createArrays() {
	var l scene.Line
	gl.GenVertexArrays(1, &r.screenArray)
	gl.GenVertexArrays(1, &r.lineArray)
	gl.GenBuffers(1, &r.lineBuffer)
	gl.BindVertexArray(r.lineArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, r.lineBuffer)
	describe(0, unsafe.Sizeof(l), 1, attribute{4, unsafe.Offsetof(l.From)}, attribute{3, unsafe.Offsetof(l.To)}, attribute{0, unsafe.Offsetof(l.Colour)})
}

// drawLines draws the parts of lines that pass a depth test.
func (r *Renderer) drawLines(lines []scene.Line, comparison uint32, opacity float64) {
	if len(lines) == 0 {
		return
	}
	gl.DepthFunc(comparison)
	r.line.setNumber("opacity", opacity)
	gl.BindVertexArray(r.lineArray)
	upload(gl.ARRAY_BUFFER, r.lineBuffer, lines, gl.STREAM_DRAW)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(len(lines)))
	r.Calls++
}

func (r *Renderer) drawScreen() {
	gl.BindVertexArray(r.screenArray)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	r.Calls++
}

func enable(feature uint32, on bool) {
	if on {
		gl.Enable(feature)
	} else {
		gl.Disable(feature)
	}
}
