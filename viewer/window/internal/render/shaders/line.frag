noperspective in vec2 place;
flat in vec2 extent;
flat in vec4 tint;

uniform float opacity;

out vec4 colour;

void main() {
	// Only a dot has round ends. Those of a chain of faint lines would overlap as beads.
	bool isDot = extent.x < 1e-3;
	float off = isDot ? length(place) : abs(place.y);
	float within = isDot || place.x >= 0.0 && place.x < extent.x ? 1.0 : 0.0;
	colour = vec4(tint.rgb, 1) * tint.a * opacity * within * clamp(extent.y + 0.5 - off, 0.0, 1.0);
}
