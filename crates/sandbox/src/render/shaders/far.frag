varying vec3 from_eye;
varying vec3 lit;
varying vec4 fog;
varying vec4 kind;

void main() {
    // A grain of a few pixels stands in for the blocks that are not drawn.
    vec3 world = from_eye + eye;
    float size = exp2(ceil(log2(max(length(from_eye.xz) / 400.0, 1.0))));
    float grain = hash(mod(floor(world.xz / size / 2.0) + 5.0 * floor(world.y / size + 0.5), 256.0));
    vec3 colour = lit * (1.0 + kind.y * (grain - 0.5));
    // Contour lines carry the near terraces on, so that the last chunk is hard to find.
    float riser = 1.0 - smoothstep(0.14, 0.26, abs(fract(world.y + 0.24 * (grain - 0.5)) - 0.5));
    colour *= 1.0 - kind.w * riser * vec3(0.34, 0.44, 0.4);
    if (kind.z > 0.0) {
        float is_window = step(0.84, hash(mod(floor((world.xz + 0.5) / size) + 5.0 * floor(world.y / size), 256.0)));
        colour = mix(colour, vec3(1.0, 0.76, 0.36), kind.z * (0.12 + 0.88 * is_window));
    }
    if (kind.x > 0.5) {
        vec4 mirror = mirrored(from_eye);
        colour = mix(colour, mirror.rgb, mirror.a);
    }
    gl_FragColor = vec4(mix(colour, fog.rgb, fog.a), 1.0);
}
