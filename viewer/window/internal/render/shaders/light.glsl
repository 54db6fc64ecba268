// Lighting, shared by shapes and the floor. Colours are linear here, with a gamma of 2.
uniform sampler2DShadow shadows;
uniform mat4 toShadow;
uniform vec3 sun;          // the direction towards it
uniform float shadowTexel; // m

const vec3 horizon = vec3(0.137, 0.157, 0.204);

// sunlit returns how much of the sun a point sees. Shadows fade at the map's rim.
float sunlit(vec3 point, vec3 normal) {
	vec3 p = (toShadow * vec4(point + normal * 2.0 * shadowTexel, 1)).xyz;
	float rim = max(max(abs(p.x), abs(p.y)), abs(p.z));
	if (rim >= 1.0) return 1.0;
	p = p * 0.5 + 0.5;
	vec3 d = vec3(0.6 / vec2(textureSize(shadows, 0)), 0);
	vec3 e = vec3(d.x, -d.y, 0);
	float seen = texture(shadows, p + d) + texture(shadows, p - d) + texture(shadows, p + e) + texture(shadows, p - e);
	return mix(seen / 4.0, 1.0, smoothstep(0.85, 1.0, rim));
}
