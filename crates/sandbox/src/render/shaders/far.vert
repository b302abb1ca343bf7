attribute vec4 place;
attribute vec4 slope;
attribute vec4 colour;

varying vec3 from_eye;
varying vec3 lit;
varying vec4 fog;
// How far it is water, how rough it is, how brightly its windows shine, and how clear its steps are.
varying vec4 kind;

void main() {
    from_eye = place.xyz + offset;
    gl_Position = view_projection * vec4(from_eye, 1.0);
    bool is_land = place.w == 0.0, is_water = place.w == 1.0, is_tree = place.w == 2.0;
    // A slope of blocks shows their sides, so it is shaded as if it were steeper.
    vec3 normal = normalize((slope.xyz - 128.0) * vec3(1.0, is_land ? 0.55 : 1.0, 1.0));
    // Near blocks also lose light to shadows and corners.
    float open = is_water ? 0.7 : is_tree ? 0.85 : 0.86;
    vec3 light = (sky_light(normal) + sun_light(normal)) * open * (is_water ? vec3(1.0) : mottle(from_eye));
    lit = shown(colour.rgb / 255.0, light);
    fog = fog_at(from_eye);
    float steps = is_land ? 1.0 - smoothstep(150.0, 650.0, length(from_eye.xz)) : 0.0;
    kind = vec4(is_water, is_water ? 0.0 : is_tree ? 0.3 : 0.16, place.w == 3.0 ? night : 0.0, steps);
}
