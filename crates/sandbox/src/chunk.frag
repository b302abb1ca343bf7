#version 100
precision highp float;

varying lowp vec4 tint;
varying highp vec2 on_face;
varying highp vec3 in_fog;
varying lowp vec3 haze;

float speckle(vec2 cell) {
    return fract(52.98 * fract(dot(cell * cell.yx + cell, vec2(0.0671, 0.5837)))) - 0.5;
}

void main() {
    // A shade for each block and for each sixteenth of its face, in place of textures.
    float grain = 0.06 * speckle(floor(on_face)) + 0.06 * speckle(floor(fract(on_face) * 4.0) + 7.0);
    float fog = smoothstep(0.35, 1.0, dot(in_fog, in_fog));
    gl_FragColor = vec4(mix(tint.rgb * (1.0 + grain * tint.a), haze, fog), mix(tint.a, 1.0, fog));
}
