// One instance of a mesh. Positions are given from the eye, in the world's axes.
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normalAndEnd;
layout(location = 2) in vec4 placeAndStretch;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 sizeAndMarked;
layout(location = 5) in vec4 colour;

uniform mat4 toClip;
uniform vec2 shift; // across the screen, for outlines

out vec3 point, normal, own;
flat out vec4 tint;
flat out float marked;

vec3 turned(vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }

void main() {
	vec3 size = sizeAndMarked.xyz;
	point = placeAndStretch.xyz + turned(position * size + vec3(0, normalAndEnd.w * placeAndStretch.w, 0));
	normal = turned(normalize(normalAndEnd.xyz / size));
	own = position;
	tint = colour;
	marked = sizeAndMarked.w;
	gl_Position = toClip * vec4(point, 1);
	gl_Position.xy += shift * gl_Position.w;
}
