in vec3 point, normal, own;
flat in vec4 tint;
flat in float marked;

uniform int marking; // 1: quarters; 2: edges

out vec4 colour;

void main() {
	vec3 toEye = normalize(-point);
	vec3 n = normalize(gl_FrontFacing ? normal : -normal);
	vec3 base = tint.rgb * tint.rgb;
	float opacity = tint.a;

	vec3 blur = max(fwidth(own), 1e-7);
	if (marking == 1) {
		vec2 side = clamp(own.xz / blur.xz, -1.0, 1.0);
		base *= 1.0 - marked * 0.19 * (1.0 + side.x * side.y);
	} else if (marking == 2) {
		// A face is at ±1 on one axis, so its edges are where the middle distance is small.
		vec3 gap = (1.0 - abs(own)) / blur * step(1e-5, 1.0 - abs(own));
		float middle = max(min(gap.x, gap.y), min(max(gap.x, gap.y), gap.z));
		float edge = marked * (1.0 - smoothstep(0.4, 1.6, middle));
		base *= opacity < 1.0 ? 1.0 : 1.0 - 0.45 * edge;
		opacity = max(opacity, 0.4 * edge);
	}

	float direct = max(dot(n, sun), 0.0) * sunlit(point, n);
	float facing = max(dot(n, toEye), 0.0);
	vec3 sky = mix(vec3(0.17, 0.17, 0.2), vec3(0.3, 0.33, 0.4), 0.5 + 0.5 * n.y);
	vec3 lit = base * (sky + 0.2 * facing + vec3(0.76, 0.71, 0.62) * direct);
	lit += 0.16 * direct * pow(max(dot(n, normalize(sun + toEye)), 0.0), 48.0);
	if (tint.a < 1.0) { // glass is densest where it is seen edge on
		lit = mix(lit, base, 0.5);
		opacity *= marking == 2 ? 1.0 : 0.6 + 1.8 * (1.0 - facing) * (1.0 - facing);
	}
	colour = vec4(sqrt(lit), 1) * min(opacity, 1.0);
}
