// The sky, and the endless floor where each pixel's ray meets y = 0.
in vec2 screen;

uniform mat4 toClip;
uniform mat3 toRay;
uniform vec3 eye;    // x and z are wrapped to a whole number of grid cells
uniform float cell;  // m between the finer lines
uniform float reach; // m at which the floor has half faded
uniform bool isSolid;

out vec4 colour;

float grid(vec2 place, vec2 blur, float spacing) {
	vec2 pixels = abs(fract(place / spacing + 0.5) - 0.5) * spacing / blur;
	vec2 line = clamp(1.1 - pixels, 0.0, 1.0) * (1.0 - smoothstep(0.04, 0.25, blur / spacing));
	return max(line.x, line.y);
}

void main() {
	vec3 ray = toRay * vec3(screen, 1);
	float along = -eye.y / ray.y;
	vec3 point = ray * along;
	vec2 place = point.xz + eye.xz, blur = fwidth(place);

	colour = vec4(mix(horizon, vec3(0.067, 0.078, 0.11), sqrt(max(ray.y / length(ray), 0.0))), 1);
	gl_FragDepth = 1.0;
	if (!(along > 0.0)) return;

	float lines = max(0.3 * grid(place, blur, cell), max(0.65 * grid(place, blur, 10.0 * cell), grid(place, blur, 100.0 * cell)));
	vec3 ground = horizon;
	if (isSolid && eye.y > 0.0) {
		ground = vec3(0.215, 0.238, 0.29) * (0.56 + 0.44 * sunlit(point, vec3(0, 1, 0)));
		vec4 clip = toClip * vec4(point * 1.0005, 1); // a little behind whatever lies on it
		gl_FragDepth = min(0.5 + 0.5 * clip.z / clip.w, 1.0);
	}
	float far = dot(point, point) / (reach * reach);
	colour.rgb = mix(horizon, ground + 0.11 * lines, 1.0 / (1.0 + far));
}
