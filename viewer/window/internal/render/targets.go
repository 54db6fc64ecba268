//go:build cgo

package render

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

const (
	shadowSize = 2048
	samples    = 4 // for each pixel; OpenGL 3.3 has at least so many
)

// targets holds the framebuffers. None is the window's own, so a picture can be made whether or not the window is
// visible.
type targets struct {
	size                    image.Point
	shadow, sampled, final  uint32 // framebuffers
	shadowMap, panelTexture uint32
	buffers                 [3]uint32 // sampled colour, sampled depth, final colour
}

func (t *targets) create() {
	for _, framebuffer := range []*uint32{&t.shadow, &t.sampled, &t.final} {
		gl.GenFramebuffers(1, framebuffer)
	}
	gl.GenRenderbuffers(int32(len(t.buffers)), &t.buffers[0])
	t.panelTexture, t.shadowMap = newTexture(gl.NEAREST), newTexture(gl.LINEAR)

	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT24, shadowSize, shadowSize, 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.shadow)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, t.shadowMap, 0)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
}

func newTexture(filter int32) (id uint32) {
	gl.GenTextures(1, &id)
	gl.BindTexture(gl.TEXTURE_2D, id)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return id
}

func (t *targets) resize(size image.Point) error {
	if size == t.size {
		return nil
	}
	attach := func(framebuffer, buffer, format, attachment uint32, samples int32) {
		gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
		gl.BindRenderbuffer(gl.RENDERBUFFER, buffer)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, int32(size.X), int32(size.Y))
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer)
	}
	attach(t.sampled, t.buffers[0], gl.RGBA8, gl.COLOR_ATTACHMENT0, samples)
	attach(t.sampled, t.buffers[1], gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL_ATTACHMENT, samples)
	attach(t.final, t.buffers[2], gl.RGBA8, gl.COLOR_ATTACHMENT0, 0)
	for _, framebuffer := range []uint32{t.shadow, t.sampled, t.final} {
		gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
		if gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
			return fmt.Errorf("the graphics driver cannot draw %d × %d pixels, so choose a smaller --size", size.X, size.Y)
		}
	}
	t.size = size
	return nil
}

// copyTo copies a framebuffer to another, averaging its samples.
func (t *targets) copyTo(to, from uint32) {
	w, h := int32(t.size.X), int32(t.size.Y)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, to)
	gl.BlitFramebuffer(0, 0, w, h, 0, 0, w, h, gl.COLOR_BUFFER_BIT, gl.NEAREST)
}

// Present copies the last frame to the window's back buffer.
func (r *Renderer) Present() { r.copyTo(0, r.final) }

// Picture returns the last frame.
func (r *Renderer) Picture() *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: r.size})
	upturned := make([]byte, len(picture.Pix))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, r.final)
	gl.ReadPixels(0, 0, int32(r.size.X), int32(r.size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(upturned))
	for y := range r.size.Y {
		copy(picture.Pix[y*picture.Stride:][:picture.Stride], upturned[(r.size.Y-1-y)*picture.Stride:])
	}
	return picture
}
