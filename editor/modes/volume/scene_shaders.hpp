// The GLSL of the 3D view. Each program defines the name of its primitive before it, and SHADOW if
// it draws the depths that the sun sees.
#pragma once

namespace waysmith::editor {

inline constexpr const char* sceneVertexShader = R"(
in vec3 corner;
in vec4 paint;
in vec3 offset;
in vec3 scale;
in vec4 colour;
in float width;
uniform mat4 toClip;
uniform mat4 toSunClip;
uniform vec2 viewSize;
uniform float density;
uniform float isPainted;
out vec3 place;
out vec3 local;
noperspective out vec2 pixel;
flat out vec2 extent;
out vec4 tint;

#ifdef SHADOW
#define CLIP toSunClip
#define HALF_VIEW vec2(512.0)
#else
#define CLIP toClip
#define HALF_VIEW (viewSize / 2.0)
#endif

// The end of a segment, brought in front of the eye.
vec4 inFront(vec4 end, vec4 other) {
    float own = end.z + end.w;
    return own >= 0.0 ? end : mix(end, other, min(own / (own - other.z - other.w) + 1e-4, 1.0));
}

void main() {
    place = offset + scale * corner;
    local = corner;
    tint = isPainted > 0.0 ? colour * paint.bgra : colour;
#if defined(SPRITES)
    pixel = colour.xy + scale.xy * corner.xy;
    gl_Position = vec4((place.xy / (density * HALF_VIEW) - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
#elif defined(STROKES)
    vec4 start = CLIP * vec4(offset, 1.0);
    vec4 end = CLIP * vec4(offset + scale, 1.0);
    vec4 from = inFront(start, end);
    vec4 to = inFront(end, start);
    vec2 along = (to.xy / to.w - from.xy / from.w) * HALF_VIEW;
    extent = vec2(length(along), width / 2.0);
    along = extent.x > 1e-4 ? along / extent.x : vec2(1.0, 0.0);
    vec2 margin = (2.0 * corner.xy - 1.0) * (extent.y + 1.0);
    pixel = vec2(corner.x * extent.x, 0.0) + margin;
    gl_Position = corner.x > 0.5 ? to : from;
    gl_Position.xy += (margin.x * along + margin.y * vec2(-along.y, along.x)) / HALF_VIEW * gl_Position.w;
#else
    gl_Position = CLIP * vec4(place, 1.0);
#endif
#if defined(LINES) || defined(STROKES)
    // Lines win against the faces that they lie on.
    gl_Position.z -= 0.00004 * gl_Position.w;
#endif
})";

inline constexpr const char* sceneFragmentShader = R"(
in vec3 place;
in vec3 local;
noperspective in vec2 pixel;
flat in vec2 extent;
in vec4 tint;
uniform mat4 toSunClip;
uniform vec3 eye;
uniform vec3 up;
uniform vec3 toSun;
uniform vec4 plane;
uniform float cut;
uniform float density;
uniform float brightness;
uniform sampler2D sprites;
uniform sampler2DShadow shadows;
out vec4 fragment;

float sunlightAt(vec3 normal) {
    float texel = 1.0 / float(textureSize(shadows, 0).x);
    // Looked up a little off the face, which would otherwise shade itself.
    vec3 aside = normalize(mat3(toSunClip) * normal) * 2.5 * texel;
    vec3 seen = (toSunClip * vec4(place, 1.0)).xyz / 2.0 + 0.5 + aside;
    if (seen != clamp(seen, 0.0, 1.0)) return 1.0;
    return (texture(shadows, seen + vec3(0.4, 0.4, 0.0) * texel) +
            texture(shadows, seen - vec3(0.4, 0.4, 0.0) * texel)) / 2.0;
}

// The middle one of the distances to a box's three pairs of sides is that to its nearest edge.
float edgeShare() {
    vec3 pixelSize = max(fwidth(local), 1e-4) * density;
    vec3 gaps = abs(min(local, 1.0 - local)) / pixelSize;
    float gap = max(min(gaps.x, gaps.y), min(max(gaps.x, gaps.y), gaps.z));
    float side = 1.0 / max(pixelSize.x, max(pixelSize.y, pixelSize.z));
    return (1.0 - smoothstep(0.3, 1.1, gap)) * smoothstep(1.0, 6.0, side);
}

void main() {
    fragment = tint;
#if defined(SPRITES)
    fragment = texelFetch(sprites, ivec2(pixel), 0);
#elif defined(STROKES)
    float gap = length(vec2(pixel.x - clamp(pixel.x, 0.0, extent.x), pixel.y));
    fragment.a *= clamp((extent.y - gap) * density + 0.5, 0.0, 1.0);
    if (fragment.a == 0.0) discard;
#elif !defined(LINES) && !defined(SHADOW)
    vec3 toEye = normalize(eye - place);
    vec3 normal = cross(dFdx(place), dFdy(place));
    normal /= max(length(normal), 1e-30) * (dot(normal, toEye) < 0.0 ? -1.0 : 1.0);
    float sun = max(dot(normal, toSun), 0.0);
#ifdef BOXES
    float edge = edgeShare();
    fragment = mix(tint, vec4(tint.rgb * 0.6, min(tint.a + 0.5, 1.0)), edge);
    fragment.rgb *= brightness * (0.54 + 0.12 * dot(normal, toEye) + 0.45 * sun);
#else
    float sky = 0.56 + 0.11 * dot(normal, up) + 0.12 * dot(normal, toEye);
    fragment.rgb *= brightness * (sky + 0.31 * sun * sunlightAt(normal));
#endif
#endif
    if (cut * dot(plane, vec4(place, 1.0)) > 0.0) discard;
})";

} // namespace waysmith::editor
