// The programs. Colours are sRGB throughout, as the headset's layer expects.

export const haze = [0.29, 0.35, 0.45];

const common = `#version 300 es
precision highp float;
uniform mat4 projection, view;
uniform vec3 eye;
const vec3 haze = vec3(${haze});
const vec3 ground = vec3(0.17, 0.205, 0.265);
vec3 hazed(vec3 colour, vec3 point) { return mix(haze, colour, exp(-distance(point, eye) / 35.0)); }
`;

/** How a copy of a mesh is lit. Scenery casts no shadow, or a ceiling's would cover the floor. */
export const finishes = { plain: 0, glowing: 1, scenery: 2 };

/** Meshes, many at a time. As shadows they are pressed flat on the floor, straight below. */
export const shapes = {
  vertex: `${common}
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in float cap;
layout(location = 3) in vec4 placeAndStretch;
layout(location = 4) in vec4 rotation;
layout(location = 5) in vec4 sizeAndFinish;
layout(location = 6) in vec4 paint;
uniform bool isShadow;
out vec3 point, normal, local;
flat out vec4 colour, style;
vec3 turned(vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }
void main() {
  point = placeAndStretch.xyz + turned(corner * sizeAndFinish.xyz + vec3(0, cap * placeAndStretch.w, 0));
  if (isShadow) point.y = point.y < -0.5 || int(sizeAndFinish.w) == ${finishes.scenery} ? -1.0 : 0.002;
  normal = turned(facing / sizeAndFinish.xyz);
  local = corner;
  colour = paint;
  style = sizeAndFinish;
  gl_Position = projection * view * vec4(point, 1);
}`,
  fragment: `${common}
uniform int marking; // 1 for quarters, which show a spin; 2 for edges
uniform bool isShadow;
in vec3 point, normal, local;
flat in vec4 colour, style;
out vec4 pixel;
void main() {
  if (isShadow) {
    pixel = vec4(hazed(0.6 * ground, point), 1);
    return;
  }
  vec3 towards = normalize(eye - point), n = normalize(normal);
  n = gl_FrontFacing ? n : -n;
  float light = 0.6 + 0.14 * n.y + 0.36 * max(0.0, dot(n, vec3(0.36, 0.8, 0.48)));
  if (marking == 1 && local.x * local.z > 0.0) light *= 0.8;
  vec3 inset = (1.0 - abs(local)) * style.xyz;
  float toEdge = inset.x + inset.y + inset.z - max(inset.x, max(inset.y, inset.z));
  if (marking == 2) light *= 0.8 + 0.2 * smoothstep(0.002, 0.005, toEdge);
  float rim = 1.0 - abs(dot(n, towards)); // it can round to below 0, where pow is undefined
  float glow = float(int(style.w) == ${finishes.glowing}) * (0.45 + 0.55 * rim * rim);
  pixel = vec4(hazed(mix(colour.rgb * light, vec3(0.45, 1.0, 0.65), glow), point), colour.a);
}`,
};

/** A floor with a line every metre, a ring every five, and a mark where the last throw landed. */
export const floor = {
  vertex: `${common}
out vec3 point;
void main() {
  point = 200.0 * vec3(2 * (gl_VertexID / 2) - 1, 0, 2 * (gl_VertexID % 2) - 1);
  gl_Position = projection * view * vec4(point, 1);
}`,
  fragment: `${common}
uniform vec3 mark; // x, z, and 1 if there is one
in vec3 point;
out vec4 pixel;
// How much of a pixel a line covers, at some distance from its middle.
float line(float away, float halfWidth, float pixelSize) {
  float drawn = max(halfWidth, pixelSize);
  return (1.0 - smoothstep(drawn - pixelSize, drawn + pixelSize, abs(away))) * halfWidth / drawn;
}
void main() {
  vec2 away = point.xz - round(point.xz), size = fwidth(point.xz);
  float radius = length(point.xz), toMark = distance(point.xz, mark.xy);
  vec3 colour = mix(ground, vec3(0.4, 0.47, 0.58), max(line(away.x, 0.008, size.x), line(away.y, 0.008, size.y)));
  colour = mix(colour, vec3(0.42, 0.7, 1.0), 0.8 * line(radius - max(0.4, 5.0 * round(radius / 5.0)), 0.012 + 0.003 * radius, fwidth(radius)));
  colour = mix(colour, vec3(0.37, 0.87, 0.62), mark.z * line(toMark - 0.22, 0.04, fwidth(toMark)));
  pixel = vec4(hazed(colour, point), 1);
}`,
};

/** The board stands ahead and to the left, out of the way of a throw. */
export const board = {
  vertex: `${common}
out vec2 spot;
void main() {
  spot = vec2(gl_VertexID / 2, gl_VertexID % 2);
  vec3 point = vec3(-1.0, 1.8, -2.2) + (spot.x - 0.5) * 1.25 * vec3(0.91, 0, -0.41) + (0.5 - spot.y) * vec3(0, 0.75, 0);
  gl_Position = projection * view * vec4(point, 1);
}`,
  fragment: `${common}
uniform sampler2D picture;
in vec2 spot;
out vec4 pixel;
void main() { pixel = vec4(texture(picture, spot, -0.5).rgb, 1); }`,
};
