#version 100
// Every shader begins with this. Places are in blocks from the eye.
precision highp float;

uniform mat4 view_projection;
uniform mat4 to_shadow;
uniform vec3 offset;
// The eye's place in the world, wrapped so that floats keep their precision.
uniform vec3 eye;
uniform vec3 sun;
// The way to the sun or the moon, whichever is up.
uniform vec3 to_light;
// Light is linear, and the sky's colours are as the screen shows them.
uniform vec3 direct;
uniform vec3 ambient;
uniform vec3 zenith;
uniform vec3 haze;
uniform vec3 glow;
uniform float night;
uniform float seconds;
// The distance at which only haze is left.
uniform float sight;
uniform float submerged;
uniform float atlas_height;
// The texels that a pixel spans on a wall one block away.
uniform float pixel_texels;
// The side of a shadow's texel, in blocks and in the map. It is 0 without shadows.
uniform vec2 shadow_texel;

const vec3 LAMP = vec3(1.65, 1.05, 0.56);
const vec3 DARKNESS = vec3(0.006, 0.007, 0.011);

float hash(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.3719, 0.6173)) * 37.0 + cell.yx * 0.0131;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y + 3.7));
}

// Smooth, from 0 to 1. It repeats after 256, so that it has no seam where `eye` wraps.
float noise(vec2 place) {
    vec2 first = mod(floor(place), 256.0), next = mod(first + 1.0, 256.0);
    vec2 blend = smoothstep(0.0, 1.0, fract(place));
    return mix(mix(hash(first), hash(vec2(next.x, first.y)), blend.x),
               mix(hash(vec2(first.x, next.y)), hash(next), blend.x), blend.y);
}

vec3 sky_colour(vec3 way) {
    float low = pow(1.0 - clamp(way.y, 0.0, 1.0), 5.0);
    float sunward = 0.5 + 0.5 * dot(way, sun);
    return mix(zenith, haze, low) + glow * pow(sunward, 6.0) * (0.25 + 0.75 * low);
}

// The colour of the air before a place, and how much of the place it hides. It is thinner high up.
vec4 fog_at(vec3 place) {
    float far = length(place), flat_far = length(place.xz);
    if (submerged > 0.0) return vec4(haze, min(far / sight, 1.0));
    float density = exp2(1.0 - (2.0 * eye.y + place.y) / 150.0) / 1500.0;
    float hidden = mix(1.0 - exp(-far * density), 1.0, smoothstep(0.7, 1.0, flat_far / sight));
    vec3 level = vec3(place.x, 0.0, place.z) / max(flat_far, 0.001);
    return vec4(mix(mix(zenith, haze, 0.55), sky_colour(level), hidden), hidden);
}

vec3 sky_light(vec3 normal) {
    return ambient * (0.76 + 0.24 * normal.y + 0.07 * abs(normal.z));
}

vec3 sun_light(vec3 normal) {
    return direct * sqrt(max(dot(normal, to_light), 0.0));
}

// Slow changes of tone over the land, which keep a wide meadow from looking tiled.
vec3 mottle(vec3 place) {
    vec2 world = place.xz + eye.xz;
    return 1.0 + vec3(0.3, 0.14, 0.06) * (noise(world / 64.0) + 0.5 * noise(world / 16.0) - 0.75);
}

// A lit surface as the screen shows it. The brightest parts roll off, and the night drains colour.
vec3 shown(vec3 colour, vec3 light) {
    vec3 linear = colour * colour * light;
    float dimness = 0.45 * (1.0 - smoothstep(0.03, 0.25, light.r));
    linear = mix(linear, dot(colour * colour, vec3(0.3, 0.55, 0.15)) * light, dimness);
    return sqrt(linear / (0.85 + 0.3 * linear));
}

// What a water's surface mirrors at a place, and how strongly.
vec4 mirrored(vec3 place) {
    vec3 way = normalize(place);
    vec2 world = place.xz + eye.xz;
    vec2 ripple = vec2(noise(world + seconds * 0.5), noise(world.yx * 0.5 - seconds * 0.25)) - 0.5;
    way = reflect(way, normalize(vec3(ripple.x, 7.0 + 0.25 * length(place), ripple.y)));
    vec3 glint = sqrt(direct) * pow(max(dot(way, to_light), 0.0), 300.0);
    return vec4(sky_colour(way) + glint, min(0.06 + 0.6 * pow(1.0 - abs(way.y), 5.0) + glint.g, 1.0));
}

// Where a texel of a block lies in the atlas, in the copy of its texture that is `side` wide.
vec2 in_atlas(vec2 tile, vec2 uv, float side) {
    vec2 texel = min(floor(fract(uv) * side), side - 1.0) + 0.5;
    return (tile + vec2(32.0 - 2.0 * side, 0.0) + texel) / vec2(1024.0, atlas_height);
}

vec2 tile_of(float number) {
    return vec2(mod(number, 32.0) * 32.0, floor(number / 32.0) * 16.0);
}
