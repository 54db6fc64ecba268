//go:build cgo

// Package render draws a scene's list with OpenGL 3.3. All of it must run on the
// thread whose context is current.
//
// It is not promised, and may change in any release.
package render

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/viewer/camera"
	"github.com/heftsim/heft/viewer/mesh"
	"github.com/heftsim/heft/viewer/scene"
)

// Renderer owns the shaders, buffers and textures on the graphics card. They are freed with its context.
type Renderer struct {
	// Calls counts the draw calls of the last frame.
	Calls int

	targets
	lit, flat, backdrop, line, panels  *program
	models                             map[*mesh.Mesh]*model
	screenArray, lineArray, lineBuffer uint32
	frames                             int
}

// New returns a renderer for the current context.
func New() (*Renderer, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("the graphics driver lacks a part of OpenGL 3.3, so install a newer one (%w)", err)
	}
	r := &Renderer{models: map[*mesh.Mesh]*model{}}
	var errs [5]error
	r.lit, errs[0] = newProgram("shape.vert", "light.glsl", "shape.frag")
	r.flat, errs[1] = newProgram("shape.vert", "flat.frag")
	r.backdrop, errs[2] = newProgram("screen.vert", "light.glsl", "backdrop.frag")
	r.line, errs[3] = newProgram("line.vert", "line.frag")
	r.panels, errs[4] = newProgram("screen.vert", "panels.frag")
	r.create()
	r.createArrays()
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	return r, cmp.Or(errs[:]...)
}

// Draw draws a frame of some size: the scene, and panels over it unless they are nil.
func (r *Renderer) Draw(size image.Point, list *scene.List, panels *image.RGBA) error {
	if err := r.resize(size); err != nil {
		return err
	}
	r.Calls = 0
	r.frames++
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthMask(true)
	gl.Disable(gl.BLEND)
	sun := sunFor(list.View)
	r.drawShadows(list, sun)
	r.drawScene(list, sun)
	r.copyTo(r.final, r.sampled)
	if panels != nil {
		r.drawPanels(panels)
	}
	r.forgetModels()
	if code := gl.GetError(); code != gl.NO_ERROR {
		return fmt.Errorf("the graphics driver failed with OpenGL error %#x, so try a newer driver or a smaller --size", code)
	}
	return nil
}

// sunlight is a light whose shadows cover what a view looks at.
type sunlight struct {
	direction geom.Vec3 // towards the sun
	toShadow  mgl32.Mat4
	texel     float64 // m
}

func sunFor(view camera.View) sunlight {
	direction := geom.V(-0.22, 0.86, 0.46).Unit()
	axes := geom.QuatBetween(geom.V(0, 0, 1), direction)
	// The radius goes in steps and the centre by whole texels, or edges would crawl as the camera moves.
	radius := math.Exp2(math.Ceil(2*math.Log2(view.Distance)) / 2)
	texel := 2 * radius / shadowSize
	centre := axes.Unrotate(view.Eye.Position.AddScaled(view.Eye.Forward(), view.Distance))
	centre.X = math.Round(centre.X/texel) * texel
	centre.Y = math.Round(centre.Y/texel) * texel
	from := mesh.Array(axes.Unrotate(view.Eye.Position).Sub(centre))
	turn := mgl32.Quat{W: float32(axes.W), V: mesh.Array(axes.Vec().Neg())}
	side, depth := float32(radius), float32(2*radius+10)
	return sunlight{direction, mgl32.Ortho(-side, side, -side, side, -depth, depth).Mul4(mgl32.Translate3D(from[0], from[1], from[2])).Mul4(turn.Mat4()), texel}
}

func (s sunlight) setUniforms(p *program) {
	p.setMatrix("toShadow", s.toShadow)
	p.setVector("sun", mesh.Array(s.direction))
	p.setNumber("shadowTexel", s.texel)
}

func (r *Renderer) drawShadows(list *scene.List, sun sunlight) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.shadow)
	gl.Viewport(0, 0, shadowSize, shadowSize)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.DepthFunc(gl.LESS)
	r.flat.use().setMatrix("toClip", sun.toShadow)
	r.flat.setPair("shift", 0, 0)
	r.drawLayer(r.flat, &list.Opaque)
}

func (r *Renderer) drawScene(list *scene.List, sun sunlight) {
	area, toClip := list.View.Area, list.View.Matrix()
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.sampled)
	gl.Viewport(int32(area.Min.X), int32(r.size.Y-area.Max.Y), int32(area.Dx()), int32(area.Dy()))
	gl.ClearColor(0, 0, 0, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
	gl.BindTexture(gl.TEXTURE_2D, r.shadowMap)
	r.drawBackdrop(list, sun)

	gl.DepthFunc(gl.LESS)
	r.lit.use().setMatrix("toClip", toClip)
	sun.setUniforms(r.lit)
	r.drawLayer(r.lit, &list.Opaque)
	gl.Enable(gl.BLEND)
	gl.DepthMask(false)
	r.drawLayer(r.lit, &list.Transparent)
	r.drawOutlines(list)

	r.line.use().setMatrix("toClip", toClip)
	r.line.setPair("pixels", float64(area.Dx()), float64(area.Dy()))
	r.drawLines(list.Paths, gl.GREATER, 0.22)
	r.drawLines(list.Paths, gl.LEQUAL, 1)
	r.drawLines(list.Marks, gl.ALWAYS, 1)
}

func (r *Renderer) drawBackdrop(list *scene.List, sun sunlight) {
	view, p := list.View, r.backdrop.use()
	sun.setUniforms(p)
	p.setMatrix("toClip", view.Matrix())

	up := math.Tan(view.FieldOfView / 2)
	column := func(x, y, z float64) mgl32.Vec3 { return mesh.Array(view.Eye.Rotation.Rotate(geom.V(x, y, z))) }
	toRay := mgl32.Mat3FromCols(column(up*float64(view.Area.Dx())/float64(view.Area.Dy()), 0, 0), column(0, up, 0), column(0, 0, -1))
	gl.UniformMatrix3fv(p.at("toRay"), 1, false, &toRay[0])

	cell := 0.1 // m; the shader adds lines at every tenth and hundredth
	for view.Distance > 150*cell {
		cell *= 10
	}
	eye := view.Eye.Position
	p.setVector("eye", mesh.Array(geom.V(math.Mod(eye.X, 100*cell), eye.Y, math.Mod(eye.Z, 100*cell))))
	p.setNumber("cell", cell)
	p.setNumber("reach", 6+2*max(view.Distance, math.Abs(eye.Y)))
	solid := int32(0)
	if list.HasFloor {
		solid = 1
	}
	gl.Uniform1i(p.at("isSolid"), solid)
	gl.DepthFunc(gl.ALWAYS)
	r.drawScreen()
}

// drawOutlines marks the silhouettes in the stencil, and then draws them shifted
// each way, outside it. That suits any shape, and shows through walls.
func (r *Renderer) drawOutlines(list *scene.List) {
	const ways, width = 8, 2.2
	p, area := r.flat.use(), list.View.Area
	p.setMatrix("toClip", list.View.Matrix())
	gl.DepthFunc(gl.ALWAYS)
	gl.Enable(gl.STENCIL_TEST)
	gl.StencilFunc(gl.ALWAYS, 1, 1)
	gl.StencilOp(gl.KEEP, gl.KEEP, gl.REPLACE)
	gl.ColorMask(false, false, false, false)
	r.drawLayer(p, &list.Outlined)

	gl.ColorMask(true, true, true, true)
	gl.StencilFunc(gl.NOTEQUAL, 1, 1)
	for way := range ways {
		sin, cos := math.Sincos(2 * math.Pi * float64(way) / ways)
		p.setPair("shift", 2*width*list.Scale*cos/float64(area.Dx()), 2*width*list.Scale*sin/float64(area.Dy()))
		r.drawLayer(p, &list.Outlined)
	}
	gl.Disable(gl.STENCIL_TEST)
}

func (r *Renderer) drawPanels(panels *image.RGBA) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.final)
	gl.Viewport(0, 0, int32(r.size.X), int32(r.size.Y))
	gl.Disable(gl.DEPTH_TEST)
	gl.BindTexture(gl.TEXTURE_2D, r.panelTexture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(panels.Rect.Dx()), int32(panels.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(panels.Pix))
	r.panels.use().setNumber("height", float64(r.size.Y))
	r.drawScreen()
}
