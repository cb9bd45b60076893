// Colours squares or hexes from a texture that has a byte for each.
shader_type canvas_item;
render_mode unshaded;

uniform sampler2D cells : filter_nearest;
uniform sampler2D palette : filter_nearest;
uniform vec2 extent;
uniform vec2 first_centre;
// How far an odd line of cells is shifted, and how far lines are apart.
uniform vec2 line_step;
uniform bool lines_are_columns;
uniform bool blends;

varying vec4 tint;

ivec2 cell_of(vec2 place) {
	return ivec2(round(lines_are_columns ? place.yx : place));
}

vec4 colour_of(vec2 place) {
	ivec2 cell = clamp(cell_of(place), ivec2(0), textureSize(cells, 0) - 1);
	return texelFetch(palette, ivec2(int(round(texelFetch(cells, cell, 0).r * 255.0)), 0), 0);
}

// Only the rim of a cell is blended, so that walls keep their shape.
float rim(float share) {
	return smoothstep(0.2, 0.8, share);
}

vec4 blend_along(float along, float line) {
	float first = floor(along);
	return mix(colour_of(vec2(first, line)), colour_of(vec2(first + 1.0, line)), rim(along - first));
}

void vertex() {
	tint = COLOR;
}

void fragment() {
	vec2 at = UV * extent - first_centre;
	at = lines_are_columns ? at.yx : at;
	float line = floor(at.y / line_step.y);
	float share = at.y / line_step.y - line;
	vec2 along = at.x - line_step.x * mod(vec2(line, line + 1.0), 2.0);
	vec2 gap = along - round(along);
	bool first_is_nearer = length(vec2(gap.x, share * line_step.y))
			< length(vec2(gap.y, (1.0 - share) * line_step.y));
	vec2 nearest = first_is_nearer ? vec2(along.x, line) : vec2(along.y, line + 1.0);
	ivec2 cell = cell_of(nearest);
	if (any(lessThan(cell, ivec2(0))) || any(greaterThanEqual(cell, textureSize(cells, 0)))) {
		discard;
	}
	vec4 blended = mix(blend_along(along.x, line), blend_along(along.y, line + 1.0), rim(share));
	COLOR = tint * (blends ? blended : colour_of(nearest));
}
