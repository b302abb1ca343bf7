#version 100
attribute vec4 place;
attribute vec4 colour;

uniform mat4 view_projection;
uniform vec3 offset;
uniform vec4 fog;

varying lowp vec4 tint;
varying highp vec2 on_face;
varying highp vec3 in_fog;
varying lowp vec3 haze;

void main() {
    vec3 from_eye = place.xyz + offset;
    gl_Position = view_projection * vec4(from_eye, 1.0);
    tint = colour / 255.0;
    // Faces come in pairs: along z, along x, along y.
    on_face = place.w < 1.5 ? place.xy : place.w < 3.5 ? place.zy : place.xz;
    in_fog = from_eye * vec3(1.0, 0.3, 1.0) / fog.w;
    haze = fog.rgb;
}
