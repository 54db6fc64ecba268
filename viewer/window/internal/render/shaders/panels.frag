// Lays the panels over the window. Their rows run from the top.
uniform sampler2D panels;
uniform float height;

out vec4 colour;

void main() {
	vec4 c = texelFetch(panels, ivec2(gl_FragCoord.x, height - gl_FragCoord.y), 0);
	if (c.a == 0.0) discard;
	// They are premultiplied in linear light and then encoded; the window blends as encoded.
	colour = vec4(c.rgb * pow(c.a, 1.0 - 1.0 / 2.2), c.a);
}
