// One triangle that covers the viewport, on which screen runs from −1 to 1.
out vec2 screen;

void main() {
	screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
	gl_Position = vec4(screen, 0, 1);
}
