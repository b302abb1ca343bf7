attribute vec4 place;
attribute vec4 surface;
attribute vec4 shade;
varying vec4 texel;

void main() {
    gl_Position = to_shadow * vec4(place.xyz / 16.0 + offset, 1.0);
    texel = vec4(tile_of(place.w), surface.xy / 16.0);
}
