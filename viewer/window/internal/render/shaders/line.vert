// One line, as a strip of four corners around it on the screen.
layout(location = 0) in vec4 startAndWidth;
layout(location = 1) in vec3 end;
layout(location = 2) in vec4 colour;

uniform mat4 toClip;
uniform vec2 pixels; // of the viewport

noperspective out vec2 place; // in pixels, along and across the line from its start
flat out vec2 extent;         // its length and half its width
flat out vec4 tint;

void main() {
	const float nearer = 0.992; // so that a line on a surface is not cut by it
	vec4 a = toClip * vec4(startAndWidth.xyz * nearer, 1), b = toClip * vec4(end * nearer, 1);
	float aheadA = a.z + a.w, aheadB = b.z + b.w; // of the near plane
	if (aheadA < 0.0 && aheadB > 0.0) a = mix(a, b, aheadA / (aheadA - aheadB));
	if (aheadB < 0.0 && aheadA > 0.0) b = mix(b, a, aheadB / (aheadB - aheadA));

	vec2 way = (b.xy / b.w - a.xy / a.w) * pixels / 2.0;
	extent = vec2(length(way), startAndWidth.w / 2.0);
	vec2 along = extent.x > 1e-3 ? way / extent.x : vec2(1, 0);
	vec2 corner = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (extent.y + 1.0);
	bool isEnd = corner.x > 0.0;

	place = corner + vec2(isEnd ? extent.x : 0.0, 0);
	tint = colour;
	gl_Position = isEnd ? b : a;
	gl_Position.xy += (along * corner.x + vec2(-along.y, along.x) * corner.y) * 2.0 / pixels * gl_Position.w;
}
