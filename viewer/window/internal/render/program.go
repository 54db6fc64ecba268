//go:build cgo

package render

import (
	"embed"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

//go:embed shaders
var shaders embed.FS

// program is a pair of shaders. Its setters act on the program in use.
type program struct {
	id       uint32
	uniforms map[string]int32
}

// newProgram links a vertex shader with a fragment shader made of several files.
func newProgram(vertex string, fragment ...string) (*program, error) {
	p := &program{id: gl.CreateProgram(), uniforms: map[string]int32{}}
	if err := p.attach(gl.VERTEX_SHADER, vertex); err != nil {
		return nil, err
	}
	if err := p.attach(gl.FRAGMENT_SHADER, fragment...); err != nil {
		return nil, err
	}
	gl.LinkProgram(p.id)
	return p, failure(p.id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog, vertex)
}

func (p *program) attach(kind uint32, files ...string) error {
	source := []byte("#version 330 core\n")
	for _, file := range files {
		text, err := shaders.ReadFile("shaders/" + file)
		if err != nil {
			return err
		}
		source = append(source, text...)
	}
	// Some drivers refuse anything but ASCII, even in a comment.
	ascii := strings.Map(func(r rune) rune { return min(r, '~') }, string(source))
	text, free := gl.Strs(ascii + "\x00")
	defer free()
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader) // it lives on with its program
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(p.id, shader)
	return failure(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog, files[len(files)-1])
}

func failure(id, status uint32, get func(uint32, uint32, *int32), log func(uint32, int32, *int32, *uint8), name string) error {
	var done, length int32
	get(id, status, &done)
	if done == gl.TRUE {
		return nil
	}
	message := make([]byte, 2048)
	log(id, int32(len(message)), &length, &message[0])
	return fmt.Errorf("the graphics driver refuses the shader %s, so try a newer driver: %s", name, message[:length])
}

func (p *program) use() *program {
	gl.UseProgram(p.id)
	return p
}

func (p *program) at(name string) int32 {
	location, known := p.uniforms[name]
	if !known {
		location = gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
		p.uniforms[name] = location
	}
	return location
}

func (p *program) setMatrix(name string, m mgl32.Mat4) {
	gl.UniformMatrix4fv(p.at(name), 1, false, &m[0])
}
func (p *program) setVector(name string, v mgl32.Vec3) { gl.Uniform3f(p.at(name), v[0], v[1], v[2]) }
func (p *program) setPair(name string, x, y float64) {
	gl.Uniform2f(p.at(name), float32(x), float32(y))
}
func (p *program) setNumber(name string, x float64) { gl.Uniform1f(p.at(name), float32(x)) }
