// Sixteenths of a block, and the texture's number.
attribute vec4 place;
// The texture's coordinates in sixteenths, the face, and the finish.
attribute vec4 surface;
// Sky light, lamp light, occlusion, and the block's own light, each up to 255.
attribute vec4 shade;
#ifdef FIGURE
// A figure's faces turn freely, and dye their texture.
attribute vec3 turned;
attribute vec4 colour;
varying vec3 dye;
#endif

varying vec3 from_eye;
varying vec4 texel;
varying vec3 light;
varying vec3 sunlight;
varying vec3 in_shadow;
varying vec4 fog;
// The finish, the distance from the eye to the face's plane, and the sky light.
varying vec3 finish;

void main() {
    from_eye = place.xyz / 16.0 + offset;
    gl_Position = view_projection * vec4(from_eye, 1.0);
    texel = vec4(tile_of(place.w), surface.xy / 16.0);

#ifdef FIGURE
    vec3 normal = turned;
    dye = colour.rgb / 255.0;
#else
    // Faces come in pairs: along z, along x, along y.
    float pair = floor(surface.z / 2.0), side = 2.0 * mod(surface.z, 2.0) - 1.0;
    vec3 normal = side * vec3(pair == 1.0, pair == 2.0, pair == 0.0);
#endif
    vec4 levels = shade / 255.0;
    float sky = levels.x * levels.x * levels.x, open = 1.0 - 0.62 * levels.z;
    float flicker = 0.94 + 0.12 * noise(vec2(seconds * 4.0, 0.0));
    // The eye adapts to daylight, in which a lamp hardly shows.
    float lamp = (1.5 * pow(levels.y, 6.0) + 0.22 * levels.y * levels.y) * flicker * (1.0 - 0.85 * sky * (1.0 - night));
    vec3 tint = mottle(from_eye);
    light = (sky_light(normal) * sky * tint + LAMP * lamp * (0.85 + 0.15 * normal.y) + DARKNESS) * open;
    light = max(light, vec3(1.25 * levels.w));
    sunlight = sun_light(normal) * smoothstep(0.7, 0.95, levels.x) * tint * (0.4 + 0.6 * open) * (1.0 - levels.w);
    in_shadow = (to_shadow * vec4(from_eye + normal * 1.5 * shadow_texel.x, 1.0)).xyz * 0.5 + 0.5;

    fog = fog_at(from_eye);
    if (submerged == 0.0) fog.a *= smoothstep(0.0, 0.3, levels.x);
    finish = vec3(surface.w, abs(dot(normal, from_eye)), sky);
}
